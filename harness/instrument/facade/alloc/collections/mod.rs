//! `alloc::collections`. A name given here hides the one that the glob brings in.

/// The traits that all three containers leave to std's.
macro_rules! container {
    ($name:ident<$($parameter:ident),*>) => {
        deref_to_std!($name<$($parameter),*>, real::$name<$($parameter),*>);

        impl<$($parameter: Clone),*> Clone for $name<$($parameter),*> {
            #[inline]
            fn clone(&self) -> Self {
                Self { base: self.base.clone() }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                self.base.clone_from(&source.base);
            }
        }

        impl<$($parameter: core::fmt::Debug),*> core::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.base.fmt(f)
            }
        }
    };
}

pub mod binary_heap;
mod btree;

pub use self::binary_heap::BinaryHeap;
pub use self::btree_map::BTreeMap;
pub use self::btree_set::BTreeSet;
pub use crate::real::collections::*;

pub mod btree_map {
    pub use super::btree::map::BTreeMap;
    pub use crate::real::collections::btree_map::*;
}

pub mod btree_set {
    pub use super::btree::set::BTreeSet;
    pub use crate::real::collections::btree_set::*;
}
