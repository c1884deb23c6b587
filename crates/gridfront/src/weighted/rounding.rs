//! Arithmetic under which adding forward and subtracting backward agree to the last bit.
//!
//! Times are `f64` multiples of a tick that is a power of two, so their sums are exact. Beyond
//! 2^53 ticks sums round, and there [`add`] keeps the agreement by always rounding down.

use crate::Terrain;

/// The shortest step between cells is at least this many ticks, so rounding it up adds under 1e-9 of it.
const TICKS_PER_STEP: f64 = (1u64 << 30) as f64;

/// Rounds times to the tick, which depends on the terrain alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeRounding {
    tick: f64,
    per_tick: f64,
    /// Plain sums of ticks are exact up to this size, with room to spare for rounding.
    exact_below: f64,
}

impl TimeRounding {
    pub fn new(terrain: &Terrain) -> Self {
        // Closing times need a fine tick of their own, however slow or free the ground is.
        let step = terrain.quickest_step().map_or(1.0, |step| step.min(1.0));
        let tick = power_of_two_below(step / TICKS_PER_STEP);
        Self { tick, per_tick: tick.recip(), exact_below: tick * (1u64 << 52) as f64 }
    }

    #[inline(always)]
    pub fn adds_exactly(self, size: f64) -> bool {
        size < self.exact_below
    }

    /// As [`add`] for times on the tick, and quicker where sums are taken one by one.
    #[inline(always)]
    pub fn add(self, time: f64, step: f64) -> f64 {
        let sum = time + step;
        // NaN fails this test, since steps that do not exist are too common for the slow way.
        if sum.abs() >= self.exact_below {
            std::hint::cold_path();
            return add(time, step);
        }
        sum
    }

    #[inline(always)]
    pub fn down(self, time: f64) -> f64 {
        (time * self.per_tick).floor() * self.tick
    }

    #[inline(always)]
    pub fn up(self, time: f64) -> f64 {
        (time * self.per_tick).ceil() * self.tick
    }
}

/// `time + step`, rounded down. For any `f64` limit, `add(t, s) < limit` exactly when
/// `t < -add(-limit, s)`, and that is the deadline law for one step.
#[inline(always)]
pub(crate) fn add(time: f64, step: f64) -> f64 {
    // Knuth's two-sum gives the exact error of the rounded sum.
    let sum = time + step;
    let step_taken = sum - time;
    let error = (time - (sum - step_taken)) + (step - step_taken);
    // This is `next_down` with no branch: just over half a unit in the last place rounds to a whole one.
    let below = sum - sum.abs() * (f64::EPSILON / 2.0).next_up();
    if error < 0.0 { below } else { sum }
}

/// The greatest power of two that is at most `value`, kept far from underflow and overflow.
fn power_of_two_below(value: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    f64::from_bits(value.clamp(1e-60, 1e60).to_bits() & EXPONENT)
}
