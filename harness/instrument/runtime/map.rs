//! The methods of `BTreeMap` that rely on its order.

use alloc::collections::btree_map::{BTreeMap, Entry, OccupiedEntry, Range, RangeMut};
use core::borrow::Borrow;
use core::ops::RangeBounds;

use crate::Printer;
use crate::collections::checks::tree;

extension! {
    impl<K, V> BTreeMap<K, V> {
        fn iNsert | inserT [
            (&mut self, key: K, value: V) -> Option<V>
            where K: Ord, P: Printer<K>
        ] {
            tree::store::<P, _>("insert", self, &key);
            self.insert(key, value)
        }

        fn eNtry | entrY [(&mut self, key: K) -> Entry<'_, K, V> where K: Ord, P: Printer<K>] {
            tree::store::<P, _>("entry", self, &key);
            self.entry(key)
        }

        fn gEt | geT [
            <Q>(&self, key: &Q) -> Option<&V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("get", self, key);
            self.get(key)
        }

        fn gEt_mut | get_muT [
            <Q>(&mut self, key: &Q) -> Option<&mut V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("get_mut", self, key);
            self.get_mut(key)
        }

        fn gEt_key_value | get_key_valuE [
            <Q>(&self, key: &Q) -> Option<(&K, &V)>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("get_key_value", self, key);
            self.get_key_value(key)
        }

        fn cOntains_key | contains_keY [
            <Q>(&self, key: &Q) -> bool
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("contains_key", self, key);
            self.contains_key(key)
        }

        fn rEmove | removE [
            <Q>(&mut self, key: &Q) -> Option<V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("remove", self, key);
            self.remove(key)
        }

        fn rEmove_entry | remove_entrY [
            <Q>(&mut self, key: &Q) -> Option<(K, V)>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("remove_entry", self, key);
            self.remove_entry(key)
        }

        fn sPlit_off | split_ofF [
            <Q>(&mut self, key: &Q) -> BTreeMap<K, V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<K> + Printer<Q>
        ] {
            tree::split::<P, _, _>("split_off", self, key);
            self.split_off(key)
        }

        fn rAnge | rangE [
            <Q, R>(&self, range: R) -> Range<'_, K, V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, R: RangeBounds<Q>, P: Printer<K> + Printer<Q>
        ] {
            tree::range::<P, _, _>("range", self, &range);
            self.range(range)
        }

        fn rAnge_mut | range_muT [
            <Q, R>(&mut self, range: R) -> RangeMut<'_, K, V>
            where K: Borrow<Q> + Ord, Q: Ord + ?Sized, R: RangeBounds<Q>, P: Printer<K> + Printer<Q>
        ] {
            tree::range::<P, _, _>("range_mut", self, &range);
            self.range_mut(range)
        }

        fn fIrst_key_value | first_key_valuE [
            (&self) -> Option<(&K, &V)>
            where K: Ord, P: Printer<K>
        ] {
            tree::whole::<P, _>("first_key_value", self);
            self.first_key_value()
        }

        fn fIrst_entry | first_entrY [
            (&mut self) -> Option<OccupiedEntry<'_, K, V>>
            where K: Ord, P: Printer<K>
        ] {
            tree::whole::<P, _>("first_entry", self);
            self.first_entry()
        }

        fn pOp_first | pop_firsT [(&mut self) -> Option<(K, V)> where K: Ord, P: Printer<K>] {
            tree::whole::<P, _>("pop_first", self);
            self.pop_first()
        }

        fn lAst_key_value | last_key_valuE [
            (&self) -> Option<(&K, &V)>
            where K: Ord, P: Printer<K>
        ] {
            tree::whole::<P, _>("last_key_value", self);
            self.last_key_value()
        }

        fn lAst_entry | last_entrY [
            (&mut self) -> Option<OccupiedEntry<'_, K, V>>
            where K: Ord, P: Printer<K>
        ] {
            tree::whole::<P, _>("last_entry", self);
            self.last_entry()
        }

        fn pOp_last | pop_lasT [(&mut self) -> Option<(K, V)> where K: Ord, P: Printer<K>] {
            tree::whole::<P, _>("pop_last", self);
            self.pop_last()
        }

        fn rEtain | retaiN [
            <F>(&mut self, keep: F)
            where F: FnMut(&K, &mut V) -> bool, K: Ord, P: Printer<K>
        ] {
            tree::whole::<P, _>("retain", self);
            self.retain(keep)
        }

        fn aPpend | appenD [(&mut self, other: &mut BTreeMap<K, V>) where K: Ord, P: Printer<K>] {
            tree::pair::<P, _>("append", self, other);
            self.append(other)
        }
    }
}
