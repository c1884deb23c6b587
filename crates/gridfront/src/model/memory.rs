//! A hint to the kernel. It is all of the project's `unsafe` code, and changes no result.

/// An empty vector with room for `count` values. A front touches a different page in every row,
/// so on pages of the usual size a search would mostly wait for their addresses.
pub(super) fn room_for<T>(count: usize) -> Vec<T> {
    let mut values = Vec::with_capacity(count);
    ask_for_huge_pages(values.spare_capacity_mut());
    values
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "there is no safe madvise")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice leaves its contents as they are.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}
