//! An iterator that can yield a table's items in another order than the table's.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::mem::MaybeUninit;
use std::alloc::System;

/// A test may count what the program allocates, and a loop of std's allocates nothing.
pub(super) type List<T> = Vec<T, System>;

/// The order of one loop.
pub enum Order {
    Table,
    Reversed,
    /// By these hashes of the keys, which are in the table's order.
    Sorted(List<u64>),
}

impl Order {
    /// What `keep` says of each item, asked in this order and returned in the table's. If the two
    /// are the same it asks nothing, and the caller can ask as it goes.
    #[inline]
    pub fn answers<I: ExactSizeIterator>(
        self,
        items: I,
        mut keep: impl FnMut(I::Item) -> bool,
    ) -> impl Iterator<Item = bool> + 'static {
        let mut answers = List::new_in(System);
        if !matches!(self, Self::Table) {
            answers.resize(items.len(), false);
            let mut items = Ordered::new(self, items.enumerate());
            while let Some((index, item)) = items.next() {
                answers[index] = keep(item);
            }
        }
        answers.into_iter()
    }

    /// Puts items of `size` bytes, which are in the table's order, into the reverse of this one.
    fn arrange(&self, items: &mut [MaybeUninit<u8>], size: usize) {
        let Self::Sorted(hashes) = self else { return };
        assert_eq!(items.len(), hashes.len() * size, "the table changed during a loop");
        let mut places = List::new_in(System);
        places.extend(0..hashes.len());
        places.sort_unstable_by_key(|&index| core::cmp::Reverse((hashes[index], index)));
        let before = items.to_vec_in(System);
        for (place, index) in places.into_iter().enumerate() {
            items[place * size..][..size].copy_from_slice(&before[index * size..][..size]);
        }
    }
}

/// `T` is the item of `I`. It is named on its own so that the type keeps std's variance.
#[derive(Clone)]
pub struct Ordered<I, T> {
    table: I,
    /// In any order but the table's, all the items, with the next one last.
    waiting: List<T>,
}

impl<I: ExactSizeIterator<Item = T>, T> Ordered<I, T> {
    #[inline(always)]
    pub fn new(order: Order, table: I) -> Self {
        let mut ordered = Self { table, waiting: List::new_in(System) };
        if !matches!(order, Order::Table) {
            ordered.reorder(order);
        }
        ordered
    }

    #[cold]
    #[allow(unsafe_code)]
    #[expect(clippy::while_let_on_iterator, reason = "a `for` loop compiles more for each type")]
    fn reorder(&mut self, order: Order) {
        while let Some(item) = self.table.next() {
            self.waiting.push(item);
        }
        let (start, bytes) = (self.waiting.as_mut_ptr().cast(), size_of_val(&*self.waiting));
        // SAFETY: these are the vector's own bytes, and `arrange` only moves whole items among them.
        order.arrange(unsafe { core::slice::from_raw_parts_mut(start, bytes) }, size_of::<T>());
    }

    #[inline(always)]
    #[expect(clippy::should_implement_trait, reason = "the facade's iterators have the trait")]
    pub fn next(&mut self) -> Option<T> {
        match self.table.next() {
            None => self.waiting.pop(),
            item => item,
        }
    }

    #[inline(always)]
    #[expect(clippy::len_without_is_empty, reason = "as in `ExactSizeIterator`")]
    pub fn len(&self) -> usize {
        self.table.len() + self.waiting.len()
    }

    #[inline]
    pub fn fold<B>(mut self, mut value: B, mut combine: impl FnMut(B, T) -> B) -> B {
        while let Some(item) = self.waiting.pop() {
            value = combine(value, item);
        }
        self.table.fold(value, combine)
    }
}

impl<I: Debug, T: Debug> Debug for Ordered<I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.waiting.is_empty() {
            self.table.fmt(f)
        } else {
            f.debug_list().entries(self.waiting.iter().rev()).finish()
        }
    }
}
