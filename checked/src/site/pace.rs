//! The inlined path: it counts a call, and says whether anything more is due.

use core::panic::Location;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::slots::{SCANS, Slot};
use super::thread;
use crate::bisect::unlikely;
use crate::check::{self, CAN_CATCH, Callbacks};
use crate::settings::{CHECKS_COMPILED_IN, Mode};

/// Whether any site has dropped a callback, which saves the others from asking theirs.
static ANY_DROPPED: AtomicBool = AtomicBool::new(false);

/// What a call must do besides std's work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Nothing at all.
    Off,
    /// At most a [`cheap_check`].
    Quiet,
    /// Start a visit: an audit may be due, or ties are being shuffled.
    Due,
}

#[inline(always)]
pub(super) fn key_of(location: &'static Location<'static>) -> usize {
    location as *const Location<'_> as usize
}

#[inline(always)]
fn pace_of(slot: &Slot, is_counting_down: bool, len: usize) -> Pace {
    if is_counting_down && slot.is_longer_than_audited(len) {
        Pace::Quiet
    } else {
        unlikely();
        if is_counting_down && slot.is_off() { Pace::Off } else { Pace::Due }
    }
}

/// Counts a call on `len` elements, and says what it must do.
#[inline(always)]
#[track_caller]
pub(crate) fn pace(len: usize) -> Pace {
    if !CHECKS_COMPILED_IN {
        return Pace::Off;
    }
    let slot = thread::slot(key_of(Location::caller()));
    pace_of(slot, slot.count(len), len)
}

/// As [`pace`], for an operation that touches every element, such as a sort: its samples fall due
/// by elements handled, not by calls. Follow it with `bulk_visit`.
#[inline(always)]
#[track_caller]
pub(crate) fn bulk_pace(len: usize) -> Pace {
    if !CHECKS_COMPILED_IN {
        return Pace::Off;
    }
    let slot = thread::slot(key_of(Location::caller()));
    pace_of(slot, slot.count_bulk(len), len)
}

/// As [`pace`], for an operation that has no cheap check. True if the call needs no visit.
#[inline(always)]
#[track_caller]
pub(crate) fn is_quiet(len: usize) -> bool {
    // Unoptimised, going through `pace` would add a tenth.
    !CHECKS_COMPILED_IN || {
        let slot = thread::slot(key_of(Location::caller()));
        slot.count(len) && (slot.is_longer_than_audited(len) || slot.is_off())
    }
}

/// As [`is_quiet`], for a call that only `full` audits. It is not even counted, unless records are
/// kept. Follow it with `idle_visit`.
#[inline(always)]
#[track_caller]
pub(crate) fn is_quiet_unless_full(len: usize) -> bool {
    !CHECKS_COMPILED_IN || !thread::current().counts_every_call() || {
        unlikely();
        is_quiet(len)
    }
}

/// Runs a check of constant cost, which calls the user's code of this `kind`. If that code panics,
/// the check is dropped for the site, and counts as passed.
///
/// The closure is borrowed since an unoptimised build would copy it several times.
#[inline(always)]
#[track_caller]
pub(crate) fn cheap_check(kind: Callbacks, passes: &mut impl FnMut() -> bool) -> bool {
    // A site that has dropped its order is off, so it never gets here.
    if kind.0 != Callbacks::ORDER.0 && (!CAN_CATCH || ANY_DROPPED.load(Relaxed) && is_dropped(kind))
    {
        return true;
    }
    match check::catch(passes) {
        Some(passes) => passes,
        None => {
            drop_callbacks(Location::caller(), kind, true);
            true
        }
    }
}

#[cold]
#[track_caller]
fn is_dropped(kind: Callbacks) -> bool {
    thread::current().site(key_of(Location::caller())).dropped().has(kind)
}

/// Stops the checks at `location` from calling code that has panicked.
#[cold]
pub(super) fn drop_callbacks(
    location: &'static Location<'static>,
    kinds: Callbacks,
    was_shown: bool,
) {
    let thread = thread::current();
    ANY_DROPPED.store(true, Relaxed);
    if thread.site(key_of(location)).drop_callbacks(kinds) && was_shown {
        thread.explain_caught_panic(location);
    }
    // The next call must visit, to learn of this.
    if thread.is_only_full() {
        thread::slot(key_of(location) + SCANS).set_longest_audited(-1);
    }
    thread::slot(key_of(location)).set_longest_audited(isize::MAX);
}

/// Stands in for a visit if the mode is `full`, there is no seed, and `scan` passes all `len`
/// elements with `work` comparisons. Returns whether it did.
#[inline(always)]
#[track_caller]
pub(crate) fn passes_when_full(len: usize, work: usize, scan: impl FnOnce() -> bool) -> bool {
    let (thread, key) = (thread::current(), key_of(Location::caller()));
    if !thread.is_only_full() {
        return false;
    }
    let scans = thread::slot(key + SCANS);
    // Now and then, and for an input that is the longest yet, a visit keeps the site's counts up.
    if scans.calls_left() == 0 || scans.is_longer_than_audited(len) {
        allow_scans(scans, key, len);
        return false;
    }
    // The slot is counted first, since the user's code may make it another site's.
    scans.count(work);
    thread.add_work(work as u64);
    matches!(check::catch(scan), Some(true))
}

#[cold]
fn allow_scans(scans: &Slot, key: usize, len: usize) {
    const SCANS_BETWEEN_VISITS: u16 = 8_192;
    let thread = thread::current();
    let site = thread.site(key);
    scans.empty_tally(thread.rules().keeps_counts.then_some(&site.counts));
    if !site.dropped().has(Callbacks::ORDER) {
        scans.set_calls_left(SCANS_BETWEEN_VISITS);
        scans.set_longest_audited(scans.longest_audited().max(len as isize));
    }
}

/// The comparisons that audits have made on this thread so far; 0 if checks are not compiled in.
///
/// It leaves out std's own comparisons, and the two that a search spends on the ends of its slice.
/// While records are kept, a program with one thread gets the same count in every run. Reading it
/// costs a thread-local load. Without the `std` feature, all threads share one count.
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
    if CHECKS_COMPILED_IN { thread::current().work() } else { 0 }
}

/// The mode in force on this thread: `Off` if checks are not compiled in, and otherwise always
/// `Cached` without the `std` feature. It costs a thread-local read.
///
/// # Panics
/// If checks are compiled in and an `ORDCHECK_*` variable has a bad value.
///
/// ```
/// println!("ordering checks: {}", ordcheck::mode().name());
/// ```
#[inline]
pub fn mode() -> Mode {
    if CHECKS_COMPILED_IN { thread::current().rules().mode } else { Mode::Off }
}
