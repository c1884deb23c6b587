//! One pass over the segments, which checks them and sums them up.

use super::Segment;
use crate::error::{no_overflow, not_negative};
use crate::model::block::home_of;
use crate::model::memory::{push_if, room_for};
use crate::{Cell, Error, Size};

pub(super) struct Survey {
    pub most_stops: usize,
    pub paces: Paces,
    /// The number of each segment that begins a road or leaves a block, and whether it begins one.
    pub breaks: Vec<(u32, bool)>,
}

/// Over all the roads of a network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paces {
    pub least: f64,
    pub least_positive: f64,
    pub greatest: f64,
}

impl Survey {
    /// A segment goes on with the road of the one before it, if it starts where that ends and has its pace.
    #[inline(always)]
    pub fn of(size: Size, segments: &[Segment]) -> Result<Self, Error> {
        let mut paces =
            Paces { least: f64::INFINITY, least_positive: f64::INFINITY, greatest: 0.0 };
        let (mut most_stops, mut breaks) = (0usize, room_for(segments.len()));
        let (mut end, mut cell, mut block) = (None, Cell::default(), Cell::default());
        for (segment, &Segment { ends: [from, to], pace }) in segments.iter().enumerate() {
            let begins_road = end.replace((to, pace)) != Some((from, pace));
            if begins_road {
                paces
                    .include(no_overflow("pace of a road", not_negative("pace of a road", pace)?)?);
                cell = size.check_position(from)?;
            }
            let first = std::mem::replace(&mut cell, size.check_position(to)?);
            // One at each end, and one in each cell.
            most_stops = most_stops.saturating_add(2 + first.steps_to(cell) + 1);
            let leaves = std::mem::replace(&mut block, home_of(size, cell)) != block;
            push_if(&mut breaks, begins_road | leaves, (segment as u32, begins_road));
        }
        Ok(Self { most_stops, paces, breaks })
    }
}

impl Paces {
    fn include(&mut self, pace: f64) {
        (self.least, self.greatest) = (self.least.min(pace), self.greatest.max(pace));
        if pace > 0.0 {
            self.least_positive = self.least_positive.min(pace);
        }
    }
}
