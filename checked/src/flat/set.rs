//! A set in one sorted buffer.

use super::UnsortedError;
use super::order::{Natural, Order};
use alloc::vec::Vec;
use core::{borrow::Borrow, marker::PhantomData, slice};

/// A set in one sorted buffer.
#[derive(Debug)]
pub struct SortedSet<T, O = Natural> {
    items: Vec<T>,
    order: PhantomData<fn() -> O>,
}

impl<T, O> SortedSet<T, O> {
    /// The elements, in order.
    pub fn as_slice(&self) -> &[T] {
        &self.items
    }
    /// Iterates in order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.items.iter()
    }
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.items.len()
    }
    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
    /// Takes strictly ascending elements.
    pub fn from_sorted(items: Vec<T>) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        match (1..items.len()).find(|&i| O::cmp(&items[i - 1], &items[i]).is_ge()) {
            Some(index) => Err(UnsortedError {
                index,
                duplicate: O::cmp(&items[index - 1], &items[index]).is_eq(),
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

impl<T: Clone, O> Clone for SortedSet<T, O> {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            order: PhantomData,
        }
    }
}

impl<T, O: Order<T>> FromIterator<T> for SortedSet<T, O> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self {
        let mut items = Vec::from_iter(iter);
        items.sort_by(O::cmp);
        items.dedup_by(|a, b| O::cmp(a, b).is_eq());
        Self {
            items,
            order: PhantomData,
        }
    }
}
