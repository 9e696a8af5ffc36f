//! The `sort*` family.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::rule::{ByComparator, ByKey, ByOrd, Rule};
use super::sort_audit::{Arrangement, Print, audit, shuffle_ties};
use crate::check::{Answers, Audit, CAN_CATCH};
use crate::primitive::is_primitive;
use crate::print::{Opaque, Printer, with_key};
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Pace, Visit};
use crate::wrapper::Checked;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stability {
    Stable,
    Unstable,
}

impl<T, P: Printer<T>> Checked<[T], P> {
    /// [`slice::sort`], checked: a stable sort.
    ///
    /// With checks off, this is the std call. Under `cached`, a site's first calls also make about
    /// 7n comparisons (n² up to 64 elements), and later calls a few percent more than std. Under
    /// `full`, every call makes n² comparisons up to 5,000 elements and 2n log n beyond. Integers,
    /// characters and strings in their own order need no check.
    ///
    /// # Panics
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut sizes = [3, 1, 2];
    /// sizes.checked_mut().sort();
    /// assert_eq!(sizes, [1, 2, 3]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        sort_with("sort", Stability::Stable, &mut self.inner, ByOrd, &P::print, |values, _| {
            values.sort()
        });
    }

    /// [`slice::sort_by`], checked: a stable sort.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if `compare` breaks a law on these elements. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut rates = [0.5, f64::NAN, 0.1];
    /// rates.checked_mut().sort_by(f64::total_cmp);
    /// assert_eq!(rates[..2], [0.1, 0.5]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_by<F>(&mut self, compare: F)
    where
        F: FnMut(&T, &T) -> Ordering,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.sort_by(compare);
        }
        let sort = |values: &mut [T], rule: &mut ByComparator<F>| values.sort_by(&mut rule.0);
        sort_with(
            "sort_by",
            Stability::Stable,
            &mut self.inner,
            ByComparator(compare),
            &P::print,
            sort,
        );
    }

    /// [`slice::sort_by_key`], checked: a stable sort.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut offsets = [-3i32, 1, 2];
    /// offsets.checked_mut().sort_by_key(|offset| offset.abs());
    /// assert_eq!(offsets, [1, 2, -3]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_by_key<K, F>(&mut self, f: F)
    where
        F: FnMut(&T) -> K,
        K: Ord,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.sort_by_key(f);
        }
        let sort = |values: &mut [T], rule: &mut ByKey<F>| values.sort_by_key(&mut rule.0);
        sort_with("sort_by_key", Stability::Stable, &mut self.inner, ByKey(f), &P::print, sort);
    }

    /// [`slice::sort_unstable`], checked: an unstable sort, whose ties a seed shuffles.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut sizes = [3, 1, 2];
    /// sizes.checked_mut().sort_unstable();
    /// assert_eq!(sizes, [1, 2, 3]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        sort_with(
            "sort_unstable",
            Stability::Unstable,
            &mut self.inner,
            ByOrd,
            &P::print,
            |values, _| values.sort_unstable(),
        );
    }

    /// [`slice::sort_unstable_by`], checked: an unstable sort, whose ties a seed shuffles.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if `compare` breaks a law on these elements. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut rates = [0.5, f64::NAN, 0.1];
    /// rates.checked_mut().sort_unstable_by(f64::total_cmp);
    /// assert_eq!(rates[..2], [0.1, 0.5]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_unstable_by<F>(&mut self, compare: F)
    where
        F: FnMut(&T, &T) -> Ordering,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.sort_unstable_by(compare);
        }
        let sort =
            |values: &mut [T], rule: &mut ByComparator<F>| values.sort_unstable_by(&mut rule.0);
        sort_with(
            "sort_unstable_by",
            Stability::Unstable,
            &mut self.inner,
            ByComparator(compare),
            &P::print,
            sort,
        );
    }

    /// [`slice::sort_unstable_by_key`], checked: an unstable sort, whose ties a seed shuffles.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut offsets = [-3i32, 1, 2];
    /// offsets.checked_mut().sort_unstable_by_key(|offset| offset.abs());
    /// assert_eq!(offsets, [1, 2, -3]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_unstable_by_key<K, F>(&mut self, f: F)
    where
        F: FnMut(&T) -> K,
        K: Ord,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.sort_unstable_by_key(f);
        }
        let sort = |values: &mut [T], rule: &mut ByKey<F>| values.sort_unstable_by_key(&mut rule.0);
        sort_with(
            "sort_unstable_by_key",
            Stability::Unstable,
            &mut self.inner,
            ByKey(f),
            &P::print,
            sort,
        );
    }

    /// [`slice::sort_by_cached_key`], checked: a stable sort that, like std's, calls `f` at most once
    /// for each element.
    ///
    /// With checks off, this is the std call. With them on, it costs as [`sort`](Self::sort) says.
    ///
    /// # Panics
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut ids = [10, 9, 100];
    /// ids.checked_mut().sort_by_cached_key(|id| id.to_string());
    /// assert_eq!(ids, [10, 100, 9]);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn sort_by_cached_key<K, F>(&mut self, f: F)
    where
        F: FnMut(&T) -> K,
        K: Ord,
    {
        let values = &mut self.inner;
        let pace = bulk_pace(values);
        let has_no_use_for_keys =
            || values.len() < 2 || u32::try_from(values.len()).is_err() || is_primitive::<K>();
        if pace == Pace::Off || has_no_use_for_keys() {
            if pace == Pace::Due {
                site::idle_visit("sort_by_cached_key", values.len());
            }
            return values.sort_by_cached_key(f);
        }
        sort_by_kept_keys(pace, values, f, &P::print);
    }
}

