//! Keeps a check that panics from dropping an element which std would not have dropped.

use alloc::collections::BinaryHeap;

/// An element on its way into or out of `heap`. Unless it is released, it ends up in the heap.
pub(super) struct Held<'a, T: Ord> {
    pub(super) heap: &'a mut BinaryHeap<T>,
    item: Option<T>,
}

impl<'a, T: Ord> Held<'a, T> {
    pub(super) fn new(heap: &'a mut BinaryHeap<T>, item: T) -> Self {
        Self { heap, item: Some(item) }
    }

    pub(super) fn item(&self) -> &T {
        self.item.as_ref().expect("only `release` takes it")
    }

    pub(super) fn release(mut self) -> T {
        self.item.take().expect("only `release` takes it")
    }
}

impl<T: Ord> Drop for Held<'_, T> {
    fn drop(&mut self) {
        // std stores an element before it compares it. A second panic must not leave this function,
        // which would abort, so without a way to catch one the element is dropped.
        #[cfg(feature = "std")]
        if let Some(item) = self.item.take() {
            let _ =
                std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| self.heap.push(item)));
        }
    }
}
