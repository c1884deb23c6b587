//! The nodes of a network.

use std::ops::Range;

use crate::model::memory::room_for;
use crate::{Cell, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// Never on the right or the bottom border of its cell.
    pub at: Position,
    /// That of its fastest road.
    pub pace: f64,
    pub is_gate: bool,
    /// Whether a road of its pace leads to it from the stop before.
    pub follows: bool,
}

/// A vector for each field of [`Stop`], so that loops over them vectorise.
#[derive(Debug, Default)]
pub(crate) struct Stops {
    pub positions: Vec<Position>,
    pub paces: Vec<f64>,
    pub is_gate: Vec<bool>,
    pub follows: Vec<bool>,
    /// The [`place_in`](crate::model::block::place_in) its block.
    pub places: Vec<u8>,
}

impl Stops {
    pub(super) fn with_room(count: usize) -> Self {
        Self {
            positions: room_for(count),
            paces: room_for(count),
            is_gate: room_for(count),
            follows: room_for(count),
            places: room_for(count),
        }
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.positions.append(&mut other.positions);
        self.paces.append(&mut other.paces);
        self.is_gate.append(&mut other.is_gate);
        self.follows.append(&mut other.follows);
        self.places.append(&mut other.places);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.positions.shrink_to_fit();
        self.paces.shrink_to_fit();
        self.is_gate.shrink_to_fit();
        self.follows.shrink_to_fit();
        self.places.shrink_to_fit();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline(always)]
    pub fn get(&self, stop: usize) -> Stop {
        let (at, pace) = (self.positions[stop], self.paces[stop]);
        Stop { at, pace, is_gate: self.is_gate[stop], follows: self.follows[stop] }
    }

    /// As [`Stops::get`] for each of these `numbers`, with no check of bounds in the loop.
    #[inline(always)]
    pub fn numbered(
        &self,
        numbers: Range<usize>,
    ) -> impl ExactSizeIterator<Item = (usize, Stop)> + Clone {
        let flags = self.is_gate[numbers.clone()].iter().zip(&self.follows[numbers.clone()]);
        let all = self.positions[numbers.clone()].iter().zip(&self.paces[numbers.clone()]);
        let stop = |((&at, &pace), (&is_gate, &follows))| Stop { at, pace, is_gate, follows };
        numbers.zip(all.zip(flags).map(stop))
    }
}

impl Stop {
    #[inline(always)]
    pub fn cell(&self) -> Cell {
        cell_of(self.at)
    }
}

/// The cell of the stop at this position.
#[inline(always)]
pub(crate) fn cell_of((x, y): Position) -> Cell {
    Cell::new(y as u32 as usize, x as u32 as usize)
}

/// The middle of that cell.
#[inline(always)]
pub(crate) fn centre_of((x, y): Position) -> Position {
    (x.floor() + 0.5, y.floor() + 0.5)
}
