//! What every flat container is made of: keys in order, and an index over them.

use super::audit::Checks;
use super::index::{Index, LazyIndex};
use super::storage::{self, Storage};
use super::{IS_OPTIMIZED, UnsortedError, search, window};
use crate::order::Ordinal;
use crate::order::stored::Query;
use crate::order::{HOOK, Order};
use crate::primitive;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;
use core::ops::{Bound, Range, RangeBounds};

/// Keys in the order `O`. If `UNIQUE`, no two of them tie.
pub(super) struct Keys<S, O, const UNIQUE: bool> {
    items: S,
    index: LazyIndex,
    /// `O::is_lawful`, once an unoptimized build has worked it out.
    is_lawful: Option<bool>,
    order: PhantomData<fn() -> O>,
}

impl<S, O, const UNIQUE: bool> Keys<S, O, UNIQUE> {
    /// The caller has shown that `items` are in order.
    pub(super) const fn from_proved(items: S) -> Self {
        Self { items, index: LazyIndex::new(), is_lawful: None, order: PhantomData }
    }

    #[inline(always)]
    pub(super) const fn items(&self) -> &S {
        &self.items
    }

    /// Drops the index. The caller keeps the order.
    #[inline(always)]
    pub(super) fn items_mut(&mut self) -> &mut S {
        self.index.clear();
        &mut self.items
    }

    pub(super) fn into_items(self) -> S {
        self.items
    }
}

impl<S: Storage + Clone, O, const UNIQUE: bool> Clone for Keys<S, O, UNIQUE> {
    fn clone(&self) -> Self {
        Self::from_bulk(self.items.clone())
    }
}

