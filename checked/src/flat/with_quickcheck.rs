//! `quickcheck::Arbitrary` for the flat containers. Each shrinks as a vector does, and is sorted again.

use super::{SortedMap, SortedSet, SortedVec};
use crate::order::Order;
use alloc::{boxed::Box, vec::Vec};
use quickcheck::{Arbitrary, Gen};

macro_rules! arbitrary {
    ($name:ident<$key:ident $(, $value:ident)?>, $item:ty) => {
        impl<$key: Arbitrary, $($value: Arbitrary,)? O: Order<$key> + 'static> Arbitrary for $name<$key, $($value,)? O> {
            fn arbitrary(source: &mut Gen) -> Self {
                Self::from_iter(Vec::<$item>::arbitrary(source))
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new(Vec::from_iter(self.clone()).shrink().map(Self::from_iter))
            }
        }
    };
}

arbitrary!(SortedSet<T>, T);
arbitrary!(SortedVec<T>, T);
arbitrary!(SortedMap<K, V>, (K, V));
