//! Iterators over a map's entries.

use alloc::vec;
use core::{iter::FusedIterator, slice};

/// A map's entries in order, by reference. Each step is O(1), and makes no check.
///
/// ```
/// let map = ordcheck::SortedMap::from([(1, 'a'), (2, 'b')]);
/// assert_eq!(map.iter().next_back(), Some((&2, &'b')));
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a, K, V> {
    pub(super) keys: slice::Iter<'a, K>,
    pub(super) values: slice::Iter<'a, V>,
}

/// A map's entries in order, with values to change. Each step is O(1), and makes no check.
///
/// ```
/// let mut map = ordcheck::SortedMap::from([(1, 'a')]);
/// assert_eq!(map.iter_mut().next(), Some((&1, &mut 'a')));
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, K, V> {
    pub(super) keys: slice::Iter<'a, K>,
    pub(super) values: slice::IterMut<'a, V>,
}

/// A map's entries in order, by value. Each step is O(1), and makes no check.
///
/// ```
/// assert!(ordcheck::SortedMap::from([(2, 'b'), (1, 'a')]).into_iter().eq([(1, 'a'), (2, 'b')]));
/// ```
#[derive(Clone, Debug)]
pub struct IntoIter<K, V> {
    pub(super) keys: vec::IntoIter<K>,
    pub(super) values: vec::IntoIter<V>,
}

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        Self { keys: self.keys.clone(), values: self.values.clone() }
    }
}

/// Unlike `Zip`, these skip and find their last item in O(1).
macro_rules! entries {
    ($name:ident $(<$life:lifetime>)?, $item:ty) => {
        impl<$($life,)? K, V> Iterator for $name<$($life,)? K, V> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.keys.next().zip(self.values.next())
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.keys.size_hint()
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.keys.nth(n).zip(self.values.nth(n))
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }

            fn count(self) -> usize {
                self.len()
            }
        }

        impl<$($life,)? K, V> DoubleEndedIterator for $name<$($life,)? K, V> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.keys.next_back().zip(self.values.next_back())
            }

            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.keys.nth_back(n).zip(self.values.nth_back(n))
            }
        }

        impl<$($life,)? K, V> ExactSizeIterator for $name<$($life,)? K, V> {}

        impl<$($life,)? K, V> FusedIterator for $name<$($life,)? K, V> {}

        impl<$($life,)? K, V> Default for $name<$($life,)? K, V> {
            fn default() -> Self {
                Self { keys: Default::default(), values: Default::default() }
            }
        }
    };
}

entries!(Iter<'a>, (&'a K, &'a V));
entries!(IterMut<'a>, (&'a K, &'a mut V));
entries!(IntoIter, (K, V));
