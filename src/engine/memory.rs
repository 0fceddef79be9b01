//! What the system allows in memory, and a hint to it about large tables.

use anyhow::{Context, Result};

/// The addresses that a thread may take: its stack, and the heap that glibc sets aside for it.
const ADDRESSES_PER_THREAD: usize = 72 << 20;

/// Reads a size such as `512M`, `1.5 GB` or `64MiB` as bytes. Only zero may lack its unit.
pub(crate) fn parse_bytes(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let parse = || {
        let number = number.trim().parse().ok().filter(|&number: &f64| number >= 0.0)?;
        let bits = match unit {
            "" if number == 0.0 => 0,
            "b" => 0,
            "k" | "kb" | "kib" => 10,
            "m" | "mb" | "mib" => 20,
            "g" | "gb" | "gib" => 30,
            _ => return None,
        };
        Some((number * f64::from(1 << bits)) as u64)
    };
    parse().with_context(|| format!("{text:?} is not a size with its unit, such as 512M or 8G"))
}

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

/// The machine's memory in bytes, or a container's limit if that is less.
pub(crate) fn of_machine() -> Option<u64> {
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let read = |path| std::fs::read_to_string(path).ok()?.trim().parse().ok();
    Some(limits.into_iter().filter_map(read).fold(physical()?, u64::min))
}

fn physical() -> Option<u64> {
    #[cfg(unix)]
    {
        // SAFETY: the call only reads a figure of the system.
        let figure = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
        figure(libc::_SC_PHYS_PAGES)?.checked_mul(figure(libc::_SC_PAGESIZE)?)
    }
    #[cfg(windows)]
    {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn GlobalMemoryStatusEx(status: *mut [u64; 8]) -> i32;
        }
        // `MEMORYSTATUSEX` begins with its own size, and has the physical memory at byte 8.
        let mut status = [size_of::<[u64; 8]>() as u64, 0, 0, 0, 0, 0, 0, 0];
        // SAFETY: the call only fills in `status`, which has that structure's size and alignment.
        (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status[1])
    }
    #[cfg(not(any(unix, windows)))]
    None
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
