//! `std::collections`. A name given here hides the one that the glob brings in.

mod hash;

pub use facade_alloc::collections::{
    BTreeMap, BTreeSet, BinaryHeap, binary_heap, btree_map, btree_set,
};

pub use self::hash_map::HashMap;
pub use self::hash_set::HashSet;
pub use crate::real::collections::*;

pub mod hash_map {
    pub use super::hash::map::{
        Drain, HashMap, IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Values, ValuesMut,
    };
    pub use crate::hash::RandomState;
    pub use crate::real::collections::hash_map::*;
}

pub mod hash_set {
    pub use super::hash::algebra::{Difference, Intersection, SymmetricDifference, Union};
    pub use super::hash::set::{Drain, HashSet, IntoIter, Iter};
    pub use crate::real::collections::hash_set::*;
}
