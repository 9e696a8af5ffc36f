//! Which index a container gets, and which queries it can answer.

use super::bitmap::Bitmap;
use super::integers::{Guide, IntegerIndex};
use super::kernel::{Kernel, Search};
use super::processor::Processor;
use super::text::TextTree;
use crate::flat::{IS_OPTIMIZED, unlikely};
use crate::order::{HOOK, Order};
use crate::primitive;
use core::{borrow::Borrow, cmp::Ordering};

/// With fewer strings, the two comparisons that guard the tree cost what it saves.
const MIN_TEXTS: usize = 32;

pub(in crate::flat) enum Index {
    Integers(IntegerIndex),
    Text(TextTree, Processor),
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
        u32::try_from(items.len()).ok()?;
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

    pub(super) fn bitmap(&self) -> Option<&Bitmap> {
        match self {
            Self::Integers(IntegerIndex { guide: Guide::Bitmap(bitmap), .. }) => Some(bitmap),
            _ => None,
        }
    }

    /// Whether `query` is among `items`, if the index can tell.
    #[inline(always)]
    pub(in crate::flat) fn contains<T, Q, O>(&self, items: &[T], query: &Q) -> Option<bool>
    where
        T: Borrow<Q>,
        Q: ?Sized,
        O: Order<T> + Order<Q>,
    {
        if let Self::Integers(index) = self
            && primitive::is_same::<T, Q>()
        {
            return index.contains::<T, Q, O>(items, query);
        }
        if IS_OPTIMIZED && O::ordinal(query, HOOK).is_some() {
            unlikely();
            return None;
        }
        Some(self.search::<T, Q, O>(items, query)?.is_ok())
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
                index.search::<T, Q, O>(items, query)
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
