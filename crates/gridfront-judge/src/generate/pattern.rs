//! Where the obstacles are: the walls of a building, or the ice of a lake.

use gridfront::{Cell, Grid, Size};

use super::{Dice, Shape};

pub(super) fn obstacles(dice: &mut Dice, size: Size, shape: Shape) -> Grid<bool> {
    let mut noise = |percent| Grid::from_fn(size, |_| dice.percent(percent));
    match shape {
        Shape::Open => noise(0),
        Shape::ManyFronts => noise(10),
        Shape::Rubble | Shape::PhotoFinish | Shape::NoFront => noise(25),
        Shape::Floes => noise(90),
        Shape::SolidIce => noise(100),
        Shape::Ridge => {
            let band = size.rows() * 2 / 5..=size.rows() * 3 / 5;
            Grid::from_fn(size, |cell| band.contains(&cell.row) || dice.percent(35))
        }
        Shape::Ponds => {
            let mut ice = noise(100);
            (0..size.count() / 2000 + dice.between(1, 3))
                .for_each(|_| ice[dice.cell(size)] = false);
            ice
        }
        Shape::HeadStart => hall_over_cellar(dice, size),
        Shape::Rooms => rooms(dice, size),
        Shape::Maze => maze(dice, size),
        Shape::Corridor => corridor(size, dice.percent(50)),
    }
}

fn rooms(dice: &mut Dice, size: Size) -> Grid<bool> {
    let side = size.rows().max(size.cols()).isqrt().max(3);
    let mut walls = Grid::from_fn(size, |cell| cell.row % side == 0 || cell.col % side == 0);
    for corner in size.cells().filter(|cell| cell.row % side == 0 && cell.col % side == 0) {
        let (down, right) = (dice.between(1, side - 1), dice.between(1, side - 1));
        let doors =
            [Cell::new(corner.row + down, corner.col), Cell::new(corner.row, corner.col + right)];
        doors.into_iter().filter(|&door| size.contains(door)).for_each(|door| walls[door] = false);
    }
    walls
}

/// Digs depth first between the cells whose row and column are both odd.
fn maze(dice: &mut Dice, size: Size) -> Grid<bool> {
    let mut walls = Grid::filled(size, true);
    let inside = |cell: Cell| cell.row < size.rows() - 1 && cell.col < size.cols() - 1;
    let mut trail = Vec::from_iter(Some(Cell::new(1, 1)).filter(|&cell| inside(cell)));
    while let Some(&here @ Cell { row, col }) = trail.last() {
        walls[here] = false;
        let around = [
            (row.wrapping_sub(2), col),
            (row + 2, col),
            (row, col.wrapping_sub(2)),
            (row, col + 2),
        ];
        let around = around.into_iter().map(|(row, col)| Cell::new(row, col));
        let undug: Vec<_> = around.filter(|&next| inside(next) && walls[next]).collect();
        if undug.is_empty() {
            trail.pop();
        } else {
            let next = dice.pick(&undug);
            walls[Cell::new(row.midpoint(next.row), col.midpoint(next.col))] = false;
            trail.push(next);
        }
    }
    walls
}

fn corridor(size: Size, upright: bool) -> Grid<bool> {
    Grid::from_fn(size, |Cell { row, col }| {
        let (lane, along, length) =
            if upright { (col, row, size.rows()) } else { (row, col, size.cols()) };
        let turn = if lane % 4 == 0 { 1 } else { length.saturating_sub(2) };
        along == 0 || along + 1 == length || lane % 2 == 0 && along != turn
    })
}

/// A hall along the top and the right, and under it a corridor with one way up.
fn hall_over_cellar(dice: &mut Dice, size: Size) -> Grid<bool> {
    let top = dice.between(1, size.rows().div_ceil(2));
    let cellar = Size::new(size.rows() - top, size.cols().saturating_sub(2))
        .map(|cellar| corridor(cellar, false));
    Grid::from_fn(size, |Cell { row, col }| {
        let below = Cell::new(row.wrapping_sub(top), col);
        cellar.as_ref().is_ok_and(|cellar| cellar.size().contains(below) && cellar[below])
    })
}
