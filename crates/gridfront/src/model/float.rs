//! Comparisons for the hot loops.

/// `f64::max` and `min` take several instructions over their care for NaN. These take one, and
/// give `b` if either is NaN.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `if condition { a } else { b }` with no branch, which the compiler only does for integers.
#[inline(always)]
pub(crate) fn select(condition: bool, a: f64, b: f64) -> f64 {
    f64::from_bits(std::hint::select_unpredictable(condition, a.to_bits(), b.to_bits()))
}
