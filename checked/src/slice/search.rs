//! The binary searches of slices and `VecDeque`.
//!
//! A hot site glances at the ends and then makes std's call, last, so that the caller's use of the
//! result stays free of branches. Anything more happens out of line.

use alloc::collections::VecDeque;
use core::cmp::Ordering::{self, Greater, Less};

use super::Checked;
use super::search_audit::{Found, after_keyed_search, after_search_by, window_width};
use super::sequence::Sequence;
use crate::check::Question;
use crate::primitive::{is_ascending, is_primitive, is_scalar};
use crate::print::with_key;
use crate::site::{self, Pace};
use crate::{CHECKS_COMPILED_IN, Opaque, Printer};

/// Whether a call may go straight to std.
macro_rules! passes {
    ($pace:expr, $glance:expr) => {
        !CHECKS_COMPILED_IN
            || match $pace {
                Pace::Quiet => $glance,
                Pace::Off => true,
                Pace::Due => false,
            }
    };
}

/// Writes the four searches once for both sequences.
macro_rules! searches {
    ($sequence:ty, $example:literal) => {
        impl<T, P: Printer<T>> Checked<$sequence, P> {
            /// std's `binary_search`, checked. A seed chooses which of several matches is found.
            ///
            /// With checks off, this is the std call. Under `cached`, a site's first calls scan every element;
            /// later calls compare the first, middle and last, and about one in 256 scans a window. Under
            /// `full`, every call scans every element.
            ///
            /// # Panics
            /// With an `unsorted` report if the elements do not ascend, or a `comparator` or
            /// `inconsistent-traits` report if their `Ord` is at fault.
            ///
            /// ```
            /// use ordcheck::prelude::*;
            ///
            #[doc = $example]
            /// assert_eq!(primes.checked().binary_search(&5), Ok(2));
            /// ```
            #[inline(always)]
            #[track_caller]
            pub fn binary_search(&self, x: &T) -> Result<usize, usize>
            where
                T: Ord,
            {
                let values = &self.inner;
                let pace = site::pace(values.len());
                if passes!(pace, ends_ascend(values.len(), |index| &values[index]))
                    || passes_full_scan(values)
                {
                    return values.binary_search(x);
                }
                search::<_, P>(pace, values, x)
            }

            /// std's `binary_search_by`, checked. The elements need only be partitioned for `f`. A seed
            /// chooses which of several matches is found.
            ///
            /// With checks off, this is the std call. With them on, it costs as
            /// [`binary_search`](Self::binary_search) says.
            ///
            /// # Panics
            /// With an `unsorted` report unless `f` gives `Less`, then `Equal`, then `Greater`.
            ///
            /// ```
            /// use ordcheck::prelude::*;
            ///
            #[doc = $example]
            /// assert_eq!(primes.checked().binary_search_by(|prime| prime.cmp(&4)), Err(2));
            /// ```
            #[inline(always)]
            #[track_caller]
            pub fn binary_search_by<'a, F>(&'a self, mut f: F) -> Result<usize, usize>
            where
                F: FnMut(&'a T) -> Ordering,
            {
                let values = &self.inner;
                let pace = site::pace(values.len());
                if passes!(pace, ends_agree(values.len(), |index| f(&values[index]) as i8)) {
                    return values.binary_search_by(f);
                }
                search_by::<_, P>(pace, Question::Side, values, f)
            }

            /// std's `binary_search_by_key`, checked. A seed chooses which of several matches is found.
            ///
            /// With checks off, this is the std call. With them on, it costs as
            /// [`binary_search`](Self::binary_search) says.
            ///
            /// # Panics
            /// With an `unsorted` report if the keys do not ascend, or a `comparator` or
            /// `inconsistent-traits` report if their `Ord` is at fault.
            ///
            /// ```
            /// use ordcheck::prelude::*;
            ///
            #[doc = $example]
            /// assert_eq!(primes.checked().binary_search_by_key(&9, |prime| prime * prime), Ok(1));
            /// ```
            #[inline(always)]
            #[track_caller]
            pub fn binary_search_by_key<'a, B, F>(&'a self, b: &B, mut f: F) -> Result<usize, usize>
            where
                F: FnMut(&'a T) -> B,
                B: Ord,
            {
                let values = &self.inner;
                let pace = site::pace(values.len());
                if passes!(pace, ends_ascend(values.len(), |index| f(&values[index]))) {
                    return values.binary_search_by_key(b, f);
                }
                search_by_key::<_, P, B>(pace, values, b, f)
            }

            /// std's `partition_point`, checked. The elements need only be partitioned for `pred`.
            ///
            /// With checks off, this is the std call. With them on, it costs as
            /// [`binary_search`](Self::binary_search) says.
            ///
            /// # Panics
            /// With an `unsorted` report if `pred` gives `true` after `false`.
            ///
            /// ```
            /// use ordcheck::prelude::*;
            ///
            #[doc = $example]
            /// assert_eq!(primes.checked().partition_point(|&prime| prime < 5), 2);
            /// ```
            #[inline(always)]
            #[track_caller]
            pub fn partition_point<F>(&self, mut pred: F) -> usize
            where
                F: FnMut(&T) -> bool,
            {
                let values = &self.inner;
                let pace = site::pace(values.len());
                if passes!(
                    pace,
                    ends_agree(values.len(), |index| if pred(&values[index]) { -1 } else { 1 })
                ) {
                    return values.partition_point(pred);
                }
                let side = move |element| if pred(element) { Less } else { Greater };
                let (Ok(point) | Err(point)) =
                    search_by::<_, P>(pace, Question::Predicate, values, side);
                point
            }
        }
    };
}

