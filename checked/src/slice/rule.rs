//! The three ways in which a caller gives a sort its order.

use alloc::string::String;
use core::cmp::Ordering;

use crate::check::{Answers, Audit, Usage};
use crate::primitive::is_primitive;
use crate::print::{Opaque, Printer};

pub(crate) trait Rule<T> {
    /// Whether the order comes from an `Ord`, so that [`answers`](Self::answers) has any.
    const HAS_TRAITS: bool;
    /// What the sorted elements are for.
    const USAGE: Usage = Usage::Arrange;

    fn compare(&mut self, a: &T, b: &T) -> Ordering;

    fn answers(&mut self, _a: &T, _b: &T, _: &Audit) -> Option<Answers> {
        None
    }

    fn key_text(&mut self, _element: &T) -> Option<String> {
        None
    }

    /// Whether primitives are compared, so that only a key function that changes its mind can go wrong.
    fn has_primitive_keys() -> bool {
        false
    }

    /// Whether the elements are their own primitive keys: nothing can go wrong, and no tie shows.
    fn is_proved() -> bool {
        false
    }
}

pub(crate) struct ByOrd;

impl<T: Ord> Rule<T> for ByOrd {
    const HAS_TRAITS: bool = true;

    #[inline(always)]
    fn compare(&mut self, a: &T, b: &T) -> Ordering {
        T::cmp(a, b)
    }

    #[inline(always)]
    fn answers(&mut self, a: &T, b: &T, audit: &Audit) -> Option<Answers> {
        Some(Answers::of(a, b, audit))
    }

    #[inline(always)]
    fn is_proved() -> bool {
        is_primitive::<T>()
    }
}

pub(crate) struct ByComparator<F>(pub(crate) F);

impl<T, F: FnMut(&T, &T) -> Ordering> Rule<T> for ByComparator<F> {
    const HAS_TRAITS: bool = false;

    #[inline(always)]
    fn compare(&mut self, a: &T, b: &T) -> Ordering {
        (self.0)(a, b)
    }
}

pub(crate) struct ByKey<F>(pub(crate) F);

impl<T, K: Ord, F: FnMut(&T) -> K> Rule<T> for ByKey<F> {
    const HAS_TRAITS: bool = true;

    #[inline(always)]
    fn compare(&mut self, a: &T, b: &T) -> Ordering {
        K::cmp(&(self.0)(a), &(self.0)(b))
    }

    #[inline(always)]
    fn answers(&mut self, a: &T, b: &T, audit: &Audit) -> Option<Answers> {
        Some(Answers::of(&(self.0)(a), &(self.0)(b), audit))
    }

    fn key_text(&mut self, element: &T) -> Option<String> {
        Opaque::print(&(self.0)(element))
    }

    #[inline(always)]
    fn has_primitive_keys() -> bool {
        is_primitive::<K>()
    }
}
