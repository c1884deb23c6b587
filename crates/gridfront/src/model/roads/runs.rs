//! Splits the segments where a road begins, and where it goes from one block to another.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;

use super::{Groups, Segment};
use crate::model::block::{blocks_in, home_of};
use crate::model::line::Line;
use crate::model::memory::{prefetch, room_for};
use crate::{Mask, Size, map_on_threads};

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
    pub fn new(
        size: Size,
        segments: &'s [Segment],
        breaks: &[(u32, bool)],
        barred: Option<&Mask>,
        threads: usize,
    ) -> Self {
        const BREAKS_PER_PART: usize = 1 << 12;
        let parts = map_on_threads(
            threads,
            breaks.chunks(BREAKS_PER_PART),
            |breaks| dispatch!(Level::new(), _ => cuts_at(size, segments, breaks, barred)),
        );
        let (blocks, mut cuts) =
            (blocks_in(size), room_for(parts.iter().map(Vec::len).sum::<usize>() + 1));
        parts.into_iter().for_each(|part| cuts.extend(part));
        cuts.push((0, Cut { segment: segments.len() as u32, ..Cut::default() }));
        let runs = (0..).zip(cuts.array_windows());
        let runs = runs.map(|(number, &[(block, start), (_, end)])| {
            (block as usize, Run { number, cuts: [start, end] })
        });
        Self { segments, by_block: Groups::new(blocks.count(), runs) }
    }

    pub fn count(&self) -> usize {
        self.by_block.items.len()
    }

    /// The runs of the `block` with this number, each with the segments that it has any of.
    #[inline(always)]
    pub fn in_block(&self, block: usize) -> impl Iterator<Item = (&Run, &[Segment])> {
        self.by_block.of(block).iter().map(|run| (run, self.segments_of(run)))
    }

    /// Starts to fetch the segments of these `blocks`, which come from all over the input.
    #[inline(always)]
    pub fn prefetch(&self, blocks: Range<usize>) {
        let runs = &self.by_block.items[self.by_block.span(blocks)];
        runs.iter().for_each(|run| prefetch(self.segments_of(run)));
    }

    #[inline(always)]
    fn segments_of(&self, &Run { cuts: [start, end], .. }: &Run) -> &[Segment] {
        &self.segments[start.segment as usize..end.segment as usize + usize::from(end.crossing > 0)]
    }
}

/// The cuts in the segments with these `breaks`, each with the number of the block that comes after it.
#[inline(always)]
fn cuts_at(
    size: Size,
    segments: &[Segment],
    breaks: &[(u32, bool)],
    barred: Option<&Mask>,
) -> Vec<(u32, Cut)> {
    const AHEAD: usize = 8;
    let (blocks, mut cuts) = (blocks_in(size), Vec::with_capacity(2 * breaks.len()));
    for (at, &(segment, begins_road)) in breaks.iter().enumerate() {
        breaks.get(at + AHEAD).inspect(|&&(later, _)| prefetch_index(segments, later as usize));
        let ends = segments[segment as usize].ends;
        let home = |at| home_of(size, size.cell_at(at).expect("it was checked"));
        let (mut block, last, mut number) = (home(ends[0]), home(ends[1]), 0);
        if begins_road {
            cuts.push((blocks.index(block) as u32, Cut { segment, ..Cut::default() }));
        }
        while block != last {
            number += 1;
            let line = Line::new(size, ends);
            if std::mem::replace(&mut block, home_of(size, line.cell(number))) != block {
                let is_open = barred.is_none_or(|barred| {
                    !barred.contains(line.cell(number - 1)) && !barred.contains(line.cell(number))
                });
                cuts.push((
                    blocks.index(block) as u32,
                    Cut { segment, crossing: number as u32, is_open },
                ));
            }
        }
    }
    cuts
}
