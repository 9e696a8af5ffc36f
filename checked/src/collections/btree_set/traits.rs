//! The set's conversions, iteration and operators.

use alloc::collections::btree_set::{IntoIter, Iter};
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::BTreeSet;
use crate::collections::checks::{bulk, tree};
use crate::print::Opaque;

wraps_std!(BTreeSet<T>);

/// Takes O(n log n) time. Checked as a sort is.
impl<T: Ord> FromIterator<T> for BTreeSet<T> {
    #[inline]
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        bulk::collect_set::<Opaque, _>("collect", elements).into()
    }
}

/// Takes O(n log n) time. Checked as a sort is.
impl<T: Ord, const N: usize> From<[T; N]> for BTreeSet<T> {
    #[inline]
    #[track_caller]
    fn from(elements: [T; N]) -> Self {
        bulk::set_from_array::<Opaque, _, N>(elements).into()
    }
}

/// Costs and checks as an [`insert`](BTreeSet::insert) of each element.
impl<T: Ord> Extend<T> for BTreeSet<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        bulk::extend_set::<Opaque, _>(&mut self.inner, elements);
    }
}

impl<'a, T: 'a + Ord + Copy> Extend<&'a T> for BTreeSet<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, elements: I) {
        self.extend(elements.into_iter().copied());
    }
}

impl<T> IntoIterator for BTreeSet<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    fn into_iter(self) -> IntoIter<T> {
        self.inner.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a BTreeSet<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.inner.iter()
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $lazy:ident) => {
        #[doc = concat!("Clones [`BTreeSet::", stringify!($lazy), "`] into a new set, with its checks.")]
        impl<T: Ord + Clone> $operator<&BTreeSet<T>> for &BTreeSet<T> {
            type Output = BTreeSet<T>;

            #[inline]
            #[track_caller]
            fn $method(self, other: &BTreeSet<T>) -> BTreeSet<T> {
                tree::pair::<Opaque, _>(stringify!($lazy), &self.inner, &other.inner);
                (&self.inner).$method(&other.inner).into()
            }
        }
    };
}

set_operator!(Sub, sub, difference);
set_operator!(BitXor, bitxor, symmetric_difference);
set_operator!(BitAnd, bitand, intersection);
set_operator!(BitOr, bitor, union);
