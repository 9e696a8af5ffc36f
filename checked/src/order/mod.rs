//! The orders that a flat container can keep.
//!
//! The order is a type parameter, so a container sorted one way cannot be searched another, and it takes
//! no space.
//!
//! | order | compares | index |
//! |---|---|---|
//! | [`Natural`] | by `Ord` | integers, `char` and strings |
//! | [`Reversed<O>`] | the other way round | as `O` |
//! | [`ByInteger`] | by the integer in a newtype | yes |
//! | [`ByKey<K>`] | by a key that `K` extracts | no |
//! | your own [`Order`] | as you say | no |

mod hook;
mod integer;
mod orders;
mod radix;
pub(crate) mod stored;

pub(crate) use hook::{Asking, HOOK};
pub use integer::Integer;
pub(crate) use integer::Ordinal;
pub use orders::{ByInteger, ByKey, IntegerKey, Key, Natural, Order, Reversed};
