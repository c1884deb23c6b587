//! The weighted engine beside textbook versions, in one run, with the results compared.
//!
//! `cargo bench -p gridfront --bench rasters [-- SIDE [NAME]]`, where NAME is a part of a
//! workload's name, `threads`, `ground`, or `growth`, which runs only when it is named.

mod extras;
mod growth;
mod plain;
mod roads;

use std::time::Instant;

use gridfront::{Cell, Error, Exits, Front, Grid, Hazard, Layer, Mask, Moves, Size, Terrain, Thaw};

const ROUNDS: usize = 2;

fn main() -> Result<(), Error> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let side = args.next().map_or(4000, |side| side.parse().expect("SIDE is a number"));
    let wanted = args.next().unwrap_or_default();
    let smooth_pace = |cell| 1.0 + 9.0 * hills(cell);
    if wanted == "growth" {
        return growth::growth(side, smooth_pace);
    }
    let size = Size::new(side, side)?;
    let raster = |value: &mut dyn FnMut(Cell) -> f32| Grid::from_fn(size, value).into_values();
    let (mut rng, smooth) =
        (fastrand::Rng::with_seed(1), Grid::from_fn(size, smooth_pace).into_values());
    let (centre, corner) = (Cell::new(side / 2, side / 2), Cell::new(side - 1, side - 1));
    let terrain = |pace| {
        Terrain::open(size).with_moves(Moves::Eight).with_paces(Layer::from_f32(size, pace)?)
    };

    println!("{side} × {side} cells, best of {ROUNDS}\n");
    println!("| workload | plain ns/cell | gridfront ns/cell | ratio |\n|---|--:|--:|--:|");
    let compare =
        |name: &str, plain: &dyn Fn() -> Vec<f64>, ours: &dyn Fn() -> Result<Grid<f64>, Error>| {
            if name.contains(&wanted) { compare(name, plain, ours) } else { Ok(()) }
        };

    let paces = [
        ("smooth", smooth.clone()),
        ("30% zeros", raster(&mut |_| if rng.f32() < 0.3 { 0.0 } else { 1.0 + rng.f32() })),
        ("1 to 1e6", raster(&mut |_| 10f32.powf(6.0 * rng.f32()))),
        (
            "one outlier",
            raster(&mut |cell| {
                if cell == corner { 1e-9 } else { smooth[cell.row * side + cell.col] }
            }),
        ),
        (
            "corridor",
            raster(&mut |cell| if in_corridor(cell, side) { 1.0 + rng.f32() } else { f32::NAN }),
        ),
    ];
    for (name, pace) in &paces {
        let ours = || gridfront::spread(&terrain(&pace[..])?, &Mask::from_cells(size, [centre])?);
        compare(
            &format!("spread, {name}"),
            &|| plain::spread(pace, side, (centre.row, centre.col)),
            &ours,
        )?;
    }

    // A fire from one corner that is three times slower than the traveller, on hills of its own.
    let closes = raster(&mut |Cell { row, col }| {
        16.0 * (row as f32).hypot(col as f32) + 2000.0 * hills(Cell::new(col, row))
    });
    let deadline = |terrain: Terrain| {
        let (front, exits) =
            (Front::timed(Layer::from_f32(size, &closes[..])?), Mask::from_cells(size, [corner])?);
        Ok(gridfront::deadline(&Hazard::new(terrain, front, Exits::Cells(exits))?)?.into_times())
    };
    compare(
        "deadline, smooth",
        &|| plain::deadline(&smooth, &closes, side, (corner.row, corner.col)),
        &|| deadline(terrain(&smooth[..])?),
    )?;

    let level = |terrain: Terrain, opens: &[f32]| {
        let front = Front::timed(Layer::from_f32(size, opens)?);
        gridfront::level(&Thaw::new(terrain.with_moves(Moves::Four), front)?, &Mask::border(size))
    };
    for (name, opens) in [("smooth", &smooth), ("noise", &paces[2].1)] {
        let ours = || level(Terrain::open(size), opens);
        compare(&format!("level, {name}"), &|| plain::level(opens, side), &ours)?;
    }

    let verbs: [(&str, extras::Verb); 3] = [
        ("spread", &|terrain| gridfront::spread(&terrain, &Mask::from_cells(size, [centre])?)),
        ("deadline", &deadline),
        ("level", &|terrain| level(terrain, &smooth)),
    ];
    if "threads".contains(&wanted) {
        extras::threads(&terrain(&smooth[..])?, &verbs)?;
    }
    if "ground".contains(&wanted) {
        // In cells, which makes slopes of up to about a third.
        let heights = raster(&mut |Cell { row, col }| 60.0 * hills(Cell::new(col, row)));
        extras::ground(&terrain(&smooth[..])?, &heights, &verbs[..2])?;
    }
    Ok(())
}

/// From 0 to 1, with hills and basins a few hundred cells across.
fn hills(cell: Cell) -> f32 {
    let (y, x) = (cell.row as f32, cell.col as f32);
    let waves = (x / 97.0 + 1.0).sin() * (y / 131.0).cos()
        + ((x + 2.0 * y) / 411.0).sin()
        + 0.3 * ((x - y) / 29.0).sin();
    (waves + 2.3) / 4.6
}

fn in_corridor(Cell { row, col }: Cell, side: usize) -> bool {
    row % 2 == side / 2 % 2 || col == if row / 2 % 2 == 0 { side - 1 } else { 0 }
}

fn compare(
    name: &str,
    plain: &dyn Fn() -> Vec<f64>,
    ours: &dyn Fn() -> Result<Grid<f64>, Error>,
) -> Result<(), Error> {
    let (mut theirs_best, mut ours_best, mut cells) = (f64::INFINITY, f64::INFINITY, 0.0);
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let found = ours()?;
        ours_best = ours_best.min(started.elapsed().as_secs_f64());
        cells = found.size().count() as f64;

        let started = Instant::now();
        let expected = plain();
        theirs_best = theirs_best.min(started.elapsed().as_secs_f64());
        let largest = expected
            .iter()
            .filter(|value| value.is_finite())
            .fold(0.0, |most, value| value.abs().max(most));
        let agree = |(a, b): (&f64, &f64)| {
            a == b || a.is_nan() && b.is_nan() || (a - b).abs() <= 1e-6 * largest
        };
        assert!(found.values().iter().zip(&expected).all(agree), "{name}: the results differ");
    }
    let [theirs, ours] = [theirs_best, ours_best].map(|seconds| seconds * 1e9 / cells);
    println!("| {name} | {theirs:.0} | {ours:.0} | {:.2}× |", theirs / ours);
    Ok(())
}
