//! Lets a seed choose what a heap leaves unspecified.
//!
//! The choice is made after each change and stored in the heap's own layout. So `pop` returns what
//! `peek` showed, and methods that only read, such as `iter`, need no part in it.

use alloc::collections::BinaryHeap;
use alloc::vec;
use core::cmp::Ordering::Equal;
use core::mem::ManuallyDrop;

use crate::check::{Printed, Source};
use crate::primitive::is_primitive;
use crate::print::Printer;
use crate::rng::Rng;
use crate::site::{Shuffler, Visit};

/// How much of a heap is new, which bounds the work of rearranging it.
#[derive(Clone, Copy)]
pub(super) enum Changed {
    One,
    /// As many elements as there are from this index on.
    From(usize),
}

/// Under a seed, moves to another valid layout of the same elements.
#[inline(never)]
pub(super) fn rearrange<P: Printer<T>, T: Ord>(
    visit: &Visit,
    heap: &mut BinaryHeap<T>,
    changed: Changed,
) {
    let len = heap.len();
    let first = match changed {
        Changed::One => len.saturating_sub(1),
        Changed::From(first) => first,
    };
    visit.shuffle(&mut |shuffler| {
        in_place(heap, |elements| {
            if !is_primitive::<T>() {
                choose_top::<P, T>(shuffler, elements);
            }
            for index in first.max(2)..len {
                stir::<P, T>(shuffler, elements, index);
            }
        })
    });
}

/// Under a seed, puts the elements in any order at all.
#[cold]
pub(super) fn scramble<P: Printer<T>, T>(visit: &Visit, heap: &mut BinaryHeap<T>) {
    let len = heap.len();
    if len > 1 {
        visit.shuffle(&mut |shuffler| {
            in_place(heap, |elements| {
                printable::<P, T>(elements, |all| shuffler.note_unordered(all, len, 0, len - 1));
                shuffler.shuffle(elements, 0);
            })
        });
    }
}

/// Swaps the top with an element that ties with it.
fn choose_top<P: Printer<T>, T: Ord>(shuffler: &Shuffler, elements: &mut [T]) {
    /// Keeps a heap that is all ties from costing O(n) at each call.
    const MOST_CANDIDATES: usize = 32;

    // Every ancestor of such an element ties with the top too.
    let mut ties = vec![0];
    let mut searched = 0;
    while searched < ties.len() && ties.len() < MOST_CANDIDATES {
        let is_tie = |&child: &usize| T::partial_cmp(&elements[0], &elements[child]) == Some(Equal);
        ties.extend(children(ties[searched], elements.len()).filter(is_tie));
        searched += 1;
    }
    if let [_, .., last] = ties[..] {
        printable::<P, T>(elements, |all| shuffler.note_tie(all, elements.len(), 0, last));
        // Five turns give every other order in which three ties can be popped.
        let chosen = match shuffler.turn() {
            Some(turn) => (turn % ties.len() as u64) as usize,
            None => shuffler.pick(ties.len(), 0, elements.len()),
        };
        elements.swap(0, ties[chosen]);
    }
}

/// May swap the element at `later` with an earlier one, below the top, where both still fit.
fn stir<P: Printer<T>, T: Ord>(shuffler: &Shuffler, elements: &mut [T], later: usize) {
    let fits = |element: usize, place: usize| {
        T::le(&elements[element], &elements[parent(place)])
            && children(place, elements.len())
                .all(|child| T::le(&elements[child], &elements[element]))
    };
    // The candidates do not depend on the seed, so a site that is not shuffled compares the same pairs.
    let distant = 1 + Rng::new(later as u64).below(later - 2);
    let mut partners = vec![later];
    for earlier in [later - 1, distant].into_iter().take(later - 1) {
        if earlier != parent(later) && fits(later, earlier) && fits(earlier, later) {
            partners.push(earlier);
        }
    }
    if let [_, earlier, ..] = partners[..] {
        printable::<P, T>(elements, |all| {
            shuffler.note_unordered(all, elements.len(), earlier, later)
        });
        // Turns count on finding the ties in the same places under each seed.
        if shuffler.turn().is_none() {
            elements.swap(later, partners[shuffler.pick(partners.len(), 0, !later)]);
        }
    }
}

fn parent(index: usize) -> usize {
    (index - 1) / 2
}

fn children(index: usize, len: usize) -> core::ops::Range<usize> {
    let first = index.saturating_mul(2).saturating_add(1);
    first..first.saturating_add(2).min(len)
}

fn printable<P: Printer<T>, T>(elements: &[T], note: impl FnOnce(&dyn Source)) {
    note(&Printed(core::any::type_name::<T>(), &|index| P::print(&elements[index])));
}

/// Lends out the heap's buffer. The safe way, through `into_vec` and `from`, would make O(n)
/// comparisons at each call, and drop every element if one of them panicked.
#[allow(unsafe_code)]
fn in_place<T>(heap: &mut BinaryHeap<T>, change: impl FnOnce(&mut [T])) {
    // SAFETY: the copy is never dropped, and `heap` is borrowed, unused, while the copy lives. std
    // documents that the conversion to `Vec` moves no data and allocates nothing, so the vector is
    // the heap's own buffer, and a slice of it can change neither its length nor its capacity.
    // No order of the elements makes a heap unsound, since safe code can give it any `Ord`.
    let mut buffer = ManuallyDrop::new(alloc::vec::Vec::from(unsafe { core::ptr::read(heap) }));
    change(&mut buffer);
}
