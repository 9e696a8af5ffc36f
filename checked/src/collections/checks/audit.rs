//! What the audits of trees and heaps share: their pace, and the erasure of the element type.

use alloc::string::String;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::marker::PhantomData;

use crate::Printer;
use crate::check::{Answers, Elements, Fault, Pairs};
use crate::primitive::is_same;
use crate::site::{Depth, Visit};

/// The comparisons that a sample saves up for each level of the tree. Each is tuned to cost about
/// 5% of the calls between two samples, by the drop-in rows of the speed benchmark.
#[derive(Clone, Copy)]
pub(super) enum Saving {
    /// std compares several keys at each level.
    Search = 12,
    /// std compares one, or stops early.
    Sift = 3,
    /// std only follows a pointer.
    Descent = 2,
}

/// Whether this call audits all `len` elements.
///
/// A B-tree cannot be entered at a position, so a site that has spent its allowance does not sweep
/// windows. It saves up what they would cost, and audits everything once that is paid for.
pub(super) fn is_whole(visit: &Visit, len: usize, saving: Saving) -> bool {
    /// Both ways and every trait, for each neighbour and for the query.
    const WORK_PER_ELEMENT: usize = 2 * (2 + Answers::WORK);

    if visit.depth != Depth::Sample {
        return visit.depth == Depth::Whole;
    }
    let all_pairs = if len <= Pairs::SMALL { len * len * WORK_PER_ELEMENT / 4 } else { 0 };
    let work = len.saturating_mul(WORK_PER_ELEMENT).saturating_add(all_pairs);
    let levels = len.max(2).ilog2() as usize;
    visit.window(work, levels * saving as usize).end == work
}

/// A value that is compared with the stored elements.
pub(super) enum Query<'a, Q: ?Sized> {
    None,
    /// It is looked up or inserted, so `Eq` must agree with `Ord` about it.
    Member(&'a Q),
    /// It only marks a place, as the end of a range does.
    Bound(&'a Q),
}

/// The elements under audit, each a `K` or a reference to one, and the query.
pub(super) struct Stored<'a, P, E, K, Q: ?Sized> {
    elements: &'a [E],
    query: Query<'a, Q>,
    types: PhantomData<(P, &'a K)>,
}

impl<'a, P, E, K, Q> Stored<'a, P, E, K, Q>
where
    P: Printer<K> + Printer<Q>,
    E: Borrow<K>,
    K: Borrow<Q> + Ord,
    Q: Ord + ?Sized,
{
    pub(super) fn new(elements: &'a [E], query: Query<'a, Q>) -> Self {
        Self { elements, query, types: PhantomData }
    }

    /// Runs `check` and reports what it finds. Returns whether that was no error.
    ///
    /// Where the elements' positions are unknown, `part_of` is the collection's length.
    #[track_caller]
    pub(super) fn audit(&self, visit: &Visit, part_of: Option<usize>, check: Check<'_>) -> bool {
        let outline = Outline {
            len: self.elements.len(),
            part_of,
            has_query: !matches!(self.query, Query::None),
            key_type: core::any::type_name::<K>(),
            is_borrowed: !is_same::<K, Q>(),
        };
        run(visit, self, &outline, check)
    }

    #[inline(always)]
    fn key(&self, index: usize) -> &K {
        self.elements[index].borrow()
    }

    #[inline(always)]
    fn in_query_form(&self, index: usize) -> &Q {
        match self.query {
            Query::Member(query) | Query::Bound(query) if index == self.elements.len() => query,
            _ => self.key(index).borrow(),
        }
    }

    #[inline(always)]
    fn are_stored(&self, a: usize, b: usize) -> bool {
        a < self.elements.len() && b < self.elements.len()
    }
}

pub(super) type Check<'a> = &'a dyn Fn(&Elements<'_>) -> Option<Fault>;

struct Outline {
    len: usize,
    part_of: Option<usize>,
    has_query: bool,
    key_type: &'static str,
    is_borrowed: bool,
}

/// One vtable, which keeps the code for each element type small.
trait Erased {
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn compare_borrowed(&self, a: usize, b: usize) -> Ordering;
    fn answers(&self, a: usize, b: usize) -> Option<Answers>;
    fn print(&self, index: usize) -> Option<String>;
}

impl<P, E, K, Q> Erased for Stored<'_, P, E, K, Q>
where
    P: Printer<K> + Printer<Q>,
    E: Borrow<K>,
    K: Borrow<Q> + Ord,
    Q: Ord + ?Sized,
{
    fn compare(&self, a: usize, b: usize) -> Ordering {
        if self.are_stored(a, b) {
            K::cmp(self.key(a), self.key(b))
        } else {
            self.compare_borrowed(a, b)
        }
    }

    fn compare_borrowed(&self, a: usize, b: usize) -> Ordering {
        Q::cmp(self.in_query_form(a), self.in_query_form(b))
    }

    fn answers(&self, a: usize, b: usize) -> Option<Answers> {
        if self.are_stored(a, b) {
            return Some(Answers::of(self.key(a), self.key(b)));
        }
        let is_member = matches!(self.query, Query::Member(_));
        is_member.then(|| Answers::of(self.in_query_form(a), self.in_query_form(b)))
    }

    fn print(&self, index: usize) -> Option<String> {
        let key = (index < self.elements.len()).then(|| <P as Printer<K>>::print(self.key(index)));
        // A key that cannot be printed often borrows as a string, which can.
        key.flatten().or_else(|| <P as Printer<Q>>::print(self.in_query_form(index)))
    }
}

#[track_caller]
fn run(visit: &Visit, stored: &dyn Erased, outline: &Outline, check: Check<'_>) -> bool {
    let compare = |a, b| stored.compare(a, b);
    let compare_borrowed = |a, b| stored.compare_borrowed(a, b);
    let answers = |a, b| stored.answers(a, b);
    let print = |index| stored.print(index);

    let mut elements =
        Elements::named(outline.key_type, outline.len, &compare, &print).with_traits(&answers);
    if outline.has_query {
        elements = elements.with_query();
    }
    if outline.is_borrowed {
        elements = elements.with_borrowed(&compare_borrowed);
    }
    if let Some(total) = outline.part_of {
        elements = elements.placed(&|_| None, total);
    }
    let fault = check(&elements);
    let is_sound = !fault.as_ref().is_some_and(Fault::is_error);
    visit.conclude(&elements, fault);
    is_sound
}
