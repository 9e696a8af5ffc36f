//! When the flat containers make which checks.
//!
//! Keys are proved in order when they go in, so an audit looks for what can go wrong afterwards or at a
//! distance: a changed key, a broken law, a trait or a borrowed form that disagrees.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::marker::PhantomData;
use core::ops::Range;

use super::IS_OPTIMIZED;
use super::storage::Storage;
use crate::check::{self, Answers, Audit, Callbacks, Pairs, Shape, Usage};
use crate::finding::{Finding, Severity};
use crate::order::stored::{Query, Stored, examine_merged};
use crate::order::{Asking, HOOK, Natural, Order};
use crate::primitive;
use crate::print::{Opaque, Printer};
use crate::settings::{CHECKS_COMPILED_IN, Mode};
use crate::site::{self, Depth, Pace, Visit};
use crate::slice::{self, Rule, Stability};

/// A sample covers this many searches' worth of comparisons. One call in 256 takes one, so they add 2%.
const SEARCHES_PER_SAMPLE: usize = 4;

/// Beyond this length `cached` only scans, even at a site's first calls: a thorough audit makes some
/// fifteen indirect calls for each key.
const MAX_THOROUGH_LEN: usize = 16_384;

/// The checks of a container whose keys are in `S`.
pub(super) struct Checks<'a, S, O, const UNIQUE: bool> {
    items: &'a S,
    order: PhantomData<O>,
}

impl<'a, S, O, const UNIQUE: bool> Checks<'a, S, O, UNIQUE> {
    #[inline(always)]
    pub(super) fn of(items: &'a S) -> Self {
        Self { items, order: PhantomData }
    }
}

