//! quickcheck support: values are made and shrunk as std's types are.

use alloc::boxed::Box;

use quickcheck::{Arbitrary, Gen};

use super::{BTreeMap, BTreeSet, BinaryHeap};

macro_rules! arbitrary_as_std {
    ($($name:ident<$key:ident $(, $value:ident)?>),+) => {$(
        impl<$key: Arbitrary + Ord $(, $value: Arbitrary)?> Arbitrary for $name<$key $(, $value)?> {
            fn arbitrary(generator: &mut Gen) -> Self {
                alloc::collections::$name::arbitrary(generator).into()
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new((**self).shrink().map(Self::from))
            }
        }
    )+};
}

arbitrary_as_std!(BTreeSet<T>, BTreeMap<K, V>, BinaryHeap<T>);
