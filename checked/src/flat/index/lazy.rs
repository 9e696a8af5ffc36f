//! An index that is built through a shared reference, once look-ups have paid for it.

#![allow(unsafe_code)]

use super::Index;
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

/// Stands where there is no index yet, so that a look-up need not test for null.
static UNPAID: Index = Index::Unpaid;

/// Stands for keys that no index suits, so that a search of them never allocates.
static NO_INDEX: Index = Index::None;

/// # Safety
/// `index` must be to one of the statics, or come from `Box::into_raw` and never be used again.
unsafe fn free(index: *mut Index) {
    if !ptr::eq(index, &NO_INDEX) && !ptr::eq(index, &UNPAID) {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(index) });
    }
}

const fn pointer_to(index: &'static Index) -> *mut Index {
    ptr::from_ref(index).cast_mut()
}

pub(in crate::flat) struct LazyIndex {
    /// To one of the statics, or from `Box::into_raw`. Unless it is `UNPAID`, only `&mut self` changes it.
    built: AtomicPtr<Index>,
    /// Searches made without an index since the last change. Threads may lose counts.
    paid: AtomicUsize,
}

impl LazyIndex {
    pub(in crate::flat) const fn new() -> Self {
        Self::prepaid(0)
    }

    pub(in crate::flat) const fn prepaid(len: usize) -> Self {
        Self {
            built: AtomicPtr::new(pointer_to(&UNPAID)),
            paid: AtomicUsize::new(
                len.saturating_mul(PREPAID_PER_ELEMENT) / comparisons_per_search(len),
            ),
        }
    }

    #[inline(always)]
    pub(in crate::flat) fn get(&self) -> &Index {
        // SAFETY: the pointer is to a static, or came from a `Box` and was published with `Release`.
        // Only `clear` frees it, which needs `&mut self`. `Index` is `Send` and `Sync`.
        unsafe { &*self.built.load(Ordering::Acquire) }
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
                Index::None => pointer_to(&NO_INDEX),
                index => Box::into_raw(Box::new(index)),
            };
            let unpaid = pointer_to(&UNPAID);
            if self
                .built
                .compare_exchange(unpaid, index, Ordering::Release, Ordering::Relaxed)
                .is_err()
            {
                // SAFETY: it was made just above, and was not published.
                unsafe { free(index) };
            }
        }
        #[cfg(not(target_has_atomic = "ptr"))]
        let _ = build;
    }

    #[inline(always)]
    pub(in crate::flat) fn clear(&mut self) {
        *self.paid.get_mut() = 0;
        let built = self.built.get_mut();
        if *built != pointer_to(&UNPAID) {
            let index = core::mem::replace(built, pointer_to(&UNPAID));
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
