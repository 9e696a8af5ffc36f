//! The trait for orders, and those that come with the crate.

use core::cmp::Ordering;
use core::marker::PhantomData;

use super::hook::{Asking, HOOK, Hook, TraitAnswers};
use super::integer::{Integer, Ordinal, Sealed};
use super::radix;
use crate::check::Answers;
use crate::primitive;

/// A total order on `T`, named by a type.
///
/// To look up by a borrowed form `Q` of the elements, implement `Order<Q>` as well, with the same results.
///
/// **Cost:** that of `cmp`, which checks call more often. **Bad input:** an order that breaks a law is a
/// `comparator` fault where a check sees it. It makes results unspecified, and never unsafe.
///
/// ```
/// use ordcheck::{SortedVec, order::Order};
/// use std::cmp::Ordering;
///
/// enum Total {}
/// impl Order<f64> for Total {
///     fn cmp(a: &f64, b: &f64) -> Ordering {
///         a.total_cmp(b)
///     }
/// }
/// let readings: SortedVec<f64, Total> = [2.5, -1.0].into_iter().collect();
/// assert_eq!(readings[..], [-1.0, 2.5]);
/// ```
pub trait Order<T: ?Sized> {
    /// Compares two values.
    fn cmp(a: &T, b: &T) -> Ordering;

    /// An integer that orders as the value does, for every value of `T` or for none.
    #[doc(hidden)]
    #[inline(always)]
    fn ordinal(_: &T, _: Hook) -> Option<Ordinal> {
        None
    }

    /// Bytes that order as the value does, and whether they do so backwards.
    #[doc(hidden)]
    #[inline(always)]
    fn text(_: &T, _: Hook) -> Option<(&[u8], bool)> {
        None
    }

    /// Whether the order obeys every law and no value can change its place.
    #[doc(hidden)]
    #[inline(always)]
    fn is_lawful(_: Hook) -> bool {
        false
    }

    /// What `Ord`, `PartialOrd` and `PartialEq` say, if the order is meant to agree with them.
    #[doc(hidden)]
    #[inline(always)]
    fn answers(_: &T, _: &T, _: Asking<'_>) -> Option<TraitAnswers> {
        None
    }

    /// Whether two values that tie are equal, if the order is meant to agree with `Eq`.
    #[doc(hidden)]
    #[inline(always)]
    fn is_equal(_: &T, _: &T, _: Hook) -> bool {
        true
    }

    /// Sorts stably and returns true, if this order has a way that beats `sort_by`.
    #[doc(hidden)]
    #[inline(always)]
    fn sort_quickly(_: &mut [T], _: Hook) -> bool
    where
        T: Sized,
    {
        false
    }
}

/// The order of the elements' own [`Ord`], and every container's default.
///
/// Checks also test that `Ord` agrees with `PartialOrd` and `PartialEq`.
///
/// ```
/// use ordcheck::{SortedSet, order::Natural};
///
/// let set: SortedSet<u8, Natural> = SortedSet::from([2, 1]);
/// assert_eq!(set.as_slice(), [1, 2]);
/// ```
#[derive(Debug)]
pub enum Natural {}

impl<T: Ord + ?Sized> Order<T> for Natural {
    #[inline(always)]
    fn cmp(a: &T, b: &T) -> Ordering {
        a.cmp(b)
    }

    #[inline(always)]
    fn ordinal(value: &T, _: Hook) -> Option<Ordinal> {
        Ordinal::of(value)
    }

    #[inline(always)]
    fn text(value: &T, _: Hook) -> Option<(&[u8], bool)> {
        primitive::as_str(value).map(|text| (text.as_bytes(), false))
    }

    #[inline(always)]
    fn is_lawful(_: Hook) -> bool {
        primitive::is_primitive::<T>() || primitive::is_integer_tuple::<T>()
    }

    #[inline]
    fn answers(a: &T, b: &T, asking: Asking<'_>) -> Option<TraitAnswers> {
        Some(TraitAnswers(Answers::of(a, b, asking.0)))
    }

    #[inline]
    fn is_equal(a: &T, b: &T, _: Hook) -> bool {
        a == b
    }

    fn sort_quickly(items: &mut [T], _: Hook) -> bool
    where
        T: Sized,
    {
        if items.first().and_then(primitive::as_str).is_some() {
            return radix::sort_texts(items, |item| {
                primitive::as_str(item).unwrap_or_default().as_bytes()
            });
        }
        // Ties between integers cannot be told apart, so any sort of them is stable.
        let integers = items.first().and_then(Ordinal::of).is_some();
        if integers && !radix::sort_primitives(items) {
            items.sort_unstable();
        }
        integers
    }
}

/// The order `O`, backwards. Ranges are read in this order too, so they run from high to low.
///
/// ```
/// use ordcheck::{SortedSet, order::Reversed};
///
/// let bids: SortedSet<u32, Reversed> = [10, 30, 20].into_iter().collect();
/// assert_eq!(bids.as_slice(), [30, 20, 10]);
/// assert_eq!(bids.range(25..).as_slice(), [20, 10]);
/// ```
#[derive(Debug)]
pub struct Reversed<O = Natural>(PhantomData<O>);

