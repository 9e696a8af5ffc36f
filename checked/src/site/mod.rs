//! Call sites: what each has cost, and when it is next audited.
//!
//! A checked operation has three steps:
//!
//! 1. [`is_quiet`], [`pace`] or [`bulk_pace`] counts the call. They are inlined, and touch only a
//!    slot that belongs to the thread. Nearly every call at a hot site ends here.
//! 2. Otherwise a cold function starts a [`Visit`], whose `depth` says how much is to be audited.
//! 3. [`Visit::audit`] runs the checks within the allowance, catches their panics, and reports what
//!    they find.
//!
//! Each step finds the site through `#[track_caller]`, so every function between it and the user's
//! call needs that attribute, and none may be a closure. No step takes a lock or allocates unless it
//! has something to report or record.

mod allowance;
mod atomic;
mod counter;
#[cfg(all(test, feature = "std", any(feature = "expensive-checks", debug_assertions)))]
pub(crate) mod fast_forward;
#[cfg(feature = "std")]
mod launch;
#[cfg(feature = "std")]
mod list;
mod pace;
#[cfg(feature = "std")]
mod process;
mod rules;
mod schedule;
#[cfg(feature = "std")]
mod scope;
mod shuffle;
mod slots;
mod state;
#[cfg_attr(not(feature = "std"), path = "thread_without_std.rs")]
mod thread;
mod visit;

pub(crate) use pace::{
    Pace, bulk_pace, cheap_check, is_quiet, is_quiet_unless_full, pace, passes_when_full,
};
pub use pace::{check_work, mode};
pub(crate) use schedule::{Depth, MOST_BYTES_TO_READ};
#[cfg(feature = "std")]
pub use scope::as_new_process;
pub(crate) use shuffle::Shuffler;
pub(crate) use visit::{Visit, bulk_visit, idle_visit, search_visit, visit};
#[cfg(ordcheck_runtime)]
pub(crate) use {launch::environment, visit::leave_alone};
