//! When the flat containers make which checks.
//!
//! Keys are proved in order when they go in, so an audit looks for what can go wrong afterwards or at a
//! distance: a changed key, a broken law, a trait or a borrowed form that disagrees.

use super::IS_OPTIMIZED;
use super::keys::Keys;
use super::order::{HOOK, Natural, Order};
use super::storage::Storage;
use crate::check::{self, Elements, Pairs, Shape, Usage};
use crate::site::{self, Depth, Pace, Visit};
use crate::slice::{self, Rule, Stability};
use crate::{CHECKS_COMPILED_IN, Mode, Opaque, Printer, primitive};
use core::{borrow::Borrow, cmp::Ordering, marker::PhantomData, ops::Range};

/// A sample covers this many searches' worth of comparisons. One call in 256 takes one, so they add 2%.
const SEARCHES_PER_SAMPLE: usize = 4;

/// Beyond this length `cached` only scans, even at a site's first calls: a thorough audit makes some
/// fifteen indirect calls for each key.
const MAX_THOROUGH_LEN: usize = 16_384;

/// Why a value is compared with the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is looked up or inserted, so `Eq` must agree with `Ord` about it.
    Member,
    /// It only marks a place, as the end of a range does.
    Bound,
}

impl<T, S: Storage<Item = T>, O: Order<T>, const UNIQUE: bool> Keys<S, O, UNIQUE> {
    /// Counts a call, and audits if that is due.
    #[inline]
    #[track_caller]
    pub(super) fn check(&self, operation: &'static str) {
        if !site::is_quiet(self.items().count()) {
            self.audit::<T>(operation, None, Role::Member);
        }
    }

    /// As `check`, for a call that takes the first or the last key on trust. Integers and strings deserve it.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_ends(&self, operation: &'static str) {
        let len = self.items().count();
        if site::is_quiet(len) {
            return;
        }
        if O::is_lawful(HOOK) {
            site::visit(operation, len).charge(0);
        } else {
            self.audit::<T>(operation, None, Role::Member);
        }
    }

    /// As `check`, for a look-up.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_query<Q: ?Sized>(&self, operation: &'static str, query: &Q, role: Role)
    where
        T: Borrow<Q>,
        O: Order<Q>,
    {
        let len = self.items().count();
        let is_proved = IS_OPTIMIZED && is_lawful::<T, Q, O>();
        if !(if is_proved { site::is_quiet_when_proved(len) } else { site::is_quiet(len) }) {
            self.audit(operation, Some(query), role);
        }
    }

    /// As `check`, for a key that may be stored. Returns whether checks are on at the caller's site.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_new_key(&self, operation: &'static str, key: &T) -> bool {
        match site::pace(self.items().count()) {
            Pace::Off => false,
            Pace::Quiet => true,
            Pace::Due => self.audit(operation, Some(key), Role::Member),
        }
    }

    /// As `check`, for a call on two containers.
    #[inline]
    #[track_caller]
    pub(super) fn check_with(&self, operation: &'static str, other: &Self) {
        let sides = [self.items().slice(), other.items().slice()];
        let len = sides[0].len().saturating_add(sides[1].len());
        if !site::is_quiet(len) {
            let visit = site::visit(operation, len);
            // Samples that took turns could each sweep past the same half of one side.
            let first = visit.rng().below(2);
            for side in [first, 1 - first] {
                Audit::<T, T, O, UNIQUE>::new(sides[side], None).run(&visit);
            }
            let are_two =
                !core::ptr::eq(sides[0], sides[1]) && sides.iter().all(|side| !side.is_empty());
            if are_two && is_thorough(&visit, len) && !O::is_lawful(HOOK) {
                let both = check::merged(sides[0], sides[1], <O as Order<T>>::cmp);
                visit.charge(len);
                examine_among::<T, O>(
                    &visit,
                    &both,
                    len,
                    if UNIQUE { Usage::Unique } else { Usage::Search },
                );
            }
        }
    }

    /// Audits after a bulk change, whose sort has counted the call.
    #[track_caller]
    pub(super) fn check_built(&self, operation: &'static str) {
        if checks_each_key::<T, O>() {
            self.audit::<T>(operation, None, Role::Member);
        }
    }

    /// Asks the other way round what the search that `found` this place asked. At a tie, asks `Eq` too,
    /// since one of the two keys is about to be dropped.
    #[inline]
    #[track_caller]
    pub(super) fn check_place(
        &self,
        operation: &'static str,
        key: &T,
        found: Result<usize, usize>,
    ) {
        let items = self.items().slice();
        let (Ok(place) | Err(place)) = found;
        let fits = match found {
            Ok(_) => O::cmp(key, &items[place]).is_eq() && O::is_equal(key, &items[place], HOOK),
            Err(_) => {
                (place == 0 || may_follow::<UNIQUE>(O::cmp(key, &items[place - 1]).reverse()))
                    && (place == items.len()
                        || matches!(O::cmp(key, &items[place]), Ordering::Less))
            }
        };
        if !fits {
            let around = place.saturating_sub(1)..items.len().min(place + 1);
            Audit::<T, T, O, UNIQUE>::new(items, Some(key))
                .examine(&site::visit(operation, items.len()), around);
        }
    }

    /// Returns whether checks are on at the caller's site.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn audit<Q: ?Sized>(&self, operation: &'static str, query: Option<&Q>, role: Role) -> bool
    where
        T: Borrow<Q>,
        O: Order<Q>,
    {
        let items = self.items().slice();
        if is_lawful::<T, Q, O>()
            && site::passes_when_full(items.len(), || Audit::<T, Q, O, UNIQUE>::ascend(items))
        {
            return true;
        }
        let visit = site::visit(operation, items.len());
        Audit { role, ..Audit::<T, Q, O, UNIQUE>::new(items, query) }.run(&visit);
        visit.is_checking()
    }
}

