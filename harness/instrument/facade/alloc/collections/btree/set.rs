//! `BTreeSet`.

use core::borrow::Borrow;
use core::ops::{BitAnd, BitOr, BitXor, RangeBounds, Sub};

use ordcheck_runtime::runtime::trees;

use crate::real::collections::btree_set as real;

tree!(BTreeSet<T> of T, by collect_set and extend_set);

/// Defines methods that take a second set.
macro_rules! with_another {
    ($($(#[$attribute:meta])* $name:ident$(<$lifetime:lifetime>)? -> $result:ty;)*) => {$(
        $(#[$attribute])*
        #[inline]
        #[track_caller]
        pub fn $name$(<$lifetime>)?(&$($lifetime)? self, other: &$($lifetime)? Self) -> $result
        where
            T: Ord,
        {
            trees::pair(stringify!($name), &self.base, &other.base);
            self.base.$name(&other.base)
        }
    )*};
}

impl<T> BTreeSet<T> {
    forward! {
        [iter](&self)() -> real::Iter<'_, T>;
    }

    look_ups! {
        T;
        contains(&self) -> bool;
        get(&self) -> Option<&T>;
        remove(&mut self) -> bool;
        take(&mut self) -> Option<T>;
    }

    checked! {
        [insert](&mut self)(value: T) -> bool where [T: Ord] after store(&value);
        [replace](&mut self)(value: T) -> Option<T> where [T: Ord] after store(&value);
        #[must_use]
        [first](&self)() -> Option<&T> where [T: Ord] after whole();
        #[must_use]
        [last](&self)() -> Option<&T> where [T: Ord] after whole();
        [pop_first](&mut self)() -> Option<T> where [T: Ord] after whole();
        [pop_last](&mut self)() -> Option<T> where [T: Ord] after whole();
        [retain<F>](&mut self)(keep: F) where [T: Ord, F: FnMut(&T) -> bool] after whole();
        [range<K, R>](&self)(range: R) -> real::Range<'_, T>
            where [K: Ord + ?Sized, T: Borrow<K> + Ord, R: RangeBounds<K>] after range(&range);
        #[cfg(since_1_91)]
        [extract_if<F, R>](&mut self)(range: R, pred: F) -> real::ExtractIf<'_, T, R, F>
            where [T: Ord, R: RangeBounds<T>, F: FnMut(&T) -> bool] after range(&range);
    }

    with_another! {
        difference<'a> -> real::Difference<'a, T>;
        symmetric_difference<'a> -> real::SymmetricDifference<'a, T>;
        intersection<'a> -> real::Intersection<'a, T>;
        union<'a> -> real::Union<'a, T>;
        #[must_use]
        is_disjoint -> bool;
        #[must_use]
        is_subset -> bool;
        #[must_use]
        is_superset -> bool;
    }
}

impl<'a, T: 'a + Ord + Copy> Extend<&'a T> for BTreeSet<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, elements: I) {
        self.extend(elements.into_iter().copied());
    }
}

into_iterator! {
    ['a, T] &'a BTreeSet<T> => real::Iter<'a, T>, &'a T, by iter;
}

macro_rules! operators {
    ($($trait:ident::$operator:ident is $method:ident;)*) => {$(
        impl<T: Ord + Clone> $trait<&BTreeSet<T>> for &BTreeSet<T> {
            type Output = BTreeSet<T>;

            #[inline]
            #[track_caller]
            fn $operator(self, other: &BTreeSet<T>) -> BTreeSet<T> {
                trees::pair(stringify!($method), &self.base, &other.base);
                BTreeSet { base: $trait::$operator(&self.base, &other.base) }
            }
        }
    )*};
}

operators! {
    BitOr::bitor is union;
    BitAnd::bitand is intersection;
    BitXor::bitxor is symmetric_difference;
    Sub::sub is difference;
}
