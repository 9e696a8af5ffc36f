//! The audited calls. Each takes and drops items exactly as std's own loop does.

use alloc::string::String;
use core::cmp::{self, Ordering};

use super::examine::{chain, total_order};
use super::known::{Ahead, Item};
use super::watch::Watch;
use crate::check::{Answers, Audit};
use crate::print::{Opaque, Printer};
use crate::slice::{Print, Rule};

#[derive(Clone, Copy)]
pub(crate) enum Pick {
    Least,
    Greatest,
}

impl Pick {
    /// std decides, since its releases give a comparator the two in different orders.
    pub(crate) fn prefers_next<T>(
        self,
        leader: &T,
        next: &T,
        compare: impl FnOnce(&T, &T) -> Ordering,
    ) -> bool {
        let (leader, next) = ((false, leader), (true, next));
        match self {
            Self::Least => cmp::min_by(leader, next, |a, b| compare(a.1, b.1)).0,
            Self::Greatest => cmp::max_by(leader, next, |a, b| compare(a.1, b.1)).0,
        }
    }
}

#[inline(always)]
pub(crate) fn expected_len(items: &impl Iterator) -> usize {
    /// A filter over a vast range may give few items.
    const MOST_BELIEVED: usize = 1 << 16;
    match items.size_hint() {
        (0, Some(most)) if most <= MOST_BELIEVED => most,
        (least, _) if least > i32::MAX as usize => i32::MAX as usize,
        (least, _) => least,
    }
}

/// Whether this is a range or a B-tree's iterator, whose `min` and `max` compare nothing.
pub(super) fn knows_its_ends<I>() -> bool {
    let name = core::any::type_name::<I>();
    let modules = ["alloc::collections::btree::", "core::ops::range::", "core::range::"];
    modules.iter().any(|module| name.starts_with(module))
}

#[cold]
#[inline(never)]
#[track_caller]
pub(super) fn extreme<I: Iterator, R: Rule<I::Item>>(
    operation: &'static str,
    pick: Pick,
    items: I,
    rule: R,
    print: Print<'_, I::Item>,
) -> Option<I::Item> {
    let may_be_held = <I::Item as Item>::MAY_BE_HELD;
    let mut watch = Watch::new(operation, expected_len(&items), rule, print, total_order);
    if !may_be_held && let Some(ahead) = items.ahead() {
        watch.look_ahead(ahead);
    }
    reduce(pick, items, watch, may_be_held.then_some(|_| ()))
}

#[cold]
#[inline(never)]
#[track_caller]
pub(super) fn extreme_by_key<I: Iterator, K: Ord>(
    operation: &'static str,
    pick: Pick,
    items: I,
    mut key: impl FnMut(&I::Item) -> K,
    print: Print<'_, I::Item>,
) -> Option<I::Item> {
    let print = |(_, item): &(K, Option<I::Item>)| print(item.as_ref()?);
    let watch = Watch::new(operation, expected_len(&items), ByFirst, &print, total_order);
    // A key can be held after its item has been dropped.
    let drop_item: fn(&mut (K, Option<I::Item>)) =
        |(_, item)| drop(item.take_if(|_| core::mem::needs_drop::<I::Item>()));
    let keyed = items.map(move |item| (key(&item), Some(item)));
    reduce(pick, keyed, watch, <K as Item>::MAY_BE_HELD.then_some(drop_item))?.1
}

/// Losers are held if there is a `before_holding`.
#[track_caller]
fn reduce<T, R: Rule<T>>(
    pick: Pick,
    items: impl Iterator<Item = T>,
    mut watch: Watch<'_, T, R>,
    before_holding: Option<fn(&mut T)>,
) -> Option<T> {
    let winner = items.reduce(|leader, next| {
        let next_wins = pick.prefers_next(&leader, &next, |a, b| watch.rule.compare(a, b));
        if before_holding.is_none() {
            watch.meet(&leader, &next, next_wins);
        }
        let (winner, mut loser) = if next_wins { (next, leader) } else { (leader, next) };
        if let Some(before_holding) = before_holding.filter(|_| watch.is_watching()) {
            before_holding(&mut loser);
            watch.retire(loser, &winner, next_wins);
        }
        winner
    });
    watch.finish_batch(winner.as_ref());
    winner
}

#[cold]
#[inline(never)]
#[track_caller]
pub(super) fn is_sorted<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool, const TRAITS: bool>(
    operation: &'static str,
    mut items: I,
    rule: InOrder<F, TRAITS>,
    print: Print<'_, I::Item>,
) -> bool {
    let may_be_held = <I::Item as Item>::MAY_BE_HELD;
    let mut watch = Watch::new(operation, expected_len(&items), rule, print, chain);
    if let Some(ahead) = items.ahead().filter(|_| !may_be_held && watch.is_watching())
        && ahead.is_sorted_by(&mut watch.rule.0)
    {
        watch.look_ahead(ahead);
    }
    let Some(mut last) = items.next() else { return true };
    let is_sorted = items.all(|next| {
        let is_in_order = (watch.rule.0)(&last, &next);
        if !is_in_order || !may_be_held {
            watch.meet(&last, &next, is_in_order);
        }
        if is_in_order {
            let previous = core::mem::replace(&mut last, next);
            if may_be_held {
                watch.retire(previous, &last, true);
            }
        }
        is_in_order
    });
    watch.finish_batch(Some(&last));
    is_sorted
}

/// Orders pairs of a key and its item.
struct ByFirst;

impl<K: Ord, T> Rule<(K, T)> for ByFirst {
    const HAS_TRAITS: bool = true;

    fn compare(&mut self, a: &(K, T), b: &(K, T)) -> Ordering {
        K::cmp(&a.0, &b.0)
    }

    fn answers(&mut self, a: &(K, T), b: &(K, T), audit: &Audit) -> Option<Answers> {
        Some(Answers::of(&a.0, &b.0, audit))
    }

    fn key_text(&mut self, (key, _): &(K, T)) -> Option<String> {
        Opaque::print(key)
    }
}

/// A function that says whether its first argument may come before its second. `TRAITS` says that
/// it is an operator of `PartialOrd`.
pub(crate) struct InOrder<F, const TRAITS: bool>(pub(crate) F);

impl<T, F: FnMut(&T, &T) -> bool, const TRAITS: bool> Rule<T> for InOrder<F, TRAITS> {
    const HAS_TRAITS: bool = TRAITS;

    fn compare(&mut self, a: &T, b: &T) -> Ordering {
        (self.0)(b, a).cmp(&(self.0)(a, b))
    }

    fn answers(&mut self, a: &T, b: &T, audit: &Audit) -> Option<Answers> {
        TRAITS.then(|| Item::ask_traits(a, b, audit))?
    }
}