/// Whether a bulk change should check each key that it adds or drops.
pub(super) fn checks_each_key<T, O: Order<T>>() -> bool {
    CHECKS_COMPILED_IN && !O::is_lawful(HOOK) && crate::mode() != Mode::Off
}

#[inline(always)]
fn is_lawful<T, Q: ?Sized, O: Order<T> + Order<Q>>() -> bool {
    <O as Order<T>>::is_lawful(HOOK) && <O as Order<Q>>::is_lawful(HOOK)
}

#[inline(always)]
fn is_thorough(visit: &Visit, len: usize) -> bool {
    visit.depth == Depth::Whole && (visit.is_full() || len <= MAX_THOROUGH_LEN)
}

#[inline(always)]
fn may_follow<const UNIQUE: bool>(ordering: Ordering) -> bool {
    if UNIQUE { ordering.is_lt() } else { ordering.is_le() }
}

struct Audit<'a, T, Q: ?Sized, O, const UNIQUE: bool> {
    items: &'a [T],
    query: Option<&'a Q>,
    role: Role,
    order: PhantomData<O>,
}

impl<'a, T: Borrow<Q>, Q: ?Sized, O: Order<T> + Order<Q>, const UNIQUE: bool>
    Audit<'a, T, Q, O, UNIQUE>
{
    fn new(items: &'a [T], query: Option<&'a Q>) -> Self {
        Self { items, query, role: Role::Member, order: PhantomData }
    }

    #[inline]
    #[track_caller]
    fn run(&self, visit: &Visit) {
        let len = self.items.len();
        if visit.depth == Depth::Skip {
            return;
        }
        if is_lawful::<T, Q, O>() {
            let scans = visit.is_full();
            visit.charge(if scans { len.saturating_sub(1) } else { 0 });
            if scans && !Self::ascend(self.items) {
                self.examine(visit, 0..len);
            }
            return;
        }
        let window = visit.window(len, SEARCHES_PER_SAMPLE * (len | 1).ilog2() as usize);
        if is_thorough(visit, len) || !self.looks_sound(visit, window.clone()) {
            self.examine(visit, window);
        }
    }

    #[inline]
    fn ascend(items: &[T]) -> bool {
        let vectorised =
            primitive::is::<O, Natural>().then(|| primitive::is_ascending::<T, UNIQUE>(items));
        vectorised
            .flatten()
            .unwrap_or_else(|| items.is_sorted_by(|a, b| may_follow::<UNIQUE>(O::cmp(a, b))))
    }

    /// The hot scan: the order of neighbours, and everything else for one pair and the query.
    #[inline]
    fn looks_sound(&self, visit: &Visit, window: Range<usize>) -> bool {
        const COMPARISONS_FOR_ONE_PAIR: usize = 3 + 2 * check::Answers::WORK;
        let items = &self.items[window];
        visit.charge(items.len() + COMPARISONS_FOR_ONE_PAIR);
        let Some([a, b]) = items[visit.rng().below(items.len().max(2) - 1)..].first_chunk() else {
            return true;
        };
        let (a_borrowed, b_borrowed): (&Q, &Q) = (a.borrow(), b.borrow());
        let fits = |query: &Q| {
            O::cmp(a_borrowed, query) == O::cmp(query, a_borrowed).reverse()
                && (self.role == Role::Bound
                    || O::answers(a_borrowed, query, HOOK).is_none_or(|answers| answers.0.agree()))
        };
        Self::ascend(items)
            && O::cmp(a_borrowed, b_borrowed) == O::cmp(b, a).reverse()
            && O::answers(a, b, HOOK).is_none_or(|answers| answers.0.agree())
            && self.query.is_none_or(fits)
    }

    /// Audits `window` thoroughly, and reports what is wrong with it.
    #[cold]
    #[track_caller]
    fn examine(&self, visit: &Visit, window: Range<usize>) {
        if !visit.is_checking() {
            return;
        }
        let items = &self.items[window.clone()];
        let borrowed = |index: usize| match self.query {
            Some(query) if index == items.len() => query,
            _ => items[index].borrow(),
        };
        let compare_borrowed = |a, b| O::cmp(borrowed(a), borrowed(b));
        let compare = |a, b| match (items.get(a), items.get(b)) {
            (Some(a), Some(b)) => <O as Order<T>>::cmp(a, b),
            _ => compare_borrowed(a, b),
        };
        let answers = |a, b| {
            let answers = match (items.get(a), items.get(b)) {
                (Some(a), Some(b)) => <O as Order<T>>::answers(a, b, HOOK),
                _ if self.role == Role::Bound => None,
                _ => O::answers(borrowed(a), borrowed(b), HOOK),
            };
            Some(answers?.0)
        };
        let print = |index| {
            items
                .get(index)
                .and_then(<Opaque as Printer<T>>::print)
                .or_else(|| Opaque::print(borrowed(index)))
        };
        let position = |index| Some(window.start + index);

        let mut elements = Elements::new::<T>(items.len(), &compare, &print)
            .placed(&position, self.items.len())
            .with_traits(&answers);
        if self.query.is_some() {
            elements = elements.with_query();
        }
        if !primitive::is_same::<T, Q>() {
            elements = elements.with_borrowed(&compare_borrowed);
        }
        visit.conclude(
            &elements,
            check::container(&elements, if UNIQUE { Shape::Set } else { Shape::Multiset }),
        );
    }
}

