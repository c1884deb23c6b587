//! One pass over the segments, which checks them and sums them up.

use std::ops::Range;

use super::Segment;
use crate::error::{no_overflow, not_negative};
use crate::model::block::home_of;
use crate::model::memory::push_if;
use crate::{Error, Size, map_on_threads};

/// A thread takes a part at a time.
const SEGMENTS_PER_PART: usize = 1 << 13;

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
    pub fn of(size: Size, segments: &[Segment], threads: usize) -> Result<Self, Error> {
        let parts =
            map_on_threads(threads, (0..segments.len()).step_by(SEGMENTS_PER_PART), |first| {
                Self::of_part(size, segments, first..segments.len().min(first + SEGMENTS_PER_PART))
            });
        let mut all = Self { most_stops: 0, paces: Paces::NONE, breaks: Vec::new() };
        for part in parts {
            let Self { most_stops, paces, breaks } = part?;
            all.most_stops = all.most_stops.saturating_add(most_stops);
            all.paces.include(paces);
            all.breaks.extend(breaks);
        }
        Ok(all)
    }

    /// A segment goes on with the road of the one before it, if it starts where that ends and has
    /// its pace.
    fn of_part(size: Size, segments: &[Segment], part: Range<usize>) -> Result<Self, Error> {
        let (mut most_stops, mut paces) = (0usize, Paces::NONE);
        let mut breaks = Vec::with_capacity(part.len());
        let mut end = segments[..part.start].last().map(|before| (before.ends[1], before.pace));
        let mut cell = size.check_position(segments[part.start].ends[0])?;
        let mut block = home_of(size, cell);
        for (segment, &Segment { ends: [from, to], pace }) in part.clone().zip(&segments[part]) {
            let begins_road = end.replace((to, pace)) != Some((from, pace));
            if begins_road {
                paces.include(Paces::of_road(pace)?);
                cell = size.check_position(from)?;
            }
            let start = std::mem::replace(&mut cell, size.check_position(to)?);
            // One at each end, and one in each cell.
            most_stops = most_stops.saturating_add(2 + start.steps_to(cell) + 1);
            let leaves = std::mem::replace(&mut block, home_of(size, cell)) != block;
            push_if(&mut breaks, begins_road | leaves, (segment as u32, begins_road));
        }
        // All parts are kept until the last is done.
        breaks.shrink_to_fit();
        Ok(Self { most_stops, paces, breaks })
    }
}

impl Paces {
    const NONE: Self = Self { least: f64::INFINITY, least_positive: f64::INFINITY, greatest: 0.0 };

    fn of_road(pace: f64) -> Result<Self, Error> {
        let pace = no_overflow("pace of a road", not_negative("pace of a road", pace)?)?;
        let least_positive = if pace > 0.0 { pace } else { f64::INFINITY };
        Ok(Self { least: pace, least_positive, greatest: pace })
    }

    fn include(&mut self, other: Self) {
        self.least = self.least.min(other.least);
        self.least_positive = self.least_positive.min(other.least_positive);
        self.greatest = self.greatest.max(other.greatest);
    }
}
