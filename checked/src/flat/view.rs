//! A borrowed slice, proved sorted once.

use super::UnsortedError;
use super::order::{Natural, Order};
use core::{borrow::Borrow, marker::PhantomData, ops::Deref};

/// A borrowed slice, proved sorted once.
#[derive(Debug)]
pub struct Sorted<'a, T, O = Natural> {
    items: &'a [T],
    order: PhantomData<fn() -> O>,
}

impl<'a, T: Ord> Sorted<'a, T> {
    /// Proves that `items` ascend.
    pub fn new(items: &'a [T]) -> Result<Self, UnsortedError> {
        Self::from_sorted(items)
    }
}

impl<'a, T, O> Sorted<'a, T, O> {
    /// Proves that `items` are in the order `O`.
    pub fn from_sorted(items: &'a [T]) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        match (1..items.len()).find(|&i| O::cmp(&items[i - 1], &items[i]).is_gt()) {
            Some(index) => Err(UnsortedError {
                index,
                duplicate: false,
            }),
            None => Ok(Self {
                items,
                order: PhantomData,
            }),
        }
    }
    /// Whether `value` is present.
    pub fn contains<Q: ?Sized>(&self, value: &Q) -> bool
    where
        T: Borrow<Q>,
        O: Order<Q>,
    {
        self.items
            .binary_search_by(|item| O::cmp(item.borrow(), value))
            .is_ok()
    }
}

impl<T, O> Deref for Sorted<'_, T, O> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        self.items
    }
}
