//! The methods of `BTreeSet` that rely on its order.

use alloc::collections::btree_set::{
    BTreeSet, Difference, Intersection, Range, SymmetricDifference, Union,
};
use core::borrow::Borrow;
use core::ops::RangeBounds;

use crate::Printer;
use crate::collections::checks::tree;

extension! {
    impl<T> BTreeSet<T> {
        fn iNsert | inserT [(&mut self, key: T) -> bool where T: Ord, P: Printer<T>] {
            tree::store::<P, _>("insert", self, &key);
            self.insert(key)
        }

        fn rEplace | replacE [(&mut self, key: T) -> Option<T> where T: Ord, P: Printer<T>] {
            tree::store::<P, _>("replace", self, &key);
            self.replace(key)
        }

        fn cOntains | containS [
            <Q>(&self, key: &Q) -> bool
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<T> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("contains", self, key);
            self.contains(key)
        }

        fn gEt | geT [
            <Q>(&self, key: &Q) -> Option<&T>
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<T> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("get", self, key);
            self.get(key)
        }

        fn rEmove | removE [
            <Q>(&mut self, key: &Q) -> bool
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<T> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("remove", self, key);
            self.remove(key)
        }

        fn tAke | takE [
            <Q>(&mut self, key: &Q) -> Option<T>
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<T> + Printer<Q>
        ] {
            tree::lookup::<P, _, _>("take", self, key);
            self.take(key)
        }

        fn sPlit_off | split_ofF [
            <Q>(&mut self, key: &Q) -> BTreeSet<T>
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, P: Printer<T> + Printer<Q>
        ] {
            tree::split::<P, _, _>("split_off", self, key);
            self.split_off(key)
        }

        fn rAnge | rangE [
            <Q, R>(&self, range: R) -> Range<'_, T>
            where T: Borrow<Q> + Ord, Q: Ord + ?Sized, R: RangeBounds<Q>, P: Printer<T> + Printer<Q>
        ] {
            tree::range::<P, _, _>("range", self, &range);
            self.range(range)
        }

        fn fIrst | firsT [(&self) -> Option<&T> where T: Ord, P: Printer<T>] {
            tree::whole::<P, _>("first", self);
            self.first()
        }

        fn lAst | lasT [(&self) -> Option<&T> where T: Ord, P: Printer<T>] {
            tree::whole::<P, _>("last", self);
            self.last()
        }

        fn pOp_first | pop_firsT [(&mut self) -> Option<T> where T: Ord, P: Printer<T>] {
            tree::whole::<P, _>("pop_first", self);
            self.pop_first()
        }

        fn pOp_last | pop_lasT [(&mut self) -> Option<T> where T: Ord, P: Printer<T>] {
            tree::whole::<P, _>("pop_last", self);
            self.pop_last()
        }

        fn rEtain | retaiN [
            <F>(&mut self, keep: F)
            where F: FnMut(&T) -> bool, T: Ord, P: Printer<T>
        ] {
            tree::whole::<P, _>("retain", self);
            self.retain(keep)
        }

        fn aPpend | appenD [(&mut self, other: &mut BTreeSet<T>) where T: Ord, P: Printer<T>] {
            tree::pair::<P, _>("append", self, other);
            self.append(other)
        }

        fn uNion | unioN [
            <'a>(&'a self, other: &'a BTreeSet<T>) -> Union<'a, T>
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("union", self, other);
            self.union(other)
        }

        fn iNtersection | intersectioN [
            <'a>(&'a self, other: &'a BTreeSet<T>) -> Intersection<'a, T>
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("intersection", self, other);
            self.intersection(other)
        }

        fn dIfference | differencE [
            <'a>(&'a self, other: &'a BTreeSet<T>) -> Difference<'a, T>
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("difference", self, other);
            self.difference(other)
        }

        fn sYmmetric_difference | symmetric_differencE [
            <'a>(&'a self, other: &'a BTreeSet<T>) -> SymmetricDifference<'a, T>
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("symmetric_difference", self, other);
            self.symmetric_difference(other)
        }

        fn iS_subset | is_subseT [
            (&self, other: &BTreeSet<T>) -> bool
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("is_subset", self, other);
            self.is_subset(other)
        }

        fn iS_superset | is_superseT [
            (&self, other: &BTreeSet<T>) -> bool
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("is_superset", self, other);
            self.is_superset(other)
        }

        fn iS_disjoint | is_disjoinT [
            (&self, other: &BTreeSet<T>) -> bool
            where T: Ord, P: Printer<T>
        ] {
            tree::pair::<P, _>("is_disjoint", self, other);
            self.is_disjoint(other)
        }
    }
}
