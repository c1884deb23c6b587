//! Whether water joins two cells, by wall following (the Bug 2 algorithm) instead of flooding.
//!
//! Swim for the goal along a fixed course. On meeting ice, follow its shore until that touches the
//! course further on. If it never does, the goal is walled off. Nothing is marked.
//!
//! A shore is followed both ways at once, so each stretch costs the shorter way. As in union by
//! size, no edge is then passed more than a logarithmic number of times, even in a spiral.

use std::hint::select_unpredictable;

use super::lake::Lake;
use crate::Cell;

/// A shortest way between two cells, first up or down and then sideways. Places on the lake are
/// the numbers of its bits, and steps are their differences.
struct Course {
    from: isize,
    corner: isize,
    goal: isize,
    vertical: isize,
    sideways: isize,
}

/// A swimmer on a shore: where he is, which way he goes, and to which side the ice is.
#[derive(Clone, Copy)]
struct Swimmer {
    at: isize,
    along: isize,
    ice: isize,
}

pub(super) fn joined(lake: &Lake, from: Cell, goal: Cell) -> bool {
    let (course, row) = (Course::new(lake, from, goal), lake.bits_per_row() as isize);
    let mut at = course.from;
    while at != course.goal {
        let ahead = course.step_from(at);
        if lake.is_water(at + ahead) {
            at += ahead;
            continue;
        }
        let along = if ahead.abs() == 1 { row } else { 1 };
        match follow_shore(lake, &course, Swimmer { at, along, ice: ahead }) {
            Some(further) => at = further,
            None => return false,
        }
    }
    true
}

/// The nearest water on the shore of `start` that is further along the course.
///
/// Two swimmers go opposite ways, at most until they meet. Neither waits for the other's bits, so a
/// processor moves both in the time of one.
fn follow_shore(lake: &Lake, course: &Course, start: Swimmer) -> Option<isize> {
    let (mut one, mut other) = (start, Swimmer { along: -start.along, ..start });
    let so_far = course.steps_to(start.at);
    loop {
        // A shore has an even number of edges, so they meet on one.
        (one, other) = (one.moved(lake), other.moved(lake));
        if course.may_have(one.at) || course.may_have(other.at) {
            let (steps, at) =
                (course.steps_to(one.at), one.at).max((course.steps_to(other.at), other.at));
            if steps > so_far {
                return Some(at);
            }
        }
        if one.at == other.at && one.ice == other.ice {
            return None;
        }
    }
}

impl Swimmer {
    /// To the next edge between water and ice. Turns cannot be predicted, so this has no branches.
    #[inline(always)]
    fn moved(self, lake: &Lake) -> Self {
        let Self { at, along, ice } = self;
        let (is_open, bends) = (lake.is_water(at + along), lake.is_water(at + along + ice));
        let choose = |round_ice: isize, straight: isize, blocked: isize| {
            select_unpredictable(is_open, select_unpredictable(bends, round_ice, straight), blocked)
        };
        Self {
            at: choose(at + along + ice, at + along, at),
            along: choose(ice, along, -ice),
            ice: choose(-along, ice, along),
        }
    }
}

impl Course {
    fn new(lake: &Lake, from: Cell, goal: Cell) -> Self {
        let [from, corner, goal] =
            [from, Cell::new(goal.row, from.col), goal].map(|cell| lake.bit(cell) as isize);
        let row = lake.bits_per_row() as isize;
        let (vertical, sideways) =
            (if corner < from { -row } else { row }, if goal < corner { -1 } else { 1 });
        Self { from, corner, goal, vertical, sideways }
    }

    fn is_sideways(&self, at: isize) -> bool {
        let first = self.corner.min(self.goal);
        at.wrapping_sub(first) as usize <= self.corner.abs_diff(self.goal)
    }

    fn step_from(&self, at: isize) -> isize {
        if self.is_sideways(at) { self.sideways } else { self.vertical }
    }

    /// A quick test that few other places pass. A row is a multiple of 256 bits.
    #[inline(always)]
    fn may_have(&self, at: isize) -> bool {
        (at as u8 == self.from as u8) | self.is_sideways(at)
    }

    /// How many steps along the course `at` is, if it is on it.
    #[cold]
    #[inline(never)]
    fn steps_to(&self, at: isize) -> Option<isize> {
        let (rows, down) = ((self.corner - self.from) / self.vertical, at - self.from);
        match self.is_sideways(at) {
            true => Some(rows + (at - self.corner).abs()),
            false => Some(down / self.vertical)
                .filter(|steps| down % self.vertical == 0 && (0..rows).contains(steps)),
        }
    }
}
