//! `BinaryHeap`'s methods, with their audits and shuffles.

use alloc::collections::BinaryHeap;
use alloc::collections::binary_heap::PeekMut;
use alloc::vec::Vec;
use core::cmp::Ordering::Less;

use super::heap_shuffle::{self, Changed};
use super::held::Held;
use super::saving::{Saving, is_whole};
use crate::check::{self, Callbacks, Elements, Fault, MOST_TO_SORT, Pairs, Shape, Usage};
use crate::order::Natural;
use crate::order::stored::{Query, Stored};
use crate::primitive::is_primitive;
use crate::print::Printer;
use crate::settings::CHECKS_COMPILED_IN;
use crate::site::{self, Depth, Pace, Visit};
use crate::slice::{self, Arrangement, ByOrd, shuffle_ties};

#[inline(always)]
#[track_caller]
pub(crate) fn push<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>, item: T) {
    if CHECKS_COMPILED_IN && matches!(site::pace(heap.len()), Pace::Due) {
        return push_in_visit::<P, T>(heap, item);
    }
    heap.push(item);
}

#[cold]
#[inline(never)]
#[track_caller]
fn push_in_visit<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>, item: T) {
    let held = Held::new(heap, item);
    let visit = audit::<P, T>("push", held.heap, Query::Member(held.item()));
    let item = held.release();
    heap.push(item);
    heap_shuffle::rearrange::<P, T>(&visit, heap, Changed::One);
}

#[inline(always)]
#[track_caller]
pub(crate) fn pop<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>) -> Option<T> {
    if !CHECKS_COMPILED_IN {
        return heap.pop();
    }
    let pace = site::pace(heap.len());
    if matches!(pace, Pace::Due) {
        return pop_in_visit::<P, T>(heap);
    }
    let top = heap.pop()?;
    if matches!(pace, Pace::Quiet)
        && let Some(greater) = find_greater(&top, heap.as_slice())
    {
        return Some(after_bad_pop::<P, T>(top, heap, greater));
    }
    Some(top)
}

/// Takes `top` by value, so that the usual path can keep it in registers.
#[cold]
#[inline(never)]
#[track_caller]
fn after_bad_pop<P: Printer<T>, T: Ord>(top: T, heap: &mut BinaryHeap<T>, greater: usize) -> T {
    let mut visit = site::visit("pop", heap.len());
    let top = Held::new(heap, top);
    explain_greater::<P, T>(&mut visit, top.item(), top.heap.as_slice(), greater);
    top.release()
}

#[cold]
#[inline(never)]
#[track_caller]
fn pop_in_visit<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>) -> Option<T> {
    let mut visit = audit::<P, T>("pop", heap, Query::None);
    let top = heap.pop()?;
    let top = Held::new(heap, top);
    // A whole audit has compared the top with every element already.
    if visit.wants_cheap_checks()
        && visit.depth != Depth::Whole
        && let Some(greater) = find_greater(top.item(), top.heap.as_slice())
    {
        explain_greater::<P, T>(&mut visit, top.item(), top.heap.as_slice(), greater);
    }
    heap_shuffle::rearrange::<P, T>(&visit, top.heap, Changed::One);
    Some(top.release())
}

#[inline(always)]
#[track_caller]
pub(crate) fn peek_mut<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>) -> Option<PeekMut<'_, T>> {
    // std compares nothing here, so only `full` does.
    if CHECKS_COMPILED_IN && !site::is_quiet_unless_full(heap.len()) {
        audit_in::<P, T>(&site::idle_visit("peek_mut", heap.len()), heap, Query::None);
    }
    heap.peek_mut()
}

