//! The library's checked methods of `BinaryHeap`, for the facade.

use alloc::collections::binary_heap::{BinaryHeap, PeekMut};
use alloc::vec::Vec;

use crate::Opaque;
use crate::collections::checks::heap;

macro_rules! export {
    ($($name:ident<T $(: $bound:ident)?>($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        #[track_caller]
        pub fn $name<T $(: $bound)?>($($argument: $type),*) $(-> $result)? {
            heap::$name::<Opaque, T>($($argument),*)
        }
    )*};
}

export! {
    push<T: Ord>(heap: &mut BinaryHeap<T>, item: T);
    pop<T: Ord>(heap: &mut BinaryHeap<T>) -> Option<T>;
    peek_mut<T: Ord>(heap: &mut BinaryHeap<T>) -> Option<PeekMut<'_, T>>;
    retain<T: Ord>(heap: &mut BinaryHeap<T>, keep: impl FnMut(&T) -> bool);
    append<T: Ord>(heap: &mut BinaryHeap<T>, other: &mut BinaryHeap<T>);
    extend<T: Ord>(heap: &mut BinaryHeap<T>, items: impl IntoIterator<Item = T>);
    from_vec<T: Ord>(operation: &'static str, items: Vec<T>) -> BinaryHeap<T>;
    into_sorted_vec<T: Ord>(heap: BinaryHeap<T>) -> Vec<T>;
    before_emptying<T>(operation: &'static str, heap: &mut BinaryHeap<T>);
}
