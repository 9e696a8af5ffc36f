//! itertools' merges, which need sorted input.
//!
//! A merge is lazy, so only an input whose items can be seen in advance is checked.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering::{self, Greater};
use core::iter::{Cloned, Copied, Rev};
use core::slice::Iter;

use super::Name;
use crate::check::{Elements, Fault, Meter, Printed};
use crate::extremes::{Ahead, Item, expected_len};
use crate::finding::FaultKind;
use crate::primitive::cast;
use crate::runtime::known::MaybeCopy;
use crate::site::{self, Depth, Pace, Visit};
use crate::{Opaque, Printer};

/// The most items of one input that are looked at.
const MOST: usize = 1 << 16;

pub trait Input<T> {
    fn expected_len(&self) -> usize;

    /// Shows the items to come, or the first of them, if that takes none.
    fn show(&self, to: &mut dyn FnMut(&[T]));
}

impl<I: Iterator> Input<I::Item> for I {
    fn expected_len(&self) -> usize {
        expected_len(self)
    }

    fn show(&self, to: &mut dyn FnMut(&[I::Item])) {
        match self.ahead() {
            Some(items) => to(&items[..items.len().min(MOST)]),
            None => to(&self.replay()),
        }
    }
}

trait Replay: Iterator {
    fn replay(&self) -> Vec<Self::Item>;
}

impl<I: Iterator> Replay for I {
    default fn replay(&self) -> Vec<I::Item> {
        Vec::new()
    }
}

macro_rules! replay {
    ($([$($generics:tt)*] $type:ty,)*) => {$(
        impl<$($generics)*> Replay for $type {
            fn replay(&self) -> Vec<Self::Item> {
                let most = if <Self::Item as Item>::MAY_BE_HELD { MOST } else { 0 };
                self.clone().take(most).collect()
            }
        }
    )*};
}

replay! {
    [T] Iter<'_, T>,
    [T] Rev<Iter<'_, T>>,
    [T: Copy] Copied<Iter<'_, T>>,
    [T: Clone] Cloned<Iter<'_, T>>,
}

/// Each input may have given its first item already. `is_first` asks the caller's `order`.
#[track_caller]
pub fn merge<'a, T: 'a, F>(
    name: Name<true>,
    inputs: impl Iterator<Item = (Option<&'a T>, &'a dyn Input<T>)> + Clone,
    order: &mut F,
    is_first: impl Fn(&mut F, &T, &T) -> bool,
) {
    let len = inputs.clone().fold(0, |len: usize, (_, rest)| len.max(rest.expected_len()));
    // A closure that holds changing state may deal items out in turn, and must not be disturbed.
    let mut copy = F::IS_COPY.then(|| F::copy(order));
    let Some(order) = copy.as_mut().or(Some(order).filter(|_| size_of::<F>() == 0)) else { return };
    let Some(visit) = visit(name.0, len) else { return };
    for (first, rest) in inputs {
        rest.show(&mut |rest| {
            let items = Vec::from_iter(first.into_iter().chain(rest));
            audit(&visit, &items, &mut |meter| {
                let mut later = visit.window(items.len(), 64).skip(1);
                later.find(|&at| {
                    let (a, b) = (items[at - 1], items[at]);
                    let mut is_reversed = || !is_first(order, a, b) && is_first(order, b, a);
                    meter.spend(1) && is_reversed() && is_reversed()
                })
            });
        });
    }
}

/// The two sides cannot be compared among themselves, so each is held to the items of the other.
#[track_caller]
pub fn merge_join<L: Iterator, R: Iterator, F: FnMut(&L::Item, &R::Item) -> A, A>(
    name: Name<true>,
    left: &L,
    right: &R,
    compare: &F,
) {
    if !F::IS_COPY {
        return;
    }
    let Some(visit) = visit(name.0, expected_len(left).max(expected_len(right))) else { return };
    let mut compare = compare.copy();
    left.show(&mut |left| {
        right.show(&mut |right| {
            let mut compare = |a: usize, b: usize| as_ordering(&compare(&left[a], &right[b]));
            audit(&visit, left, &mut |meter| {
                step_back(meter, left.len(), right.len(), &mut compare)
            });
            audit(&visit, right, &mut |meter| {
                step_back(meter, right.len(), left.len(), &mut |b, a| compare(a, b).reverse())
            });
        });
    });
}

/// The answer is an `Ordering`, or a `bool` that says whether the left item comes first.
fn as_ordering<A>(answer: &A) -> Ordering {
    trait Answer {
        fn ordering(&self) -> Option<Ordering>;
    }
    impl<A> Answer for A {
        default fn ordering(&self) -> Option<Ordering> {
            cast::<A, bool>(self).map(|is_first| false.cmp(is_first).then(Greater))
        }
    }
    impl Answer for Ordering {
        fn ordering(&self) -> Option<Ordering> {
            Some(*self)
        }
    }
    answer.ordering().unwrap_or(Ordering::Equal)
}

/// The first of `len` items that stands lower than the one before it, against one of `others`.
fn step_back(
    meter: &Meter,
    len: usize,
    others: usize,
    compare: &mut dyn FnMut(usize, usize) -> Ordering,
) -> Option<usize> {
    let (mut other, last) = (0, others.checked_sub(1)?);
    (1..len).take_while(|_| meter.spend(5)).find(|&at| {
        while other < last && compare(at - 1, other) == Greater && meter.spend(1) {
            other += 1;
        }
        (other.saturating_sub(1)..=other).any(|other| compare(at - 1, other) > compare(at, other))
    })
}

#[track_caller]
fn visit(operation: &'static str, len: usize) -> Option<Visit> {
    if site::pace(len) != Pace::Due {
        return None;
    }
    let visit = site::visit(operation, len);
    visit.silence_caught_panics();
    (visit.depth != Depth::Skip).then_some(visit)
}

/// `find` gives the place of an item that belongs before the one that it follows.
fn audit<T>(visit: &Visit, items: &[T], find: &mut dyn FnMut(&Meter) -> Option<usize>) {
    let print = |at: usize| -> Option<String> { Opaque::print(&items[at]) };
    let source = Printed(core::any::type_name::<T>(), &print);
    visit.audit(&mut |audit| {
        let at = find(&audit.meter)?;
        let fault = Fault::error(
            FaultKind::Unsorted,
            "an input of this merge is not sorted",
            "{0} comes before {1}, but belongs after it",
            &[at - 1, at],
            "sort each input by the order of the merge first, or chain them and sort the whole",
        );
        Some(fault.into_finding(&Elements::new(&source, items.len(), audit)))
    });
}
