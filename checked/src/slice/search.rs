//! The binary searches of slices and `VecDeque`.
//!
//! std's search runs first. A hot site then glances at the ends, and now and then audits.

use alloc::collections::VecDeque;
use core::cmp::Ordering::{self, Greater, Less};

use super::Checked;
use super::search_audit::{Found, after_keyed_search, after_search_by};
use super::sequence::Sequence;
use crate::check::Question;
use crate::primitive::is_primitive;
use crate::print::with_key;
use crate::site::{self, Pace};
use crate::{CHECKS_COMPILED_IN, Opaque, Printer};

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
                let found = values.binary_search(x);
                let pace = site::pace(values.len());
                if pace == Pace::Off
                    || (pace == Pace::Quiet && ends_ascend(values.len(), |index| &values[index]))
                {
                    return found;
                }
                after_search::<_, P>(pace, values, x, found)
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
                if !CHECKS_COMPILED_IN {
                    return values.binary_search_by(f);
                }
                let found = values.binary_search_by(&mut f);
                let side = move |index| f(&values[index]);
                checked_by::<_, P>(Question::Side, values, side, found)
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
                if !CHECKS_COMPILED_IN {
                    return values.binary_search_by_key(b, f);
                }
                let found = values.binary_search_by_key(b, &mut f);
                let mut key = move |index| f(&values[index]);
                let pace = site::pace(values.len());
                if pace == Pace::Off || (pace == Pace::Quiet && ends_ascend(values.len(), &mut key))
                {
                    return found;
                }
                after_search_by_key::<_, P, B>(pace, values, key, b, found)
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
                if !CHECKS_COMPILED_IN {
                    return values.partition_point(pred);
                }
                let point = values.partition_point(&mut pred);
                let side = move |index| if pred(&values[index]) { Less } else { Greater };
                let _ = checked_by::<_, P>(Question::Predicate, values, side, Err(point));
                point
            }
        }
    };
}

searches!([T], "let primes = [2, 3, 5, 7];");
searches!(VecDeque<T>, "let primes = std::collections::VecDeque::from([2, 3, 5, 7]);");

/// The glance, which catches a reversed or rotated sequence at once. With two elements or more,
/// neither pair is an element with itself.
#[inline(always)]
fn ends_ascend<K: Ord>(len: usize, mut key: impl FnMut(usize) -> K) -> bool {
    len < 2
        || (K::cmp(&key(0), &key(len / 2)) as i8 <= 0
            && K::cmp(&key((len - 1) / 2), &key(len - 1)) as i8 <= 0)
}

#[inline(always)]
#[track_caller]
fn checked_by<S: Sequence + ?Sized, P: Printer<S::Item>>(
    question: Question,
    values: &S,
    mut side: impl FnMut(usize) -> Ordering,
    found: Found,
) -> Found {
    let len = values.len();
    let pace = site::pace(len);
    // std has probed the middle, and the result says what each end must give.
    let mut ends_agree = || match found {
        _ if len < 2 => true,
        Ok(_) => side(0) as i8 <= 0 && side(len - 1) as i8 >= 0,
        Err(place) => {
            let expected = |is_before| if is_before { Less } else { Greater } as i8;
            side(0) as i8 == expected(place > 0) && side(len - 1) as i8 == expected(place == len)
        }
    };
    if pace == Pace::Off || (pace == Pace::Quiet && ends_agree()) {
        return found;
    }
    after_search_by::<S::Item>(
        pace,
        question,
        len,
        side,
        &|index| P::print(values.at(index)),
        found,
    )
}

#[cold]
#[inline(never)]
#[track_caller]
fn after_search<S: Sequence<Item: Ord> + ?Sized, P: Printer<S::Item>>(
    pace: Pace,
    values: &S,
    x: &S::Item,
    found: Found,
) -> Found {
    let len = values.len();
    let mut visit = site::visit("binary_search", len);
    visit.deepen_if(pace == Pace::Quiet);
    if let Some(scalars) = values.as_slice()
        && crate::primitive::is_ascending::<_, false>(&scalars[..0]).is_some()
    {
        // Vector instructions pay for a window sixteen times as wide.
        let window = visit.window(len, 16 * super::search_audit::window_width(len));
        if crate::primitive::is_ascending::<_, false>(&scalars[window.clone()]) == Some(true) {
            visit.settle(window.len().saturating_sub(1));
            if found.is_err() || visit.shuffler().is_none() {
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
fn after_search_by_key<S: Sequence + ?Sized, P: Printer<S::Item>, B: Ord>(
    pace: Pace,
    values: &S,
    key: impl FnMut(usize) -> B,
    query: &B,
    found: Found,
) -> Found {
    let len = values.len();
    let mut visit = site::visit("binary_search_by_key", len);
    visit.deepen_if(pace == Pace::Quiet);
    let key = core::cell::RefCell::new(key);
    let key = |index| key.borrow_mut()(index);
    let print = |index| match index == len {
        true => Opaque::print(query),
        false => with_key(P::print(values.at(index)), Opaque::print(&key(index))),
    };
    after_keyed_search::<S::Item, B>(&visit, len, key, query, is_primitive::<B>(), &print, found)
}
