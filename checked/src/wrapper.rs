//! The wrapper type, and how a caller gets one.

#![allow(unsafe_code)]

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use crate::print::{Opaque, Shown};

/// A slice, `VecDeque`, `BTreeMap`, `BTreeSet` or `BinaryHeap` of std's, whose methods that rely on
/// an order are checked. They have std's names, signatures and results.
///
/// It exists only behind a reference, from [`checked`](CheckedExt::checked) or
/// [`checked_mut`](CheckedExt::checked_mut). Reports print a sequence's elements wherever the calling code
/// knows that they implement `Debug`; no method requires it. If the element type is still being inferred
/// at `.checked()`, the compiler assumes that it does, so name the type if it does not.
///
/// Checks call comparators and key functions more often than std does, except in `sort_by_cached_key`.
/// When std's own sort panics over a broken order, its message comes first and ours follows.
///
/// ```
/// use ordcheck::prelude::*;
///
/// let mut ports = vec![443, 22, 80];
/// ports.checked_mut().sort_unstable();
/// assert_eq!(ports.checked().binary_search(&80), Ok(1));
/// ```
#[repr(transparent)]
pub struct Checked<S: ?Sized, P = Shown> {
    printer: PhantomData<fn() -> P>,
    pub(crate) inner: S,
}

impl<S: ?Sized, P> Checked<S, P> {
    #[inline(always)]
    pub(crate) const fn from_ref(inner: &S) -> &Self {
        // SAFETY: `Checked` is a transparent wrapper of `S` with no invariant of its own.
        unsafe { &*(inner as *const S as *const Self) }
    }

    #[inline(always)]
    pub(crate) const fn from_mut(inner: &mut S) -> &mut Self {
        // SAFETY: as in `from_ref`; the exclusive borrow moves to the result.
        unsafe { &mut *(inner as *mut S as *mut Self) }
    }
}

/// Method resolution falls back on this where the elements are not known to implement `Debug`.
impl<S: ?Sized> Deref for Checked<S, Shown> {
    type Target = Checked<S, Opaque>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        Checked::from_ref(&self.inner)
    }
}

impl<S: ?Sized> DerefMut for Checked<S, Shown> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        Checked::from_mut(&mut self.inner)
    }
}

impl<S: fmt::Debug + ?Sized, P> fmt::Debug for Checked<S, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}

/// Gives `.checked()` and `.checked_mut()` to anything that derefs to a slice, and to std's
/// `VecDeque`, `BTreeMap`, `BTreeSet` and `BinaryHeap`. The trait is sealed.
///
/// ```
/// use ordcheck::prelude::*;
///
/// let boxed: Box<[u8]> = Box::new([1, 2, 3]);
/// assert_eq!(boxed.checked().partition_point(|&n| n < 3), 2);
///
/// let mut ages = std::collections::BTreeMap::new();
/// ages.checked_mut().insert("oak", 300);
/// assert_eq!(ages.checked().get("oak"), Some(&300));
/// ```
pub trait CheckedExt: sealed::Sealed {
    /// Borrows this for a checked search. It costs nothing, and checks nothing by itself.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// assert_eq!(["a", "c"].checked().binary_search(&"b"), Err(1));
    /// ```
    #[inline(always)]
    #[must_use]
    fn checked(&self) -> &Checked<Self> {
        Checked::from_ref(self)
    }

    /// Borrows this for a checked sort, selection or change. It costs nothing, and checks nothing by itself.
    ///
    /// ```
    /// use ordcheck::prelude::*;
    ///
    /// let mut words = ["ccc", "a", "bb"];
    /// words.checked_mut().sort_by_key(|word| word.len());
    /// assert_eq!(words, ["a", "bb", "ccc"]);
    /// ```
    #[inline(always)]
    #[must_use]
    fn checked_mut(&mut self) -> &mut Checked<Self> {
        Checked::from_mut(self)
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! can_be_checked {
    ($(<$($parameter:ident),+> $type:ty),+) => {$(
        impl<$($parameter),+> sealed::Sealed for $type {}
        impl<$($parameter),+> CheckedExt for $type {}
    )+};
}

can_be_checked!(<T> [T], <T> VecDeque<T>, <K, V> BTreeMap<K, V>, <T> BTreeSet<T>, <T> BinaryHeap<T>);
