//! Times the part of a batch that is being measured.

use std::hint::black_box;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Stopwatch {
    pub(crate) elapsed: Duration,
}

impl Stopwatch {
    /// Out of line, so that each side's loop is compiled on its own.
    #[inline(never)]
    pub(crate) fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let start = now();
        let result = black_box(work());
        self.elapsed += now() - start;
        result
    }
}

/// This thread's CPU time, which leaves out the time that other processes take.
#[cfg(unix)]
#[allow(unsafe_code)]
fn now() -> Duration {
    let mut time = std::mem::MaybeUninit::uninit();
    // SAFETY: the pointer is valid for a `timespec`, which the call has filled in if it returns 0.
    let time = unsafe {
        assert_eq!(libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, time.as_mut_ptr()), 0);
        time.assume_init()
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(unix))]
fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
