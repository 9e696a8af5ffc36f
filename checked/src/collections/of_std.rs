//! `.checked()` on std's own B-trees and heap, for a crate whose public API shows those types.
//!
//! Reports print keys as the drop-in collections do. A printer that asked for `Debug` would refuse
//! `BTreeSet::new().checked_mut()`, whose key type is still being inferred, if the keys lack it.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, binary_heap, btree_map, btree_set};
use core::borrow::Borrow;
use core::ops::{Deref, DerefMut, Index, RangeBounds};

use super::checks::{bulk, heap, tree};
use crate::print::Opaque;
use crate::wrapper::Checked;

/// Writes documented methods, with generics and bounds in square brackets. In each body, `$inner` is
/// std's collection. `$mutable` matches nothing; it lets the macro repeat a `mut`.
macro_rules! checked_methods {
    ($type:ident, $inner:ident: $(
        fn $name:ident [$($generics:tt)*] (&$($life:lifetime)? $(mut $(@$mutable:tt)?)? self $(, $argument:ident: $argument_type:ty)*)
        $(-> $result:ty)? $(where [$($bounds:tt)*])? $body:block
    )+) => {$(
        #[doc = concat!(
            "std's `", stringify!($name), "`, which costs and checks what it does in the drop-in [`",
            stringify!($type), "`](crate::collections::", stringify!($type), ").",
        )]
        #[inline]
        #[track_caller]
        pub fn $name<$($generics)*>(&$($life)? $(mut $($mutable)?)? self $(, $argument: $argument_type)*) $(-> $result)?
        $(where $($bounds)*)?
        {
            let $inner = &$(mut $($mutable)?)? self.inner;
            $body
        }
    )+};
}

/// Writes methods that look up a key in any of its borrowed forms.
macro_rules! look_ups {
    ($type:ident<$key:ident>: $(fn $name:ident(&$(mut $(@$mutable:tt)?)? self) -> $result:ty;)+) => {
        checked_methods! { $type, inner: $(
            fn $name[Q: Ord + ?Sized](&$(mut $($mutable)?)? self, key: &Q) -> $result where [$key: Borrow<Q>] {
                tree::lookup::<Opaque, _, _>(stringify!($name), inner, key);
                inner.$name(key)
            }
        )+ }
    };
}

/// Writes methods that take the first or the last key.
macro_rules! ends {
    ($type:ident: $(fn $name:ident(&$(mut $(@$mutable:tt)?)? self) -> $result:ty;)+) => {
        checked_methods! { $type, inner: $(
            fn $name[](&$(mut $($mutable)?)? self) -> $result {
                tree::whole::<Opaque, _>(stringify!($name), inner);
                inner.$name()
            }
        )+ }
    };
}

/// Writes methods on two sets.
macro_rules! set_algebra {
    ($(fn $name:ident -> $result:ty;)+) => {
        checked_methods! { BTreeSet, inner: $(
            fn $name['a](&'a self, other: &'a BTreeSet<T>) -> $result {
                tree::pair::<Opaque, _>(stringify!($name), inner, other);
                inner.$name(other)
            }
        )+ }
    };
}

impl<K: Ord, V, P> Checked<BTreeMap<K, V>, P> {
    look_ups! { BTreeMap<K>:
        fn get(&self) -> Option<&V>;
        fn get_mut(&mut self) -> Option<&mut V>;
        fn get_key_value(&self) -> Option<(&K, &V)>;
        fn contains_key(&self) -> bool;
        fn remove(&mut self) -> Option<V>;
        fn remove_entry(&mut self) -> Option<(K, V)>;
    }

    ends! { BTreeMap:
        fn first_key_value(&self) -> Option<(&K, &V)>;
        fn last_key_value(&self) -> Option<(&K, &V)>;
        fn first_entry(&mut self) -> Option<btree_map::OccupiedEntry<'_, K, V>>;
        fn last_entry(&mut self) -> Option<btree_map::OccupiedEntry<'_, K, V>>;
        fn pop_first(&mut self) -> Option<(K, V)>;
        fn pop_last(&mut self) -> Option<(K, V)>;
    }

    checked_methods! { BTreeMap, map:
        fn insert[](&mut self, key: K, value: V) -> Option<V> {
            tree::store::<Opaque, _>("insert", map, &key);
            map.insert(key, value)
        }

        fn entry[](&mut self, key: K) -> btree_map::Entry<'_, K, V> {
            tree::store::<Opaque, _>("entry", map, &key);
            map.entry(key)
        }

        fn range[Q: Ord + ?Sized, R: RangeBounds<Q>](&self, range: R) -> btree_map::Range<'_, K, V>
        where [K: Borrow<Q>] {
            tree::range::<Opaque, _, _>("range", map, &range);
            map.range(range)
        }

        fn range_mut[Q: Ord + ?Sized, R: RangeBounds<Q>](&mut self, range: R) -> btree_map::RangeMut<'_, K, V>
        where [K: Borrow<Q>] {
            tree::range::<Opaque, _, _>("range_mut", map, &range);
            map.range_mut(range)
        }

        fn split_off[Q: Ord + ?Sized](&mut self, key: &Q) -> BTreeMap<K, V> where [K: Borrow<Q>] {
            tree::split::<Opaque, _, _>("split_off", map, key);
            map.split_off(key)
        }