/// Reports a key that a set or map is about to drop for one that it ties with, if `Eq` tells them apart.
#[inline]
#[track_caller]
pub(super) fn check_tie<T, O: Order<T>>(operation: &'static str, tie: [&T; 2], total: usize) {
    if !O::is_equal(tie[0], tie[1], HOOK) {
        examine_among::<T, O>(&site::visit(operation, total), &tie, total, Usage::Unique);
    }
}

/// Audits `keys`, which are some of `total` that no one container holds.
#[cold]
#[track_caller]
fn examine_among<T, O: Order<T>>(visit: &Visit, keys: &[&T], total: usize, usage: Usage) {
    if !visit.is_checking() {
        return;
    }
    let compare = |a: usize, b: usize| O::cmp(keys[a], keys[b]);
    let answers = |a: usize, b: usize| Some(O::answers(keys[a], keys[b], HOOK)?.0);
    let print = |index: usize| <Opaque as Printer<T>>::print(keys[index]);
    let elements = Elements::new::<T>(keys.len(), &compare, &print)
        .placed(&|_| None, total)
        .with_traits(&answers);
    let pairs = Pairs::for_sort(keys.len(), false, visit.rng().next());
    visit.conclude(&elements, check::laws_and_traits(&elements, pairs, usage));
}

/// Sorts stably by `key`, and audits the order as a checked sort does. `sort_quickly` may sort instead.
#[track_caller]
pub(super) fn sort<E, T, O: Order<T>>(
    operation: &'static str,
    items: &mut [E],
    key: impl Fn(&E) -> &T + Copy,
    sort_quickly: impl FnOnce(&mut [E]) -> bool,
) {
    let rule = ByOrder::<_, T, O>(key, PhantomData);
    slice::sort_with(
        operation,
        Stability::Stable,
        items,
        rule,
        &|item| Opaque::print(key(item)),
        |items, _| {
            if !sort_quickly(items) {
                items.sort_by(|a, b| O::cmp(key(a), key(b)));
            }
        },
    );
}

struct ByOrder<F, T, O>(F, PhantomData<(T, O)>);

impl<E, T, O: Order<T>, F: Fn(&E) -> &T> Rule<E> for ByOrder<F, T, O> {
    /// A sort would only warn. The container's audit follows, with the container's severities.
    const HAS_TRAITS: bool = false;

    #[inline(always)]
    fn compare(&mut self, a: &E, b: &E) -> Ordering {
        O::cmp(self.0(a), self.0(b))
    }

    #[inline(always)]
    fn is_proved() -> bool {
        O::is_lawful(HOOK)
    }
}
