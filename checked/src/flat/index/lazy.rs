//! An index that is built through a shared reference, once look-ups have paid for it.

#![allow(unsafe_code)]

use super::Index;
use super::bitmap::Bitmap;
use alloc::boxed::Box;
use core::ptr;
use core::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

/// Comparisons for each element that plain searches make before an index is built. Building costs
/// about two, so a change that throws the index away at the worst moment wastes a quarter at most.
const PRICE_PER_ELEMENT: usize = 8;

/// The same for the allocations, whatever the length.
const BASE_PRICE: usize = 4096;

/// The part of the price that building a container in bulk has paid.
const PREPAID_PER_ELEMENT: usize = 6;

/// The price is worked out only this often, which keeps counting a search to one addition.
/// A power of two.
const SEARCHES_PER_REVIEW: usize = 64;

const fn comparisons_per_search(len: usize) -> usize {
    (len | 1).ilog2() as usize + 1
}

/// Stands for keys that no index suits, so that a search of them never allocates.
static NO_INDEX: Index = Index::None;

fn no_index() -> *mut Index {
    (&raw const NO_INDEX).cast_mut()
}

/// # Safety
/// `index` must be `NO_INDEX`, or come from `Box::into_raw` and never be used again.
unsafe fn free(index: *mut Index) {
    if index != no_index() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(index) });
    }
}

pub(in crate::flat) struct LazyIndex {
    /// Null, `NO_INDEX`, or from `Box::into_raw`. Once it is set, only `&mut self` changes it.
    built: AtomicPtr<Index>,
    /// Null, or the bitmap inside `built`. Asking `built` what it is cost a fifth of a dense look-up.
    bitmap: AtomicPtr<Bitmap>,
    /// Searches made without an index since the last change. Threads may lose counts.
    paid: AtomicUsize,
}

impl LazyIndex {
    pub(in crate::flat) const fn new() -> Self {
        Self::prepaid(0)
    }

    pub(in crate::flat) const fn prepaid(len: usize) -> Self {
        Self {
            built: AtomicPtr::new(ptr::null_mut()),
            bitmap: AtomicPtr::new(ptr::null_mut()),
            paid: AtomicUsize::new(
                len.saturating_mul(PREPAID_PER_ELEMENT) / comparisons_per_search(len),
            ),
        }
    }

    #[inline(always)]
    pub(in crate::flat) fn get(&self) -> Option<&Index> {
        // SAFETY: a pointer that is not null is to a static, or came from a `Box` and was published with `Release`. Only
        // `clear` frees it, which needs `&mut self`. `Index` is `Send` and `Sync`.
        unsafe { self.built.load(Ordering::Acquire).as_ref() }
    }

    #[inline(always)]
    pub(in crate::flat) fn bitmap(&self) -> Option<&Bitmap> {
        // SAFETY: as in `get`: this points into that index, and `clear` resets it before freeing that.
        unsafe { self.bitmap.load(Ordering::Acquire).as_ref() }
    }

    /// Counts one plain search. True when `fill_if_paid` should follow.
    #[inline(always)]
    pub(in crate::flat) fn pay(&self) -> bool {
        let paid = self.paid.load(Ordering::Relaxed).wrapping_add(1);
        self.paid.store(paid, Ordering::Relaxed);
        paid & (SEARCHES_PER_REVIEW - 1) == 0
    }

    /// Publishes what `build` returns for `len` keys, unless another thread is first. Nobody waits.
    pub(in crate::flat) fn fill_if_paid(&self, len: usize, build: &dyn Fn() -> Index) {
        let paid = self.paid.load(Ordering::Relaxed).saturating_mul(comparisons_per_search(len));
        if paid < len.saturating_mul(PRICE_PER_ELEMENT).saturating_add(BASE_PRICE) {
            return;
        }
        // Other threads go on searching, instead of each building a copy.
        self.paid.store(0, Ordering::Relaxed);
        #[cfg(target_has_atomic = "ptr")]
        {
            let index = match build() {
                Index::None => no_index(),
                index => Box::into_raw(Box::new(index)),
            };
            let empty = ptr::null_mut();
            if self
                .built
                .compare_exchange(empty, index, Ordering::Release, Ordering::Relaxed)
                .is_err()
            {
                // SAFETY: it was made just above, and was not published.
                unsafe { free(index) };
            } else if let Some(bitmap) = self.get().and_then(Index::bitmap) {
                self.bitmap.store(ptr::from_ref(bitmap).cast_mut(), Ordering::Release);
            }
        }
        #[cfg(not(target_has_atomic = "ptr"))]
        let _ = build;
    }

    #[inline(always)]
    pub(in crate::flat) fn clear(&mut self) {
        *self.paid.get_mut() = 0;
        let built = self.built.get_mut();
        if !built.is_null() {
            let index = core::mem::replace(built, ptr::null_mut());
            *self.bitmap.get_mut() = ptr::null_mut();
            // SAFETY: `fill_if_paid` made it, it is no longer in `self`, and `&mut self` rules out borrows.
            unsafe { free(index) };
        }
    }
}

impl Drop for LazyIndex {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Index>();
};
