//! What generic code can know of items and iterators. The command's runtime has impls that know more.

use crate::check::{Answers, Audit};

pub(crate) trait Item {
    /// Whether the program cannot tell if it is dropped late.
    const MAY_BE_HELD: bool;

    /// Whether its order is std's own, and so needs no check.
    fn is_plain() -> bool;

    /// What its traits say of a pair, if it is known to have `Ord`.
    fn ask_traits(a: &Self, b: &Self, audit: &Audit) -> Option<Answers>;
}

pub(crate) trait Ahead: Iterator {
    /// The items to come, if they can be seen without taking any.
    fn ahead(&self) -> Option<&[Self::Item]>;
}

#[cfg(not(ordcheck_runtime))]
impl<T> Item for T {
    const MAY_BE_HELD: bool = !core::mem::needs_drop::<T>();

    #[inline(always)]
    fn is_plain() -> bool {
        use crate::primitive::{is, is_primitive, with_scalar_types};

        macro_rules! any_borrowed {
            ($($name:ty),*) => { $(is::<T, &$name>())||* };
        }
        is_primitive::<T>() || with_scalar_types!(any_borrowed) || is::<T, &&str>()
    }

    fn ask_traits(_: &Self, _: &Self, _: &Audit) -> Option<Answers> {
        None
    }
}

#[cfg(not(ordcheck_runtime))]
impl<I: Iterator> Ahead for I {
    #[allow(unsafe_code)]
    fn ahead(&self) -> Option<&[I::Item]> {
        use alloc::vec::{Drain, IntoIter};

        use crate::primitive::is_same;

        let this = core::ptr::from_ref(self);
        if is_same::<I, IntoIter<I::Item>>() {
            // SAFETY: `I` is an `IntoIter`, and the type of its items is exactly `I::Item`.
            Some(unsafe { &*this.cast::<IntoIter<I::Item>>() }.as_slice())
        } else if is_same::<I, Drain<'_, I::Item>>() {
            // SAFETY: likewise. The lifetime of a `Drain` outlasts `self`, and it may shrink.
            Some(unsafe { &*this.cast::<Drain<'_, I::Item>>() }.as_slice())
        } else {
            None
        }
    }
}
