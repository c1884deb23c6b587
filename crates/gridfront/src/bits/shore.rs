//! Whether water joins two cells, found by following shores instead of flooding.
//!
//! Swim straight for the goal. On meeting ice, follow its shore all the way round, and go on from
//! the point nearest to the goal. If the ice is nearer there than the water, it walls the goal
//! off. Each shore is followed once at most, and nothing is marked.

use super::lake::Lake;
use crate::Cell;

/// `(down, right)`. With ice in one direction, the shore runs in the next.
const CLOCKWISE: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// A cell of water, as its bit and its offset from the goal.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    bit: usize,
    down: isize,
    right: isize,
}

pub(super) fn joined(lake: &Lake, from: Cell, goal: Cell) -> bool {
    let (down, right) =
        (from.row as isize - goal.row as isize, from.col as isize - goal.col as isize);
    let mut spot = Spot { bit: lake.bit(from), down, right };
    while spot.distance() > 0 {
        let heading = spot.heading();
        let ahead = spot.moved(lake, CLOCKWISE[heading]);
        if lake.is_water(ahead.bit) {
            spot = ahead;
        } else if let Some(beyond) = round_the_ice(lake, spot, CLOCKWISE[heading]) {
            spot = beyond;
        } else {
            return false;
        }
    }
    true
}

/// The water on this shore that is nearest to the goal, unless its ice is nearer still.
fn round_the_ice(lake: &Lake, start: Spot, first_ice: (isize, isize)) -> Option<Spot> {
    let (mut spot, mut ice) = (start, first_ice);
    let (mut nearest, mut nearest_ice) = (start, usize::MAX);
    loop {
        nearest_ice = nearest_ice.min(spot.moved(lake, ice).distance());
        let along = (ice.1, -ice.0);
        let ahead = spot.moved(lake, along);
        if !lake.is_water(ahead.bit) {
            ice = along;
        } else {
            let corner = ahead.moved(lake, ice);
            if lake.is_water(corner.bit) {
                (spot, ice) = (corner, (-along.0, -along.1));
            } else {
                spot = ahead;
            }
            if spot.distance() < nearest.distance() {
                nearest = spot;
            }
        }
        if (spot.bit, ice) == (start.bit, first_ice) {
            return (nearest.distance() < nearest_ice).then_some(nearest);
        }
    }
}

impl Spot {
    fn distance(self) -> usize {
        self.down.unsigned_abs() + self.right.unsigned_abs()
    }

    /// The direction that shortens the longer leg to the goal.
    fn heading(self) -> usize {
        match (self.down.abs() > self.right.abs(), self.down > 0, self.right > 0) {
            (true, true, _) => 0,
            (true, false, _) => 2,
            (false, _, true) => 3,
            (false, _, false) => 1,
        }
    }

    #[inline]
    fn moved(self, lake: &Lake, (down, right): (isize, isize)) -> Self {
        let bit = self.bit.wrapping_add_signed(down * lake.pitch() as isize + right);
        Self { bit, down: self.down + down, right: self.right + right }
    }
}
