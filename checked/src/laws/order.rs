//! The order under test, and the search for a broken law among given values.

use alloc::format;
use alloc::string::String;
use core::cmp::Ordering;
use core::fmt::Debug;
use core::panic::Location;

use crate::check::{self, Answers, Audit, Elements, Fault, Pairs, Source, Usage};
use crate::finding::{FaultKind, Finding};
use crate::print::{Printer, Shown};

/// Rounds of generated values. Each has unrelated values, and values that differ in one part.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) const ROUNDS: usize = 64;
/// The unrelated values of a round.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) const UNRELATED: usize = 32;
/// The most related values of a round. Random values hardly ever tie; a value and its shrinks do.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) const MOST_RELATED: usize = 512;

pub(super) struct Order<'a, T> {
    compare: &'a dyn Fn(&T, &T) -> Ordering,
    answers: Option<fn(&T, &T, &Audit) -> Answers>,
    operation: &'static str,
    caller: &'static Location<'static>,
}

impl<'a, T: Debug + 'a> Order<'a, T> {
    #[track_caller]
    pub(super) fn natural(operation: &'static str) -> Self
    where
        T: Ord,
    {
        Self { answers: Some(Answers::of), ..Self::by(operation, &T::cmp) }
    }

    #[track_caller]
    pub(super) fn by(operation: &'static str, compare: &'a dyn Fn(&T, &T) -> Ordering) -> Self {
        Self { compare, answers: None, operation, caller: Location::caller() }
    }

    /// The first broken law among `pairs` of `values`.
    pub(super) fn examine(&self, values: &[T], pairs: Pairs) -> Option<Finding> {
        let (source, audit) = (Values(self, values), Audit::new(self.operation, self.caller));
        let elements = Elements::new(&source, values.len(), &audit);
        Some(first_fault(&elements, pairs, self.answers.is_some())?.into_finding(&elements))
    }

    /// The first broken law among generated values: every pair of a few, or some of many.
    #[cfg(any(feature = "proptest", feature = "quickcheck"))]
    pub(super) fn examine_generated(&self, values: &[T]) -> Option<Finding> {
        self.examine(values, Pairs::for_diagnosis(values.len()))
    }

    /// Puts `candidate` in `witness[place]`, and updates `finding`, if the same law stays broken.
    #[cfg(any(feature = "proptest", feature = "quickcheck"))]
    pub(super) fn try_instead(
        &self,
        witness: &mut [T],
        place: usize,
        candidate: T,
        finding: &mut Finding,
    ) -> bool {
        let former = core::mem::replace(&mut witness[place], candidate);
        let found =
            self.examine(witness, Pairs::All).filter(|found| found.message == finding.message);
        if found.is_none() {
            witness[place] = former;
        }
        found.map(|found| *finding = found).is_some()
    }
}

struct Values<'a, T>(&'a Order<'a, T>, &'a [T]);

impl<T: Debug> Source for Values<'_, T> {
    fn type_name(&self) -> &'static str {
        core::any::type_name::<T>()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.0.compare)(&self.1[a], &self.1[b])
    }

    fn print(&self, index: usize) -> Option<String> {
        Shown::print(&self.1[index])
    }

    fn answers(&self, a: usize, b: usize, audit: &Audit) -> Option<Answers> {
        Some(self.0.answers?(&self.1[a], &self.1[b], audit))
    }
}

/// The positions of a finding's witness among the values that were examined.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) fn positions(finding: &Finding) -> alloc::vec::Vec<usize> {
    finding.elements.iter().filter_map(|element| element.index).collect()
}

fn first_fault(elements: &Elements<'_>, pairs: Pairs, has_traits: bool) -> Option<Fault> {
    let order = match check::total_order(elements, pairs) {
        Ok(order) => order,
        Err(fault) => return Some(fault),
    };
    elements.places().find_map(|index| irreflexive(elements, index)).or_else(|| {
        has_traits.then(|| check::traits(elements, Some(&order), pairs, Usage::Unique))?
    })
}

fn irreflexive(elements: &Elements<'_>, index: usize) -> Option<Fault> {
    let answer = elements.compare(index, index);
    answer.is_ne().then(|| {
        Fault::error(
            FaultKind::Comparator,
            "this comparator is not reflexive",
            format!("{{0}} {} {{0}}", check::symbol(answer)),
            &[index],
            "a value must compare `Equal` with itself: handle ties, and compare floats with `total_cmp`",
        )
    })
}

#[track_caller]
pub(super) fn fail_on(finding: Option<Finding>) {
    if let Some(finding) = finding {
        panic!("{finding}");
    }
}
