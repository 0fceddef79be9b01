//! What the system allows in memory, and a hint to it about large tables.

/// The addresses that a thread may take: its stack, and the heap that glibc sets aside for it.
const ADDRESSES_PER_THREAD: usize = 72 << 20;

/// The limit on the process's addresses, as `ulimit -v` and job schedulers set it.
fn address_limit() -> usize {
    #[cfg(target_os = "linux")]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
        limit.rlim_cur.try_into().unwrap_or(usize::MAX)
    }
    #[cfg(not(target_os = "linux"))]
    usize::MAX
}

/// As many of the `wanted` threads as fit into half of the addresses, and at least one. A thread
/// that finds none left aborts the process.
pub(crate) fn affordable_threads(wanted: usize) -> usize {
    match address_limit() {
        _ if cfg!(target_family = "wasm") => 1,
        usize::MAX => wanted.max(1),
        limit => wanted.min(limit / 2 / ADDRESSES_PER_THREAD).max(1),
    }
}

/// The most that a table may take, if a search is yet to start all but one of its `threads`.
pub(crate) fn room_beside(threads: usize) -> usize {
    // The program has up to two threads of its own.
    let taken = if threads > 1 { threads + 2 } else { 0 };
    address_limit().saturating_sub(taken.saturating_mul(ADDRESSES_PER_THREAD))
}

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
