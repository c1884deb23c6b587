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
        let mut groups = Self::with_room(count, pairs.size_hint().1.unwrap_or(0));
        groups.add_groups(count, pairs.clone().map(|(group, _)| group));
        pairs.for_each(|(group, item)| _ = groups.insert(group, item));
        groups
    }

    /// With no group yet, and room for so many `groups` and `items`.
    pub fn with_room(groups: usize, items: usize) -> Self {
        let mut starts = room_for(groups + 1);
        starts.push(0);
        Self { starts, items: room_for(items) }
    }

    /// Adds `count` groups. `members` names the group of each item that will come. No group can be
    /// read or added until they are all inserted.
    #[inline(always)]
    pub fn add_groups(&mut self, count: usize, members: impl Iterator<Item = usize>) {
        let (known, mut end) = (self.starts.len(), self.items.len() as u32);
        self.starts.resize(known + count, 0);
        members.for_each(|group| self.starts[group + 1] += 1);
        // Each group's end is at its start for now, and moves on with each item.
        for own in &mut self.starts[known..] {
            (*own, end) = (end, end + *own);
        }
        self.items.resize(end as usize, T::default());
    }

    /// Returns the index of `item`.
    #[inline(always)]
    pub fn insert(&mut self, group: usize, item: T) -> usize {
        let index = self.starts[group + 1] as usize;
        self.items[index] = item;
        self.starts[group + 1] += 1;
        index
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
    pub fn shrink_to_fit(&mut self) {
        self.starts.shrink_to_fit();
        self.items.shrink_to_fit();
    }

    /// Where the items of these `groups` are.
    #[inline(always)]
    pub fn span(&self, groups: Range<usize>) -> Range<usize> {
        self.starts[groups.start] as usize..self.starts[groups.end] as usize
    }

    /// Starts to fetch the `groups`, whose `span` is given, since looking it up would have to wait.
    #[inline(always)]
    pub fn prefetch(&self, groups: Range<usize>, span: Range<usize>) {
        prefetch(&self.starts[groups]);
        prefetch(&self.items[span]);
    }

    #[inline(always)]
    pub fn of(&self, group: usize) -> &[T] {
        &self.items[self.span(group..group + 1)]
    }
}
