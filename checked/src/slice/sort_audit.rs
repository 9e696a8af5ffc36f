//! Tests a sort's comparator on the sort's own data, and shuffles its ties.

use alloc::string::String;
use core::cell::RefCell;
use core::cmp::Ordering;

use super::Rule;
use crate::check::{self, Answers, Elements, Fault, Pairs, Usage};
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

/// `len` elements, `stride` apart. Any such part of sorted data is sorted too.
#[derive(Clone, Copy)]
struct Part {
    start: usize,
    stride: usize,
    len: usize,
}

impl Part {
    fn run(start: usize, len: usize) -> Self {
        Self { start, stride: 1, len }
    }

    #[inline(always)]
    fn index(self, place: usize) -> usize {
        self.start + place * self.stride
    }

    /// The part of `len` elements that this call audits, and its pairs.
    fn plan(visit: &Visit, len: usize, arrangement: Arrangement) -> (Self, Pairs) {
        /// Sorting indexes through `dyn` costs far more than the selection that it checks.
        const MOST_TO_SORT: usize = 4_096;
        let mut rng = visit.rng();
        let seed = rng.next();
        let mut spread = |count: usize| {
            let stride = len / count;
            Self { start: rng.below(len - (count - 1) * stride), stride, len: count }
        };
        if visit.depth == Depth::Whole {
            let is_too_long =
                arrangement == Arrangement::Unknown && !visit.is_full() && len > MOST_TO_SORT;
            let part = if is_too_long { spread(MOST_TO_SORT) } else { Self::run(0, len) };
            return (part, Pairs::for_sort(part.len, visit.is_full(), seed));
        }
        // About 5% of sorting input that was sorted already, which is std's fastest case.
        let width = (len / if arrangement == Arrangement::Sorted { 128 } else { 512 }).max(16);
        // Windows find local cycles; a spread finds an order that wraps around.
        if len > width && seed.is_multiple_of(4) {
            return (spread(width), Pairs::Linear(seed));
        }
        let window = visit.window(len, width);
        (Self::run(window.start, window.len()), Pairs::Linear(seed))
    }
}

/// Audits as much of `values` as `visit` has budget for.
#[track_caller]
pub(crate) fn audit<T, R: Rule<T>>(
    visit: &Visit,
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
    arrangement: Arrangement,
) {
    if visit.depth == Depth::Skip {
        return;
    }
    if R::is_proved() {
        return visit.charge(0);
    }
    let (part, mut pairs) = Part::plan(visit, values.len(), arrangement);
    if R::has_primitive_keys() {
        pairs = Pairs::Neighbours;
    }
    if arrangement == Arrangement::Sorted {
        let at = |place| &values[part.index(place)];
        let (mut is_sound, mut work) =
            check::looks_total(part.len, pairs, |a, b| rule.compare(at(a), at(b)));
        if is_sound && R::HAS_TRAITS && !R::has_primitive_keys() {
            let disagree =
                |a, b| rule.answers(at(a), at(b)).is_some_and(|answers| !answers.agree());
            let (found, tried) = trait_pairs(pairs).find(part.len, disagree);
            (is_sound, work) = (found.is_none(), work + tried * Answers::WORK);
        }
        visit.charge(work);
        if is_sound {
            return;
        }
    }
    let erased = Erased { values, rule: RefCell::new(rule), print };
    conclude(visit, &erased, part, &|elements| examine(elements, pairs, R::USAGE));
}

/// A type whose traits disagree shows it on neighbours, so a linear audit tries no more.
fn trait_pairs(pairs: Pairs) -> Pairs {
    if matches!(pairs, Pairs::Linear(_)) { Pairs::Neighbours } else { pairs }
}

fn examine(elements: &Elements<'_>, pairs: Pairs, usage: Usage) -> Option<Fault> {
    match check::total_order(elements, pairs) {
        Ok(order) => check::traits(elements, Some(&order), trait_pairs(pairs), usage),
        Err(fault) => Some(fault),
    }
}

