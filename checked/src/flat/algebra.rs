//! Set algebra on sorted slices. A value that repeats counts as often as it occurs.

use super::IS_OPTIMIZED;
use super::search::gallop;
use crate::order::{HOOK, Natural, Order};
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::iter::FusedIterator;
use core::{fmt, marker::PhantomData};

/// One side is searched instead of walked when it is this many times as long as the other.
const GALLOP_RATIO: usize = 16;

/// Walks two slices together, and keeps what is only in the left, in both, or only in the right.
struct Merge<'a, T, O, const LEFT: bool, const BOTH: bool, const RIGHT: bool> {
    left: &'a [T],
    right: &'a [T],
    skewed: bool,
    order: PhantomData<fn() -> O>,
}

impl<T, O, const LEFT: bool, const BOTH: bool, const RIGHT: bool> Clone
    for Merge<'_, T, O, LEFT, BOTH, RIGHT>
{
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, T, O: Order<T>, const LEFT: bool, const BOTH: bool, const RIGHT: bool>
    Merge<'a, T, O, LEFT, BOTH, RIGHT>
{
    #[inline]
    fn new(left: &'a [T], right: &'a [T]) -> Self {
        let mut merge = Self { left, right, skewed: false, order: PhantomData };
        merge.skip_unwanted();
        let (left, right) = (merge.left.len(), merge.right.len());
        merge.skewed =
            (!LEFT && left / GALLOP_RATIO > right) || (!RIGHT && right / GALLOP_RATIO > left);
        merge
    }

    /// On each side whose own elements are not kept, searches for the head of the other.
    fn skip_unwanted(&mut self) {
        if !LEFT && let Some(head) = self.right.first() {
            self.left = &self.left[gallop(self.left, |item| O::cmp(item, head).is_lt())..];
        }
        if !RIGHT && let Some(head) = self.left.first() {
            self.right = &self.right[gallop(self.right, |item| O::cmp(item, head).is_lt())..];
        }
    }

    /// Comparing integers is cheaper than a mispredicted branch on the result.
    #[inline(always)]
    fn has_integers(&self) -> bool {
        self.left.first().is_some_and(|item| O::ordinal(item, HOOK).is_some())
    }

    /// Consumes the lesser head, or both if they tie. Returns it, and whether to keep it.
    #[inline(always)]
    fn step(&mut self, branch_free: bool) -> Option<(&'a T, bool)> {
        let ([a, left @ ..], [b, right @ ..]) = (self.left, self.right) else { return None };
        if branch_free {
            // A key that lies must not be both, or a step could keep a head without consuming it.
            let greater = O::cmp(b, a).is_lt();
            let less = O::cmp(a, b).is_lt() & !greater;
            self.left = &self.left[usize::from(!greater)..];
            self.right = &self.right[usize::from(!less)..];
            let keep = (LEFT & less) | (RIGHT & greater) | (BOTH & !less & !greater);
            return Some((select_unpredictable(RIGHT & greater, b, a), keep));
        }
        let (item, keep);
        (self.left, self.right, item, keep) = match O::cmp(a, b) {
            Ordering::Less => (left, self.right, a, LEFT),
            Ordering::Equal => (left, right, a, BOTH),
            Ordering::Greater => (self.left, right, b, RIGHT),
        };
        Some((item, keep))
    }

    /// What is kept of the side that outlasted the other.
    #[inline(always)]
    fn rest(&mut self) -> Option<&mut &'a [T]> {
        if self.right.is_empty() {
            LEFT.then_some(&mut self.left)
        } else {
            RIGHT.then_some(&mut self.right)
        }
    }

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        let branch_free = IS_OPTIMIZED && self.has_integers();
        while let Some((item, keep)) = self.step(branch_free) {
            if keep {
                return Some(item);
            }
            if !(LEFT && RIGHT) && self.skewed {
                self.skip_unwanted();
            }
        }
        self.rest()?.split_off_first()
    }

    #[inline]
    fn fold<B>(mut self, mut total: B, mut add: impl FnMut(B, &'a T) -> B) -> B {
        if self.skewed {
            return core::iter::from_fn(|| self.next()).fold(total, add);
        }
        let branch_free = IS_OPTIMIZED && self.has_integers();
        while let Some((item, keep)) = self.step(branch_free) {
            if keep {
                total = add(total, item);
            }
        }
        self.rest().map_or(&[][..], |rest| rest).iter().fold(total, add)
    }

    fn size_hint(&self) -> (usize, usize) {
        let (left, right) = (self.left.len(), self.right.len());
        let kept = |common: usize| {
            let own = |wanted: bool, len: usize| if wanted { len - common } else { 0 };
            own(LEFT, left).saturating_add(own(RIGHT, right)).saturating_add(if BOTH {
                common
            } else {
                0
            })
        };
        let (apart, nested) = (kept(0), kept(left.min(right)));
        (apart.min(nested), apart.max(nested))
    }

    fn into_vec(mut self) -> Vec<T>
    where
        T: Clone,
    {
        let most = self.size_hint().1;
        match self.left.first() {
            Some(filler) if self.has_integers() && !self.skewed => {
                // Every element is written, and the end moves past those that are kept.
                let (mut kept, mut len) = (vec![filler.clone(); most + 1], 0);
                while let Some((item, keep)) = self.step(true) {
                    kept[len] = item.clone();
                    len += usize::from(keep);
                }
                kept.truncate(len);
                kept.extend_from_slice(self.rest().map_or(&[], |rest| rest));
                kept
            }
            _ => {
                let mut kept = Vec::with_capacity(most);
                self.fold((), |(), item| kept.push(item.clone()));
                kept
            }
        }
    }
}

