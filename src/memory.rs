//! A hint to the system about large tables. It changes nothing but the speed.

/// Asks for huge pages for a table that is not yet touched, so that a random read of it seldom
/// has to walk the page tables first.
pub(crate) fn prefer_huge_pages<T>(_table: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let range = _table.as_ptr_range();
        let skipped = range.start.addr().wrapping_neg() % HUGE_PAGE;
        let bytes = size_of_val(_table).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        let start = range.start.wrapping_byte_add(skipped).cast_mut().cast();
        if bytes > 0 {
            // SAFETY: the range lies within the table, and this advice leaves its content alone.
            unsafe { libc::madvise(start, bytes, libc::MADV_HUGEPAGE) };
        }
    }
}
