//! What specialization can tell of the items and iterators of an extreme.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::{self, Vec};
use core::array;
use core::cmp::Reverse;
use core::mem::needs_drop;
use std::path::PathBuf;

use super::plain::MaybePlain;
use crate::check::{Answers, Audit};
use crate::extremes::{Ahead, Item};

impl<T> Item for T {
    const MAY_BE_HELD: bool = T::ONLY_FREES_MEMORY;

    #[inline(always)]
    fn is_plain() -> bool {
        T::IS_PLAIN
    }

    fn ask_traits(a: &T, b: &T, audit: &Audit) -> Option<Answers> {
        T::ask_if_ord(a, b, audit)
    }
}

/// Whether dropping it runs none of the program's code, its allocator aside.
trait Dropping {
    const ONLY_FREES_MEMORY: bool;
}

impl<T> Dropping for T {
    default const ONLY_FREES_MEMORY: bool = !needs_drop::<T>();
}

macro_rules! only_frees_memory {
    ($([$($part:ident),*] $type:ty,)*) => {$(
        impl<$($part),*> Dropping for $type {
            const ONLY_FREES_MEMORY: bool = true $(&& $part::ONLY_FREES_MEMORY)*;
        }
    )*};
}

only_frees_memory! {
    [] String,
    [] Box<str>,
    [] Cow<'_, str>,
    [] PathBuf,
    [T] Vec<T>,
    [T] Option<T>,
    [T] Reverse<T>,
    [A, B] (A, B),
    [A, B, C] (A, B, C),
    [A, B, C, D] (A, B, C, D),
}

trait MaybeOrd {
    fn ask_if_ord(a: &Self, b: &Self, audit: &Audit) -> Option<Answers>;
}

impl<T> MaybeOrd for T {
    default fn ask_if_ord(_: &T, _: &T, _: &Audit) -> Option<Answers> {
        None
    }
}

impl<T: Ord> MaybeOrd for T {
    fn ask_if_ord(a: &T, b: &T, audit: &Audit) -> Option<Answers> {
        Some(Answers::of(a, b, audit))
    }
}

pub(super) trait MaybeCopy {
    const IS_COPY: bool;

    /// Panics unless `IS_COPY`.
    fn copy(&self) -> Self;
}

impl<T> MaybeCopy for T {
    default const IS_COPY: bool = false;

    default fn copy(&self) -> T {
        unreachable!()
    }
}

impl<T: Copy> MaybeCopy for T {
    const IS_COPY: bool = true;

    fn copy(&self) -> T {
        *self
    }
}

impl<I: Iterator> Ahead for I {
    default fn ahead(&self) -> Option<&[I::Item]> {
        None
    }
}

macro_rules! shows_its_items {
    ($([$($generics:tt)*] $type:ty,)*) => {$(
        impl<$($generics)*> Ahead for $type {
            fn ahead(&self) -> Option<&[T]> {
                Some(self.as_slice())
            }
        }
    )*};
}

shows_its_items! {
    [T] vec::IntoIter<T>,
    [T] vec::Drain<'_, T>,
    [T, const N: usize] array::IntoIter<T, N>,
}