/// std would drop the keys before they could be audited, so they are kept and sorted here, in the
/// same way: unstably, with a 32-bit index as the tie-break.
#[track_caller]
fn sort_by_kept_keys<T, K: Ord>(
    pace: Pace,
    values: &mut [T],
    f: impl FnMut(&T) -> K,
    print: Print<'_, T>,
) {
    struct ByKept;
    impl<K: Ord> Rule<(K, u32)> for ByKept {
        const HAS_TRAITS: bool = true;

        fn compare(&mut self, a: &(K, u32), b: &(K, u32)) -> Ordering {
            K::cmp(&a.0, &b.0)
        }

        fn answers(&mut self, a: &(K, u32), b: &(K, u32), audit: &Audit) -> Option<Answers> {
            ByOrd.answers(&a.0, &b.0, audit)
        }
    }

    let mut keys: Vec<(K, u32)> = values.iter().map(f).zip(0..).collect();
    let print =
        |(key, index): &(K, u32)| with_key(print(&values[*index as usize]), Opaque::print(key));
    run(pace, "sort_by_cached_key", Stability::Stable, &mut keys, ByKept, &print, |keys, _| {
        keys.sort_unstable()
    });
    for start in 0..values.len() {
        let mut place = start;
        loop {
            let source = core::mem::replace(&mut keys[place].1, place as u32) as usize;
            if source == start || source == place {
                break;
            }
            values.swap(place, source);
            place = source;
        }
    }
}

/// Counts the call, runs std's `sort`, and checks it under the name `operation`.
#[inline(always)]
#[track_caller]
pub(crate) fn sort_with<T, R: Rule<T>>(
    operation: &'static str,
    stability: Stability,
    values: &mut [T],
    mut rule: R,
    print: Print<'_, T>,
    sort: impl FnOnce(&mut [T], &mut R),
) {
    if !CHECKS_COMPILED_IN {
        return sort(values, &mut rule);
    }
    run(bulk_pace(values), operation, stability, values, rule, print, sort);
}

/// Elements of no size have no order to get wrong, and std does not sort them, however many they are.
#[inline(always)]
#[track_caller]
pub(super) fn bulk_pace<T>(values: &[T]) -> Pace {
    if const { size_of::<T>() == 0 } { Pace::Off } else { site::bulk_pace(values.len()) }
}

#[inline(always)]
#[track_caller]
fn run<T, R: Rule<T>>(
    pace: Pace,
    operation: &'static str,
    stability: Stability,
    values: &mut [T],
    mut rule: R,
    print: Print<'_, T>,
    sort: impl FnOnce(&mut [T], &mut R),
) {
    // Where std's own panic cannot be caught, the audit must come first to name the fault.
    if !CAN_CATCH && pace == Pace::Due {
        let visit = visit_and_audit(operation, values, &mut rule, print, Arrangement::Unknown);
        sort(values, &mut rule);
        return shuffle(&visit, stability, values, &mut rule, print);
    }
    #[cfg(not(feature = "std"))]
    sort(values, &mut rule);
    #[cfg(feature = "std")]
    if let Err(payload) =
        std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| sort(values, &mut rule)))
    {
        if pace != Pace::Off && is_order_violation(&*payload) {
            let mut visit = site::bulk_visit(operation, values.len());
            super::sort_audit::explain_panic(&mut visit, values, &mut rule, print);
        }
        std::panic::resume_unwind(payload);
    }
    if pace == Pace::Due {
        after_sort(operation, stability, values, &mut rule, print);
    }
}

#[cfg(feature = "std")]
fn is_order_violation(payload: &(dyn core::any::Any + Send)) -> bool {
    payload
        .downcast_ref::<&str>()
        .is_some_and(|text| text.contains("does not correctly implement a total order"))
}

#[cold]
#[inline(never)]
#[track_caller]
fn after_sort<T, R: Rule<T>>(
    operation: &'static str,
    stability: Stability,
    values: &mut [T],
    rule: &mut R,
    print: Print<'_, T>,
) {
    let visit = visit_and_audit(operation, values, rule, print, Arrangement::Sorted);
    shuffle(&visit, stability, values, rule, print);
}

#[cold]
#[track_caller]
pub(super) fn visit_and_audit<T, R: Rule<T>>(
    operation: &'static str,
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
    arrangement: Arrangement,
) -> Visit {
    if R::is_proved() {
        return site::idle_visit(operation, values.len());
    }
    let visit = site::bulk_visit(operation, values.len());
    audit(&visit, values, rule, print, arrangement);
    visit
}

fn shuffle<T, R: Rule<T>>(
    visit: &Visit,
    stability: Stability,
    values: &mut [T],
    rule: &mut R,
    print: Print<'_, T>,
) {
    if stability == Stability::Unstable {
        visit.shuffle(&mut |shuffler| shuffle_ties(shuffler, values, rule, print));
    }
}