searches!([T], "let primes = [2, 3, 5, 7];");
searches!(VecDeque<T>, "let primes = std::collections::VecDeque::from([2, 3, 5, 7]);");

/// The glance, which catches a reversed or rotated sequence of three or more at once.
#[inline(always)]
fn ends_ascend<K: Ord>(len: usize, mut key: impl FnMut(usize) -> K) -> bool {
    len < 3 || {
        let middle = key(len / 2);
        K::cmp(&key(0), &middle) as i8 <= 0 && K::cmp(&middle, &key(len - 1)) as i8 <= 0
    }
}

/// Under `full` every call leaves the inlined path. Scalars need only their scan, and coming back
/// for the search halves what a visit would cost.
#[cold]
#[inline(never)]
#[track_caller]
fn passes_full_scan<S: Sequence + ?Sized>(values: &S) -> bool {
    site::passes_when_full(values.len(), || values.as_slice().is_some_and(are_ascending_scalars))
}

#[inline(always)]
fn are_ascending_scalars<T>(values: &[T]) -> bool {
    is_ascending::<T, false>(values) == Some(true)
}

/// The glance for a closure, whose answers are given by their sign. The middle's answer leaves
/// only one end in doubt.
#[inline(always)]
fn ends_agree(len: usize, mut side: impl FnMut(usize) -> i8) -> bool {
    len < 2 || {
        let is_past = side(len / 2) > 0;
        // A mask, since a branch here would be mispredicted half the time.
        let end = side((len - 1) & (is_past as usize).wrapping_neg());
        (end > 0) == is_past
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn search_by<'a, S: Sequence + ?Sized, P: Printer<S::Item>>(
    pace: Pace,
    question: Question,
    values: &'a S,
    mut f: impl FnMut(&'a S::Item) -> Ordering,
) -> Found {
    let found = values.search_by(&mut f);
    let print = |index| P::print(values.at(index));
    after_search_by::<S::Item>(
        pace,
        question,
        values.len(),
        |index| f(values.at(index)),
        &print,
        found,
    )
}

#[cold]
#[inline(never)]
#[track_caller]
fn search<S: Sequence<Item: Ord> + ?Sized, P: Printer<S::Item>>(
    pace: Pace,
    values: &S,
    x: &S::Item,
) -> Found {
    let found = values.search_by(|element| element.cmp(x));
    let len = values.len();
    let mut visit = site::visit("binary_search", len);
    visit.deepen_if(pace == Pace::Quiet);
    if is_scalar::<S::Item>()
        && let Some(scalars) = values.as_slice()
    {
        // Vector instructions pay for a window four times as wide.
        let window = visit.window(len, 4 * window_width(len));
        if are_ascending_scalars(&scalars[window.clone()]) {
            visit.settle(window.len().saturating_sub(1));
            if visit.shuffler().is_none() {
                return found;
            }
        } else {
            visit.deepen_if(true);
        }
    }
    let print = |index| P::print(if index == len { x } else { values.at(index) });
    after_keyed_search::<S::Item, &S::Item>(
        &visit,
        len,
        |index| values.at(index),
        &x,
        is_primitive::<S::Item>(),
        &print,
        found,
    )
}

#[cold]
#[inline(never)]
#[track_caller]
fn search_by_key<'a, S: Sequence + ?Sized, P: Printer<S::Item>, B: Ord>(
    pace: Pace,
    values: &'a S,
    query: &B,
    mut f: impl FnMut(&'a S::Item) -> B,
) -> Found {
    let found = values.search_by(|element| f(element).cmp(query));
    let len = values.len();
    let mut visit = site::visit("binary_search_by_key", len);
    visit.deepen_if(pace == Pace::Quiet);
    let f = core::cell::RefCell::new(f);
    let key = |index| f.borrow_mut()(values.at(index));
    let print = |index| match index == len {
        true => Opaque::print(query),
        false => with_key(P::print(values.at(index)), Opaque::print(&key(index))),
    };
    after_keyed_search::<S::Item, B>(&visit, len, key, query, is_primitive::<B>(), &print, found)
}
