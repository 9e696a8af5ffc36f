//! The library's checks of B-trees, for the facade. For plain keys none is compiled.

use alloc::collections::{BTreeMap, BTreeSet};
use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::plain::MaybePlain;
use crate::collections::checks::bulk;
use crate::collections::checks::tree::{self, Tree};
use crate::{Opaque, site};

/// Counts a call that cannot meet a fault, so that the run's summary knows of it.
#[track_caller]
pub(super) fn count(operation: &'static str, len: usize) {
    if !site::is_quiet_unless_full(len) {
        site::idle_visit(operation, len);
    }
}

macro_rules! before_a_call {
    ($(
        $name:ident<$($query:ident)?>($($argument:ident: $type:ty),*);
    )*) => {$(
        #[inline(always)]
        #[track_caller]
        pub fn $name<K, C, $($query)?>(operation: &'static str, tree: &C, $($argument: $type),*)
        where
            K: Ord,
            C: Tree<Key = K>,
            $(K: Borrow<$query>, $query: Ord + ?Sized,)?
        {
            if const { K::IS_PLAIN $(&& $query::IS_PLAIN)? } {
                count(operation, tree.count());
            } else {
                tree::$name::<Opaque, C, $($query)?>(operation, tree, $($argument),*);
            }
        }
    )*};
}

before_a_call! {
    lookup<Q>(key: &Q);
    split<Q>(key: &Q);
    range<Q>(range: &impl RangeBounds<Q>);
    store<>(key: &K);
    whole<>();
    pair<>(other: &C);
}

macro_rules! filling {
    ($collect:ident, $extend:ident, $name:ident<$key:ident $(, $value:ident)?> of $item:ty) => {
        #[inline(always)]
        #[track_caller]
        pub fn $collect<$key: Ord, $($value)?>(
            operation: &'static str,
            items: impl IntoIterator<Item = $item>,
        ) -> $name<$key, $($value)?> {
            if const { $key::IS_PLAIN } {
                let tree = $name::from_iter(items.into_iter());
                count(operation, tree.len());
                tree
            } else {
                bulk::$collect::<Opaque, $key, $($value)?>(operation, items.into_iter())
            }
        }

        #[inline(always)]
        #[track_caller]
        pub fn $extend<$key: Ord, $($value)?>(
            tree: &mut $name<$key, $($value)?>,
            items: impl IntoIterator<Item = $item>,
        ) {
            if const { $key::IS_PLAIN } {
                tree.extend(items.into_iter());
                count("extend", tree.len());
            } else {
                bulk::$extend::<Opaque, $key, $($value)?>(tree, items.into_iter());
            }
        }
    };
}

filling!(collect_set, extend_set, BTreeSet<T> of T);
filling!(collect_map, extend_map, BTreeMap < K, V > of(K, V));
