//! Tests a sort's comparator on the sort's own data, and shuffles its ties.

use alloc::string::String;
use core::cell::RefCell;
use core::cmp::Ordering;

use super::rule::Rule;
use crate::check::{
    self, Answers, Audit, Elements, Fault, MOST_TO_SORT, Pairs, Part, Source, Usage,
};
use crate::print::with_key;
use crate::site::{Depth, Shuffler, Visit};

pub(crate) type Print<'a, T> = &'a dyn Fn(&T) -> Option<String>;

/// What is known of the order in which the elements stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrangement {
    /// std has just sorted them.
    Sorted,
    /// Nothing, so the audit must sort their indexes first.
    Unknown,
}

/// The part of `len` elements that this call audits, and its pairs.
fn plan(visit: &Visit, len: usize, arrangement: Arrangement) -> (Part, Pairs) {
    /// Sorting indexes through `dyn` costs far more than the selection that it checks.
    const MOST_TO_SORT_WHEN_CACHED: usize = 4_096;
    let mut rng = visit.rng();
    let seed = rng.next();
    let mut spread = |count: usize| {
        let stride = len / count;
        Part { start: rng.below(len - (count - 1) * stride), stride, len: count }
    };
    if visit.depth == Depth::Whole {
        let most = match arrangement {
            Arrangement::Sorted => len,
            Arrangement::Unknown if visit.is_full() => MOST_TO_SORT,
            Arrangement::Unknown => MOST_TO_SORT_WHEN_CACHED,
        };
        let part = if len > most { spread(most) } else { (0..len).into() };
        return (part, Pairs::for_sort(part.len, visit.is_full(), seed));
    }
    // About 5% of sorting input that was sorted already, which is std's fastest case.
    let width = len / if arrangement == Arrangement::Sorted { 128 } else { 512 };
    let width = width.clamp(16, MOST_TO_SORT);
    // Windows find local cycles; a spread finds an order that wraps around.
    if len > width && seed.is_multiple_of(4) {
        return (spread(width), Pairs::Linear(seed));
    }
    (visit.window(len, width).into(), Pairs::Linear(seed))
}

/// Audits as much of `values` as `visit` allows.
#[track_caller]
pub(crate) fn audit<T, R: Rule<T>>(
    visit: &Visit,
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
    arrangement: Arrangement,
) {
    if visit.depth == Depth::Skip || R::is_proved() {
        return;
    }
    let (part, mut pairs) = plan(visit, values.len(), arrangement);
    let mut usage = R::HAS_TRAITS.then_some(R::USAGE);
    if R::has_primitive_keys() {
        (pairs, usage) = (Pairs::Neighbours, None);
    }
    let mut source = Ruled::new(values, rule, print);
    visit.silence_caught_panics();
    visit.audit(&mut |audit| {
        audit.std_uses_partial_ord();
        let mut misfit = None;
        if arrangement == Arrangement::Sorted {
            let (rule, meter) = (source.rule.get_mut(), &audit.meter);
            let at = |place| &values[part.index(place)];
            misfit = check::find_misfit(part.len, pairs, meter, |a, b| rule.compare(at(a), at(b)));
            if misfit.is_none() {
                let usage = usage.filter(|_| R::HAS_TRAITS)?;
                trait_pairs(pairs).find(part.len, |a, b| {
                    !meter.spend(Answers::WORK)
                        || rule
                            .answers(at(a), at(b), audit)
                            .is_some_and(|answers| answers.severity(usage, audit).is_some())
                })?;
            }
        }
        let elements = Elements::new(&source, values.len(), audit).within(part);
        Some(examine(&elements, pairs, usage, arrangement, misfit)?.into_finding(&elements))
    });
}

/// A type whose traits disagree shows it on neighbours, so a linear audit tries no more.
fn trait_pairs(pairs: Pairs) -> Pairs {
    if matches!(pairs, Pairs::Linear(_)) { Pairs::Neighbours } else { pairs }
}

