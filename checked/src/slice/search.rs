//! The binary searches of slices and `VecDeque`.
//!
//! A hot site glances at the ends and then searches, last, so that the caller's use of the
//! result stays free of branches. Anything more happens out of line.

use alloc::collections::VecDeque;
use alloc::string::String;
use core::cmp::Ordering::{self, Greater, Less};
use core::convert::identity;

use super::scans::{LEAST_LEN, ends_agree, ends_ascend, keys_ascend, never_steps_back};
use super::search_audit::{Found, Keys, Search, after_keyed_search, after_search_by};
use super::sequence::Sequence;
use crate::bisect::unlikely;
use crate::check::{Callbacks, Printed, QUERY, Question};
use crate::primitive::{IS_OPTIMIZED, is_ascending, is_primitive, is_scalar};
use crate::print::{Opaque, Printer, with_key};
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Pace, Visit};
use crate::wrapper::Checked;

/// Gives std's result, as a [`Split`], unless the call needs a `$visit`. If the glance fails, the
/// visit makes it again.
///
/// The usual search is known to have a few elements, and so `$search` needs fewer tests than `$std`.
macro_rules! paced {
    ($len:expr, $glance:expr, $search:expr, $std:expr => $as_found:expr, $visit:expr) => {
        'found: {
            match pace::<T>($len) {
                Pace::Quiet if $len >= LEAST_LEN => {
                    if site::cheap_check(Callbacks::ORDER, &mut || $glance) {
                        // Unoptimised, the way through a `Split` would add a fifth.
                        if !IS_OPTIMIZED {
                            return $std;
                        }
                        break 'found Split::of($search);
                    }
                }
                Pace::Quiet | Pace::Off => break 'found Split::of($as_found($std)),
                Pace::Due => {}
            }
            unlikely();
            $visit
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

/// A result in two parts. Where paths that each end in a `Found` meet, the compiler keeps both parts
/// alive, and a caller that only asks `is_ok` then branches on the last comparison of a tuple.
struct Split {
    place: usize,
    is_match: bool,
}

impl Split {
    #[inline(always)]
    fn of(found @ (Ok(place) | Err(place)): Found) -> Self {
        Self { place, is_match: found.is_ok() }
    }

    #[inline(always)]
    fn join(self) -> Found {
        if self.is_match { Ok(self.place) } else { Err(self.place) }
    }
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
                let len = values.len();
                if !CHECKS_COMPILED_IN {
                    return values.binary_search(x);
                }
                paced!(
                    len,
                    T::cmp(&values[0], &values[len / 2]) as i8 <= 0
                        && T::cmp(&values[len / 2], &values[len - 1]) as i8 <= 0,
                    values.search_by(|element| element.cmp(x)),
                    values.binary_search(x) => identity,
                    scan_or_search::<_, P>(values, x)
                )
                .join()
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
                let len = values.len();
                if !CHECKS_COMPILED_IN {
                    return values.binary_search_by(f);
                }
                paced!(
                    len,
                    ends_agree!(&values[0], &values[len / 2], &values[len - 1], |at| f(at) as i8
                        > 0),
                    values.search_by(f),
                    values.binary_search_by(f) => identity,
                    search_by::<_, P>(Question::Side, values, f)
                )
                .join()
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
                let len = values.len();
                if !CHECKS_COMPILED_IN {
                    return values.binary_search_by_key(b, f);
                }
                paced!(
                    len,
                    ends_ascend!(len, |index| f(&values[index])),
                    values.search_by(|element| f(element).cmp(b)),
                    values.binary_search_by_key(b, f) => identity,
                    search_by_key::<_, P, B>(values, b, f)
                )
                .join()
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
                let len = values.len();
                if !CHECKS_COMPILED_IN {
                    return values.partition_point(pred);
                }
                paced!(
                    len,
                    ends_agree!(&values[0], &values[len / 2], &values[len - 1], |at| !pred(at)),
                    values.search_by(|at| if pred(at) { Less } else { Greater }),
                    values.partition_point(pred) => Err,
                    search_by::<_, P>(Question::Predicate, values, move |at| {
                        if pred(at) { Less } else { Greater }
                    })
                )
                .place
            }
        }
    };
}

searches!([T], "let primes = [2, 3, 5, 7];");
searches!(VecDeque<T>, "let primes = std::collections::VecDeque::from([2, 3, 5, 7]);");

