//! Audits of `BTreeSet` and `BTreeMap`. Each is a hook, called just before std's method.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::RangeBounds;

use super::saving::{Saving, is_whole};
use crate::check::{self, Answers, Audit, Elements, MOST_TO_SORT, Pairs, Shape, Usage};
use crate::finding::{FaultKind, Finding};
use crate::order::Natural;
use crate::order::stored::{Print, Query, Stored, examine_in_runs, examine_merged};
use crate::primitive::is_primitive;
use crate::print::{Opaque, Printer};
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Depth};

/// A set, or the keys of a map.
pub(crate) trait Tree {
    type Key: Ord;

    fn count(&self) -> usize;

    fn stored_keys(&self) -> impl Iterator<Item = &Self::Key>;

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

    fn stored_keys(&self) -> impl Iterator<Item = &T> {
        self.iter()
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

    fn stored_keys(&self) -> impl Iterator<Item = &K> {
        self.keys()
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
    let mut before = range((Unbounded, Excluded(query)));
    let mut after = range((Included(query), Unbounded));
    let nearest_before = before.next_back();
    [before.next_back(), nearest_before, after.next(), after.next()]
}

/// A call that is to be audited.
struct Call<'a, K, Q: ?Sized> {
    operation: &'static str,
    query: Query<'a, Q>,
    /// The second bound of a range.
    other_end: Option<&'a Q>,
    may_store: bool,
    print_key: Print<K>,
    print_query: Print<Q>,
}

impl<'a, K, Q: ?Sized> Call<'a, K, Q> {
    #[inline(always)]
    fn new<P: Printer<K>>(operation: &'static str, query: Query<'a, Q>) -> Self {
        let (print_key, print_query) = (P::print, <Opaque as Printer<Q>>::print);
        Self { operation, query, other_end: None, may_store: false, print_key, print_query }
    }
}

/// Before a method that looks up or removes `key`.
#[inline(always)]
#[track_caller]
pub(crate) fn lookup<P, C, Q>(operation: &'static str, tree: &C, key: &Q)
where
    P: Printer<C::Key>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !is_quiet::<C, Q>(tree) {
        visit(tree, Call::new::<P>(operation, Query::Member(key)));
    }
}

/// Before a method that may store `key`.
#[inline(always)]
#[track_caller]
pub(crate) fn store<P: Printer<C::Key>, C: Tree>(operation: &'static str, tree: &C, key: &C::Key) {
    if CHECKS_COMPILED_IN && !is_quiet::<C, C::Key>(tree) {
        let call = Call::new::<P>(operation, Query::Member(key));
        visit(tree, Call { may_store: true, print_query: P::print, ..call });
    }
}

/// Before a method that relies on the order but compares nothing, such as `first`. Only `full`
/// audits it: the caller may hold a lock that a comparison would take.
#[inline(always)]
#[track_caller]
pub(crate) fn whole<P: Printer<C::Key>, C: Tree>(operation: &'static str, tree: &C) {
    if CHECKS_COMPILED_IN && !site::is_quiet_unless_full(tree.count()) {
        visit(tree, Call::<_, C::Key>::new::<P>(operation, Query::None));
    }
}

/// Before a method that takes a range of keys.
#[inline(always)]
#[track_caller]
pub(crate) fn range<P, C, Q>(operation: &'static str, tree: &C, range: &impl RangeBounds<Q>)
where
    P: Printer<C::Key>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !is_quiet::<C, Q>(tree) {
        visit_range::<P, C, Q>(operation, tree, [range.start_bound(), range.end_bound()]);
    }
}

#[cold]
#[track_caller]
fn visit_range<P, C, Q>(operation: &'static str, tree: &C, ends: [Bound<&Q>; 2])
where
    P: Printer<C::Key>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    let (query, other_end) = match ends {
        [Included(start) | Excluded(start), Included(end) | Excluded(end)] => {
            (Query::Bound(start), Some(end))
        }
        [Included(end) | Excluded(end), _] | [_, Included(end) | Excluded(end)] => {
            (Query::Bound(end), None)
        }
        _ => (Query::None, None),
    };
    visit(tree, Call { other_end, ..Call::new::<P>(operation, query) });
}

/// Before `split_off`.
#[inline(always)]
#[track_caller]
pub(crate) fn split<P, C, Q>(operation: &'static str, tree: &C, key: &Q)
where
    P: Printer<C::Key>,
    C: Tree<Key: Borrow<Q>>,
    Q: Ord + ?Sized,
{
    if CHECKS_COMPILED_IN && !is_quiet::<C, Q>(tree) {
        visit(tree, Call::new::<P>(operation, Query::Bound(key)));
    }
}

/// Before a method that compares the keys of two trees.
#[inline(always)]
#[track_caller]
pub(crate) fn pair<P: Printer<C::Key>, C: Tree>(operation: &'static str, left: &C, right: &C) {
    if CHECKS_COMPILED_IN && !site::is_quiet(left.count().saturating_add(right.count())) {
        visit_pair(operation, left, right, P::print);
    }
}

#[inline(always)]
#[track_caller]
fn is_quiet<C: Tree, Q: ?Sized>(tree: &C) -> bool {
    // Unoptimised, telling a primitive costs more than counting the call.
    if !cfg!(debug_assertions) && is_primitive::<C::Key>() && is_primitive::<Q>() {
        site::is_quiet_unless_full(tree.count())
    } else {
        site::is_quiet(tree.count())
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn visit<C: Tree<Key: Borrow<Q>>, Q: Ord + ?Sized>(tree: &C, call: Call<'_, C::Key, Q>) {
    /// A set spends its allowance in a few hundred inserts. For this many more calls each query
    /// still meets its neighbours, which finds every lost element and every local cycle.
    const EXTRA_SAMPLES: u64 = 1 << 14;

    let len = tree.count();
    if is_primitive::<C::Key>() && is_primitive::<Q>() {
        site::idle_visit(call.operation, len);
        return;
    }
    let mut visit = match call.query {
        Query::None => site::idle_visit(call.operation, len),
        _ => site::visit(call.operation, len),
    };
    if call.may_store {
        visit.silence_caught_panics();
    }
    let sampled_key = match (visit.depth, call.query) {
        (Depth::Sample, Query::Member(key)) => Some(key),
        _ => None,
    };
    // Whole audits keep their usual pace, which is that of one sample in 256 calls.
    let is_extra = sampled_key.is_some()
        && visit.sample_next_call(EXTRA_SAMPLES)
        && visit.rng().below(256) > 0;
    let is_whole = !is_extra && is_whole(&visit, len, Saving::Search);
    visit.audit(&mut |audit| {
        let is_suspect = sampled_key.is_some_and(|key| {
            audit.meter.spend(5 + 2 * Answers::WORK)
                && !fits_between(tree.around(key).map(|near| near.map(Borrow::borrow)), key, audit)
        });
        if is_suspect {
            audit.expect_error();
        } else if !is_whole {
            return None;
        }
        let examine = |query| examine(tree, query, call.print_key, call.print_query, audit);
        examine(call.query).or_else(|| examine(Query::Bound(call.other_end?)))
    });
}

/// Whether `query` and the keys [around](Tree::around) it look sound. If not, an audit says why.
fn fits_between<Q: Ord + ?Sized>(
    [far_below, below, above, far_above]: [Option<&Q>; 4],
    query: &Q,
    audit: &Audit,
) -> bool {
    let ascend = |a: Option<&Q>, b: Option<&Q>| a.zip(b).is_none_or(|(a, b)| Q::cmp(a, b).is_lt());
    let agree = |key: Option<&Q>| key.is_none_or(|key| Answers::of(key, query, audit).agree());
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
fn visit_pair<C: Tree>(operation: &'static str, left: &C, right: &C, print: Print<C::Key>) {
    let len = left.count().saturating_add(right.count());
    if is_primitive::<C::Key>() {
        site::idle_visit(operation, len);
        return;
    }
    // With an empty side std compares nothing.
    let visit = match left.count().min(right.count()) {
        0 => site::idle_visit(operation, len),
        _ => site::visit(operation, len),
    };
    if !is_whole(&visit, len, Saving::Search) {
        return;
    }
    visit.audit(&mut |audit| {
        let examine = |tree| examine::<C, C::Key>(tree, Query::None, print, print, audit);
        let found = examine(left);
        if found.is_some() || core::ptr::eq(left, right) {
            return found;
        }
        examine(right).or_else(|| {
            let (mut left, mut right) = (left.stored_keys(), right.stored_keys());
            examine_merged::<_, Natural>([&mut left, &mut right], len, Usage::Unique, print, audit)
        })
    });
}

fn examine<C: Tree<Key: Borrow<Q>>, Q: Ord + ?Sized>(
    tree: &C,
    query: Query<'_, Q>,
    print_key: Print<C::Key>,
    print_query: Print<Q>,
    audit: &Audit,
) -> Option<Finding> {
    let len = tree.count();
    let mut examine = |keys: &[&C::Key], start| {
        let stored = Stored::<_, _, _, Natural>::new(keys, query, print_key, print_query);
        examine_keys(&stored.elements(audit).placed(start, len))
    };
    let found = examine_in_runs(&mut tree.stored_keys(), len, audit, &mut examine)?;
    // A cycle whose third key is in another run looks like a changed key.
    if found.kind == FaultKind::MutatedKey && (Pairs::SMALL + 1..=MOST_TO_SORT).contains(&len) {
        return examine(&Vec::from_iter(tree.stored_keys()), Some(0)).or(Some(found));
    }
    Some(found)
}

fn examine_keys(keys: &Elements<'_>) -> Option<Finding> {
    let fault = check::container(keys, Shape::Set)?;
    let fault = match (fault.kind, &fault.indexes[..]) {
        // std's `collect` drops duplicates by `Eq`, so keys that only `Ord` ties get in unchanged.
        (FaultKind::MutatedKey, &[a, b]) => {
            check::traits_of_pair(keys, a, b, Usage::Unique).unwrap_or(fault)
        }
        _ => fault,
    };
    Some(fault.into_finding(keys))
}
