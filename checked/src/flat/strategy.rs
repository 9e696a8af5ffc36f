//! proptest strategies for the flat containers. They shrink, and every value that they make is in order.
//!
//! These functions give the natural order. For any order, the containers also implement `Arbitrary`.
//! Each value costs one `collect`, with its checks.

use super::{SortedMap, SortedSet, SortedVec};
use crate::order::Order;
use alloc::vec::Vec;
use proptest::arbitrary::{Arbitrary, StrategyFor, any_with};
use proptest::collection::{self, SizeRange};
use proptest::strategy::{Map, Strategy};

/// Sets whose length is within `size`. A case is rejected if `element` has too few distinct values.
///
/// ```
/// proptest::proptest!(|(set in ordcheck::strategy::sorted_set(0..100_u8, 2..9))| {
///     assert!(set[0] < set[1]);
/// });
/// ```
pub fn sorted_set<S>(
    element: S,
    size: impl Into<SizeRange>,
) -> impl Strategy<Value = SortedSet<S::Value>>
where
    S: Strategy<Value: Ord>,
{
    collection::btree_set(element, size).prop_map(SortedSet::from_iter)
}

/// Sorted vectors whose length is within `size`.
///
/// ```
/// proptest::proptest!(|(items in ordcheck::strategy::sorted_vec(0..3_u8, 9))| {
///     assert!(items.len() == 9 && items.is_sorted());
/// });
/// ```
pub fn sorted_vec<S>(
    element: S,
    size: impl Into<SizeRange>,
) -> impl Strategy<Value = SortedVec<S::Value>>
where
    S: Strategy<Value: Ord>,
{
    collection::vec(element, size).prop_map(SortedVec::from_iter)
}

/// Maps whose length is within `size`. A case is rejected if `key` has too few distinct values.
///
/// ```
/// proptest::proptest!(|(map in ordcheck::strategy::sorted_map(0..100_u8, 0..2_u8, 1..9))| {
///     assert!(!map.is_empty() && map.keys().is_sorted());
/// });
/// ```
pub fn sorted_map<K, V>(
    key: K,
    value: V,
    size: impl Into<SizeRange>,
) -> impl Strategy<Value = SortedMap<K::Value, V::Value>>
where
    K: Strategy<Value: Ord>,
    V: Strategy,
{
    collection::btree_map(key, value, size).prop_map(SortedMap::from_iter)
}

macro_rules! arbitrary {
    ($name:ident<$key:ident $(, $value:ident)?>, $item:ty) => {
        /// The parameters are those of a `Vec`. Its size range counts elements before ties are merged.
        impl<$key: Arbitrary, $($value: Arbitrary,)? O: Order<$key>> Arbitrary for $name<$key, $($value,)? O> {
            type Parameters = <Vec<$item> as Arbitrary>::Parameters;
            type Strategy = Map<StrategyFor<Vec<$item>>, fn(Vec<$item>) -> Self>;

            fn arbitrary_with(parameters: Self::Parameters) -> Self::Strategy {
                any_with::<Vec<$item>>(parameters).prop_map(Self::from_iter)
            }
        }
    };
}

arbitrary!(SortedSet<T>, T);
arbitrary!(SortedVec<T>, T);
arbitrary!(SortedMap<K, V>, (K, V));
