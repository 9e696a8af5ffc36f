//! `.checked()` on an iterator, and the `is_sorted` family of slices.

use core::cmp::Ordering;
use core::fmt::Debug;

use super::examine::is_due;
use super::fold::{self, InOrder, Pick, expected_len, knows_its_ends};
use crate::print::{Opaque, Printer, Shown};
use crate::slice::{ByComparator, ByOrd};
use crate::wrapper::Checked;

/// An iterator whose `min`, `max` and `is_sorted`, with their `_by` and `_by_key` forms, are
/// checked. They have std's signatures and results, and take and drop items when std's do.
///
/// Reports print the items wherever the calling code knows that they implement `Debug`. With the
/// [`prelude`](crate::prelude) in scope, the methods also exist for other items.
///
/// With checks off, each method is the std call. Under `cached`, a site's first calls also sort and
/// test up to 65,536 items, and later calls cost a few percent more than std's. Under `full`, every
/// call tests each pair in a run of 4,096 items. Integers, characters and strings in their own order
/// need no check. An audited call does not use an iterator's own override of the method.
///
/// A law about three items is tested if the items or their keys have no destructor, as references
/// have none, or if they come straight from a `Vec`. Other items are tested in pairs, since only two
/// exist at a time.
///
/// # Panics
/// Each method panics with a `comparator` report if the order breaks a law on these items, or an
/// `inconsistent-traits` report if `Ord` disagrees with `PartialOrd`. A comparator that answers
/// `Less` or `Greater` for equal items gets only a warning, and `is_sorted` accepts a partial order.
///
/// ```
/// use ordcheck::prelude::*;
///
/// let rates = [0.5, 0.9, 0.1];
/// assert_eq!(rates.into_iter().checked().max_by(f64::total_cmp), Some(0.9));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CheckedIter<I>(I);

/// Gives `.checked()` to every iterator.
///
/// ```
/// use ordcheck::prelude::*;
///
/// assert_eq!(["ccc", "a"].iter().checked().min_by_key(|word| word.len()), Some(&"a"));
/// ```
pub trait CheckedIteratorExt: Iterator + Sized {
    /// Wraps this for a checked `min`, `max` or `is_sorted`. It costs nothing, and checks nothing by itself.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// assert!((1..4).checked().is_sorted());
    /// ```
    #[inline(always)]
    fn checked(self) -> CheckedIter<Self> {
        CheckedIter(self)
    }
}

impl<I: Iterator> CheckedIteratorExt for I {}

/// Writes each method twice: for items that are `Debug`, and in a trait for all others, on which
/// method resolution falls back.
macro_rules! methods {
    ($print:ident; $(fn $name:ident [$($signature:tt)*] $body:block)*) => {
        impl<I: Iterator<Item: Debug>> CheckedIter<I> {$(
            #[doc = concat!("[`Iterator::", stringify!($name), "`], checked as [`CheckedIter`] says.")]
            #[inline(always)]
            #[track_caller]
            pub fn $name $($signature)* {
                let $print = &<Shown as Printer<I::Item>>::print;
                $body
            }
        )*}

        /// The methods of [`CheckedIter`], for items that are not known to implement `Debug`.
        #[allow(clippy::wrong_self_convention, reason = "the signatures are std's")]
        pub trait OpaqueExtremes<I: Iterator> {$(
            #[doc = concat!("[`Iterator::", stringify!($name), "`], checked.")]
            fn $name $($signature)*;
        )*}

        impl<I: Iterator> OpaqueExtremes<I> for CheckedIter<I> {$(
            #[inline(always)]
            #[track_caller]
            fn $name $($signature)* {
                let $print = &<Opaque as Printer<I::Item>>::print;
                $body
            }
        )*}
    };
}

/// No closure's order is plain.
struct Closure;

