//! itertools' `k_smallest` family, which promises nothing about ties.

use alloc::vec::{IntoIter, Vec};
use core::cmp::Ordering;
use core::iter::{Chain, Fuse};

use super::Name;
use crate::check::Printed;
use crate::extremes::{Ahead, Item, expected_len};
use crate::runtime::plain::MaybePlain;
use crate::site::{self, Pace, Shuffler};
use crate::slice::{Arrangement, ByComparator, ByOrd, Rule, audit, shuffle_ties};
use crate::{Opaque, Printer};

/// The items that were taken early for an audit, and then the rest.
type Items<I> = Chain<IntoIter<<I as Iterator>::Item>, Fuse<I>>;

#[inline]
#[track_caller]
pub fn smallest<I: Iterator<Item: Ord>>(
    name: Name<true>,
    items: I,
    count: usize,
    select: impl FnOnce(Items<I>) -> IntoIter<I::Item>,
) -> IntoIter<I::Item> {
    if const { I::Item::IS_PLAIN } {
        return select(Vec::new().into_iter().chain(items.fuse()));
    }
    run(name.0, items, count, ByOrd, |items, _| select(items))
}

#[inline]
#[track_caller]
pub fn smallest_by<I: Iterator, F: FnMut(&I::Item, &I::Item) -> Ordering>(
    name: Name<true>,
    items: I,
    count: usize,
    compare: F,
    select: impl FnOnce(Items<I>, &mut F) -> IntoIter<I::Item>,
) -> IntoIter<I::Item> {
    run(name.0, items, count, ByComparator(compare), |items, rule| select(items, &mut rule.0))
}

/// Audits the input if taking it early drops nothing late, and otherwise the result.
#[track_caller]
fn run<I: Iterator, R: Rule<I::Item>>(
    operation: &'static str,
    items: I,
    count: usize,
    mut rule: R,
    select: impl FnOnce(Items<I>, &mut R) -> IntoIter<I::Item>,
) -> IntoIter<I::Item> {
    const MOST_BYTES: usize = 1 << 20;
    const MOST_THAT_OWN_MEMORY: usize = 1_024;

    let len = expected_len(&items);
    let is_due = count > 0 && site::bulk_pace(len) == Pace::Due;
    let visit = if is_due { Some(site::bulk_visit(operation, len)) } else { None };
    let fitting = MOST_BYTES / size_of::<I::Item>().max(1);
    let early = match items.ahead() {
        None if !<I::Item as Item>::MAY_BE_HELD => 0,
        None if core::mem::needs_drop::<I::Item>() => fitting.min(MOST_THAT_OWN_MEMORY),
        _ => fitting,
    };
    let (mut items, mut taken) = (items.fuse(), Vec::new());
    if let Some(visit) = visit.as_ref().filter(|_| early > 0) {
        taken.extend(items.by_ref().take(early));
        audit(visit, &taken, &mut rule, &Opaque::print, Arrangement::Unknown);
        visit.shuffle(&mut |shuffler| exchange_ties(shuffler, &mut taken, count, &mut rule));
    }
    let mut selected = select(taken.into_iter().chain(items), &mut rule);
    if let Some(visit) = visit.as_ref().filter(|_| early == 0) {
        let values = selected.as_mut_slice();
        audit(visit, values, &mut rule, &Opaque::print, Arrangement::Sorted);
        visit.shuffle(&mut |shuffler| shuffle_ties(shuffler, values, &mut rule, &Opaque::print));
    }
    selected
}

/// Lets the items that tie, and could be among the `count` least, take each other's places.
fn exchange_ties<T>(shuffler: &Shuffler, values: &mut [T], count: usize, rule: &mut impl Rule<T>) {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| rule.compare(&values[a], &values[b]));
    let mut start = 0;
    while start < count.min(order.len()) {
        let first = &values[order[start]];
        let later = order[start + 1..].iter();
        let len = 1 + later.take_while(|&&at| rule.compare(first, &values[at]).is_eq()).count();
        let ties = &order[start..start + len];
        if let [first, .., last] = *ties {
            let source = Printed(core::any::type_name::<T>(), &|at| Opaque::print(&values[at]));
            shuffler.note_tie(&source, values.len(), first, last);
            shuffler.shuffle_by(len, start, |a, b| values.swap(ties[a], ties[b]));
        }
        start += len;
    }
}
