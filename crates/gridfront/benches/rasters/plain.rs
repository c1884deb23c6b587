//! The textbook versions: a padded array and a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

/// A square raster inside a border of NaN.
fn padded(values: &[f32], side: usize) -> Vec<f32> {
    let mut padded = vec![f32::NAN; (side + 2) * (side + 2)];
    for (row, values) in values.chunks(side).enumerate() {
        padded[(row + 1) * (side + 2) + 1..][..side].copy_from_slice(values);
    }
    padded
}

fn unpadded(mut padded: Vec<f64>, side: usize) -> Vec<f64> {
    (0..side).for_each(|row| {
        padded.copy_within((row + 1) * (side + 2) + 1..(row + 2) * (side + 2) - 1, row * side)
    });
    padded.truncate(side * side);
    padded
}

/// An integer that sorts as `value` does.
fn key(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ ((bits >> 63) & i64::MAX)
}

/// Dijkstra's algorithm with eight moves and no corner cutting. `offer(label, time, to, sides)` is
/// the label after a step.
fn dijkstra(
    pace: &[f32],
    side: usize,
    (start, label): (usize, f64),
    offer: impl Fn(f64, f64, usize, [usize; 2]) -> f64,
) -> Vec<f64> {
    let (pace, width) = (padded(pace, side), side as isize + 2);
    let mut labels = vec![f64::INFINITY; pace.len()];
    labels[start] = label;
    let mut heap = BinaryHeap::from([Reverse((key(label), start))]);
    while let Some(Reverse((popped, from))) = heap.pop() {
        let label = labels[from];
        if popped > key(label) {
            continue;
        }
        for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]
        {
            let to = from.wrapping_add_signed(down * width + right);
            let diagonal = down != 0 && right != 0;
            let time = if diagonal { SQRT_2 } else { 1.0 }
                * (f64::from(pace[from]) + f64::from(pace[to]))
                / 2.0;
            if label + time < labels[to] {
                let sides = if diagonal {
                    [down * width, right].map(|offset| from.wrapping_add_signed(offset))
                } else {
                    [0; 2]
                };
                let offered = offer(label, time, to, sides);
                if offered < labels[to]
                    && !(diagonal && sides.iter().any(|&side| pace[side].is_nan()))
                {
                    labels[to] = offered;
                    heap.push(Reverse((key(offered), to)));
                }
            }
        }
    }
    unpadded(labels, side)
}

fn index(side: usize, (row, col): (usize, usize)) -> usize {
    (row + 1) * (side + 2) + col + 1
}

pub fn spread(pace: &[f32], side: usize, source: (usize, usize)) -> Vec<f64> {
    dijkstra(pace, side, (index(side, source), 0.0), |label, time, _, _| label + time)
}

pub fn deadline(pace: &[f32], closes: &[f32], side: usize, exit: (usize, usize)) -> Vec<f64> {
    let (closes, exit) = (padded(closes, side), index(side, exit));
    // `max` passes over the NaN of cell 0, which stands for the sides of a straight step.
    let cap = |label: f64, cell: usize| label.max(-f64::from(closes[cell]));
    let step_back =
        |label, time: f64, to, [a, b]: [usize; 2]| cap(cap(cap(label, a), b) + time, to);
    let labels = dijkstra(pace, side, (exit, -f64::from(closes[exit])), step_back);
    labels.into_iter().map(|label| if label < f64::INFINITY { -label } else { f64::NAN }).collect()
}

/// A priority flood from the border, with four moves.
pub fn level(opens: &[f32], side: usize) -> Vec<f64> {
    let (opens, width) = (padded(opens, side), side + 2);
    let mut levels = vec![f64::INFINITY; opens.len()];
    let mut heap = BinaryHeap::new();
    let mut reach = |heap: &mut BinaryHeap<_>, cell: usize, from: usize| {
        if levels[cell] == f64::INFINITY && !opens[cell].is_nan() {
            levels[cell] =
                f64::from(opens[cell]).max(if from == cell { f64::MIN } else { levels[from] });
            heap.push(Reverse((key(levels[cell]), cell)));
        }
    };
    for cell in (0..side)
        .flat_map(|at| [(0, at), (at, 0), (side - 1, at), (at, side - 1)])
        .map(|cell| index(side, cell))
    {
        reach(&mut heap, cell, cell);
    }
    while let Some(Reverse((_, from))) = heap.pop() {
        [from - width, from - 1, from + 1, from + width]
            .into_iter()
            .for_each(|to| reach(&mut heap, to, from));
    }
    unpadded(levels, side)
}
