//! The index over integers: a bitmap if they are dense, a directory if their density changes
//! slowly, and otherwise a tree. The last two lead to a short window of keys, which is then searched.

use super::bitmap::Bitmap;
use super::directory::Directory;
use super::kernel::{Kernel, Lane, Search};
use super::processor::Processor;
use super::tree::Tree;
use crate::flat::{search, unlikely, window};
use crate::order::Ordinal;
use crate::order::{HOOK, Order};
use core::cmp::Ordering;
use core::hint::select_unpredictable;

/// Below this length a directory or a tree saves too little to be worth allocating in a search.
const MIN_LEN: usize = 192;

pub(in crate::flat) struct IntegerIndex {
    least: u128,
    /// The greatest offset from the least key that the guide takes: the greatest key's, or one more
    /// for a bitmap.
    limit: u64,
    /// Low bits that offsets drop to fit in 64. Zero but for keys that are wider than that.
    shift: u8,
    processor: Processor,
    pub(super) guide: Guide,
}

pub(super) enum Guide {
    Bitmap(Bitmap),
    Directory(Directory),
    NarrowTree(Tree<i32>),
    WideTree(Tree<i64>),
}

impl IntegerIndex {
    pub(super) fn build<T, O: Order<T>>(
        processor: Processor,
        items: &[T],
        budget: usize,
    ) -> Option<Self> {
        let Ordinal { value: least, bits } = O::ordinal(items.first()?, HOOK)?;
        let span = O::ordinal(items.last()?, HOOK)?.value.checked_sub(least)?;
        let shift = u64::BITS.saturating_sub(span.leading_zeros()) as u8;
        let span = (span >> shift) as u64;
        let offset =
            |item: &T| O::ordinal(item, HOOK).map_or(0, |key| offset_from(least, shift, key));
        let offset_at = |place: usize| offset(&items[place]);
        let (len, window) = (items.len(), window::len_for(bits));

        let guide = if let Some(bitmap) = Bitmap::build(items.iter().map(offset), span, budget) {
            Guide::Bitmap(bitmap)
        } else if len < MIN_LEN {
            return None;
        } else if let Some(directory) = Directory::build(items, offset, span, window, budget) {
            Guide::Directory(directory)
        } else if span >> <i32 as Lane>::BITS == 0 {
            Guide::NarrowTree(Tree::build(len, &offset_at, window, budget)?)
        } else {
            Guide::WideTree(Tree::build(len, &offset_at, window, budget)?)
        };
        let limit = span + u64::from(matches!(guide, Guide::Bitmap(_)));
        Some(Self { least, limit, shift, processor, guide })
    }

    /// A few of `items`, among which `key` is if it is anywhere.
    #[inline(always)]
    pub(super) fn window<'a, T>(&self, items: &'a [T], key: Ordinal) -> Option<&'a [T]> {
        let (len, offset) = (window::len_for(key.bits), self.offset_of(key));
        let start = if let Guide::Directory(directory) = &self.guide {
            directory.window_start(offset)
        } else {
            unlikely();
            // Offsets of wider keys may tie across several leaves.
            if key.bits > u64::BITS {
                return None;
            }
            (len * self.descend(offset)?).min(items.len().checked_sub(len)?)
        };
        if start + len > items.len() {
            unlikely();
            return None;
        }
        Some(&items[start..][..len])
    }

    #[inline(always)]
    pub(super) fn search<T, O: Order<T>>(
        &self,
        items: &[T],
        key: Ordinal,
    ) -> Option<Result<usize, usize>> {
        let offset = self.clamped(offset_from(self.least, self.shift, key));
        if let Guide::Bitmap(bitmap) = &self.guide {
            let place = bitmap.rank(offset)?;
            let is_present = bitmap.contains(self.offset_of(key));
            return Some(select_unpredictable(is_present, Ok(place), Err(place)));
        }
        let len = window::len_for(key.bits);
        let start = match &self.guide {
            Guide::Directory(directory) => directory.start(offset),
            _ => (len * self.descend(offset)?).min(items.len().checked_sub(len)?),
        };
        let window = &items[start..][..len];
        let compare = move |item: &T| window::compare::<T, O>(item, key);
        // Asking first also fetches the window's second cache line beside its first.
        if compare(&window[window.len() - 1]).is_lt() {
            return Some(search_rest(items, start + window.len(), compare));
        }
        let place = start + search::count_below(&window[..window.len() - 1], compare);
        Some(select_unpredictable(compare(&items[place]).is_eq(), Ok(place), Err(place)))
    }

    #[inline(always)]
    fn clamped(&self, offset: u64) -> u64 {
        if offset < self.limit { offset } else { self.limit }
    }

    /// The number of a leaf before which every key is below `offset`, if the guide is a tree.
    #[inline(always)]
    fn descend(&self, offset: u64) -> Option<usize> {
        match &self.guide {
            Guide::NarrowTree(tree) => Some(self.processor.run(Descent(tree, offset))),
            Guide::WideTree(tree) => Some(self.processor.run(Descent(tree, offset))),
            Guide::Bitmap(_) | Guide::Directory(_) => None,
        }
    }

    /// Where a query of membership looks. Any window will do for a key that is out of range, and
    /// the last bit of a bitmap is clear.
    #[inline(always)]
    pub(super) fn offset_of(&self, key: Ordinal) -> u64 {
        self.clamped(if key.bits <= u64::BITS {
            (key.value as u64).wrapping_sub(self.least as u64)
        } else {
            u64::try_from(key.value.wrapping_sub(self.least) >> self.shift).unwrap_or(u64::MAX)
        })
    }
}

/// Zero for a key below `least`.
#[inline(always)]
fn offset_from(least: u128, shift: u8, key: Ordinal) -> u64 {
    if key.bits <= u64::BITS {
        (key.value as u64).saturating_sub(least as u64)
    } else {
        u64::try_from(key.value.saturating_sub(least) >> shift).unwrap_or(u64::MAX)
    }
}

/// `Tree::leaf` for an offset. Two words, so that the call passes it in registers.
struct Descent<'a, L>(&'a Tree<L>, u64);

impl<L: Lane> Search for Descent<'_, L> {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> usize {
        self.0.leaf(kernel, self.1)
    }
}

/// For a query above every key, in a crowded bucket, or among wide keys whose offsets tie.
#[cold]
fn search_rest<T>(
    items: &[T],
    start: usize,
    compare: impl Fn(&T) -> Ordering,
) -> Result<usize, usize> {
    let place = start + search::gallop(&items[start..], |item| compare(item).is_lt());
    if items.get(place).is_some_and(|item| compare(item).is_eq()) { Ok(place) } else { Err(place) }
}