impl<T, S: Storage<Item = T>, O: Order<T>, const UNIQUE: bool> Checks<'_, S, O, UNIQUE> {
    /// Counts a call, and audits the keys if that is due.
    #[inline]
    #[track_caller]
    pub(super) fn stored(self, operation: &'static str) {
        if !site::is_quiet(self.items.count()) {
            self.visit::<T>(operation, Query::None, false);
        }
    }

    /// For a call that takes the first or the last key, and compares nothing. Only `full` audits it:
    /// the caller may hold a lock that a comparison would take.
    #[inline(always)]
    #[track_caller]
    pub(super) fn ends(self, operation: &'static str) {
        if !site::is_quiet_unless_full(self.items.count()) {
            self.visit_ends(operation);
        }
    }

    #[cold]
    #[track_caller]
    fn visit_ends(self, operation: &'static str) {
        let visit = site::idle_visit(operation, self.items.count());
        if !O::is_lawful(HOOK) {
            let keys = Keys::<T, T, O, UNIQUE>::new(self.items.slice(), Query::None);
            visit.audit(&mut |audit| keys.run(&visit, audit));
        }
    }

    /// As `stored`, for a look-up.
    #[inline(always)]
    #[track_caller]
    pub(super) fn query<Q: ?Sized>(self, operation: &'static str, query: Query<'_, Q>)
    where
        T: Borrow<Q>,
        O: Order<Q>,
    {
        let len = self.items.count();
        let is_proved = IS_OPTIMIZED && is_lawful::<T, Q, O>();
        if !(if is_proved { site::is_quiet_unless_full(len) } else { site::is_quiet(len) }) {
            self.visit(operation, query, false);
        }
    }

    /// As `stored`, for a key that may be added. Returns whether to check its [`place`](Self::place).
    #[inline(always)]
    #[track_caller]
    pub(super) fn new_key(self, operation: &'static str, key: &T) -> bool {
        match site::pace(self.items.count()) {
            Pace::Off => false,
            Pace::Quiet => true,
            Pace::Due => self.visit(operation, Query::Member(key), true),
        }
    }

    /// As `stored`, for a call on two containers.
    #[inline]
    #[track_caller]
    pub(super) fn with(self, operation: &'static str, other: Self) {
        let sides = [self.items.slice(), other.items.slice()];
        if !site::is_quiet(sides[0].len().saturating_add(sides[1].len())) {
            visit_both::<T, O, UNIQUE>(operation, sides);
        }
    }

    /// Audits after a bulk change, whose sort has counted the call.
    #[track_caller]
    pub(super) fn built(self, operation: &'static str) {
        if checks_each_key::<T, O>() {
            self.visit::<T>(operation, Query::None, true);
        }
    }

    /// Asks the other way round what the search that `found` this place asked. At a tie, asks `Eq` too,
    /// since one of the two keys is about to be dropped.
    #[inline]
    #[track_caller]
    pub(super) fn place(self, operation: &'static str, key: &T, found: Result<usize, usize>) {
        let items = self.items.slice();
        let (Ok(place) | Err(place)) = found;
        let fits = match found {
            Ok(_) => {
                let tie = &items[place];
                site::cheap_check(Callbacks::ORDER, &mut || O::cmp(key, tie).is_eq())
                    && are_equal::<T, O>([key, tie])
            }
            Err(_) => site::cheap_check(Callbacks::ORDER, &mut || {
                (place == 0 || may_follow::<UNIQUE>(O::cmp(key, &items[place - 1]).reverse()))
                    && (place == items.len()
                        || matches!(O::cmp(key, &items[place]), Ordering::Less))
            }),
        };
        if !fits {
            Self::explain_place(operation, items, key, place);
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn explain_place(operation: &'static str, items: &[T], key: &T, place: usize) {
        let keys = Keys::<T, T, O, UNIQUE>::new(items, Query::Member(key));
        let around = place.saturating_sub(1)..items.len().min(place + 1);
        explain(operation, items.len(), &mut |audit| keys.examine(around.clone(), audit));
    }

    /// Returns whether the call should make its cheap checks.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn visit<Q: ?Sized>(self, operation: &'static str, query: Query<'_, Q>, may_store: bool) -> bool
    where
        T: Borrow<Q>,
        O: Order<Q>,
    {
        let items = self.items.slice();
        let is_lawful = is_lawful::<T, Q, O>();
        if is_lawful
            && site::passes_when_full(items.len(), items.len().saturating_sub(1), || {
                ascend::<T, O, UNIQUE>(items)
            })
        {
            return true;
        }
        let visit = start_visit(operation, items.len(), is_lawful);
        if may_store && !is_lawful {
            visit.silence_caught_panics();
        }
        let keys = Keys::<T, Q, O, UNIQUE>::new(items, query);
        visit.audit(&mut |audit| keys.run(&visit, audit));
        visit.wants_cheap_checks()
    }
}

#[track_caller]
fn start_visit(operation: &'static str, len: usize, is_lawful: bool) -> Visit {
    if is_lawful { site::idle_visit(operation, len) } else { site::visit(operation, len) }
}

#[cold]
#[inline(never)]
#[track_caller]
fn visit_both<T, O: Order<T>, const UNIQUE: bool>(operation: &'static str, sides: [&[T]; 2]) {
    let len = sides[0].len().saturating_add(sides[1].len());
    let is_lawful = O::is_lawful(HOOK);
    let visit = start_visit(operation, len, is_lawful);
    let are_two = !core::ptr::eq(sides[0], sides[1]) && sides.iter().all(|side| !side.is_empty());
    visit.audit(&mut |audit| {
        let alone =
            |side| Keys::<T, T, O, UNIQUE>::new(sides[side], Query::None).run(&visit, audit);
        let merged = || {
            let (mut left, mut right) = (sides[0].iter(), sides[1].iter());
            let usage = if UNIQUE { Usage::Unique } else { Usage::Search };
            examine_merged::<T, O>([&mut left, &mut right], len, usage, Opaque::print, audit)
        };
        // Samples that took turns could each sweep past the same half of one side.
        let first = visit.rng().below(2);
        let found = or_worse(alone(first), || alone(1 - first));
        or_worse(found, || (are_two && !is_lawful && is_thorough(&visit, len)).then(merged)?)
    });
}

/// Looks further unless an error was `found`, since an error wins over a warning.
fn or_worse(found: Option<Finding>, more: impl FnOnce() -> Option<Finding>) -> Option<Finding> {
    match found {
        Some(error) if error.severity == Severity::Error => Some(error),
        _ => more().or(found),
    }
}

/// Names the fault that a cheap check has seen.
#[cold]
#[track_caller]
fn explain(operation: &'static str, len: usize, check: &mut dyn FnMut(&Audit) -> Option<Finding>) {
    let mut visit = site::visit(operation, len);
    visit.expect_error();
    visit.audit(check);
}

#[inline]
#[track_caller]
fn are_equal<T, O: Order<T>>([a, b]: [&T; 2]) -> bool {
    site::cheap_check(Callbacks::EQ, &mut || O::is_equal(a, b, HOOK))
}

/// Whether a bulk change should check each key that it adds or drops.
pub(super) fn checks_each_key<T, O: Order<T>>() -> bool {
    CHECKS_COMPILED_IN && !O::is_lawful(HOOK) && site::mode() != Mode::Off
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

#[inline]
fn ascend<T, O: Order<T>, const UNIQUE: bool>(items: &[T]) -> bool {
    let vectorised =
        primitive::is::<O, Natural>().then(|| primitive::is_ascending::<T, UNIQUE>(items));
    vectorised
        .flatten()
        .unwrap_or_else(|| items.is_sorted_by(|a, b| may_follow::<UNIQUE>(O::cmp(a, b))))
}

/// The keys under audit, and the query.
struct Keys<'a, T, Q: ?Sized, O, const UNIQUE: bool> {
    items: &'a [T],
    query: Query<'a, Q>,
    order: PhantomData<O>,
}

impl<'a, T: Borrow<Q>, Q: ?Sized, O: Order<T> + Order<Q>, const UNIQUE: bool>
    Keys<'a, T, Q, O, UNIQUE>
{
    fn new(items: &'a [T], query: Query<'a, Q>) -> Self {
        Self { items, query, order: PhantomData }
    }

    #[inline]
    fn run(&self, visit: &Visit, audit: &Audit) -> Option<Finding> {
        let len = self.items.len();
        let window = visit.window(len, SEARCHES_PER_SAMPLE * (len | 1).ilog2() as usize);
        let is_sound = if is_lawful::<T, Q, O>() {
            !audit.meter.spend(len.saturating_sub(1)) || ascend::<T, O, UNIQUE>(self.items)
        } else {
            !is_thorough(visit, len) && self.looks_sound(visit, window.clone(), audit)
        };
        if is_sound { None } else { self.examine(window, audit) }
    }

    /// The hot scan: the order of neighbours, and everything else for one pair and the query.
    #[inline]
    fn looks_sound(&self, visit: &Visit, window: Range<usize>, audit: &Audit) -> bool {
        const COMPARISONS_FOR_ONE_PAIR: usize = 4 + 2 * Answers::WORK;
        let items = &self.items[window];
        let Some([a, b]) = items[visit.rng().below(items.len().max(2) - 1)..].first_chunk() else {
            return true;
        };
        let usage = if UNIQUE { Usage::Unique } else { Usage::Search };
        let agree = |answers: Option<Answers>| {
            answers.is_none_or(|answers| answers.severity(usage, audit).is_none())
        };
        let (a_borrowed, b_borrowed): (&Q, &Q) = (a.borrow(), b.borrow());
        let is_symmetric =
            |query: &Q| O::cmp(a_borrowed, query) == O::cmp(query, a_borrowed).reverse();
        let pair_fits = || {
            O::cmp(a_borrowed, b_borrowed) == O::cmp(b, a).reverse()
                && agree(O::answers(a, b, Asking(audit)).map(|answers| answers.0))
                && match self.query {
                    Query::None => true,
                    Query::Bound(query) => is_symmetric(query),
                    Query::Member(query) => {
                        is_symmetric(query)
                            && agree(
                                O::answers(a_borrowed, query, Asking(audit))
                                    .map(|answers| answers.0),
                            )
                    }
                }
        };
        let block_ascends =
            |block: Range<usize>| ascend::<T, O, UNIQUE>(&items[block.start - 1..block.end]);
        audit.meter.all_blocks(1..items.len(), block_ascends)
            && (!audit.meter.spend(COMPARISONS_FOR_ONE_PAIR) || pair_fits())
    }

    /// Audits `window` thoroughly.
    #[cold]
    fn examine(&self, window: Range<usize>, audit: &Audit) -> Option<Finding> {
        let stored =
            Stored::<T, T, Q, O>::new(self.items, self.query, Opaque::print, Opaque::print);
        let elements = stored.elements(audit).within(window);
        let fault = check::container(&elements, if UNIQUE { Shape::Set } else { Shape::Multiset });
        Some(fault?.into_finding(&elements))
    }
}

/// Reports a key that a set or map is about to drop for one that it ties with, if `Eq` tells them apart.
#[inline]
#[track_caller]
pub(super) fn check_tie<T, O: Order<T>>(operation: &'static str, tie: [&T; 2], total: usize) {
    if !are_equal::<T, O>(tie) {
        let stored = Stored::<&T, T, T, O>::new(&tie, Query::None, Opaque::print, Opaque::print);
        explain(operation, total, &mut |audit| {
            let elements = stored.elements(audit).placed(None, total);
            Some(
                check::laws_and_traits(&elements, Pairs::All, Usage::Unique)?
                    .into_finding(&elements),
            )
        });
    }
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