impl<T: ?Sized, O: Order<T>> Order<T> for Reversed<O> {
    #[inline(always)]
    fn cmp(a: &T, b: &T) -> Ordering {
        O::cmp(b, a)
    }

    #[inline(always)]
    fn ordinal(value: &T, hook: Hook) -> Option<Ordinal> {
        O::ordinal(value, hook).map(Ordinal::reversed)
    }

    #[inline(always)]
    fn text(value: &T, hook: Hook) -> Option<(&[u8], bool)> {
        O::text(value, hook).map(|(text, backwards)| (text, !backwards))
    }

    #[inline(always)]
    fn is_lawful(hook: Hook) -> bool {
        O::is_lawful(hook)
    }

    #[inline]
    fn answers(a: &T, b: &T, asking: Asking<'_>) -> Option<TraitAnswers> {
        O::answers(a, b, asking)
    }

    #[inline]
    fn is_equal(a: &T, b: &T, hook: Hook) -> bool {
        O::is_equal(a, b, hook)
    }
}

/// A newtype that stands for an integer, such as a register number. See [`ByInteger`].
///
/// **Bad input:** `integer` must always give the same result for the same value. `cached` relies on that,
/// and `full` reports a key that has changed its place. Results are then unspecified, but safe.
///
/// ```
/// #[derive(Clone, Copy)]
/// struct Reg(u32);
///
/// impl ordcheck::order::IntegerKey for Reg {
///     type Integer = u32;
///     fn integer(self) -> u32 {
///         self.0
///     }
/// }
/// ```
pub trait IntegerKey: Copy {
    /// A primitive integer type, or `char`.
    type Integer: Integer;

    /// The integer that this value stands for.
    fn integer(self) -> Self::Integer;
}

/// The order of [`IntegerKey::integer`]. It gives a newtype the indexes and the speed of an integer.
///
/// ```
/// use ordcheck::{SortedSet, order::{ByInteger, IntegerKey}};
///
/// #[derive(Clone, Copy)]
/// struct Reg(u32);
/// impl IntegerKey for Reg {
///     type Integer = u32;
///     fn integer(self) -> u32 {
///         self.0
///     }
/// }
/// let class: SortedSet<Reg, ByInteger> = (0..256).map(Reg).collect();
/// assert!(class.contains(&Reg(17)));
/// ```
#[derive(Debug)]
pub enum ByInteger {}

impl<T: IntegerKey> Order<T> for ByInteger {
    #[inline(always)]
    fn cmp(a: &T, b: &T) -> Ordering {
        a.integer().cmp(&b.integer())
    }

    #[inline(always)]
    fn ordinal(value: &T, _: Hook) -> Option<Ordinal> {
        Some(value.integer().ordinal(HOOK))
    }

    #[inline(always)]
    fn is_lawful(_: Hook) -> bool {
        true
    }

    fn sort_quickly(items: &mut [T], _: Hook) -> bool {
        radix::sort(items, |item| item.integer().ordinal(HOOK).value)
    }
}

/// A way to take a key from a `T`, named by a type. See [`ByKey`].
///
/// **Cost:** `key` is called for each side of each comparison, so let it borrow instead of allocate.
///
/// ```
/// struct Employee {
///     name: String,
/// }
///
/// enum Name {}
/// impl ordcheck::order::Key<Employee> for Name {
///     type Key<'a> = &'a str;
///     fn key(employee: &Employee) -> &str {
///         &employee.name
///     }
/// }
/// ```
pub trait Key<T: ?Sized> {
    /// The key, which may borrow from the element.
    type Key<'a>: Ord
    where
        T: 'a;

    /// The key of `value`.
    fn key(value: &T) -> Self::Key<'_>;
}

/// The order of the keys that `K` extracts. In a set or map, elements with equal keys are one element.
///
/// ```
/// use ordcheck::{SortedSet, order::{ByKey, Key}};
///
/// enum Id {}
/// impl Key<(char, u32)> for Id {
///     type Key<'a> = u32;
///     fn key(row: &(char, u32)) -> u32 {
///         row.1
///     }
/// }
/// let rows: SortedSet<_, ByKey<Id>> = [('a', 7), ('b', 3)].into_iter().collect();
/// assert_eq!(rows.first(), Some(&('b', 3)));
/// assert_eq!(rows.get_by_key(&7), Some(&('a', 7)));
/// ```
#[derive(Debug)]
pub struct ByKey<K>(PhantomData<K>);

impl<T: ?Sized, K: Key<T>> Order<T> for ByKey<K> {
    #[inline]
    fn cmp(a: &T, b: &T) -> Ordering {
        K::key(a).cmp(&K::key(b))
    }
}
