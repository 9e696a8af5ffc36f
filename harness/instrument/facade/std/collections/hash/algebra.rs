//! The methods of `HashSet` that take two sets. Each goes through the same set first as std's
//! does, so that a fixed hasher gives std's order.

use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash};
use core::iter::{Chain, FusedIterator};
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use ordcheck_runtime::runtime::tables;

use super::set::{Base, HashSet, Iter};

/// The elements of one set that another holds, or those that it lacks.
struct Filtered<'a, T, S> {
    elements: Iter<'a, T>,
    other: &'a Base<T, S>,
    is_held: bool,
}

impl<'a, T: Eq + Hash, S: BuildHasher> Filtered<'a, T, S> {
    #[inline]
    #[track_caller]
    fn new(
        operation: &'static str,
        set: &'a HashSet<T, S>,
        other: &'a HashSet<T, S>,
        is_held: bool,
    ) -> Self {
        tables::check_pair(operation, &set.base, &other.base);
        Self { elements: set.ordcheck_loop(operation), other: &other.base, is_held }
    }
}

impl<T, S> Clone for Filtered<'_, T, S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { elements: self.elements.clone(), ..*self }
    }
}

impl<'a, T: Eq + Hash, S: BuildHasher> Iterator for Filtered<'a, T, S> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        loop {
            let element = self.elements.next()?;
            if self.other.contains(element) == self.is_held {
                return Some(element);
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.elements.len()))
    }
}

macro_rules! lazy_result {
    ($($name:ident($inner:ty);)*) => {$(
        #[must_use = "this returns an iterator, without modifying either input set"]
        pub struct $name<'a, T: 'a, S: 'a>($inner);

        impl<T, S> Clone for $name<'_, T, S> {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<'a, T: Eq + Hash, S: BuildHasher> Iterator for $name<'a, T, S> {
            type Item = &'a T;

            #[inline(always)]
            fn next(&mut self) -> Option<&'a T> {
                self.0.next()
            }

            #[inline(always)]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<T: Eq + Hash, S: BuildHasher> FusedIterator for $name<'_, T, S> {}

        impl<T: Debug + Eq + Hash, S: BuildHasher> Debug for $name<'_, T, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    )*};
}

lazy_result! {
    Difference(Filtered<'a, T, S>);
    Intersection(Filtered<'a, T, S>);
    SymmetricDifference(Chain<Filtered<'a, T, S>, Filtered<'a, T, S>>);
    Union(Chain<Iter<'a, T>, Filtered<'a, T, S>>);
}

macro_rules! relations {
    ($($name:ident),*) => {$(
        #[inline]
        #[track_caller]
        pub fn $name(&self, other: &HashSet<T, S>) -> bool {
            tables::check_pair(stringify!($name), &self.base, &other.base);
            self.base.$name(&other.base)
        }
    )*};
}

impl<T: Eq + Hash, S: BuildHasher> HashSet<T, S> {
    relations!(is_disjoint, is_subset, is_superset);

    #[inline]
    #[track_caller]
    pub fn difference<'a>(&'a self, other: &'a HashSet<T, S>) -> Difference<'a, T, S> {
        Difference(Filtered::new("difference", self, other, false))
    }

    #[inline]
    #[track_caller]
    pub fn intersection<'a>(&'a self, other: &'a HashSet<T, S>) -> Intersection<'a, T, S> {
        let (small, large) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        Intersection(Filtered::new("intersection", small, large, true))
    }

    #[inline]
    #[track_caller]
    pub fn symmetric_difference<'a>(
        &'a self,
        other: &'a HashSet<T, S>,
    ) -> SymmetricDifference<'a, T, S> {
        let first = Filtered::new("symmetric_difference", self, other, false);
        SymmetricDifference(first.chain(Filtered::new("symmetric_difference", other, self, false)))
    }

    #[inline]
    #[track_caller]
    pub fn union<'a>(&'a self, other: &'a HashSet<T, S>) -> Union<'a, T, S> {
        let (large, small) = if self.len() >= other.len() { (self, other) } else { (other, self) };
        Union(large.ordcheck_loop("union").chain(Filtered::new("union", small, large, false)))
    }
}

macro_rules! operators {
    ($($trait:ident::$operator:ident is $method:ident;)*) => {$(
        impl<T, S> $trait<&HashSet<T, S>> for &HashSet<T, S>
        where
            T: Eq + Hash + Clone,
            S: BuildHasher + Default,
        {
            type Output = HashSet<T, S>;

            #[track_caller]
            fn $operator(self, other: &HashSet<T, S>) -> HashSet<T, S> {
                HashSet::from_iter(self.$method(other).cloned())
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
