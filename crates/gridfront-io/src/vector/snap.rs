use gridfront::{Cell, Terrain};

use crate::crs::Xy;
use crate::raster::Georef;

/// Finds the free cell that is nearest to a position on a grid.
#[derive(Debug)]
pub struct Snapper<'g> {
    georef: &'g Georef,
    /// For each row, the first and the last column of each run of free cells.
    runs: Vec<Vec<[usize; 2]>>,
}

impl<'g> Snapper<'g> {
    /// Takes one pass over the terrain.
    pub fn new(georef: &'g Georef, terrain: &Terrain) -> Self {
        let mut runs = vec![Vec::<[usize; 2]>::new(); georef.size.rows()];
        for Cell { row, col } in georef.size.cells().filter(|&cell| !terrain.is_wall(cell)) {
            match runs[row].last_mut() {
                Some([_, last]) if *last + 1 == col => *last = col,
                _ => runs[row].push([col, col]),
            }
        }
        Self { georef, runs }
    }

    /// The free cell with the nearest centre and how far that is, if it is at most `within`.
    /// Distances are in the unit of [`Georef::spacing`]. It costs a binary search for each row
    /// that is nearer than the answer.
    pub fn nearest(&self, (x, y): Xy, within: f64) -> Option<(Cell, f64)> {
        let own_row = (y as usize).min(self.runs.len() - 1);
        let (own_col, (width, height)) = (x as usize, self.georef.cell_size(own_row));
        let (mut nearest, mut least) = (None, (within * within).next_up());
        for away in 0..self.runs.len() {
            if ((away as f64 - 0.5).max(0.0) * height).powi(2) >= least {
                break;
            }
            for row in [own_row.wrapping_sub(away), own_row + away] {
                let runs = self.runs.get(row).map_or(&[][..], Vec::as_slice);
                let next = runs.partition_point(|&[_, last]| last < own_col);
                for &[first, last] in runs[next.saturating_sub(1)..].iter().take(2) {
                    let col = own_col.clamp(first, last);
                    let squared = ((col as f64 + 0.5 - x) * width).powi(2)
                        + ((row as f64 + 0.5 - y) * height).powi(2);
                    if squared < least {
                        (nearest, least) = (Some(Cell::new(row, col)), squared);
                    }
                }
            }
        }
        nearest.map(|cell| (cell, least.sqrt()))
    }
}
