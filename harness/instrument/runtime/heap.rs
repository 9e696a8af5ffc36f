//! The methods of `BinaryHeap` that rely on its order, or show it.

use alloc::collections::binary_heap::{BinaryHeap, Drain, PeekMut};
use alloc::vec::Vec;

use crate::Printer;
use crate::collections::checks::heap;

extension! {
    impl<T> BinaryHeap<T> {
        fn pUsh | pusH [(&mut self, item: T) where T: Ord, P: Printer<T>] {
            heap::push::<P, _>(self, item)
        }

        fn pOp | poP [(&mut self) -> Option<T> where T: Ord, P: Printer<T>] {
            heap::pop::<P, _>(self)
        }

        fn pEek_mut | peek_muT [(&mut self) -> Option<PeekMut<'_, T>> where T: Ord, P: Printer<T>] {
            heap::peek_mut::<P, _>(self)
        }

        fn aPpend | appenD [(&mut self, other: &mut BinaryHeap<T>) where T: Ord, P: Printer<T>] {
            heap::append::<P, _>(self, other)
        }

        fn rEtain | retaiN [
            <F>(&mut self, keep: F)
            where F: FnMut(&T) -> bool, T: Ord, P: Printer<T>
        ] {
            heap::retain::<P, _>(self, keep)
        }

        fn iNto_sorted_vec | into_sorted_veC [(self) -> Vec<T> where T: Ord, P: Printer<T>] {
            heap::into_sorted_vec::<P, _>(self)
        }

        fn iNto_vec | into_veC [(self) -> Vec<T> where P: Printer<T>] {
            let mut emptied = self;
            heap::before_emptying::<P, _>("into_vec", &mut emptied);
            emptied.into_vec()
        }

        fn dRain | draiN [(&mut self) -> Drain<'_, T> where P: Printer<T>] {
            heap::before_emptying::<P, _>("drain", self);
            self.drain()
        }
    }
}
