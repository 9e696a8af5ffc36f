//! The invariant of a container that ordered its elements itself.

use alloc::format;
use core::cmp::Ordering::{self, Greater, Less};

use super::answers::Usage;
use super::elements::Elements;
use super::fault::{Fault, symbol};
use super::laws::{among, explain_misfit};
use super::pairs::Pairs;
use super::search::query_fits;
use super::traits::{Worst, borrowed};
use crate::finding::FaultKind;

/// How a container lays out the elements under audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Ascending, without ties.
    Set,
    /// Ascending, with ties.
    Multiset,
    /// A max-heap from its root.
    Heap,
}

/// Tests neighbours (in a heap, parent and child) both ways, every pair of a few elements, the
/// other traits, the `Borrow` form, and the query against each element.
pub(crate) fn container(elements: &Elements<'_>, shape: Shape) -> Option<Fault> {
    let len = elements.len();
    let is_small = elements.total <= Pairs::SMALL;
    let (usage, forbidden): (_, fn(Ordering) -> bool) = match shape {
        Shape::Set => (Usage::Unique, Ordering::is_ge),
        Shape::Multiset => (Usage::Search, Ordering::is_gt),
        Shape::Heap => (Usage::Arrange, Ordering::is_lt),
    };
    let links = || {
        (elements.places().skip(1))
            .map(|later| (if shape == Shape::Heap { (later - 1) / 2 } else { later - 1 }, later))
    };

    let mut misplaced = None;
    for (a, b) in links() {
        let answer = elements.compare(a, b);
        if answer != elements.compare(b, a).reverse()
            && let Some(fault) = among(elements, &[a, b])
        {
            return Some(fault);
        }
        if forbidden(answer) {
            misplaced = Some((a, answer, b));
            break;
        }
    }
    if elements.is_stopped() {
        return None;
    }
    // A broken law explains a misplaced element, so it is ruled out before a key is said to have changed.
    let wraps = || shape != Shape::Heap && len > 2 && elements.compare(0, len - 1) == Greater;
    let suspects =
        misplaced.map(|(a, _, b)| (a, b)).or_else(|| (!is_small && wraps()).then(|| (0, len - 1)));
    if suspects.is_some() {
        elements.audit.expect_error();
    }
    if (is_small || suspects.is_some())
        && let Some(fault) =
            explain_misfit(elements, Pairs::for_diagnosis(len), suspects.unwrap_or_default())
    {
        return Some(fault);
    }

    let mut worst = Worst::default();
    let has_error = match is_small {
        true => {
            elements.find(Pairs::All, &mut |a, b| worst.add_traits(elements, a, b, usage)).is_some()
        }
        false => links().any(|(a, b)| worst.add_traits(elements, a, b, usage)),
    };
    // Two keys of a set that now tie were changed, whatever `Eq` says of them.
    if has_error && !matches!(misplaced, Some((_, Ordering::Equal, _))) {
        return worst.0;
    }
    if let Some((a, answer, b)) = misplaced {
        return Some(mutated_key(a, answer, b));
    }
    if let Some(fault) = borrowed(elements, Pairs::Neighbours) {
        return Some(fault);
    }
    match shape {
        Shape::Heap => query_joins_heap(elements, worst),
        Shape::Set | Shape::Multiset => query_fits(elements, usage, worst),
    }
}

/// A query that is greater than a parent must be greater than its children.
fn query_joins_heap(elements: &Elements<'_>, mut worst: Worst) -> Option<Fault> {
    let query = elements.len();
    for index in elements.places().take_while(|_| elements.has_query) {
        let side = elements.compare(index, query);
        let parent = index.saturating_sub(1) / 2;
        let fault = if side != elements.compare(query, index).reverse() {
            among(elements, &[index, query])
        } else if index > 0 && side != Less && elements.compare(parent, query) < side {
            among(elements, &[parent, index, query])
        } else {
            None
        };
        if fault.is_some() {
            return fault;
        }
        if worst.add_traits(elements, index, query, Usage::Arrange) {
            break;
        }
    }
    worst.0
}

/// Element `a` is stored before or above `b`, and now compares with it as `answer`.
pub(crate) fn mutated_key(a: usize, answer: Ordering, b: usize) -> Fault {
    let stored = if answer == Less { "above" } else { "before" };
    Fault::error(
        FaultKind::MutatedKey,
        "a key changed its place in the order while in this container",
        format!("{{0}} is stored {stored} {{1}}, but now {{0}} {} {{1}}", symbol(answer)),
        &[a, b],
        "take the element out before changing anything that its order depends on, and put it back afterwards",
    )
}
