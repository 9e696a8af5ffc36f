//! The index over integers: a bitmap if they are dense, a directory if they are evenly spread, and
//! otherwise a tree.

use super::bitmap::Bitmap;
use super::directory::Directory;
use super::kernel::{FANOUT, Kernel, Lane, Search, bisect};
use super::processor::Processor;
use super::tree::Tree;
use crate::flat::{IS_OPTIMIZED, search};
use crate::order::Ordinal;
use crate::order::{HOOK, Order};
use core::hint::select_unpredictable;
use core::{borrow::Borrow, marker::PhantomData};

/// Below these lengths a plain search beats a directory or a tree: see the benchmark's rows `set/skewed`,
/// for keys of up to 32 bits, and `set/wide`.
const MIN_NARROW_LEN: usize = 192;
const MIN_WIDE_LEN: usize = 1_000;

pub(in crate::flat) struct IntegerIndex {
    least: u128,
    /// The greatest key's offset from the least.
    span: u64,
    /// Low bits that offsets drop to fit in 64. Zero but for 128-bit keys.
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
        let is_narrow = bits <= u32::BITS;
        let span = O::ordinal(items.last()?, HOOK)?.value.checked_sub(least)?;
        let shift = u64::BITS.saturating_sub(span.leading_zeros()) as u8;
        let span = (span >> shift) as u64;
        let offset = |item| O::ordinal(item, HOOK).map_or(0, |key| offset_from(least, shift, key));
        let offset_at = |place: usize| offset(&items[place]);

        let guide = if let Some(bitmap) =
            Bitmap::build(items.iter().map(offset), least as u64, span, budget)
        {
            Guide::Bitmap(bitmap)
        } else if items.len() < if is_narrow { MIN_NARROW_LEN } else { MIN_WIDE_LEN } {
            return None;
        } else if let Some(directory) = Directory::build(items.iter().map(offset), span, budget) {
            Guide::Directory(directory)
        } else if span >> <i32 as Lane>::BITS == 0 {
            Guide::NarrowTree(Tree::build(items.len(), &offset_at, budget)?)
        } else {
            Guide::WideTree(Tree::build(items.len(), &offset_at, budget)?)
        };
        Some(Self { least, span, shift, processor, guide })
    }

    #[inline(always)]
    pub(super) fn contains<T, Q, O>(&self, items: &[T], query: &Q) -> Option<bool>
    where
        T: Borrow<Q>,
        Q: ?Sized,
        O: Order<T> + Order<Q>,
    {
        let key = O::ordinal(query, HOOK)?;
        if IS_OPTIMIZED && key.bits <= u32::BITS {
            // This declines a bitmap, which callers reach by a shorter way.
            return self.window_contains::<T, O>(items, key);
        }
        if let Guide::Bitmap(bitmap) = &self.guide {
            return Some(bitmap.contains(self.wrapping_offset(key)));
        }
        Some(self.search_window::<T, Q, O>(items, query).is_ok())
    }

    #[inline(always)]
    pub(super) fn search<T, Q, O>(&self, items: &[T], query: &Q) -> Option<Result<usize, usize>>
    where
        T: Borrow<Q>,
        Q: ?Sized,
        O: Order<T> + Order<Q>,
    {
        let key = O::ordinal(query, HOOK)?;
        let Guide::Bitmap(bitmap) = &self.guide else {
            return Some(self.search_window::<T, Q, O>(items, query));
        };
        let place = bitmap.rank(offset_from(self.least, 0, key).min(self.span + 1))?;
        Some(select_unpredictable(
            bitmap.contains(self.wrapping_offset(key)),
            Ok(place),
            Err(place),
        ))
    }

    /// Equality of narrow keys vectorises on any processor, so only a tree needs a kernel. This
    /// declines if the key may lie past the window.
    #[inline(always)]
    pub(super) fn window_contains<T, O: Order<T>>(
        &self,
        items: &[T],
        key: Ordinal,
    ) -> Option<bool> {
        let offset = self.wrapping_offset(key);
        let start = match &self.guide {
            Guide::Directory(directory) => directory.start(offset.min(self.span)),
            Guide::NarrowTree(tree) => self.processor.run(Descent(tree, offset.min(self.span))),
            Guide::Bitmap(_) | Guide::WideTree(_) => return None,
        };
        let start = start.min(items.len().checked_sub(FANOUT)?);
        let window: &[T; FANOUT] = items[start..].first_chunk()?;
        let value = |item| O::ordinal(item, HOOK).unwrap_or(key).value as u32;
        // A key that is out of range is known to be absent.
        let limit = select_unpredictable(offset <= self.span, key.value as u32, 0);
        let found =
            window.iter().fold(false, |found, item| found | (value(item) == key.value as u32));
        (value(&window[FANOUT - 1]) >= limit).then_some(found)
    }

    /// Beyond the span for every key that is out of range, on either side.
    #[inline(always)]
    fn wrapping_offset(&self, key: Ordinal) -> u64 {
        if key.bits <= u64::BITS {
            (key.value as u64).wrapping_sub(self.least as u64)
        } else {
            u64::try_from(key.value.wrapping_sub(self.least)).unwrap_or(u64::MAX)
        }
    }

    #[inline(always)]
    fn search_window<T, Q, O>(&self, items: &[T], query: &Q) -> Result<usize, usize>
    where
        T: Borrow<Q>,
        Q: ?Sized,
        O: Order<T> + Order<Q>,
    {
        self.processor.run(WindowSearch::<T, Q, O> {
            index: self,
            items,
            query,
            order: PhantomData,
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

/// `Tree::start` for an offset. Two words, so that the call passes it in registers.
struct Descent<'a>(&'a Tree<i32>, u64);

impl Search for Descent<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> usize {
        self.0.start(kernel, self.1)
    }
}

/// Asks the guide where to start, and counts the keys below the query in the window there.
struct WindowSearch<'a, T, Q: ?Sized, O> {
    index: &'a IntegerIndex,
    items: &'a [T],
    query: &'a Q,
    order: PhantomData<O>,
}

