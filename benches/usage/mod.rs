//! What a child process has used.

use std::io;
use std::process::Child;

/// The processor time and the peak memory of a child.
#[cfg(target_os = "linux")]
pub fn wait(child: Child) -> io::Result<String> {
    // SAFETY: all zeros are a valid `rusage`, and both pointers are to live values.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (-1, std::mem::zeroed::<libc::rusage>());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };
    assert_eq!(status, 0, "the command failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    Ok(format!(", {cpu:5.2} s of CPU, {:3} MB", usage.ru_maxrss * 1024 / 1_000_000))
}

#[cfg(not(target_os = "linux"))]
pub fn wait(mut child: Child) -> io::Result<String> {
    assert!(child.wait()?.success(), "the command failed");
    Ok(String::new())
}