#[inline(always)]
#[track_caller]
pub(crate) fn retain<P: Printer<T>, T: Ord>(
    heap: &mut BinaryHeap<T>,
    keep: impl FnMut(&T) -> bool,
) {
    // The audit comes first, since std's rebuild may hide a changed key.
    let visit = audit_if_due::<P, T>("retain", heap);
    heap.retain(keep);
    if let Some(visit) = visit {
        heap_shuffle::rearrange::<P, T>(&visit, heap, Changed::From(0));
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn from_vec<P: Printer<T>, T: Ord>(
    operation: &'static str,
    elements: Vec<T>,
) -> BinaryHeap<T> {
    let mut heap = BinaryHeap::from(elements);
    after_adding::<P, T>(operation, &mut heap, 0);
    heap
}

#[inline(always)]
#[track_caller]
pub(crate) fn extend<P: Printer<T>, T: Ord>(
    heap: &mut BinaryHeap<T>,
    elements: impl IntoIterator<Item = T>,
) {
    let former_len = heap.len();
    heap.extend(elements);
    after_adding::<P, T>("extend", heap, former_len);
}

#[inline(always)]
#[track_caller]
pub(crate) fn append<P: Printer<T>, T: Ord>(heap: &mut BinaryHeap<T>, other: &mut BinaryHeap<T>) {
    // std appends the shorter to the longer.
    let former_len = heap.len().max(other.len());
    heap.append(other);
    after_adding::<P, T>("append", heap, former_len);
}

#[inline(always)]
#[track_caller]
pub(crate) fn into_sorted_vec<P: Printer<T>, T: Ord>(heap: BinaryHeap<T>) -> Vec<T> {
    let visit = audit_if_due::<P, T>("into_sorted_vec", &heap);
    let mut sorted = heap.into_sorted_vec();
    if let Some(visit) = visit {
        // A heap's audit leaves out most pairs that a sort relies on.
        slice::audit(&visit, &sorted, &mut ByOrd, &P::print, Arrangement::Sorted);
        visit.shuffle(&mut |shuffler| shuffle_ties(shuffler, &mut sorted, &mut ByOrd, &P::print));
    }
    sorted
}

/// Before a method that gives up every element in an unspecified order. Under a seed, `heap` is
/// afterwards fit for nothing else.
#[inline(always)]
#[track_caller]
pub(crate) fn before_emptying<P: Printer<T>, T>(operation: &'static str, heap: &mut BinaryHeap<T>) {
    if CHECKS_COMPILED_IN && matches!(site::pace(heap.len()), Pace::Due) {
        heap_shuffle::scramble::<P, T>(&site::idle_visit(operation, heap.len()), heap);
    }
}

#[inline(always)]
#[track_caller]
fn after_adding<P: Printer<T>, T: Ord>(
    operation: &'static str,
    heap: &mut BinaryHeap<T>,
    former_len: usize,
) {
    if let Some(visit) = audit_if_due::<P, T>(operation, heap) {
        heap_shuffle::rearrange::<P, T>(&visit, heap, Changed::From(former_len));
    }
}

#[inline(always)]
#[track_caller]
fn audit_if_due<P: Printer<T>, T: Ord>(
    operation: &'static str,
    heap: &BinaryHeap<T>,
) -> Option<Visit> {
    if CHECKS_COMPILED_IN && matches!(site::pace(heap.len()), Pace::Due) {
        return Some(audit::<P, T>(operation, heap, Query::None));
    }
    None
}

#[cold]
#[inline(never)]
#[track_caller]
fn audit<P: Printer<T>, T: Ord>(
    operation: &'static str,
    heap: &BinaryHeap<T>,
    query: Query<'_, T>,
) -> Visit {
    let visit = match is_primitive::<T>() {
        true => site::idle_visit(operation, heap.len()),
        false => site::visit(operation, heap.len()),
    };
    audit_in::<P, T>(&visit, heap, query);
    visit
}

#[track_caller]
fn audit_in<P: Printer<T>, T: Ord>(visit: &Visit, heap: &BinaryHeap<T>, query: Query<'_, T>) {
    if is_whole(visit, heap.len(), Saving::Sift) && !is_primitive::<T>() {
        let stored = Stored::<T, T, T, Natural>::new(heap.as_slice(), query, P::print, P::print);
        visit.silence_caught_panics();
        visit.audit(&mut |audit| {
            audit.std_uses_partial_ord();
            let elements = stored.elements(audit);
            Some(examine(&elements)?.into_finding(&elements))
        });
    }
}

fn examine(elements: &Elements<'_>) -> Option<Fault> {
    let fault = check::container(elements, Shape::Heap);
    if fault.as_ref().is_some_and(Fault::is_error) || elements.len() <= Pairs::SMALL {
        return fault;
    }
    // No child is greater than its parent, so one that is greater than the top closes a cycle.
    let greater = elements.places().skip(3).find(|&index| elements.compare(0, index) == Less);
    greater.and_then(|index| check::among(elements, &[0, (index - 1) / 2, index])).or(fault)
}

/// The check of every `pop`: looks for an element near the new top that should have come first.
#[inline(always)]
#[track_caller]
fn find_greater<T: Ord>(popped: &T, rest: &[T]) -> Option<usize> {
    // Unoptimised, telling a primitive costs more than these comparisons.
    if !cfg!(debug_assertions) && is_primitive::<T>() {
        return None;
    }
    let mut greater = 0;
    let is_greatest = site::cheap_check(Callbacks::ORDER, &mut || {
        greater = match rest {
            [top, ..] if T::lt(popped, top) => 0,
            // In a small heap, two more comparisons would be a large share of std's own.
            [_, left, ..] if rest.len() > Pairs::SMALL && T::lt(popped, left) => 1,
            [_, _, right, ..] if rest.len() > Pairs::SMALL && T::lt(popped, right) => 2,
            _ => return true,
        };
        false
    });
    if is_greatest { None } else { Some(greater) }
}

#[cold]
#[inline(never)]
#[track_caller]
fn explain_greater<P: Printer<T>, T: Ord>(
    visit: &mut Visit,
    popped: &T,
    rest: &[T],
    greater: usize,
) {
    let both = Vec::from_iter(rest.iter().take(MOST_TO_SORT - 1).chain([popped]));
    let stored = Stored::<_, T, T, Natural>::new(&both, Query::None, P::print, P::print);
    visit.expect_error();
    visit.audit(&mut |audit| {
        audit.expect_error();
        let elements = stored.elements(audit).placed(None, rest.len() + 1);
        Some(blame_greater(&elements, greater).into_finding(&elements))
    });
}

/// The last element was popped. A broken law or trait explains the order, so both are ruled out
/// before a key is blamed.
fn blame_greater(elements: &Elements<'_>, greater: usize) -> Fault {
    let popped = elements.len() - 1;
    let suspects = [popped, greater, 0];
    check::among(elements, &suspects[..if greater == 0 { 2 } else { 3 }])
        .or_else(|| check::total_order(elements, Pairs::Doubling(0)).err())
        .or_else(|| {
            check::traits_of_pair(elements, popped, greater, Usage::Arrange).filter(Fault::is_error)
        })
        .unwrap_or_else(|| check::mutated_key(popped, Less, greater))
}
