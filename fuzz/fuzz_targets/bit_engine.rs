//! Buildings and lakes against the naive oracle.

#![no_main]

use gridfront::{
    Cell, Exits, Front, Hazard, Mask, Size, Terrain, Thaw, escape_time, meet_time, spread,
};
use gridfront_oracle::text::{self, Map};

/// Each byte is a run of one symbol, and the runs repeat until the map is full.
fn map(rows: u8, cols: u8, runs: &[u8], symbols: &[u8; 2]) -> Map {
    let run = |&byte: &u8| {
        let length = [1, 1, 1, 2, 3, 7, 20, 70][usize::from(byte >> 5)];
        std::iter::repeat_n(symbols[usize::from(byte % 2)], length)
    };
    let mut cells = runs.iter().flat_map(run).cycle();
    (0..=rows % 40).map(|_| cells.by_ref().take(usize::from(cols % 140) + 1).collect()).collect()
}

fn mask(map: &Map, symbols: &[u8]) -> Mask {
    let size = Size::new(map.len(), map[0].len()).unwrap();
    Mask::from_fn(size, |cell| symbols.contains(&map[cell.row][cell.col]))
}

fn put(map: &mut Map, [row, col]: [u8; 2], symbol: u8) -> Cell {
    let cell = Cell::new(usize::from(row) % map.len(), usize::from(col) % map[0].len());
    map[cell.row][cell.col] = symbol;
    cell
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[rows, cols, counts], rest)) = bytes.split_first_chunk() else { return };
    let Some((spots, runs @ [_, ..])) = rest.split_first_chunk::<16>() else { return };
    let spots = spots.as_chunks().0;

    let mut building = map(rows, cols, runs, b".#");
    for (first, count, symbol) in [(1, counts % 4, b'*'), (4, counts / 4 % 4, b'E')] {
        spots[first..][..count.into()]
            .iter()
            .for_each(|&spot| _ = put(&mut building, spot, symbol));
    }
    let start = put(&mut building, spots[0], b'@');
    let (walls, fire, exits) =
        (mask(&building, b"#"), mask(&building, b"*"), mask(&building, b"E"));
    let terrain = Terrain::open(walls.size()).with_walls(walls).unwrap();
    let expected = text::fire_times(&building)
        .concat()
        .into_iter()
        .map(|time| time.map_or(f64::INFINITY, |time| time as f64));
    assert!(expected.eq(spread(&terrain, &fire).unwrap().into_values()));
    let exits = if exits.is_empty() { Exits::OffGrid } else { Exits::Cells(exits) };
    let hazard = Hazard::new(terrain, Front::spreading(fire), exits).unwrap();
    assert_eq!(
        escape_time(&hazard, start).unwrap(),
        text::escape(&building, (start.row, start.col), 0.0, 0.0)
    );

    let mut lake = map(rows, cols, runs, b"X.");
    let swans = [put(&mut lake, spots[0], b'L'), put(&mut lake, spots[7], b'L')];
    let water = mask(&lake, b".L");
    let thaw = Thaw::new(Terrain::open(water.size()), Front::spreading(water)).unwrap();
    assert_eq!(meet_time(&thaw, &swans).unwrap(), text::meet(&lake).map(|day| day as f64));
});
