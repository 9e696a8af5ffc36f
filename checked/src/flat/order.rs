//! The orders that a flat container can keep.

use core::cmp::Ordering;

/// A total order on `T`, named by a type.
pub trait Order<T: ?Sized> {
    /// Compares two values.
    fn cmp(a: &T, b: &T) -> Ordering;
}

/// The order of `T`'s own [`Ord`].
#[derive(Debug)]
pub enum Natural {}

impl<T: Ord + ?Sized> Order<T> for Natural {
    fn cmp(a: &T, b: &T) -> Ordering {
        a.cmp(b)
    }
}

/// A value that stands for an integer.
pub trait IntegerKey: Copy {
    /// A primitive integer type, or `char`.
    type Integer: Ord;
    /// The integer that this value stands for.
    fn integer(self) -> Self::Integer;
}

/// The order of [`IntegerKey::integer`].
#[derive(Debug)]
pub enum ByInteger {}

impl<T: IntegerKey> Order<T> for ByInteger {
    fn cmp(a: &T, b: &T) -> Ordering {
        a.integer().cmp(&b.integer())
    }
}
