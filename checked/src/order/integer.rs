//! Integers of every width as one type, so that an index is written once.

use super::hook::{HOOK, Hook};
use crate::primitive::{cast, pack};

/// An integer's distance from the least value of its type. Optimized builds know `bits` as a constant.
#[derive(Clone, Copy)]
pub struct Ordinal {
    pub(crate) value: u128,
    pub(crate) bits: u32,
}

impl Ordinal {
    /// The ordinal of `value`, if it is a primitive integer, a `char` or a tuple of those.
    #[inline(always)]
    pub(crate) fn of<T: ?Sized>(value: &T) -> Option<Self> {
        macro_rules! one_of {
            ($first:ty $(, $rest:ty)*) => {
                match cast::<T, $first>(value) {
                    Some(value) => Some(value.ordinal(HOOK)),
                    None => one_of!($($rest),*),
                }
            };
            () => { None };
        }
        // An unoptimized build pays for each type that is tried.
        let scalar = match size_of_val(value) {
            1 => one_of!(u8, i8),
            2 => one_of!(u16, i16),
            4 => one_of!(u32, i32, char, usize, isize),
            8 => one_of!(u64, usize, i64, isize),
            16 => one_of!(u128, i128),
            _ => None,
        };
        if scalar.is_some() {
            return scalar;
        }
        let (value, bits) = pack(value)?;
        Some(Self { value, bits })
    }

    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self { value: self.value ^ (u128::MAX >> (u128::BITS - self.bits)), ..self }
    }
}

/// A primitive integer type, or `char`. No other type can implement it.
///
/// ```
/// fn is_integer<T: ordcheck::order::Integer>() {}
/// is_integer::<i16>();
/// ```
pub trait Integer: Copy + Ord + Sealed {}

pub trait Sealed {
    /// The hook keeps generic code in other crates from calling this.
    #[doc(hidden)]
    fn ordinal(self, _: Hook) -> Ordinal;
}

macro_rules! integers {
    ($($integer:ty as $unsigned:ty),*) => {$(
        impl Integer for $integer {}

        impl Sealed for $integer {
            #[inline(always)]
            fn ordinal(self, _: Hook) -> Ordinal {
                let value = self as $unsigned ^ <$integer>::MIN as $unsigned;
                Ordinal { value: value as u128, bits: <$unsigned>::BITS }
            }
        }
    )*};
}

integers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as usize, char as u32);
integers!(i8 as u8, i16 as u16, i32 as u32, i64 as u64, i128 as u128, isize as usize);
