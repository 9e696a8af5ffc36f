//! Audits a search's precondition, and shuffles which match it found.

use alloc::string::String;
use core::cell::RefCell;
use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::ops::Range;

use crate::check::{self, Answers, Elements, Pairs, Question};
use crate::site::{self, Depth, Pace, Shuffler, Visit};

pub(super) type Found = Result<usize, usize>;

/// Prints an element, or at index `len` the query.
type Print<'a> = &'a dyn Fn(usize) -> Option<String>;

/// One call in 256 scans this many elements: 3% of the comparisons that std makes.
#[inline]
pub(super) fn window_width(len: usize) -> usize {
    8 * (usize::BITS - len.leading_zeros()) as usize
}

/// The elements beside the result. A fault there has certainly changed it.
fn around(found: Found, len: usize) -> Range<usize> {
    let (Ok(place) | Err(place)) = found;
    place.saturating_sub(2)..len.min(place.saturating_add(2))
}

/// For `binary_search` and `binary_search_by_key`, over elements of type `T`.
#[track_caller]
pub(super) fn after_keyed_search<T, K: Ord>(
    visit: &Visit,
    len: usize,
    key: impl Fn(usize) -> K,
    query: &K,
    is_primitive: bool,
    print: Print<'_>,
    found: Found,
) -> Found {
    let compare = |a, b| match (a == len, b == len) {
        (true, _) => K::cmp(query, &key(b)),
        (_, true) => K::cmp(&key(a), query),
        _ => K::cmp(&key(a), &key(b)),
    };
    if visit.depth != Depth::Skip {
        let window = visit.window(len, window_width(len));
        let descends = |a, b| K::cmp(&key(window.start + a), &key(window.start + b)) == Greater;
        let (descent, tried) = Pairs::Neighbours.find(window.len(), descends);
        // Primitives need only the scan. Other keys may break a law, which is too dear to test on every window.
        let part = match (descent, visit.depth) {
            (None, _) if is_primitive => 0..0,
            (None, Depth::Sample) if visit.rng().below(8) == 0 => around(found, len),
            (None, Depth::Sample) => 0..0,
            _ => 0..len,
        };
        if part.is_empty() {
            visit.charge(tried);
        } else {
            let answers = |a, b| {
                Some(if b == len {
                    Answers::of(&key(a), query)
                } else {
                    Answers::of(&key(a), &key(b))
                })
            };
            examine(
                visit,
                core::any::type_name::<T>(),
                len,
                part,
                tried,
                &compare,
                &answers,
                print,
            );
        }
    }
    match (visit.shuffler(), found) {
        (Some(shuffler), Ok(index)) => Ok(choose_match(
            &shuffler,
            &Elements::new::<T>(len, &compare, print),
            len,
            &|index| compare(index, len),
            index,
        )),
        _ => found,
    }
}

#[track_caller]
#[expect(clippy::too_many_arguments, reason = "they are the erased form of one generic caller")]
fn examine(
    visit: &Visit,
    type_name: &'static str,
    len: usize,
    part: Range<usize>,
    work_so_far: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
    answers: &dyn Fn(usize, usize) -> Option<Answers>,
    print: Print<'_>,
) {
    let index = |place| if place == part.len() { len } else { part.start + place };
    let compare = |a, b| compare(index(a), index(b));
    let answers = |a, b| answers(index(a), index(b));
    let print = |place| print(index(place));
    let position = |place| Some(index(place));
    let elements = Elements::named(type_name, part.len(), &compare, &print)
        .with_query()
        .with_traits(&answers)
        .placed(&position, len);
    elements.add_work(work_so_far);
    visit.conclude(&elements, check::sorted(&elements));
}

/// For `binary_search_by` and `partition_point`, over elements of type `T`.
#[track_caller]
pub(super) fn after_search_by<T>(
    pace: Pace,
    question: Question,
    len: usize,
    mut side: impl FnMut(usize) -> Ordering,
    print: Print<'_>,
    found: Found,
) -> Found {
    let operation = if question == Question::Side { "binary_search_by" } else { "partition_point" };
    let mut visit = site::visit(operation, len);
    visit.deepen_if(pace == Pace::Quiet);

    // Everything before the result must be at most a match, and everything after it at least one.
    let (Ok(place) | Err(place)) = found;
    let (most_before, least_after) = if found.is_ok() { (Equal, Equal) } else { (Less, Greater) };
    let mut fits = |part: Range<usize>| {
        let (mut index, mut previous, mut fits) = (part.start, Less as i8, true);
        while index < part.end {
            let current = side(index) as i8;
            fits &= current >= previous
                && if index < place {
                    current <= most_before as i8
                } else {
                    current >= least_after as i8
                };
            (index, previous) = (index + 1, current);
        }
        fits
    };
    let window = visit.window(len, window_width(len));
    let near = if visit.depth == Depth::Sample { around(found, len) } else { 0..0 };
    let work = window.len() + near.len();
    if fits(window) && fits(near) {
        visit.settle(work);
    }

    let side = RefCell::new(side);
    finish_search_by(
        &visit,
        core::any::type_name::<T>(),
        question,
        len,
        &|index| side.borrow_mut()(index),
        print,
        found,
    )
}

#[track_caller]
fn finish_search_by(
    visit: &Visit,
    type_name: &'static str,
    question: Question,
    len: usize,
    side: &dyn Fn(usize) -> Ordering,
    print: Print<'_>,
    found: Found,
) -> Found {
    let compare = |a, b| side(a).cmp(&side(b));
    let elements = Elements::named(type_name, len, &compare, print);
    if visit.depth != Depth::Skip {
        visit.conclude(&elements, check::partitioned(&elements, side, question));
    }
    match (visit.shuffler(), found) {
        (Some(shuffler), Ok(index)) => Ok(choose_match(&shuffler, &elements, len, side, index)),
        _ => found,
    }
}

/// Picks among the matches on either side of the one that std `found`.
fn choose_match(
    shuffler: &Shuffler<'_>,
    elements: &Elements<'_>,
    len: usize,
    side: &dyn Fn(usize) -> Ordering,
    found: usize,
) -> usize {
    let first = found - reach(found, &|steps| side(found - steps) == Equal);
    let last = found + reach(len - 1 - found, &|steps| side(found + steps) == Equal);
    if first == last {
        return found;
    }
    shuffler.note_tie(elements, first, last);
    let chosen = first + shuffler.pick(last - first + 1, found - first, first);
    // In unsorted data, not everything between two matches is one.
    if side(chosen) == Equal { chosen } else { found }
}

/// The most steps, up to `limit`, that `holds`. It gallops, since most matches have no neighbour.
fn reach(limit: usize, holds: &dyn Fn(usize) -> bool) -> usize {
    let (mut steps, mut stride, mut is_growing) = (0, 1usize, true);
    while stride > 0 {
        let advances = stride <= limit - steps && holds(steps + stride);
        steps += if advances { stride } else { 0 };
        is_growing &= advances;
        stride = if is_growing { stride.saturating_mul(2) } else { stride / 2 };
    }
    steps
}
