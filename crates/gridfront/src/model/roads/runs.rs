//! Splits the segments where they go from one block to another.

use super::{Groups, Segment};
use crate::model::block::{blocks_in, home_of};
use crate::model::memory::room_for;
use crate::{Cell, Size};

/// A stretch of the segments that stays within one block, from where it enters until it leaves.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// In the order of the segments.
    pub number: usize,
    pub segment: usize,
    pub cell: Cell,
    /// The share of the segment at which it enters that cell.
    pub enters: f64,
}

/// The `segments` are all on the grid.
pub(super) fn runs_by_block(size: Size, segments: &[Segment]) -> Groups<Run> {
    let (mut runs, mut block) = (room_for(segments.len()), None);
    for (segment, &Segment { ends, .. }) in segments.iter().enumerate() {
        if ends.iter().all(|&end| size.cell_at(end).map(|cell| home_of(size, cell)) == block) {
            continue;
        }
        size.crossings(ends).for_each(|(cell, [enters, _])| {
            let home = home_of(size, cell);
            if block.replace(home) != Some(home) {
                runs.push(Run { number: runs.len(), segment, cell, enters });
            }
        });
    }
    let blocks = blocks_in(size);
    let home = |run: &Run| blocks.index(home_of(size, run.cell));
    Groups::new(blocks.count(), runs.iter().map(|run| (home(run), *run)))
}
