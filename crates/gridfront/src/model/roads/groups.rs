//! Many short lists in one vector, as in a compressed sparse row matrix.

use std::ops::Range;

use crate::model::memory::{prefetch, room_for};

#[derive(Debug)]
pub(super) struct Groups<T> {
    /// Where each group starts, and last where all end.
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort of `(group, item)` pairs, which keeps their order within a group.
    pub fn new(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = room_for(count + 2);
        starts.resize(count + 2, 0);
        pairs.clone().for_each(|(group, _)| starts[group + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = room_for(starts[count + 1] as usize);
        items.resize(starts[count + 1] as usize, T::default());
        pairs.for_each(|(group, item)| {
            items[starts[group + 1] as usize] = item;
            starts[group + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// With the items of each group in order.
    pub fn sorted(mut self) -> Self
    where
        T: Ord,
    {
        for &[start, end] in self.starts.array_windows() {
            self.items[start as usize..end as usize].sort_unstable();
        }
        self
    }
}

impl<T> Groups<T> {
    /// With no group yet, and room for `count` items.
    pub fn with_room(count: usize) -> Self {
        Self { starts: vec![0], items: room_for(count) }
    }

    /// Makes a group of the items that are in none yet.
    pub fn end_group(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    /// Where the items of these `groups` are.
    #[inline(always)]
    pub fn span(&self, groups: Range<usize>) -> Range<usize> {
        self.starts[groups.start] as usize..self.starts[groups.end] as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, groups: Range<usize>) {
        prefetch(&self.starts[groups.clone()]);
        prefetch(&self.items[self.span(groups)]);
    }

    #[inline(always)]
    pub fn of(&self, group: usize) -> &[T] {
        &self.items[self.span(group..group + 1)]
    }
}
