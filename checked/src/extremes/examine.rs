//! Tests an order on the items that an extreme has seen.

use alloc::string::String;
use core::cell::{Cell, RefCell};
use core::cmp::Ordering::{self, Equal, Greater};

use super::known::Item;
use crate::check::{self, Answers, Audit, Elements, Fault, Pairs, Part, Source, Usage};
use crate::finding::{FaultKind, Severity};
use crate::print::with_key;
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Depth, Visit};
use crate::slice::{Print, Rule};

/// Counts a call that orders `len` keys of type `K`, and says whether it needs a visit.
#[inline(always)]
#[track_caller]
pub(crate) fn is_due<K>(len: impl FnOnce() -> usize) -> bool {
    CHECKS_COMPILED_IN && !<K as Item>::is_plain() && !site::is_quiet(len())
}

/// The items at the places of `part`, among about `total`.
pub(crate) struct Seen<'a, 'i, T> {
    pub(crate) at: &'a dyn Fn(usize) -> &'i T,
    pub(crate) part: Part,
    pub(crate) total: usize,
    pub(crate) print: Print<'a, T>,
}

struct Ruled<'a, 'i, T, R>(Seen<'a, 'i, T>, RefCell<&'a mut R>);

impl<T, R: Rule<T>> Source for Ruled<'_, '_, T, R> {
    fn type_name(&self) -> &'static str {
        core::any::type_name::<T>()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.1.borrow_mut().compare((self.0.at)(a), (self.0.at)(b))
    }

    fn print(&self, index: usize) -> Option<String> {
        let item = (self.0.at)(index);
        with_key((self.0.print)(item), self.1.borrow_mut().key_text(item))
    }

    fn answers(&self, a: usize, b: usize, audit: &Audit) -> Option<Answers> {
        self.1.borrow_mut().answers((self.0.at)(a), (self.0.at)(b), audit)
    }
}

/// Tests these pairs of the elements. The flag says whether their order comes from traits.
pub(crate) type Examine = fn(&Elements<'_>, Pairs, bool) -> Option<Fault>;

#[track_caller]
pub(crate) fn audit<T, R: Rule<T>>(
    visit: &Visit,
    seen: Seen<'_, '_, T>,
    rule: &mut R,
    examine: Examine,
) {
    let (part, total) = (seen.part, seen.total);
    audit_erased(visit, &Ruled(seen, RefCell::new(rule)), part, total, R::HAS_TRAITS, examine);
}

#[track_caller]
fn audit_erased(
    visit: &Visit,
    source: &dyn Source,
    part: Part,
    total: usize,
    has_traits: bool,
    examine: Examine,
) {
    let seed = visit.rng().next();
    let pairs = match visit.depth {
        Depth::Whole => Pairs::for_sort(part.len, visit.is_full(), seed),
        _ => Pairs::Linear(seed),
    };
    visit.silence_caught_panics();
    visit.audit(&mut |audit| {
        let elements = Elements::new(source, total, audit).within(part);
        Some(examine(&elements, pairs, has_traits)?.into_finding(&elements))
    });
}

/// Follows [`is_due`], for the two or three arguments of a call.
#[cold]
#[inline(never)]
#[track_caller]
pub(crate) fn audit_few<T, R: Rule<T>>(
    operation: &'static str,
    values: &[&T],
    mut rule: R,
    print: Print<'_, T>,
) {
    let total = values.len();
    let visit = site::visit(operation, total);
    if visit.depth != Depth::Skip {
        let seen = Seen { at: &|place| values[place], part: (0..total).into(), total, print };
        audit(&visit, seen, &mut rule, total_order);
    }
}

/// The laws that a minimum or a maximum relies on.
pub(crate) fn total_order(
    elements: &Elements<'_>,
    pairs: Pairs,
    has_traits: bool,
) -> Option<Fault> {
    if has_traits {
        return check::laws_and_traits(elements, pairs, Usage::Arrange);
    }
    if elements.audit.wants_warnings && check::total_order(elements, pairs).is_ok() {
        return None;
    }
    // Answering `Greater` both ways is a known means to make the first of equal items win. The
    // result is right if the order is lawful once such pairs count as ties.
    let evened = Evened { elements, uneven: Cell::new(None) };
    match check::total_order(&Elements::new(&evened, elements.len(), elements.audit), pairs) {
        Err(fault) => check::among(elements, &fault.indexes).or(Some(fault)),
        Ok(_) => {
            let pair = evened.uneven.get().filter(|_| elements.audit.wants_warnings)?;
            Some(Fault { severity: Severity::Warning, ..check::among(elements, &pair)? })
        }
    }
}

/// An order in which two elements tie if it gives the same answer for them both ways.
struct Evened<'a> {
    elements: &'a Elements<'a>,
    uneven: Cell<Option<[usize; 2]>>,
}

impl Source for Evened<'_> {
    fn type_name(&self) -> &'static str {
        ""
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        let forward = self.elements.compare(a, b);
        if forward == Equal || forward != self.elements.compare(b, a) {
            return forward;
        }
        self.uneven.set(self.uneven.get().or(Some([a, b])));
        Equal
    }

    fn print(&self, _: usize) -> Option<String> {
        None
    }
}

/// The law that `is_sorted` relies on, for elements of which each is in order with the next.
///
/// A partial order is lawful here, so only a pair that is plainly the wrong way round counts.
pub(crate) fn chain(elements: &Elements<'_>, pairs: Pairs, has_traits: bool) -> Option<Fault> {
    let is_reversed = |a: usize, b: usize| b - a > 1 && elements.compare(a, b) == Greater;
    let Some((a, b)) = pairs.find(elements.len(), is_reversed) else {
        return has_traits
            .then(|| check::traits(elements, None, Pairs::Neighbours, Usage::Arrange))?;
    };
    Some(Fault::error(
        FaultKind::Comparator,
        "this comparator is not transitive",
        "{0} > {2}, though each element from the one to the other, such as {1}, is in order with the next",
        &[a, a.midpoint(b), b],
        "compare one key exactly: a tolerance, a NaN or a rule for each pair lets unsorted data pass",
    ))
}