macro_rules! operation {
    ($name:ident, $method:literal, $what:literal, $result:literal, $left:literal, $both:literal, $right:literal) => {
        #[doc = concat!("The elements ", $what, ", in order. See [`SortedSet::", $method, "`](crate::SortedSet::", $method, ") for the cost.")]
        ///
        /// ```
        /// let (a, b) = (ordcheck::SortedSet::from([1, 2]), ordcheck::SortedSet::from([2, 3]));
        #[doc = concat!("assert!(a.", $method, "(&b).eq(&", $result, "));")]
        /// ```
        #[must_use = "iterators are lazy"]
        pub struct $name<'a, T, O = Natural>(Merge<'a, T, O, $left, $both, $right>);

        impl<'a, T, O: Order<T>> $name<'a, T, O> {
            #[inline]
            pub(super) fn new(left: &'a [T], right: &'a [T]) -> Self {
                Self(Merge::new(left, right))
            }

            pub(super) fn into_vec(self) -> Vec<T>
            where
                T: Clone,
            {
                self.0.into_vec()
            }
        }

        impl<'a, T, O: Order<T>> Iterator for $name<'a, T, O> {
            type Item = &'a T;

            #[inline]
            fn next(&mut self) -> Option<&'a T> {
                self.0.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let (least, most) = self.0.size_hint();
                (least, Some(most))
            }

            #[inline]
            fn fold<B, F: FnMut(B, &'a T) -> B>(self, total: B, add: F) -> B {
                self.0.fold(total, add)
            }
        }

        impl<T, O: Order<T>> FusedIterator for $name<'_, T, O> {}

        impl<T, O> Clone for $name<'_, T, O> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<T: fmt::Debug, O> fmt::Debug for $name<'_, T, O> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0.left).field(&self.0.right).finish()
            }
        }
    };
}

operation!(Intersection, "intersection", "that are on both sides", "[2]", false, true, false);
operation!(Union, "union", "that are on either side", "[1, 2, 3]", true, true, true);
operation!(Difference, "difference", "that are only on the left", "[1]", true, false, false);
operation!(
    SymmetricDifference,
    "symmetric_difference",
    "that are on just one side",
    "[1, 3]",
    true,
    false,
    true
);

pub(super) fn is_subset<T, O: Order<T>>(part: &[T], whole: &[T]) -> bool {
    let (Some(last), Some(limit)) = (part.last(), whole.last()) else { return part.is_empty() };
    part.len() <= whole.len()
        && O::cmp(last, limit).is_le()
        && Difference::<T, O>::new(part, whole).next().is_none()
}
