//! Removing chosen elements lazily, in linear time, without losing the others to a panic.

use super::storage::Storage;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A buffer whose later elements have been taken out, to be put back or handed over one by one.
struct Sieve<'a, T> {
    kept: &'a mut Vec<T>,
    unseen: vec::IntoIter<T>,
}

impl<'a, T> Sieve<'a, T> {
    fn new(kept: &'a mut Vec<T>, start: usize) -> Self {
        Self { unseen: kept.drain(start..).collect::<Vec<_>>().into_iter(), kept }
    }

    fn peek(&mut self) -> Option<&mut T> {
        self.unseen.as_mut_slice().first_mut()
    }

    /// Hands over the next element if it is `wanted`, and otherwise puts it back.
    fn pass(&mut self, wanted: bool) -> Option<T> {
        let item = self.unseen.next()?;
        if wanted {
            return Some(item);
        }
        self.kept.push(item);
        None
    }
}

impl<T> Drop for Sieve<'_, T> {
    fn drop(&mut self) {
        self.kept.extend(&mut self.unseen);
        self.kept.trim();
    }
}

/// Removes and yields the elements at `places` that are `wanted`.
pub(super) fn items<T>(
    items: &mut Vec<T>,
    mut places: Range<usize>,
    mut wanted: impl FnMut(&T) -> bool,
) -> impl Iterator<Item = T> {
    let mut items = Sieve::new(items, places.start);
    core::iter::from_fn(move || {
        places.find_map(|_| {
            let wanted = wanted(items.peek()?);
            items.pass(wanted)
        })
    })
}

/// The same for a map. The two buffers have one length whenever `wanted` runs or the iterator is leaked.
pub(super) fn entries<K, V>(
    keys: &mut Vec<K>,
    values: &mut Vec<V>,
    mut places: Range<usize>,
    mut wanted: impl FnMut(&K, &mut V) -> bool,
) -> impl Iterator<Item = (K, V)> {
    let (mut keys, mut values) = (Sieve::new(keys, places.start), Sieve::new(values, places.start));
    core::iter::from_fn(move || {
        places.find_map(|_| {
            let wanted = wanted(keys.peek()?, values.peek()?);
            keys.pass(wanted).zip(values.pass(wanted))
        })
    })
}
