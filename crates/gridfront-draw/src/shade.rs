//! Fits a grid of coloured cells to a grid of pixels.

use std::ops::Range;

use gridfront::{Cell, Size};

use crate::look::Rgb;

/// No more cells than this along each side of a pixel are looked at, however many it covers.
const MOST_SAMPLES: usize = 6;

/// The pixels of a picture `width` by `height`, row by row. Each is the weighted mean of its
/// cells, and `shade` gives the colour and the weight of a cell.
pub(crate) fn pixels(
    size: Size,
    (width, height): (usize, usize),
    shade: impl Fn(Cell) -> (Rgb, u32),
) -> Vec<Rgb> {
    let under = |pixel: usize, pixels: usize, cells: usize| {
        let first = pixel * cells / pixels;
        let range: Range<usize> = first..((pixel + 1) * cells / pixels).max(first + 1);
        range.clone().step_by(range.len().div_ceil(MOST_SAMPLES))
    };
    let columns: Vec<_> = (0..width).map(|x| under(x, width, size.cols())).collect();
    let mut pixels = Vec::with_capacity(width * height);
    for rows in (0..height).map(|y| under(y, height, size.rows())) {
        pixels.extend(columns.iter().map(|cols| {
            let (mut sums, mut total) = ([0; 3], 0);
            for row in rows.clone() {
                for col in cols.clone() {
                    let (color, weight) = shade(Cell::new(row, col));
                    sums = std::array::from_fn(|at| sums[at] + u32::from(color[at]) * weight);
                    total += weight;
                }
            }
            sums.map(|sum| (sum / total) as u8)
        }));
    }
    pixels
}