/// Finds the witness after std's sort has found that there is one, whatever the budget.
#[cfg(feature = "std")]
#[cold]
#[track_caller]
pub(super) fn explain_panic<T, R: Rule<T>>(
    visit: &Visit,
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
) {
    explain(visit, &Erased { values, rule: RefCell::new(rule), print });
}

#[cfg(feature = "std")]
#[track_caller]
fn explain(visit: &Visit, source: &dyn Source) {
    let len = source.len();
    // std notices while it sorts at most 32 neighbours, which it leaves side by side.
    let windows = (0..len)
        .step_by(Pairs::SMALL / 2)
        .map(|start| (Part::run(start, Pairs::SMALL.min(len - start)), Pairs::All));
    for (part, pairs) in windows.chain([(Part::run(0, len), Pairs::for_sort(len, true, 0))]) {
        let found = core::cell::Cell::new(false);
        conclude(visit, source, part, &|elements| {
            examine(elements, pairs, Usage::Arrange)
                .filter(Fault::is_error)
                .inspect(|_| found.set(true))
        });
        if found.get() {
            return;
        }
    }
    conclude(visit, source, Part::run(0, 0), &|_| {
        let witness = "std's sort saw answers that contradict each other, but they did not recur";
        let help =
            "the order must depend on the two elements alone, and must not change during the sort";
        Some(Fault::error(
            crate::FaultKind::Comparator,
            "this comparator is not a total order",
            witness,
            &[],
            help,
        ))
    });
}

/// Shuffles each run of ties in sorted `values`.
pub(crate) fn shuffle_ties<T, R: Rule<T>>(
    shuffler: &Shuffler<'_>,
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
            with_elements(values, rule, print, |elements| {
                shuffler.note_tie(elements, start, start + ties)
            });
            shuffler.shuffle(&mut values[start..=start + ties], start);
        }
        start += ties + 1;
    }
}

pub(super) fn with_elements<T, R: Rule<T>>(
    values: &[T],
    rule: &mut R,
    print: Print<'_, T>,
    body: impl FnOnce(&Elements<'_>),
) {
    let source = Erased { values, rule: RefCell::new(rule), print };
    body(&Elements::new::<T>(values.len(), &|a, b| source.compare(a, b), &|index| {
        source.print(index)
    }));
}

#[track_caller]
fn conclude(
    visit: &Visit,
    source: &dyn Source,
    part: Part,
    check: &dyn Fn(&Elements<'_>) -> Option<Fault>,
) {
    let compare = |a, b| source.compare(part.index(a), part.index(b));
    let print = |place| source.print(part.index(place));
    let answers = |a, b| source.answers(part.index(a), part.index(b));
    let position = |place| Some(part.index(place));
    let elements = Elements::named(source.type_name(), part.len, &compare, &print)
        .placed(&position, source.len());
    let elements = if source.has_traits() { elements.with_traits(&answers) } else { elements };
    visit.conclude(&elements, check(&elements));
}

/// A slice and its rule behind one vtable, which keeps the code for each sorted type small.
trait Source {
    fn len(&self) -> usize;
    fn type_name(&self) -> &'static str;
    fn has_traits(&self) -> bool;
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn answers(&self, a: usize, b: usize) -> Option<Answers>;
    fn print(&self, index: usize) -> Option<String>;
}

struct Erased<'a, T, R> {
    values: &'a [T],
    rule: RefCell<&'a mut R>,
    print: Print<'a, T>,
}

impl<T, R: Rule<T>> Source for Erased<'_, T, R> {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn type_name(&self) -> &'static str {
        core::any::type_name::<T>()
    }

    fn has_traits(&self) -> bool {
        R::HAS_TRAITS && !R::has_primitive_keys()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.rule.borrow_mut().compare(&self.values[a], &self.values[b])
    }

    fn answers(&self, a: usize, b: usize) -> Option<Answers> {
        self.rule.borrow_mut().answers(&self.values[a], &self.values[b])
    }

    fn print(&self, index: usize) -> Option<String> {
        let value = &self.values[index];
        with_key((self.print)(value), self.rule.borrow_mut().key_text(value))
    }
}
