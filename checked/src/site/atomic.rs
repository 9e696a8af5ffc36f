//! The atomic types of the state that threads share. `tests/races.rs` puts a model checker's here.

#[cfg(feature = "std")]
pub(super) use core::sync::atomic::AtomicPtr;
#[cfg(not(target_has_atomic = "64"))]
pub(super) use core::sync::atomic::AtomicU32 as AtomicWord;
#[cfg(target_has_atomic = "64")]
pub(super) use core::sync::atomic::AtomicU64 as AtomicWord;

#[cfg(target_has_atomic = "64")]
pub(super) type Word = u64;
#[cfg(not(target_has_atomic = "64"))]
pub(super) type Word = u32;
