//! All that differs by operating system: a thread's CPU time, and the exit hook.
#![allow(unsafe_code)]

/// Nanoseconds of CPU time that the calling thread has used.
#[derive(Clone, Copy, Default)]
pub(crate) struct CpuTime {
    pub(crate) user: u64,
    pub(crate) system: u64,
}

#[cfg(unix)]
pub(crate) fn thread_cpu_time() -> CpuTime {
    // SAFETY: `timespec` is integers, for which zero is valid, and the call writes only to it.
    let clock = unsafe {
        let mut clock: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut clock);
        clock
    };
    let total = clock.tv_sec as u64 * 1_000_000_000 + clock.tv_nsec as u64;
    // Reading the clock has brought Linux's account up to date; it would lag by up to a tick.
    user_and_system().unwrap_or(CpuTime { user: total, system: 0 })
}

#[cfg(target_os = "linux")]
fn user_and_system() -> Option<CpuTime> {
    // SAFETY: `rusage` is integers, for which zero is valid, and the call writes only to it.
    let (status, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_THREAD, &mut usage), usage)
    };
    let nanos = |t: libc::timeval| t.tv_sec as u64 * 1_000_000_000 + t.tv_usec as u64 * 1_000;
    (status == 0).then(|| CpuTime { user: nanos(usage.ru_utime), system: nanos(usage.ru_stime) })
}

#[cfg(all(unix, not(target_os = "linux")))]
fn user_and_system() -> Option<CpuTime> {
    None
}

#[cfg(windows)]
pub(crate) fn thread_cpu_time() -> CpuTime {
    use std::ffi::c_void;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentThread() -> *mut c_void;
        fn GetThreadTimes(
            thread: *mut c_void,
            created: *mut u64,
            exited: *mut u64,
            kernel: *mut u64,
            user: *mut u64,
        ) -> i32;
    }
    let (mut created, mut exited, mut kernel, mut user) = (0, 0, 0, 0);
    // SAFETY: the current thread's handle is always valid, and a `FILETIME` has the layout of a
    // little-endian `u64` with less alignment.
    unsafe {
        GetThreadTimes(GetCurrentThread(), &mut created, &mut exited, &mut kernel, &mut user)
    };
    CpuTime { user: user * 100, system: kernel * 100 }
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn thread_cpu_time() -> CpuTime {
    CpuTime::default()
}

#[cfg(any(unix, windows))]
pub(crate) fn at_exit(handler: extern "C" fn()) {
    unsafe extern "C" {
        fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    // SAFETY: this is C's signature, and `handler` is a safe function that lives for ever.
    unsafe { atexit(handler) };
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn at_exit(_handler: extern "C" fn()) {}
