//! Recognises integers, characters and strings in generic code, with no bound on the type.
//!
//! Their order obeys every law and cannot change behind a shared reference, so they need fewer
//! checks, and they can be printed. Optimised builds answer all of this at compile time.

mod identity;
mod scan;
mod tuple;

pub(crate) use identity::{as_str, cast, cast_slice, is, is_primitive, is_same, is_scalar};
pub(crate) use scan::is_ascending;
pub(crate) use tuple::{is_integer_tuple, pack};

/// A guess, which only ever chooses between two ways to the same result. Tests on a key's type are
/// free in an optimized build, and cost more than a comparison in any other.
pub(crate) const IS_OPTIMIZED: bool = !cfg!(any(debug_assertions, unoptimized));

/// Expands `$then!(u8, u16, …, char)`.
macro_rules! with_scalar_types {
    ($then:ident) => {
        $then!(u32, u64, usize, i32, i64, u8, u16, i8, i16, isize, u128, i128, char)
    };
}
pub(crate) use with_scalar_types;
