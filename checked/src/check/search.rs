//! The preconditions of binary searches.

use alloc::format;
use core::cmp::Ordering::{self, Greater, Less};

use super::answers::Usage;
use super::elements::Elements;
use super::fault::Fault;
use super::help;
use super::laws::{among, explain_misfit};
use super::pairs::Pairs;
use super::traits::Worst;
use crate::finding::FaultKind;

/// Tests that the elements ascend, and that the query, if any, has one place among them.
pub(crate) fn sorted(elements: &Elements<'_>) -> Option<Fault> {
    let len = elements.len();
    let mut descends = |a, b| elements.compare(a, b) == Greater;
    if let Some((a, b)) = elements.find(Pairs::Neighbours, &mut descends) {
        elements.audit.expect_error();
        return among(elements, &[a, b]).or_else(|| Some(descent(elements, a, b)));
    }
    // Neighbours may ascend in an order that goes round in a circle.
    if len > 2
        && let Some(pair) =
            [(0, len / 2), (len / 2, len - 1)].into_iter().find(|&(a, b)| descends(a, b))
    {
        elements.audit.expect_error();
        if let Some(fault) = explain_misfit(elements, Pairs::for_diagnosis(len), pair) {
            return Some(fault);
        }
    }
    let mut worst = Worst::default();
    elements.find(Pairs::Neighbours, &mut |a, b| worst.add_traits(elements, a, b, Usage::Search));
    query_fits(elements, Usage::Search, worst)
}

/// For ascending elements, any fault with the query is a broken law. `worst` holds what is already known.
pub(super) fn query_fits(elements: &Elements<'_>, usage: Usage, mut worst: Worst) -> Option<Fault> {
    let query = elements.len();
    if !elements.has_query {
        return worst.0;
    }
    let mut previous = Less;
    for index in elements.places() {
        let side = elements.compare(index, query);
        let fault = if side != elements.compare(query, index).reverse() {
            among(elements, &[index, query])
        } else if side < previous || (side.is_eq() && previous.is_eq() && usage == Usage::Unique) {
            among(elements, &[index - 1, index, query])
        } else {
            None
        };
        if fault.is_some() {
            return fault;
        }
        previous = side;
    }
    if !worst.0.as_ref().is_some_and(Fault::is_error) {
        elements.places().find(|&index| worst.add_traits(elements, index, query, usage));
    }
    worst.0
}

fn descent(elements: &Elements<'_>, a: usize, b: usize) -> Fault {
    let is_reversed = elements.len() > 2
        && elements.find(Pairs::Neighbours, &mut |a, b| elements.compare(a, b) == Less).is_none();
    let help = if is_reversed {
        "it is sorted in reverse: search with `binary_search_by(|element| wanted.cmp(element))`, or sort it ascending"
    } else {
        "sort it by the order that the search uses, after every change, or keep it in an `ordcheck::SortedVec`"
    };
    Fault::error(
        FaultKind::Unsorted,
        "this slice is not sorted",
        "{0} comes before {1}, but {0} > {1}",
        &[a, b],
        help,
    )
}

/// What the caller's closure answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// `binary_search_by`: where an element lies relative to the target.
    Side,
    /// `partition_point`: `true`, given as `Less`, or `false`, given as `Greater`.
    Predicate,
}

/// Tests that `side` never steps back from one element to the next. The comparator is not used.
/// It is for a slice that is known to be at fault, and heeds no limit.
pub(crate) fn partitioned(
    elements: &Elements<'_>,
    side: &dyn Fn(usize) -> Ordering,
    question: Question,
) -> Option<Fault> {
    let side = |index| {
        let _ = elements.audit.meter.spend(1);
        side(index)
    };
    let mut descent = None;
    let mut ever_ascends = false;
    let mut previous = None;
    for index in 0..elements.len() {
        let current = side(index);
        match previous.replace(current) {
            Some(previous) if current < previous => {
                descent = descent.or(Some((index, previous, current)))
            }
            Some(previous) => ever_ascends |= current > previous,
            None => {}
        }
        if ever_ascends && descent.is_some() {
            break;
        }
    }
    let (later, first, second) = descent?;
    let pair = [later - 1, later];
    let word = |side: Ordering| match question {
        Question::Side => format!("{side:?}"),
        Question::Predicate => format!("{}", side == Less),
    };

    let mut repeats = [(pair[0], first), (pair[1], second)].into_iter().cycle().take(8);
    if let Some((index, was, is)) =
        repeats.find_map(|(index, was)| Some((index, was, side(index))).filter(|r| r.1 != r.2))
    {
        let witness = format!("{{0}} gives `{}`, and then `{}`", word(was), word(is));
        let message = "this closure gives different answers for the same element";
        return Some(Fault::error(
            FaultKind::Comparator,
            message,
            witness,
            &[index],
            help::UNSTABLE,
        ));
    }
    let help = match (question, ever_ascends) {
        _ if help::shows_nan(elements, pair) => help::NAN,
        (Question::Side, false) => {
            "the answers run in reverse: the arguments may be swapped; say where the element lies, as in `element.cmp(&wanted)`"
        }
        (Question::Predicate, false) => {
            "the answers run in reverse: the predicate must be true at the start, so negate it"
        }
        (Question::Side, true) => {
            "sort the slice by the order that the closure uses, so that it gives `Less`, then `Equal`, then `Greater`"
        }
        (Question::Predicate, true) => {
            "sort or partition the slice so that every `true` comes before every `false`"
        }
    };
    let witness =
        format!("{{0}} gives `{}`, but the next, {{1}}, gives `{}`", word(first), word(second));
    Some(Fault::error(
        FaultKind::Unsorted,
        "this slice is not partitioned for this search",
        witness,
        &pair,
        help,
    ))
}
