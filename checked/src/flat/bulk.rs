//! Adding many keys at once.
//!
//! Every comparison is made before any key moves, so a comparator that panics loses nothing that a
//! container held.

use super::audit;
use super::keys::Keys;
use super::search::gallop;
use super::storage::{self, Storage};
use crate::order::{HOOK, Order};
use alloc::vec::Vec;

/// Sorts keys, keeping ties in the order in which they came.
#[track_caller]
pub(super) fn sorted<T, O: Order<T>>(
    operation: &'static str,
    keys: impl IntoIterator<Item = T>,
) -> Vec<T> {
    let mut keys = Vec::from_iter(keys);
    audit::sort::<T, T, O>(operation, &mut keys, |key| key, |keys| O::sort_quickly(keys, HOOK));
    keys
}

/// Sorts entries by key, keeping ties in the order in which they came.
#[track_caller]
pub(super) fn sorted_entries<K, V, O: Order<K>>(
    operation: &'static str,
    entries: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(entries);
    audit::sort::<_, K, O>(operation, &mut entries, |entry| &entry.0, |_| false);
    entries
}

/// Leaves one of each run of ties. `absorb(kept, dropped)` may move parts of a later one into it.
#[track_caller]
pub(super) fn dedup<E, T, O: Order<T>>(
    operation: &'static str,
    items: &mut Vec<E>,
    key: impl Fn(&E) -> &T + Copy,
    mut absorb: impl FnMut(&mut E, &mut E),
) {
    if audit::checks_each_key::<T, O>() {
        for pair in items.windows(2).filter(|pair| O::cmp(key(&pair[0]), key(&pair[1])).is_eq()) {
            audit::check_tie::<T, O>(operation, [key(&pair[0]), key(&pair[1])], items.len());
        }
    }
    items.dedup_by(|later, kept| {
        let tie = O::cmp(key(kept), key(later)).is_eq();
        if tie {
            absorb(kept, later);
        }
        tie
    });
}

impl<T, O: Order<T>, const UNIQUE: bool> Keys<Vec<T>, O, UNIQUE> {
    /// Takes keys that a sort has just put in order.
    #[track_caller]
    pub(super) fn collected(items: Vec<T>) -> Self {
        let keys = Self::from_bulk(items);
        keys.checks().built("collect");
        keys
    }

    /// For each of some ascending keys, the key that it ties with if ties are merged, or else its place.
    #[track_caller]
    pub(super) fn plan<'a>(
        &self,
        operation: &'static str,
        incoming: impl Iterator<Item = &'a T>,
    ) -> Vec<Result<usize, usize>>
    where
        T: 'a,
    {
        let checks_places = audit::checks_each_key::<T, O>();
        let items = self.items().slice();
        let mut plan = Vec::with_capacity(incoming.size_hint().0);
        let mut place = 0;
        for key in incoming {
            place += gallop(&items[place..], |item| {
                let ordering = O::cmp(item, key);
                if UNIQUE { ordering.is_lt() } else { ordering.is_le() }
            });
            let tie = UNIQUE && items.get(place).is_some_and(|item| O::cmp(item, key).is_eq());
            let found = if tie { Ok(place) } else { Err(place) };
            if checks_places {
                self.checks().place(operation, key, found);
            }
            plan.push(found);
        }
        plan
    }

    /// Adds ascending keys, which do not tie with each other if `UNIQUE`.
    #[track_caller]
    pub(super) fn merge(&mut self, operation: &'static str, incoming: Vec<T>) {
        if self.items().capacity() == 0 {
            *self = Self::from_bulk(incoming);
        } else {
            let plan = self.plan(operation, incoming.iter());
            self.apply(&plan, incoming);
        }
        self.checks().built(operation);
    }

    #[track_caller]
    pub(super) fn append(&mut self, other: &mut Self) {
        self.checks().with("append", other.checks());
        let plan = self.plan("append", other.items().iter());
        self.apply(&plan, core::mem::take(other.items_mut()));
    }

    fn apply(&mut self, plan: &[Result<usize, usize>], mut incoming: Vec<T>) {
        let places: Vec<usize> = plan.iter().filter_map(|found| found.err()).collect();
        let mut plan = plan.iter();
        incoming.retain(|_| matches!(plan.next(), Some(Err(_))));
        storage::interleave(self.items_mut(), &places, incoming);
    }
}