/// Under `full` every call comes here, so it is not marked as cold. Scalars need only their scan.
#[inline(never)]
#[track_caller]
fn scan_or_search<S: Sequence<Item: Ord> + ?Sized, P: Printer<S::Item>>(
    values: &S,
    x: &S::Item,
) -> Split {
    if let Some(scalars) = values.as_slice().filter(|_| is_scalar::<S::Item>()) {
        // The search comes first, so that the scan runs while its loads wait for each other.
        let found = values.search_by(|element| element.cmp(x));
        let scan = || are_ascending_scalars(scalars);
        if site::passes_when_full(scalars.len(), scalars.len().saturating_sub(1), scan) {
            return Split::of(found);
        }
    }
    Split::of(search::<_, P>(values, x))
}

#[inline(always)]
fn are_ascending_scalars<T>(values: &[T]) -> bool {
    is_ascending::<T, false>(values) == Some(true)
}

fn searched<'a, S: Sequence + ?Sized>(
    values: &S,
    found: Found,
    print: &'a dyn Fn(usize) -> Option<String>,
) -> Search<'a> {
    let printed = Printed(core::any::type_name::<S::Item>(), print);
    Search { len: values.len(), element_size: size_of::<S::Item>(), found, printed }
}

/// Makes std's search, which may show that the user's code is too slow for an audit.
#[inline(always)]
fn timed_search<'a, S: Sequence + ?Sized>(
    visit: &mut Visit,
    values: &'a S,
    mut side: impl FnMut(&'a S::Item) -> Ordering,
) -> Found {
    let Some(mut timer) = visit.time_search() else { return values.search_by(side) };
    let timed: &mut dyn FnMut(_) -> _ = &mut |element| timer.after(side(element));
    let found = values.search_by(timed);
    visit.heed(timer, values.len());
    found
}

#[cold]
#[inline(never)]
#[track_caller]
fn search_by<'a, S: Sequence + ?Sized, P: Printer<S::Item>>(
    question: Question,
    values: &'a S,
    mut f: impl FnMut(&'a S::Item) -> Ordering,
) -> Split {
    let len = values.len();
    let mut side = |index| f(values.at(index));
    if site::passes_when_full(len, len, || never_steps_back(&mut side, 0..len, &mut (Less as i8))) {
        return Split::of(values.search_by(f));
    }
    let operation = if question == Question::Side { "binary_search_by" } else { "partition_point" };
    let mut visit = site::search_visit::<S::Item>(operation, values.len());
    let found = timed_search(&mut visit, values, &mut f);
    let print = |index| P::print(values.at(index));
    let search = searched(values, found, &print);
    Split::of(after_search_by(&mut visit, &search, question, move |index| f(values.at(index))))
}

#[cold]
#[inline(never)]
#[track_caller]
fn search<S: Sequence<Item: Ord> + ?Sized, P: Printer<S::Item>>(values: &S, x: &S::Item) -> Found {
    let mut visit = site::search_visit::<S::Item>("binary_search", values.len());
    let found = timed_search(&mut visit, values, |element| element.cmp(x));
    let scalars = values.as_slice().filter(|_| is_scalar::<S::Item>());
    let ascend = |part: core::ops::Range<usize>| {
        scalars.is_some_and(|scalars| are_ascending_scalars(&scalars[part]))
    };
    let keys = if scalars.is_some() { Keys::Scalar(&ascend) } else { kind_of::<S::Item>() };
    let print = |index| P::print(if index == QUERY { x } else { values.at(index) });
    let search = searched(values, found, &print);
    after_keyed_search(&mut visit, &search, |index| values.at(index), &x, keys)
}

#[cold]
#[inline(never)]
#[track_caller]
fn search_by_key<'a, S: Sequence + ?Sized, P: Printer<S::Item>, B: Ord>(
    values: &'a S,
    query: &B,
    mut f: impl FnMut(&'a S::Item) -> B,
) -> Split {
    let len = values.len();
    let scan = || keys_ascend(|index| f(values.at(index)), 1..len);
    if is_primitive::<B>() && site::passes_when_full(len, len.saturating_sub(1), scan) {
        return Split::of(values.search_by(|element| f(element).cmp(query)));
    }
    let mut visit = site::search_visit::<S::Item>("binary_search_by_key", values.len());
    let found = timed_search(&mut visit, values, |element| f(element).cmp(query));
    let f = core::cell::RefCell::new(f);
    let key = |index| f.borrow_mut()(values.at(index));
    let print = |index| match index {
        QUERY => Opaque::print(query),
        _ => with_key(P::print(values.at(index)), Opaque::print(&key(index))),
    };
    let search = searched(values, found, &print);
    Split::of(after_keyed_search(&mut visit, &search, key, query, kind_of::<B>()))
}

#[inline(always)]
fn kind_of<K>() -> Keys<'static> {
    if is_primitive::<K>() { Keys::Primitive } else { Keys::Other }
}