impl<T, S: Storage<Item = T>, O, const UNIQUE: bool> Keys<S, O, UNIQUE> {
    #[inline(always)]
    pub(super) fn checks(&self) -> Checks<'_, S, O, UNIQUE> {
        Checks::of(&self.items)
    }

    /// As `from_proved`, for a caller that has just done linear work, which counts towards an index.
    pub(super) fn from_bulk(mut items: S) -> Self {
        items.trim();
        Self {
            index: LazyIndex::prepaid(items.slice().len()),
            items,
            is_lawful: None,
            order: PhantomData,
        }
    }

    #[track_caller]
    pub(super) fn prove(operation: &'static str, items: S) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        let slice = items.slice();
        for (before, pair) in slice.windows(2).enumerate() {
            let ordering = O::cmp(&pair[0], &pair[1]);
            if ordering.is_gt() || (UNIQUE && ordering.is_eq()) {
                return Err(UnsortedError { index: before + 1, duplicate: ordering.is_eq() });
            }
        }
        let keys = Self::from_bulk(items);
        keys.checks().stored(operation);
        Ok(keys)
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn contains<Q: ?Sized>(&self, operation: &'static str, query: &Q) -> bool
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        self.checks().query(operation, Query::Member(query));
        if (IS_OPTIMIZED || matches!(self.index.get(), Index::Integers(_)))
            && let Some(key) = Self::as_integer(query)
        {
            let (index, may_have_index) = (self.index.get(), !primitive::is_integer_tuple::<T>());
            if may_have_index && let Some(is_present) = index.has_bit(key) {
                return is_present;
            }
            let items = self.items.slice();
            if IS_OPTIMIZED && window::fits(items) {
                return window::contains::<T, O>(items, key);
            }
            if may_have_index && let Some(window) = index.window(items, key) {
                if !IS_OPTIMIZED {
                    return window.binary_search_by(|item| O::cmp(item.borrow(), query)).is_ok();
                }
                return window::contains::<T, O>(window, key);
            }
        }
        self.find_among_many::<Q, true>(query).is_ok()
    }

    /// The place of the first key that ties with `query`, or else where it would go.
    #[inline(always)]
    #[track_caller]
    pub(super) fn search<Q: ?Sized>(
        &self,
        operation: &'static str,
        query: &Q,
    ) -> Result<usize, usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        self.checks().query(operation, Query::Member(query));
        self.find(query)
    }

    /// As `search`, without checks.
    #[inline(always)]
    fn find<Q: ?Sized>(&self, query: &Q) -> Result<usize, usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        if IS_OPTIMIZED
            && UNIQUE
            && window::fits(self.items.slice())
            && let Some(key) = Self::as_integer(query)
        {
            return window::search::<T, O>(self.items.slice(), key);
        }
        self.find_among_many::<Q, UNIQUE>(query)
    }

    /// As `find`. If `ANY_TIE` will do, it need not be the first.
    #[inline(always)]
    fn find_among_many<Q: ?Sized, const ANY_TIE: bool>(&self, query: &Q) -> Result<usize, usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        let items = self.items.slice();
        if let Some(index) = self.index(query)
            && let Some(found) = index.search::<T, Q, O>(items, query)
        {
            return found;
        }
        if !IS_OPTIMIZED && ANY_TIE {
            return items.binary_search_by(|item| O::cmp(item.borrow(), query));
        }
        match if IS_OPTIMIZED { Self::as_integer(query) } else { None } {
            Some(key) => {
                search::plain::<T, ANY_TIE>(items, |item| window::compare::<T, O>(item, key))
            }
            None => search::plain::<T, ANY_TIE>(items, |item| O::cmp(item.borrow(), query)),
        }
    }

    /// A borrowed form may order alike and yet stand for other integers, so it has none.
    #[inline(always)]
    fn as_integer<Q: ?Sized>(query: &Q) -> Option<Ordinal>
    where
        O: Order<Q>,
    {
        if primitive::is_same::<T, Q>() { O::ordinal(query, HOOK) } else { None }
    }

    /// The key that a new `key` ties with if ties are merged, or else the place after its ties.
    #[inline]
    #[track_caller]
    pub(super) fn place(&mut self, operation: &'static str, key: &T) -> Result<usize, usize>
    where
        O: Order<T>,
    {
        let is_lawful = match self.is_lawful {
            _ if IS_OPTIMIZED => O::is_lawful(HOOK),
            Some(known) => known,
            None => *self.is_lawful.insert(O::is_lawful(HOOK)),
        };
        let checks_place = self.checks().new_key(operation, key) && !is_lawful;
        let found = if UNIQUE {
            self.find(key)
        } else {
            Err(self.items.slice().partition_point(|item| O::cmp(item, key).is_le()))
        };
        if checks_place {
            self.checks().place(operation, key, found);
        }
        found
    }

    /// The places of the keys that tie with `query`.
    #[inline]
    #[track_caller]
    pub(super) fn ties<Q: ?Sized>(&self, operation: &'static str, query: &Q) -> Range<usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        self.checks().query(operation, Query::Bound(query));
        match self.find(query) {
            Err(place) => place..place,
            Ok(first) if UNIQUE => first..first + 1,
            Ok(first) => {
                let rest = &self.items.slice()[first + 1..];
                let more = search::gallop(rest, |item| O::cmp(item.borrow(), query).is_le());
                first..first + 1 + more
            }
        }
    }

    /// The places of the keys within `bounds`.
    #[track_caller]
    pub(super) fn range<Q: ?Sized>(
        &self,
        operation: &'static str,
        bounds: impl RangeBounds<Q>,
    ) -> Range<usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        let (start, end) = (bounds.start_bound(), bounds.end_bound());
        if let (
            Bound::Included(low) | Bound::Excluded(low),
            Bound::Included(high) | Bound::Excluded(high),
        ) = (start, end)
            && !self.items.slice().is_empty()
        {
            let ordering = O::cmp(low, high);
            assert!(ordering.is_le(), "range start is greater than range end");
            let both_excluded = matches!((start, end), (Bound::Excluded(_), Bound::Excluded(_)));
            assert!(
                !(both_excluded && ordering.is_eq()),
                "range start and end are equal and excluded"
            );
        }
        self.between(operation, start, end)
    }

    /// As `range`, but bounds that cross hold no keys.
    #[track_caller]
    pub(super) fn between<Q: ?Sized>(
        &self,
        operation: &'static str,
        start: Bound<&Q>,
        end: Bound<&Q>,
    ) -> Range<usize>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        let start = match start {
            Bound::Included(key) => self.rank(operation, key),
            Bound::Excluded(key) => self.ties(operation, key).end,
            Bound::Unbounded => 0,
        };
        let end = match end {
            Bound::Included(key) => self.ties(operation, key).end,
            Bound::Excluded(key) => self.rank(operation, key),
            Bound::Unbounded => self.items.slice().len(),
        };
        start..end.max(start)
    }

    /// The number of keys below `query`.
    #[inline]
    #[track_caller]
    pub(super) fn rank<Q: ?Sized>(&self, operation: &'static str, query: &Q) -> usize
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        self.checks().query(operation, Query::Bound(query));
        let (Ok(place) | Err(place)) = self.find(query);
        place
    }

    /// The index, if it is built. Otherwise the search to come counts towards one.
    #[inline(always)]
    fn index<Q: ?Sized>(&self, query: &Q) -> Option<&Index>
    where
        O: Order<T> + Order<Q>,
    {
        if IS_OPTIMIZED && O::ordinal(query, HOOK).is_none() && O::text(query, HOOK).is_none() {
            return None;
        }
        // Building an index allocates, which a search may do only for integers and strings.
        if primitive::is_integer_tuple::<T>() {
            return None;
        }
        let index = self.index.get();
        if let Index::Unpaid = index {
            if self.index.pay() {
                self.build_index();
            }
            return None;
        }
        Some(index)
    }

    #[cold]
    #[inline(never)]
    fn build_index(&self)
    where
        O: Order<T>,
    {
        let items = self.items.slice();
        self.index
            .fill_if_paid(items.len(), &|| Index::build::<T, O>(items, self.items.index_budget()));
    }
}

impl<T, O, const UNIQUE: bool> Keys<Vec<T>, O, UNIQUE> {
    /// The caller has found that `key` belongs at `place`.
    #[inline(always)]
    pub(super) fn insert(&mut self, place: usize, key: T) {
        storage::insert(self.items_mut(), place, key);
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn remove(&mut self, place: usize) -> T {
        storage::remove(self.items_mut(), place)
    }

    /// Makes a change that only removes keys.
    pub(super) fn shrink<R>(&mut self, change: impl FnOnce(&mut Vec<T>) -> R) -> R {
        let result = change(self.items_mut());
        self.items.trim();
        result
    }
}
