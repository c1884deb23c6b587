//! Splits the segments where a road begins, and where it goes from one block to another.

use prefetch_index::prefetch_index;

use super::{Groups, Segment};
use crate::model::block::{blocks_in, home_of};
use crate::model::line::Line;
use crate::model::memory::{prefetch, room_for};
use crate::{Cell, Mask, Size};

pub(super) struct Runs<'s> {
    segments: &'s [Segment],
    by_block: Groups<Run>,
}

/// An unbroken stretch of road that has one pace, and stays within one block.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// In the order of the segments. It is also that of the cut at its start.
    pub number: u32,
    pub cuts: [Cut; 2],
}

/// Where one run ends and the next starts, which is before a cell of a segment.
#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    segment: u32,
    /// The number of that cell on the [`Line`] of the segment.
    pub crossing: u32,
    /// Whether a road leads over it.
    pub is_open: bool,
}

impl<'s> Runs<'s> {
    /// The `segments` are all on the grid, and have these [`breaks`](super::survey::Survey::breaks).
    /// No road passes the `barred` cells.
    #[inline(always)]
    pub fn new(
        size: Size,
        segments: &'s [Segment],
        breaks: Vec<(u32, bool)>,
        barred: Option<&Mask>,
    ) -> Self {
        const AHEAD: usize = 8;
        // Each with the number of the block that comes after it.
        let mut cuts = room_for(2 * breaks.len());
        let (blocks, mut block) = (blocks_in(size), Cell::default());
        let home = |at| home_of(size, size.cell_at(at).expect("it was checked"));
        for (at, &(segment, begins_road)) in breaks.iter().enumerate() {
            breaks.get(at + AHEAD).inspect(|&&(later, _)| prefetch_index(segments, later as usize));
            let ends @ [from, to] = segments[segment as usize].ends;
            if begins_road {
                block = home(from);
                cuts.push((blocks.index(block), Cut { segment, ..Cut::default() }));
            }
            let (last, mut number) = (home(to), 0);
            while block != last {
                number += 1;
                let line = Line::new(size, ends);
                if std::mem::replace(&mut block, home_of(size, line.cell(number))) != block {
                    let is_open = barred.is_none_or(|barred| {
                        !barred.contains(line.cell(number - 1))
                            && !barred.contains(line.cell(number))
                    });
                    cuts.push((
                        blocks.index(block),
                        Cut { segment, crossing: number as u32, is_open },
                    ));
                }
            }
        }
        cuts.push((0, Cut { segment: segments.len() as u32, ..Cut::default() }));
        let runs = (0..).zip(cuts.array_windows());
        let runs = runs.map(|(number, &[(block, start), (_, end)])| {
            (block, Run { number, cuts: [start, end] })
        });
        Self { segments, by_block: Groups::new(blocks.count(), runs) }
    }

    pub fn count(&self) -> usize {
        self.by_block.items.len()
    }

    /// The runs of the `block` with this number, each with the segments that it has any of.
    #[inline(always)]
    pub fn in_block(&self, block: usize) -> impl Iterator<Item = (&Run, &[Segment])> {
        /// The runs of a block come from all over the input, so later ones are fetched ahead.
        const AHEAD: usize = 4;
        let all = &self.by_block.items;
        self.by_block.span(block..block + 1).map(|at| {
            all.get(at + AHEAD).inspect(|later| prefetch(self.segments_of(later)));
            (&all[at], self.segments_of(&all[at]))
        })
    }

    #[inline(always)]
    fn segments_of(&self, &Run { cuts: [start, end], .. }: &Run) -> &[Segment] {
        &self.segments[start.segment as usize..end.segment as usize + usize::from(end.crossing > 0)]
    }
}