        fn append[](&mut self, other: &mut BTreeMap<K, V>) {
            tree::pair::<Opaque, _>("append", map, other);
            map.append(other);
        }

        fn retain[F: FnMut(&K, &mut V) -> bool](&mut self, keep: F) {
            tree::whole::<Opaque, _>("retain", map);
            map.retain(keep);
        }

        fn extend[I: IntoIterator<Item: Owned<(K, V)>>](&mut self, entries: I) {
            bulk::extend_map::<Opaque, _, _>(map, entries.into_iter().map(Owned::owned));
        }
    }
}

impl<K: Borrow<Q> + Ord, Q: Ord + ?Sized, V, P> Index<&Q> for Checked<BTreeMap<K, V>, P> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        tree::lookup::<Opaque, _, _>("index", &self.inner, key);
        &self.inner[key]
    }
}

impl<T: Ord, P> Checked<BTreeSet<T>, P> {
    look_ups! { BTreeSet<T>:
        fn contains(&self) -> bool;
        fn get(&self) -> Option<&T>;
        fn remove(&mut self) -> bool;
        fn take(&mut self) -> Option<T>;
    }

    ends! { BTreeSet:
        fn first(&self) -> Option<&T>;
        fn last(&self) -> Option<&T>;
        fn pop_first(&mut self) -> Option<T>;
        fn pop_last(&mut self) -> Option<T>;
    }

    set_algebra! {
        fn union -> btree_set::Union<'a, T>;
        fn intersection -> btree_set::Intersection<'a, T>;
        fn difference -> btree_set::Difference<'a, T>;
        fn symmetric_difference -> btree_set::SymmetricDifference<'a, T>;
        fn is_subset -> bool;
        fn is_superset -> bool;
        fn is_disjoint -> bool;
    }

    checked_methods! { BTreeSet, set:
        fn insert[](&mut self, value: T) -> bool {
            tree::store::<Opaque, _>("insert", set, &value);
            set.insert(value)
        }

        fn replace[](&mut self, value: T) -> Option<T> {
            tree::store::<Opaque, _>("replace", set, &value);
            set.replace(value)
        }

        fn range[Q: Ord + ?Sized, R: RangeBounds<Q>](&self, range: R) -> btree_set::Range<'_, T>
        where [T: Borrow<Q>] {
            tree::range::<Opaque, _, _>("range", set, &range);
            set.range(range)
        }

        fn split_off[Q: Ord + ?Sized](&mut self, value: &Q) -> BTreeSet<T> where [T: Borrow<Q>] {
            tree::split::<Opaque, _, _>("split_off", set, value);
            set.split_off(value)
        }

        fn append[](&mut self, other: &mut BTreeSet<T>) {
            tree::pair::<Opaque, _>("append", set, other);
            set.append(other);
        }

        fn retain[F: FnMut(&T) -> bool](&mut self, keep: F) {
            tree::whole::<Opaque, _>("retain", set);
            set.retain(keep);
        }

        fn extend[I: IntoIterator<Item: Owned<T>>](&mut self, elements: I) {
            bulk::extend_set::<Opaque, _>(set, elements.into_iter().map(Owned::owned));
        }
    }
}

impl<T: Ord, P> Checked<BinaryHeap<T>, P> {
    checked_methods! { BinaryHeap, inner:
        fn push[](&mut self, item: T) {
            heap::push::<Opaque, _>(inner, item);
        }

        fn pop[](&mut self) -> Option<T> {
            heap::pop::<Opaque, _>(inner)
        }

        fn peek_mut[](&mut self) -> Option<binary_heap::PeekMut<'_, T>> {
            heap::peek_mut::<Opaque, _>(inner)
        }

        fn append[](&mut self, other: &mut BinaryHeap<T>) {
            heap::append::<Opaque, _>(inner, other);
        }

        fn retain[F: FnMut(&T) -> bool](&mut self, keep: F) {
            heap::retain::<Opaque, _>(inner, keep);
        }

        fn extend[I: IntoIterator<Item: Owned<T>>](&mut self, elements: I) {
            heap::extend::<Opaque, _>(inner, elements.into_iter().map(Owned::owned));
        }

        fn drain[](&mut self) -> binary_heap::Drain<'_, T> {
            heap::before_emptying::<Opaque, _>("drain", inner);
            inner.drain()
        }
    }
}

/// What std's `extend` takes for a `T`: a `T`, or references to one that can be copied.
pub trait Owned<T> {
    fn owned(self) -> T;
}

impl<T> Owned<T> for T {
    fn owned(self) -> T {
        self
    }
}

impl<T: Copy> Owned<T> for &T {
    fn owned(self) -> T {
        *self
    }
}

impl<K: Copy, V: Copy> Owned<(K, V)> for (&K, &V) {
    fn owned(self) -> (K, V) {
        (*self.0, *self.1)
    }
}

macro_rules! derefs_to_std {
    ($($name:ident<$($parameter:ident),+>),+) => {$(
        /// Reaches the methods that have nothing to check, such as `len` and `iter`.
        impl<$($parameter),+> Deref for Checked<$name<$($parameter),+>, Opaque> {
            type Target = $name<$($parameter),+>;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.inner
            }
        }

        impl<$($parameter),+> DerefMut for Checked<$name<$($parameter),+>, Opaque> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.inner
            }
        }
    )+};
}

derefs_to_std!(BTreeMap<K, V>, BTreeSet<T>, BinaryHeap<T>);