/// `usage` is `None` if the order has no traits to test. Sorted elements have been through
/// `find_misfit`.
fn examine(
    elements: &Elements<'_>,
    pairs: Pairs,
    usage: Option<Usage>,
    arrangement: Arrangement,
    misfit: Option<(usize, usize)>,
) -> Option<Fault> {
    let traits =
        |order: Option<&[usize]>| check::traits(elements, order, trait_pairs(pairs), usage?);
    if misfit.is_some() {
        elements.audit.expect_error();
    }
    match misfit {
        None if arrangement == Arrangement::Sorted => traits(None),
        Some(misfit) if elements.len() > MOST_TO_SORT => {
            check::explain_misfit(elements, pairs, misfit).or_else(|| traits(None))
        }
        _ => check::total_order(elements, pairs).map_or_else(Some, |order| traits(Some(&order))),
    }
}

/// Finds the witness after std's sort has found that there is one, whatever the allowance.
#[cfg(feature = "std")]
#[cold]
#[track_caller]
pub(super) fn explain_panic<T, R: Rule<T>>(
    visit: &mut Visit,
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
) {
    let source = Ruled::new(values, rule, print);
    let usage = R::HAS_TRAITS.then_some(Usage::Arrange);
    visit.expect_error();
    visit.audit(&mut |audit| Some(explain(&Elements::new(&source, values.len(), audit), usage)));
}

#[cfg(feature = "std")]
fn explain(all: &Elements<'_>, usage: Option<Usage>) -> crate::finding::Finding {
    let len = all.len();
    // std notices while it sorts at most 32 neighbours, which it leaves side by side.
    let windows = (0..len).step_by(Pairs::SMALL / 2);
    let windows = windows.map(|start| Part::from(start..len.min(start + Pairs::SMALL)));
    let stride = len.div_ceil(MOST_TO_SORT).max(1);
    let found = windows.chain([Part { start: 0, stride, len: len / stride }]).find_map(|part| {
        let (elements, pairs) = (all.within(part), Pairs::for_sort(part.len, true, 0));
        let fault = examine(&elements, pairs, usage, Arrangement::Unknown, None);
        Some(fault.filter(Fault::is_error)?.into_finding(&elements))
    });
    found.unwrap_or_else(|| {
        let fault = Fault::error(
            crate::finding::FaultKind::Comparator,
            "this comparator is not a total order",
            "std's sort saw answers that contradict each other, but they did not recur",
            &[],
            "the order must depend on the two elements alone, and must not change during the sort",
        );
        fault.into_finding(all)
    })
}

/// Shuffles each run of ties in sorted `values`.
pub(crate) fn shuffle_ties<T, R: Rule<T>>(
    shuffler: &Shuffler,
    values: &mut [T],
    rule: &mut R,
    print: Print<'_, T>,
) {
    let mut start = 0;
    while start < values.len() && !R::is_proved() {
        let ties = values[start + 1..]
            .iter()
            .take_while(|next| rule.compare(&values[start], next).is_eq())
            .count();
        if ties > 0 {
            shuffler.note_tie(&Ruled::new(values, rule, print), values.len(), start, start + ties);
            shuffler.shuffle(&mut values[start..=start + ties], start);
        }
        start += ties + 1;
    }
}

/// A slice, and the rule that orders it.
pub(super) struct Ruled<'a, T, R> {
    values: &'a [T],
    rule: RefCell<&'a mut R>,
    print: Print<'a, T>,
}

impl<'a, T, R> Ruled<'a, T, R> {
    pub(super) fn new(values: &'a [T], rule: &'a mut R, print: Print<'a, T>) -> Self {
        Self { values, rule: RefCell::new(rule), print }
    }
}

impl<T, R: Rule<T>> Source for Ruled<'_, T, R> {
    fn type_name(&self) -> &'static str {
        core::any::type_name::<T>()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.rule.borrow_mut().compare(&self.values[a], &self.values[b])
    }

    fn print(&self, index: usize) -> Option<String> {
        let value = &self.values[index];
        with_key((self.print)(value), self.rule.borrow_mut().key_text(value))
    }

    fn answers(&self, a: usize, b: usize, audit: &Audit) -> Option<Answers> {
        self.rule.borrow_mut().answers(&self.values[a], &self.values[b], audit)
    }
}
