//! Audits of `BTreeSet` and `BTreeMap`. Each is a hook, called just before std's method.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::ops::{Bound, RangeBounds};

use super::audit::{Query, Saving, Stored, is_whole};
use crate::check::{self, Answers, Elements, Fault, Pairs, Shape, Usage};
use crate::primitive::is_primitive;
use crate::site::{self, Depth, Visit};
use crate::{CHECKS_COMPILED_IN, FaultKind, Printer};

/// A set, or the keys of a map.
pub(crate) trait Tree {
    type Key: Ord;

    fn count(&self) -> usize;

    fn stored_keys(&self) -> Vec<&Self::Key>;

    /// The two keys before the place of `query`, and the two from there on, in stored order.
    fn around<Q: Ord + ?Sized>(&self, query: &Q) -> [Option<&Self::Key>; 4]
    where
        Self::Key: Borrow<Q>;
}

impl<T: Ord> Tree for BTreeSet<T> {
    type Key = T;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    fn stored_keys(&self) -> Vec<&T> {
        self.iter().collect()
    }

    fn around<Q: Ord + ?Sized>(&self, query: &Q) -> [Option<&T>; 4]
    where
        T: Borrow<Q>,
    {
        around(query, |range| self.range::<Q, _>(range))
    }
}

impl<K: Ord, V> Tree for BTreeMap<K, V> {
    type Key = K;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    fn stored_keys(&self) -> Vec<&K> {
        self.keys().collect()
    }

    fn around<Q: Ord + ?Sized>(&self, query: &Q) -> [Option<&K>; 4]
    where
        K: Borrow<Q>,
    {
        around(query, |range| self.range::<Q, _>(range).map(|(key, _)| key))
    }
}

fn around<Q: Copy, I: DoubleEndedIterator>(
    query: Q,
    range: impl Fn((Bound<Q>, Bound<Q>)) -> I,
) -> [Option<I::Item>; 4] {
    let mut before = range((Bound::Unbounded, Bound::Excluded(query)));
    let mut after = range((Bound::Included(query), Bound::Unbounded));
    let nearest_before = before.next_back();
    [before.next_back(), nearest_before, after.next(), after.next()]
}

/// Before a method that looks up, inserts or removes `key`.
#[inline(always)]
#[track_caller]
pub(crate) fn lookup<P, C, Q>(operation: &'static str, tree: &C, key: &Q)
where
    P: Printer<C::Key> + Printer<Q>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !site::is_quiet(tree.count()) {
        visit::<P, C, Q>(operation, tree, Query::Member(key), None);
    }
}

/// Before a method that relies on the order but takes no key, such as `first`.
#[inline(always)]
#[track_caller]
pub(crate) fn whole<P: Printer<C::Key>, C: Tree>(operation: &'static str, tree: &C) {
    if CHECKS_COMPILED_IN && !site::is_quiet(tree.count()) {
        visit::<P, C, C::Key>(operation, tree, Query::None, None);
    }
}

/// Before a method that takes a range of keys.
#[inline(always)]
#[track_caller]
pub(crate) fn range<P, C, Q>(operation: &'static str, tree: &C, range: &impl RangeBounds<Q>)
where
    P: Printer<C::Key> + Printer<Q>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !site::is_quiet(tree.count()) {
        let ends = [range.start_bound(), range.end_bound()].into_iter();
        let mut ends = ends.filter_map(|end| match end {
            Bound::Included(key) | Bound::Excluded(key) => Some(key),
            Bound::Unbounded => None,
        });
        visit::<P, C, Q>(
            operation,
            tree,
            ends.next().map_or(Query::None, Query::Bound),
            ends.next(),
        );
    }
}

/// Before `split_off`.
#[inline(always)]
#[track_caller]
pub(crate) fn split<P, C, Q>(operation: &'static str, tree: &C, key: &Q)
where
    P: Printer<C::Key> + Printer<Q>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !site::is_quiet(tree.count()) {
        visit::<P, C, Q>(operation, tree, Query::Bound(key), None);
    }
}

