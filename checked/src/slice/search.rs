//! The binary searches of slices and `VecDeque`.
//!
//! A hot site glances at the ends and then makes std's call, last, so that the caller's use of the
//! result stays free of branches. Anything more happens out of line.

use alloc::collections::VecDeque;
use alloc::string::String;
use core::cmp::Ordering::{self, Greater, Less};

use super::glance::{ends_agree, ends_ascend};
use super::search_audit::{Found, Keys, Search, after_keyed_search, after_search_by};
use super::sequence::Sequence;
use crate::check::{Callbacks, Printed, QUERY, Question};
use crate::primitive::{is_ascending, is_primitive, is_scalar};
use crate::print::{Opaque, Printer, with_key};
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Pace, Visit};
use crate::wrapper::Checked;

/// Whether a call may go straight to std.
macro_rules! passes {
    ($pace:expr, $glance:expr) => {
        !CHECKS_COMPILED_IN
            || match $pace {
                Pace::Quiet => site::cheap_check(Callbacks::ORDER, || $glance),
                Pace::Off => true,
                Pace::Due => false,
            }
    };
}

/// Elements of no size cannot be out of order. A search of them bisects a range of numbers, which
/// may be of any length, with a closure that counts on each of its calls being std's.
#[inline(always)]
#[track_caller]
fn pace<T>(len: usize) -> Pace {
    if const { size_of::<T>() == 0 } { Pace::Off } else { site::pace(len) }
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
                let pace = pace::<T>(values.len());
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
                let pace = pace::<T>(values.len());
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
                let pace = pace::<T>(values.len());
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
                let pace = pace::<T>(values.len());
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

fn searched<'a, S: Sequence + ?Sized>(
    pace: Pace,
    values: &S,
    found: Found,
    print: &'a dyn Fn(usize) -> Option<String>,
) -> Search<'a> {
    let printed = Printed(core::any::type_name::<S::Item>(), print);
    Search { pace, len: values.len(), element_size: size_of::<S::Item>(), found, printed }
}

/// Starts the visit, and makes std's search within it.
#[inline(always)]
#[track_caller]
fn visit_and_search<'a, S: Sequence + ?Sized>(
    operation: &'static str,
    values: &'a S,
    mut side: impl FnMut(&'a S::Item) -> Ordering,
) -> (Visit, Found) {
    let mut visit = site::search_visit::<S::Item>(operation, values.len());
    let mut timer = visit.time_search();
    let found = values.search_by(|element| timer.after(side(element)));
    visit.heed(timer, values.len());
    (visit, found)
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
    let operation = if question == Question::Side { "binary_search_by" } else { "partition_point" };
    let (mut visit, found) = visit_and_search(operation, values, &mut f);
    let print = |index| P::print(values.at(index));
    let search = searched(pace, values, found, &print);
    after_search_by(&mut visit, &search, question, |index| f(values.at(index)))
}

#[cold]
#[inline(never)]
#[track_caller]
fn search<S: Sequence<Item: Ord> + ?Sized, P: Printer<S::Item>>(
    pace: Pace,
    values: &S,
    x: &S::Item,
) -> Found {
    let (mut visit, found) = visit_and_search("binary_search", values, |element| element.cmp(x));
    let scalars = values.as_slice().filter(|_| is_scalar::<S::Item>());
    let ascend = |part: core::ops::Range<usize>| {
        scalars.is_some_and(|scalars| are_ascending_scalars(&scalars[part]))
    };
    let keys = if scalars.is_some() { Keys::Scalar(&ascend) } else { kind_of::<S::Item>() };
    let print = |index| P::print(if index == QUERY { x } else { values.at(index) });
    let search = searched(pace, values, found, &print);
    after_keyed_search(&mut visit, &search, |index| values.at(index), &x, keys)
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
    let (mut visit, found) =
        visit_and_search("binary_search_by_key", values, |element| f(element).cmp(query));
    let f = core::cell::RefCell::new(f);
    let key = |index| f.borrow_mut()(values.at(index));
    let print = |index| match index {
        QUERY => Opaque::print(query),
        _ => with_key(P::print(values.at(index)), Opaque::print(&key(index))),
    };
    let search = searched(pace, values, found, &print);
    after_keyed_search(&mut visit, &search, key, query, kind_of::<B>())
}

#[inline(always)]
fn kind_of<K>() -> Keys<'static> {
    if is_primitive::<K>() { Keys::Primitive } else { Keys::Other }
}
