use std::ops::{Deref, DerefMut};

/// Words that start on a cache line, so that no whole vector of them spans two.
pub(super) struct Plane<T = u16> {
    words: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Plane<T> {
    /// So many zeros.
    pub fn blank(count: usize) -> Self {
        let line = 64 / size_of::<T>();
        let mut words = vec![T::default(); count + line];
        let start = words.as_ptr().align_offset(64).min(line);
        words.truncate(start + count);
        Self { words, start }
    }
}

impl<T> Deref for Plane<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.words[self.start..]
    }
}

impl<T> DerefMut for Plane<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.words[self.start..]
    }
}
