//! Call sites: what each has cost, and when it is next audited.
//!
//! A checked operation first asks [`is_quiet`], [`pace`] or [`bulk_pace`], which count the call and
//! are inlined. Only when that says so does it call [`visit`], out of line. All of them find the site
//! through `#[track_caller]`, so every function between them and the user's call needs that
//! attribute, and none may be a closure.

mod counter;
#[cfg(not(feature = "std"))]
mod shared;
mod shuffle;
mod state;
mod tally;
#[cfg(feature = "std")]
mod thread;
mod visit;

use core::panic::Location;

#[cfg(not(feature = "std"))]
use shared as store;
pub(crate) use shuffle::Shuffler;
#[cfg(feature = "std")]
use thread as store;
#[cfg(all(test, feature = "std", any(feature = "expensive-checks", debug_assertions)))]
pub(crate) use thread::fast_forward;
#[cfg(feature = "std")]
pub(crate) use thread::{FreshSites, totals};
pub(crate) use visit::{Depth, Visit, bulk_visit, passes_when_full, visit};

use crate::CHECKS_COMPILED_IN;

/// What a call owes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Nothing at all.
    Off,
    /// At most a check of constant cost.
    Quiet,
    /// A [`visit`]: an audit is due, or ties are being shuffled.
    Due,
}

/// Counts a call on `len` elements, and says whether it needs no audit. For operations that have
/// no check of constant cost; others use [`pace`].
#[inline(always)]
#[track_caller]
pub(crate) fn is_quiet(len: usize) -> bool {
    !matches!(pace(len), Pace::Due)
}

/// As [`is_quiet`], for a container of primitives, whose proof cannot go stale: it visits on its
/// site's first call, and under `full`.
#[inline(always)]
#[track_caller]
pub(crate) fn is_quiet_when_proved(len: usize) -> bool {
    !CHECKS_COMPILED_IN
        || !store::watches_proved()
        || store::site(Location::caller()).count_proved(len)
}

/// Counts a call on `len` elements, and says what it owes.
#[inline(always)]
#[track_caller]
pub(crate) fn pace(len: usize) -> Pace {
    if !CHECKS_COMPILED_IN {
        return Pace::Off;
    }
    store::site(Location::caller()).pace(len)
}

/// As [`pace`], for an operation that touches every element, such as a sort: audits fall due by
/// elements handled, not by calls. Follow it with [`bulk_visit`].
#[inline(always)]
#[track_caller]
pub(crate) fn bulk_pace(len: usize) -> Pace {
    if !CHECKS_COMPILED_IN {
        return Pace::Off;
    }
    store::site(Location::caller()).bulk_pace(len)
}

/// Names a site in records and in `ORDCHECK_SITES`, the same in every build of the same source.
#[cfg(feature = "std")]
pub(crate) fn place_id(file: &str, line: u32, column: u32) -> u64 {
    let file = file.bytes().map(|byte| if byte == b'\\' { b'/' } else { byte });
    crate::rng::hash(file.map(u64::from).chain([line, column].map(u64::from)))
}

#[cfg(feature = "std")]
pub(crate) fn site_id(location: &Location<'_>) -> u64 {
    place_id(location.file(), location.line(), location.column())
}

/// The comparisons that audits have made on this thread so far; 0 if checks are not compiled in.
///
/// The count never depends on addresses or clocks. It leaves out std's own comparisons, and the
/// two that a search spends on the ends of its slice. Reading it costs a thread-local load.
/// Without the `std` feature, all threads share one count.
///
/// ```
/// use ordcheck::prelude::*;
///
/// let before = ordcheck::check_work();
/// let _ = [1, 2, 3].checked().binary_search(&2);
/// let audited = ordcheck::check_work() > before;
/// assert_eq!(audited, ordcheck::mode() != ordcheck::Mode::Off);
/// ```
#[inline]
pub fn check_work() -> u64 {
    if CHECKS_COMPILED_IN { store::work() } else { 0 }
}
