//! `HashSet` and its iterators.

use core::borrow::Borrow;
use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash};
use core::panic::Location;

use ordcheck_runtime::runtime::tables::{self, Order, Ordered, Seeded};

use crate::hash::RandomState;
use crate::real::collections::TryReserveError;
use crate::real::collections::hash_set::{self as real, ExtractIf};

pub(super) type Base<T, S> = real::HashSet<T, Seeded<S, T, HashSet<T, S>>>;

#[repr(transparent)]
pub struct HashSet<T, S = RandomState> {
    pub(super) base: Base<T, S>,
}

table!(HashSet<T> of T);

impl<T, S> HashSet<T, S> {
    loops! {
        iter(&self) -> Iter<'_, T>;
        drain(&mut self) -> Drain<'_, T>;
    }

    /// The elements, for a loop that the method `operation` makes.
    #[inline]
    #[track_caller]
    pub(super) fn ordcheck_loop(&self, operation: &'static str) -> Iter<'_, T> {
        Iter(Ordered::new(tables::order(operation, &self.base), self.base.iter()))
    }

    #[inline]
    #[track_caller]
    pub fn extract_if<F>(&mut self, pred: F) -> ExtractIf<'_, T, F>
    where
        F: FnMut(&T) -> bool,
    {
        tables::in_table_order("extract_if", &self.base);
        self.base.extract_if(pred)
    }

    #[inline]
    #[track_caller]
    pub fn retain<F>(&mut self, mut keep: F)
    where
        F: FnMut(&T) -> bool,
    {
        let mut answers = tables::order("retain", &self.base).answers(self.base.iter(), &mut keep);
        self.base.retain(|element| answers.next().unwrap_or_else(|| keep(element)));
    }
}

impl<T: Eq + Hash, S: BuildHasher> HashSet<T, S> {
    look_ups! {
        T;
        contains(&self) -> bool;
        get(&self) -> Option<&T>;
        remove(&mut self) -> bool;
        take(&mut self) -> Option<T>;
    }

    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: T) -> bool {
        tables::check_key("insert", &self.base, &value);
        growing!(self.base, self.base.insert(value))
    }

    #[inline]
    #[track_caller]
    pub fn replace(&mut self, value: T) -> Option<T> {
        tables::check_key("replace", &self.base, &value);
        growing!(self.base, self.base.replace(value))
    }
}

impl<T: Debug, S> Debug for HashSet<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.ordcheck_loop("Debug")).finish()
    }
}

impl<'a, T: 'a + Eq + Hash + Copy, S: BuildHasher> Extend<&'a T> for HashSet<T, S> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, elements: I) {
        self.extend(elements.into_iter().copied());
    }
}

into_iterator! {
    ['a, T, S] &'a HashSet<T, S> => Iter<'a, T>, &'a T, by iter;
}

impl<T, S> IntoIterator for HashSet<T, S> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    #[track_caller]
    fn into_iter(self) -> IntoIter<T> {
        IntoIter(Ordered::new(tables::order("into_iter", &self.base), self.base.into_iter()))
    }
}

iterator!(real::Iter<'a, T> of &'a T, Debug if T; Clone, Default);
iterator!(real::IntoIter<T> of T, Debug if T; Default);
iterator!(real::Drain<'a, T> of T, Debug if T);

// std's iterator has this bound, and the items that wait in ours came out of that.
impl<T: core::panic::RefUnwindSafe> core::panic::UnwindSafe for Drain<'_, T> {}
