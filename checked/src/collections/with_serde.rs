//! serde support, with the wire form of std's types. Input may come in any order: each element
//! goes through the checked `insert` or `push`.
//!
//! The caller of `deserialize` is usually a format's crate, so it is not tracked: a backtrace finds
//! the user's line beyond it.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BTreeMap, BTreeSet, BinaryHeap};
use crate::map_entries;

macro_rules! serialize_as_std {
    ($($name:ident<$($param:ident),+>),+) => {$(
        impl<$($param: Serialize),+> Serialize for $name<$($param),+> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                (**self).serialize(serializer)
            }
        }
    )+};
}

serialize_as_std!(BTreeSet<T>, BTreeMap<K, V>, BinaryHeap<T>);

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for BTreeSet<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut set = Self::new();
        // Not `collect`, which keeps the last of equal elements where serde keeps the first.
        set.extend(Vec::<T>::deserialize(deserializer)?);
        Ok(set)
    }
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for BinaryHeap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut heap = Self::new();
        // Not `from`, whose layout differs from the one that serde gives std's heap.
        for element in Vec::<T>::deserialize(deserializer)? {
            heap.push(element);
        }
        Ok(heap)
    }
}

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Deserialize<'de> for BTreeMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut map = Self::new();
        map.extend(map_entries::deserialize(deserializer)?);
        Ok(map)
    }
}
