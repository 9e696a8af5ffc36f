//! [`alloc::collections::binary_heap`], with the checked [`BinaryHeap`]. Every other item is std's own.

mod heap;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::binary_heap::*;

pub use self::heap::BinaryHeap;
