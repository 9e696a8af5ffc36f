//! proptest support: the strategies of std's types, converted. For a strategy of your own, use
//! `proptest::collection::btree_set(..).prop_map_into()`.

use proptest::arbitrary::{Arbitrary, any_with};
use proptest::strategy::{MapInto, Strategy};

use super::{BTreeMap, BTreeSet, BinaryHeap};

macro_rules! arbitrary_as_std {
    ($($name:ident<$key:ident $(, $value:ident)?>),+) => {$(
        impl<$key: Arbitrary + Ord $(, $value: Arbitrary)?> Arbitrary for $name<$key $(, $value)?> {
            type Parameters = <alloc::collections::$name<$key $(, $value)?> as Arbitrary>::Parameters;
            type Strategy =
                MapInto<<alloc::collections::$name<$key $(, $value)?> as Arbitrary>::Strategy, Self>;

            fn arbitrary_with(parameters: Self::Parameters) -> Self::Strategy {
                any_with::<alloc::collections::$name<$key $(, $value)?>>(parameters).prop_map_into()
            }
        }
    )+};
}

arbitrary_as_std!(BTreeSet<T>, BTreeMap<K, V>, BinaryHeap<T>);
