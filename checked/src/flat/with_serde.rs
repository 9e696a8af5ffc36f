//! Serde support, in the wire forms of `BTreeSet`, `BTreeMap` and `Vec`.
//!
//! Input is never trusted to be sorted: it is read as if each element were inserted in turn.

use super::{Sorted, SortedMap, SortedSet, SortedVec};
use crate::map_entries;
use crate::order::Order;
use alloc::vec::Vec;
use serde::de::{Deserialize, Deserializer};
use serde::ser::{Serialize, Serializer};

macro_rules! serialize_as_sequence {
    ($($container:ty),*) => {$(
        impl<T: Serialize, O> Serialize for $container {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self)
            }
        }
    )*};
}

serialize_as_sequence!(SortedSet<T, O>, SortedVec<T, O>, Sorted<'_, T, O>);

impl<K: Serialize, V: Serialize, O> Serialize for SortedMap<K, V, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

fn extended<C: Default + Extend<T>, T>(items: Vec<T>) -> C {
    let mut container = C::default();
    container.extend(items);
    container
}

/// Sorts the input. Of elements that tie, the first stays.
impl<'de, T: Deserialize<'de>, O: Order<T>> Deserialize<'de> for SortedSet<T, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(extended)
    }
}

/// Sorts the input.
impl<'de, T: Deserialize<'de>, O: Order<T>> Deserialize<'de> for SortedVec<T, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(extended)
    }
}

/// Sorts the input. Of keys that tie, the first stays, with the last value.
impl<'de, K: Deserialize<'de>, V: Deserialize<'de>, O: Order<K>> Deserialize<'de>
    for SortedMap<K, V, O>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        map_entries::deserialize::<K, V, D>(deserializer).map(extended)
    }
}