impl<T: Borrow<Q>, Q: ?Sized, O: Order<T> + Order<Q>> Search for WindowSearch<'_, T, Q, O> {
    type Output = Result<usize, usize>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Result<usize, usize> {
        let Self { index, items, query, .. } = self;
        let Some(key) = O::ordinal(query, HOOK) else { return Err(0) };
        let offset = offset_from(index.least, index.shift, key).min(index.span);
        let start = match &index.guide {
            Guide::Directory(directory) => directory.start(offset),
            Guide::NarrowTree(tree) => tree.start(kernel, offset),
            Guide::WideTree(tree) => tree.start(kernel, offset),
            Guide::Bitmap(_) => 0,
        };
        let start = start.min(items.len() - FANOUT);
        let window = &items[start..start + FANOUT];
        let compare = |item: &T| O::cmp(item.borrow(), query);
        let below = match key.bits {
            ..=32 if K::IS_VECTOR => count_below::<T, O, i32>(kernel, window, key),
            ..=64 if K::IS_VECTOR => count_below::<T, O, i64>(kernel, window, key),
            _ => bisect(|slot| compare(&window[slot]).is_lt()),
        };
        let place = start + below;
        if below == FANOUT {
            return search_rest(items, place, compare);
        }
        select_unpredictable(compare(&items[place]).is_eq(), Ok(place), Err(place))
    }
}

#[inline(always)]
fn count_below<T, O: Order<T>, L: Lane>(
    kernel: impl Kernel,
    window: &[T],
    query: Ordinal,
) -> usize {
    let lane = |key: Ordinal| L::from_unsigned(key.value as u64);
    let mut keys = [lane(query); FANOUT];
    for (key, item) in keys.iter_mut().zip(window) {
        *key = lane(O::ordinal(item, HOOK).unwrap_or(query));
    }
    L::count_below(kernel, &keys, lane(query))
}

/// For a query above every key, in a crowded bucket, or among 128-bit keys whose offsets tie.
#[cold]
fn search_rest<T>(
    items: &[T],
    start: usize,
    compare: impl Fn(&T) -> core::cmp::Ordering,
) -> Result<usize, usize> {
    let place = start + search::gallop(&items[start..], |item| compare(item).is_lt());
    if items.get(place).is_some_and(|item| compare(item).is_eq()) { Ok(place) } else { Err(place) }
}
