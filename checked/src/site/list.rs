//! A list that threads search and add to without a lock. Nothing is ever removed.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::atomic::AtomicPtr;

pub(super) struct List<T> {
    /// Like each `next`: null, or a node that lives for ever.
    first: AtomicPtr<Node<T>>,
}

pub(super) struct Node<T> {
    next: AtomicPtr<Node<T>>,
    pub(super) value: T,
}

impl<T> Node<T> {
    pub(super) const fn new(value: T) -> Self {
        Self { next: AtomicPtr::new(core::ptr::null_mut()), value }
    }
}

impl<T: Sync + 'static> List<T> {
    pub(super) const fn new() -> Self {
        Self { first: AtomicPtr::new(core::ptr::null_mut()) }
    }

    #[inline]
    #[allow(unsafe_code)]
    fn values_from(mut next: *const Node<T>) -> impl Iterator<Item = &'static T> {
        core::iter::from_fn(move || {
            // SAFETY: only `find_or_add` stores a pointer, which comes from a `&'static Node`. Its
            // release, and the acquire that read `first`, make the node's contents visible here.
            let node = unsafe { next.as_ref() }?;
            next = node.next.load(Relaxed);
            Some(&node.value)
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'static T> + use<T> {
        Self::values_from(self.first.load(Acquire))
    }

    /// The first value that `is_wanted`, or else that of a node from `make`, which must be in no list.
    /// If another thread adds a wanted value meanwhile, the new node goes unused.
    #[inline]
    pub(super) fn find_or_add(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl Fn() -> &'static Node<T>,
    ) -> &'static T {
        let mut made = None;
        loop {
            let first = self.first.load(Acquire);
            if let Some(value) = Self::values_from(first).find(|value| is_wanted(value)) {
                return value;
            }
            let node = *made.get_or_insert_with(&make);
            node.next.store(first, Relaxed);
            let new = core::ptr::from_ref(node).cast_mut();
            if self.first.compare_exchange(first, new, Release, Relaxed).is_ok() {
                return &node.value;
            }
        }
    }
}
