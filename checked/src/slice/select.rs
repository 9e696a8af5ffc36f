//! The `select_nth_unstable*` family.

use core::cmp::Ordering;

use super::rule::{ByComparator, ByKey, ByOrd, Rule};
use super::sort::{bulk_pace, visit_and_audit};
use super::sort_audit::{Arrangement, Print, Ruled};
use crate::print::Printer;
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{Pace, Shuffler};
use crate::wrapper::Checked;

impl<T, P: Printer<T>> Checked<[T], P> {
    /// [`slice::select_nth_unstable`], checked. A seed shuffles each side, and which
    /// of several ties lands at `index`.
    ///
    /// With checks off, this is the std call. Under `cached`, a site's first calls also sort and test
    /// up to 4,096 of the elements, and later calls cost a few percent more than std. Under `full`, it
    /// is checked as a [`sort`](Self::sort) is, on up to 32,768 elements.
    ///
    /// # Panics
    /// If `index` is out of bounds, as std does.
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut delays = [90, 10, 40];
    /// let (_, median, _) = delays.checked_mut().select_nth_unstable(1);
    /// assert_eq!(*median, 40);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.select_nth_unstable(index);
        }
        let mut rule = ByOrd;
        self.inner.select_nth_unstable(index);
        finish("select_nth_unstable", &mut self.inner, index, &mut rule, &P::print)
    }

    /// [`slice::select_nth_unstable_by`], checked. A seed shuffles each side, and which
    /// of several ties lands at `index`.
    ///
    /// With checks off, this is the std call. With them on, it costs as
    /// [`select_nth_unstable`](Self::select_nth_unstable) says.
    ///
    /// # Panics
    /// If `index` is out of bounds, as std does.
    /// With a `comparator` report if `compare` breaks a law on these elements. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut delays = [90, 10, 40];
    /// let (_, median, _) = delays.checked_mut().select_nth_unstable_by(1, |a, b| b.cmp(a));
    /// assert_eq!(*median, 40);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn select_nth_unstable_by<F>(
        &mut self,
        index: usize,
        compare: F,
    ) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T, &T) -> Ordering,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.select_nth_unstable_by(index, compare);
        }
        let mut rule = ByComparator(compare);
        self.inner.select_nth_unstable_by(index, &mut rule.0);
        finish("select_nth_unstable_by", &mut self.inner, index, &mut rule, &P::print)
    }

    /// [`slice::select_nth_unstable_by_key`], checked. A seed shuffles each side, and which
    /// of several ties lands at `index`.
    ///
    /// With checks off, this is the std call. With them on, it costs as
    /// [`select_nth_unstable`](Self::select_nth_unstable) says.
    ///
    /// # Panics
    /// If `index` is out of bounds, as std does.
    /// With a `comparator` report if the order breaks a law on these elements, or an
    /// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. No element is lost.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut delays = [90, 10, 40];
    /// let (_, median, _) = delays.checked_mut().select_nth_unstable_by_key(1, |delay| delay / 10);
    /// assert_eq!(*median, 40);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn select_nth_unstable_by_key<K, F>(
        &mut self,
        index: usize,
        f: F,
    ) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T) -> K,
        K: Ord,
    {
        if !CHECKS_COMPILED_IN {
            return self.inner.select_nth_unstable_by_key(index, f);
        }
        let mut rule = ByKey(f);
        self.inner.select_nth_unstable_by_key(index, &mut rule.0);
        finish("select_nth_unstable_by_key", &mut self.inner, index, &mut rule, &P::print)
    }
}

#[inline(always)]
#[track_caller]
fn finish<'a, T, R: Rule<T>>(
    operation: &'static str,
    values: &'a mut [T],
    index: usize,
    rule: &mut R,
    print: Print<'_, T>,
) -> (&'a mut [T], &'a mut T, &'a mut [T]) {
    if bulk_pace(values) == Pace::Due {
        after_selection(operation, values, index, rule, print);
    }
    let (before, rest) = values.split_at_mut(index);
    let (nth, after) = rest.split_at_mut(1);
    (before, &mut nth[0], after)
}

#[cold]
#[inline(never)]
#[track_caller]
fn after_selection<T, R: Rule<T>>(
    operation: &'static str,
    values: &mut [T],
    index: usize,
    rule: &mut R,
    print: Print<'_, T>,
) {
    let visit = visit_and_audit(operation, values, rule, print, Arrangement::Unknown);
    visit.shuffle(&mut |shuffler| shuffle(shuffler, values, index, rule, print));
}

fn shuffle<T, R: Rule<T>>(
    shuffler: &Shuffler,
    values: &mut [T],
    index: usize,
    rule: &mut R,
    print: Print<'_, T>,
) {
    let len = values.len();
    let is_tie =
        |&other: &usize| other == index || rule.compare(&values[other], &values[index]).is_eq();
    let ties: alloc::vec::Vec<usize> = (0..len).filter(is_tie).collect();
    let source = Ruled::new(values, rule, print);
    match ties[..] {
        [first, .., last] if !R::is_proved() => shuffler.note_tie(&source, len, first, last),
        _ if index > 1 => shuffler.note_unordered(&source, len, 0, index - 1),
        _ if len - index > 2 => shuffler.note_unordered(&source, len, index + 1, len - 1),
        _ => {}
    }
    shuffler.shuffle_by(ties.len(), index, |a, b| values.swap(ties[a], ties[b]));
    shuffler.shuffle(&mut values[..index], 0);
    shuffler.shuffle(&mut values[index + 1..], index + 1);
}
