//! [`alloc::collections::binary_heap`], with the checked [`BinaryHeap`]. Every other item is std's own.
//!
//! ```
//! use ordcheck::collections::binary_heap::{BinaryHeap, PeekMut};
//!
//! let mut heap = BinaryHeap::from([3, 8]);
//! assert_eq!(heap.peek_mut().map(PeekMut::pop), Some(8));
//! ```

mod heap;
mod traits;

#[doc(no_inline)]
pub use alloc::collections::binary_heap::*;

pub use self::heap::BinaryHeap;