/// Before a method that compares the keys of two trees.
#[inline(always)]
#[track_caller]
pub(crate) fn pair<P: Printer<C::Key>, C: Tree>(operation: &'static str, left: &C, right: &C) {
    if CHECKS_COMPILED_IN && !site::is_quiet(left.count().saturating_add(right.count())) {
        visit_pair::<P, C>(operation, left, right);
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn visit<P, C, Q>(operation: &'static str, tree: &C, query: Query<'_, Q>, other_end: Option<&Q>)
where
    P: Printer<C::Key> + Printer<Q>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    /// A set spends its allowance in a few hundred inserts. For this many more calls each query
    /// still meets its neighbours, which finds every lost element and every local cycle.
    const EXTRA_SAMPLES: u64 = 1 << 14;

    let len = tree.count();
    let visit = site::visit(operation, len);
    if is_primitive::<C::Key>() && is_primitive::<Q>() {
        return visit.charge(0);
    }
    let mut may_audit_all = true;
    let mut is_suspect = false;
    if let (Depth::Sample, Query::Member(key)) = (visit.depth, &query) {
        // Whole audits keep their usual pace, which is that of one sample in 256 calls.
        may_audit_all = !visit.sample_next_call(EXTRA_SAMPLES) || visit.rng().below(256) == 0;
        is_suspect =
            !fits_between(&visit, tree.around(*key).map(|near| near.map(Borrow::borrow)), *key);
    }
    let saving = if matches!(query, Query::None) { Saving::Descent } else { Saving::Search };
    if is_suspect || may_audit_all && is_whole(&visit, len, saving) {
        let keys = tree.stored_keys();
        if audit::<P, _, Q>(&visit, &keys, query)
            && let Some(end) = other_end
        {
            audit::<P, _, Q>(&visit, &keys, Query::Bound(end));
        }
    }
}

/// Whether `query` and the keys [around](Tree::around) it look sound. If not, an audit says why.
fn fits_between<Q: Ord + ?Sized>(
    visit: &Visit,
    [far_below, below, above, far_above]: [Option<&Q>; 4],
    query: &Q,
) -> bool {
    let ascend = |a: Option<&Q>, b: Option<&Q>| a.zip(b).is_none_or(|(a, b)| Q::cmp(a, b).is_lt());
    let agree = |key: Option<&Q>| key.is_none_or(|key| Answers::of(key, query).agree());
    visit.charge(5 + 2 * Answers::WORK);
    ascend(far_below, Some(query))
        && ascend(Some(query), far_above)
        && ascend(far_below, below)
        && ascend(below, above)
        && ascend(above, far_above)
        && agree(below)
        && agree(above)
}

#[cold]
#[inline(never)]
#[track_caller]
fn visit_pair<P: Printer<C::Key>, C: Tree>(operation: &'static str, left: &C, right: &C) {
    let len = left.count().saturating_add(right.count());
    let visit = site::visit(operation, len);
    if is_primitive::<C::Key>() {
        return visit.charge(0);
    }
    if !is_whole(&visit, len, Saving::Search) {
        return;
    }
    let is_one_tree = core::ptr::eq(left, right);
    let (left, right) = (left.stored_keys(), right.stored_keys());
    if audit::<P, _, C::Key>(&visit, &left, Query::None)
        && !is_one_tree
        && audit::<P, _, C::Key>(&visit, &right, Query::None)
    {
        let pairs = Pairs::for_sort(len, false, visit.rng().next());
        let both = check::merged(left, right, Ord::cmp);
        visit.charge(len);
        Stored::<P, _, C::Key, C::Key>::new(&both, Query::None)
            .audit(&visit, Some(len), &|keys| check::laws_and_traits(keys, pairs, Usage::Unique));
    }
}

#[track_caller]
fn audit<P, K, Q>(visit: &Visit, keys: &[&K], query: Query<'_, Q>) -> bool
where
    P: Printer<K> + Printer<Q>,
    K: Borrow<Q> + Ord,
    Q: Ord + ?Sized,
{
    Stored::<P, &K, K, Q>::new(keys, query).audit(visit, None, &examine)
}

fn examine(keys: &Elements<'_>) -> Option<Fault> {
    let fault = check::container(keys, Shape::Set)?;
    match (fault.kind, &fault.indexes[..]) {
        // std's `collect` drops duplicates by `Eq`, so keys that only `Ord` ties get in unchanged.
        (FaultKind::MutatedKey, &[a, b]) => {
            check::traits_of_pair(keys, a, b, Usage::Unique).or(Some(fault))
        }
        _ => Some(fault),
    }
}
