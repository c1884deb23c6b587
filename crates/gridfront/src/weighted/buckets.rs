//! A calendar queue, which is much quicker than a heap where the order may be rough.

use std::collections::VecDeque;

use super::heap::MinHeap;

const BUCKETS: usize = u64::BITS as usize;

/// Numbered things, roughly by their labels: `pop` gives one within `width` of the least.
pub(super) struct Buckets {
    width: f64,
    /// The bucket at `front` has the labels from `start` on, and each later one those of the next `width`.
    ring: [VecDeque<(f64, usize)>; BUCKETS],
    front: usize,
    start: f64,
    /// From the front on, a bit for each bucket that is not empty.
    filled: u64,
    /// Those that the ring had no bucket for.
    others: MinHeap,
}

impl Buckets {
    /// With a `width` of 0, it is a heap.
    pub fn new(width: f64) -> Self {
        let ring = std::array::from_fn(|_| VecDeque::new());
        Self { width, ring, front: 0, start: 0.0, filled: 0, others: MinHeap::default() }
    }

    pub fn width(&self) -> f64 {
        self.width
    }

    #[inline(always)]
    pub fn push(&mut self, label: f64, number: usize) {
        let ahead = (label - self.start) / self.width;
        if (0.0..BUCKETS as f64).contains(&ahead) {
            self.filled |= 1 << ahead as usize;
            self.ring[(self.front + ahead as usize) % BUCKETS].push_back((label, number));
        } else {
            self.others.push(label, number);
        }
    }

    /// One that will come soon, if that is known.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<usize> {
        const AHEAD: usize = 8;
        self.ring[self.front].get(AHEAD).map(|&(_, number)| number)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, usize)> {
        if self.filled == 0 {
            return self.others.pop().inspect(|&(label, _)| self.start = label);
        }
        let ahead = self.filled.trailing_zeros();
        self.front = (self.front + ahead as usize) % BUCKETS;
        self.start += f64::from(ahead) * self.width;
        self.filled >>= ahead;

        let bucket = &mut self.ring[self.front];
        if self.others.least() < bucket[0].0 {
            return self.others.pop();
        }
        self.filled ^= u64::from(bucket.len() == 1);
        bucket.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comes_once_and_within_a_width_of_the_least() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, mut now) in [(0.0, 0.0), (0.3, -500.0), (1.0, 0.0), (4.0, 1e9), (1e-9, 1e9)] {
            let (mut buckets, mut kept) = (Buckets::new(width), Vec::new());
            for number in 0..5000 {
                if number < 4000 && rng.u8(..9) < 5 {
                    let label = now + [-3.0, 2.0, 30.0, 900.0][rng.usize(..4)] * rng.f64();
                    buckets.push(label, number);
                    kept.push((label, number));
                } else if let Some(found) = buckets.pop() {
                    now = kept.swap_remove(kept.iter().position(|&own| own == found).unwrap()).0;
                    assert!(kept.iter().all(|&(label, _)| label + width >= now));
                } else {
                    assert!(kept.is_empty());
                }
            }
            assert!(kept.is_empty());
        }
    }
}
