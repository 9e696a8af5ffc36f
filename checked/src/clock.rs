//! The clock that limits audits, where there is one.

/// False on platforms whose `Instant::now` panics.
#[cfg(feature = "std")]
pub(crate) const HAS_CLOCK: bool = cfg!(all(any(unix, windows), not(miri)));

/// Nanoseconds since the process first asked. Always 0 without a clock.
pub(crate) fn now() -> u64 {
    #[cfg(feature = "std")]
    if HAS_CLOCK {
        use std::time::Instant;
        static START: crate::set_once::SetOnce<Instant> = crate::set_once::SetOnce::new();
        match START.get() {
            Some(start) => return start.elapsed().as_nanos() as u64,
            None => _ = START.set_with(Instant::now),
        }
    }
    0
}