methods! {
    print;

    fn min [(self) -> Option<I::Item> where I::Item: Ord] {
        match is_due::<I::Item>(|| expected_len(&self.0)) && !has_ends_at_hand::<I>("min") {
            true => fold::extreme("min", Pick::Least, self.0, ByOrd, print),
            false => self.0.min(),
        }
    }

    fn max [(self) -> Option<I::Item> where I::Item: Ord] {
        match is_due::<I::Item>(|| expected_len(&self.0)) && !has_ends_at_hand::<I>("max") {
            true => fold::extreme("max", Pick::Greatest, self.0, ByOrd, print),
            false => self.0.max(),
        }
    }

    fn min_by [
        <F>(self, compare: F) -> Option<I::Item> where F: FnMut(&I::Item, &I::Item) -> Ordering
    ] {
        match is_due::<Closure>(|| expected_len(&self.0)) {
            true => fold::extreme("min_by", Pick::Least, self.0, ByComparator(compare), print),
            false => self.0.min_by(compare),
        }
    }

    fn max_by [
        <F>(self, compare: F) -> Option<I::Item> where F: FnMut(&I::Item, &I::Item) -> Ordering
    ] {
        match is_due::<Closure>(|| expected_len(&self.0)) {
            true => fold::extreme("max_by", Pick::Greatest, self.0, ByComparator(compare), print),
            false => self.0.max_by(compare),
        }
    }

    fn min_by_key [<B: Ord, F>(self, f: F) -> Option<I::Item> where F: FnMut(&I::Item) -> B] {
        match is_due::<B>(|| expected_len(&self.0)) {
            true => fold::extreme_by_key("min_by_key", Pick::Least, self.0, f, print),
            false => self.0.min_by_key(f),
        }
    }

    fn max_by_key [<B: Ord, F>(self, f: F) -> Option<I::Item> where F: FnMut(&I::Item) -> B] {
        match is_due::<B>(|| expected_len(&self.0)) {
            true => fold::extreme_by_key("max_by_key", Pick::Greatest, self.0, f, print),
            false => self.0.max_by_key(f),
        }
    }

    fn is_sorted [(self) -> bool where I::Item: PartialOrd] {
        match is_due::<I::Item>(|| expected_len(&self.0)) && !has_ends_at_hand::<I>("is_sorted") {
            true => fold::is_sorted("is_sorted", self.0, InOrder::<_, true>(I::Item::le), print),
            false => self.0.is_sorted(),
        }
    }

    fn is_sorted_by [<F>(self, compare: F) -> bool where F: FnMut(&I::Item, &I::Item) -> bool] {
        match is_due::<Closure>(|| expected_len(&self.0)) {
            true => fold::is_sorted("is_sorted_by", self.0, InOrder::<_, false>(compare), print),
            false => self.0.is_sorted_by(compare),
        }
    }

    fn is_sorted_by_key [<F, K>(self, f: F) -> bool where F: FnMut(I::Item) -> K, K: PartialOrd] {
        let _ = print;
        match is_due::<K>(|| expected_len(&self.0)) {
            true => keys_are_sorted(self.0.map(f)),
            false => self.0.is_sorted_by_key(f),
        }
    }
}

/// Follows `is_due`, and ends the visit if the call compares nothing.
#[cold]
#[track_caller]
fn has_ends_at_hand<I>(operation: &'static str) -> bool {
    knows_its_ends::<I>() && {
        crate::site::idle_visit(operation, 0);
        true
    }
}

#[track_caller]
fn keys_are_sorted<K: PartialOrd>(keys: impl Iterator<Item = K>) -> bool {
    fold::is_sorted("is_sorted_by_key", keys, InOrder::<_, true>(K::le), &Opaque::print)
}

impl<T, P: Printer<T>> Checked<[T], P> {
    /// [`slice::is_sorted`], checked as [`CheckedIter`] says.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// assert!(![0.5, f64::NAN].checked().is_sorted());
    /// ```
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        if !is_due::<T>(|| self.inner.len()) {
            return self.inner.is_sorted();
        }
        let rule = InOrder::<_, true>(<&T>::le);
        fold::is_sorted("is_sorted", self.inner.iter(), rule, &|&item| P::print(item))
    }

    /// [`slice::is_sorted_by`], checked as [`CheckedIter`] says.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// assert!([3, 2, 1].checked().is_sorted_by(|a, b| a > b));
    /// ```
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn is_sorted_by<'a, F>(&'a self, mut compare: F) -> bool
    where
        F: FnMut(&'a T, &'a T) -> bool,
    {
        if !is_due::<Closure>(|| self.inner.len()) {
            return self.inner.is_sorted_by(compare);
        }
        let rule = InOrder::<_, false>(|a: &&'a T, b: &&'a T| compare(a, b));
        fold::is_sorted("is_sorted_by", self.inner.iter(), rule, &|&item| P::print(item))
    }

    /// [`slice::is_sorted_by_key`], checked as [`CheckedIter`] says.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// assert!(["c", "bb"].checked().is_sorted_by_key(|word| word.len()));
    /// ```
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn is_sorted_by_key<'a, F, K>(&'a self, f: F) -> bool
    where
        F: FnMut(&'a T) -> K,
        K: PartialOrd,
    {
        match is_due::<K>(|| self.inner.len()) {
            true => keys_are_sorted(self.inner.iter().map(f)),
            false => self.inner.is_sorted_by_key(f),
        }
    }
}
