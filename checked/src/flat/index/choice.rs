//! Which index a container gets, and which queries it can answer.

use super::integers::{Guide, IntegerIndex};
use super::kernel::{Kernel, Search};
use super::processor::Processor;
use super::text::TextTree;
use crate::flat::unlikely;
use crate::order::{HOOK, Order, Ordinal};
use crate::primitive;
use core::{borrow::Borrow, cmp::Ordering};

/// With fewer strings, the two comparisons that guard the tree cost what it saves.
const MIN_TEXTS: usize = 32;

pub(in crate::flat) enum Index {
    Integers(IntegerIndex),
    Text(TextTree, Processor),
    /// Look-ups have not yet paid for one.
    Unpaid,
    /// No index suits these keys, so nothing is gained by trying again.
    None,
}

impl Index {
    /// The best index that fits in `budget` bytes, this value included.
    pub(in crate::flat) fn build<T, O: Order<T>>(items: &[T], budget: usize) -> Self {
        Self::build_for::<T, O>(Processor::detect(), items, budget).unwrap_or(Self::None)
    }

    pub(super) fn build_for<T, O: Order<T>>(
        processor: Processor,
        items: &[T],
        budget: usize,
    ) -> Option<Self> {
        let budget = budget.checked_sub(size_of::<Self>())?;
        i32::try_from(items.len()).ok()?;
        match O::text(items.first()?, HOOK) {
            Some(_) if items.len() < MIN_TEXTS => None,
            Some((_, descending)) => {
                let text = |place| O::text(&items[place], HOOK).map_or(&[][..], |(text, _)| text);
                Some(Self::Text(
                    TextTree::build(items.len(), &text, descending, budget)?,
                    processor,
                ))
            }
            None => IntegerIndex::build::<T, O>(processor, items, budget).map(Self::Integers),
        }
    }

    /// Whether `key` is there, if a bitmap can tell.
    #[inline(always)]
    pub(in crate::flat) fn has_bit(&self, key: Ordinal) -> Option<bool> {
        match self {
            Self::Integers(index @ IntegerIndex { guide: Guide::Bitmap(bitmap), .. }) => {
                Some(bitmap.contains(index.offset_of(key)))
            }
            _ => None,
        }
    }

    /// A few of `items`, among which `key` is if it is anywhere.
    #[inline(always)]
    pub(in crate::flat) fn window<'a, T>(&self, items: &'a [T], key: Ordinal) -> Option<&'a [T]> {
        match self {
            Self::Integers(index) => index.window(items, key),
            _ => {
                unlikely();
                None
            }
        }
    }

    /// The place of the first of `items` that ties with `query`, or else where it would go, if the
    /// index can tell.
    #[inline(always)]
    pub(in crate::flat) fn search<T, Q, O>(
        &self,
        items: &[T],
        query: &Q,
    ) -> Option<Result<usize, usize>>
    where
        T: Borrow<Q>,
        Q: ?Sized,
        O: Order<T> + Order<Q>,
    {
        match self {
            // A borrowed form may order alike and yet stand for other integers.
            Self::Integers(index) if primitive::is_same::<T, Q>() => {
                index.search::<T, O>(items, O::ordinal(query, HOOK)?)
            }
            Self::Text(tree, processor) => {
                let (text, _) = O::text(query, HOOK)?;
                let compare = |place: usize| O::cmp(items[place].borrow(), query);
                Some(processor.run(TextSearch { tree, len: items.len(), text, compare }))
            }
            _ => None,
        }
    }
}

struct TextSearch<'a, F> {
    tree: &'a TextTree,
    len: usize,
    text: &'a [u8],
    compare: F,
}

impl<F: Fn(usize) -> Ordering> Search for TextSearch<'_, F> {
    type Output = Result<usize, usize>;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Result<usize, usize> {
        self.tree.search(kernel, self.len, self.text, self.compare)
    }
}
