//! What the search audits need of a slice or a `VecDeque`.

use alloc::collections::VecDeque;
use core::cmp::Ordering;

use crate::bisect;
use crate::primitive::IS_OPTIMIZED;

pub(super) trait Sequence {
    type Item;

    fn len(&self) -> usize;
    fn at(&self, index: usize) -> &Self::Item;
    /// std's search, on which its other three are built, or one that makes the same calls sooner.
    fn search_by<'a>(&'a self, f: impl FnMut(&'a Self::Item) -> Ordering) -> Result<usize, usize>;
    /// The elements, if they lie in one piece.
    fn as_slice(&self) -> Option<&[Self::Item]>;
}

impl<T> Sequence for [T] {
    type Item = T;

    #[inline(always)]
    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &T {
        &self[index]
    }

    #[inline(always)]
    fn search_by<'a>(&'a self, f: impl FnMut(&'a T) -> Ordering) -> Result<usize, usize> {
        // Unoptimised, the checks on its pointers make ours the slower.
        if cfg!(bisects_like_std) && IS_OPTIMIZED {
            bisect::search_by(self, f)
        } else {
            self.binary_search_by(f)
        }
    }

    #[inline(always)]
    fn as_slice(&self) -> Option<&[T]> {
        Some(self)
    }
}

impl<T> Sequence for VecDeque<T> {
    type Item = T;

    #[inline(always)]
    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &T {
        &self[index]
    }

    #[inline(always)]
    fn search_by<'a>(&'a self, f: impl FnMut(&'a T) -> Ordering) -> Result<usize, usize> {
        self.binary_search_by(f)
    }

    fn as_slice(&self) -> Option<&[T]> {
        let (front, back) = self.as_slices();
        back.is_empty().then_some(front)
    }
}
