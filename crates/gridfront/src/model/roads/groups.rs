//! Many short lists in one vector, as in a compressed sparse row matrix.

use crate::model::memory::room_for;

#[derive(Debug)]
pub(super) struct Groups<T> {
    /// Where each group starts, and last where all end.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort of `(group, item)` pairs, which keeps their order within a group.
    pub fn new(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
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

    #[inline(always)]
    pub fn of(&self, group: usize) -> &[T] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
