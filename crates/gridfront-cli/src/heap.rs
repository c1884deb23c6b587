//! A heap on huge pages. With pages of the usual size, a fifth of the time of `solve` goes on faults.

/// Has glibc serve the next few megabytes, for all threads, from huge pages that it keeps.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "these are calls to the C library")]
pub fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    const HEAP: usize = 5 * HUGE_PAGE;
    // SAFETY: the settings only tune the allocator, and the advice changes no contents. `block` comes
    // from `malloc`, the advised range lies within it, and nothing else refers to it.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 * HEAP as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * HEAP as i32);
        let block = libc::malloc(HEAP);
        if !block.is_null() {
            let padding = block.align_offset(HUGE_PAGE);
            libc::madvise(block.add(padding), HEAP - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // The padding is kept, so that what is allocated next starts on a huge page.
            std::hint::black_box(libc::realloc(block, padding.max(1)));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn use_huge_pages() {}
