//! Agreement of `Ord` with `PartialOrd`, `PartialEq` and `Borrow` forms.

use alloc::format;
use core::cmp::Ordering::{self, Equal, Less};

use super::{Elements, Fault, Pairs, among, help, symbol, total_order};
use crate::{FaultKind, Severity};

/// What each trait says of one pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answers {
    pub(super) cmp: Ordering,
    pub(super) partial_cmp: Option<Ordering>,
    /// Sorts and heaps use the operators, which can be overridden on their own.
    pub(super) lt: bool,
    pub(super) le: bool,
    pub(super) eq: bool,
}

impl Answers {
    /// The comparisons that [`of`](Self::of) makes.
    pub(crate) const WORK: usize = 5;

    #[inline]
    pub(crate) fn of<T: Ord + ?Sized>(a: &T, b: &T) -> Self {
        Self {
            cmp: Ord::cmp(a, b),
            partial_cmp: T::partial_cmp(a, b),
            lt: T::lt(a, b),
            le: T::le(a, b),
            eq: T::eq(a, b),
        }
    }

    #[inline]
    pub(crate) fn agree(self) -> bool {
        self.orders_agree() && self.eq == (self.cmp == Equal)
    }

    #[inline]
    fn orders_agree(self) -> bool {
        self.partial_cmp == Some(self.cmp)
            && self.lt == (self.cmp == Less)
            && self.le == self.cmp.is_le()
    }
}

/// What the order is used for, which decides whether disagreeing with `Eq` does harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// A set or map, which keeps one of each tie.
    Unique,
    /// A search, which takes a tie for a match.
    Search,
    /// A sort, selection or heap.
    Arrange,
}

/// Tests `pairs` of the elements, taken in `order` if given. An error wins over a warning.
pub(crate) fn traits(
    elements: &Elements<'_>,
    order: Option<&[usize]>,
    pairs: Pairs,
    usage: Usage,
) -> Option<Fault> {
    if !elements.has_traits() {
        return None;
    }
    let index = |place: usize| order.map_or(place, |order| order[place]);
    let mut worst = Worst::default();
    pairs.find(elements.len, |a, b| worst.add_traits(elements, index(a), index(b), usage));
    worst.0
}

/// Tests the laws on `pairs` of the elements, which may stand in any order, and then the traits.
pub(crate) fn laws_and_traits(
    elements: &Elements<'_>,
    pairs: Pairs,
    usage: Usage,
) -> Option<Fault> {
    match total_order(elements, pairs) {
        Ok(order) => traits(elements, Some(&order), pairs, usage),
        Err(fault) => Some(fault),
    }
}

/// Tests one pair, which may include the query.
pub(crate) fn traits_of_pair(
    elements: &Elements<'_>,
    a: usize,
    b: usize,
    usage: Usage,
) -> Option<Fault> {
    let mut worst = Worst::default();
    worst.add_traits(elements, a, b, usage);
    worst.0
}

/// The first error of an audit, or failing that its first warning.
#[derive(Default)]
pub(super) struct Worst(pub(super) Option<Fault>);

impl Worst {
    /// Returns whether an error has been found.
    pub(super) fn add_traits(
        &mut self,
        elements: &Elements<'_>,
        a: usize,
        b: usize,
        usage: Usage,
    ) -> bool {
        if !elements.has_traits() {
            return false;
        }
        let Some(answers) = elements.answers(a, b).filter(|answers| !answers.agree()) else {
            return false;
        };
        let severity = match (answers.orders_agree(), answers.cmp, usage) {
            (true, _, Usage::Arrange) | (true, Equal, Usage::Search) => Severity::Warning,
            _ => Severity::Error,
        };
        if severity == Severity::Error || self.0.is_none() {
            // An `Ord` that changes its mind disagrees with everything; that is the fault to name.
            let fault = among(elements, &[a, b]);
            self.0 = fault.or_else(|| {
                Some(Fault { severity, ..disagreement(elements, a, b, answers, usage) })
            });
        }
        self.0.as_ref().is_some_and(Fault::is_error)
    }
}

fn disagreement(
    elements: &Elements<'_>,
    a: usize,
    b: usize,
    answers: Answers,
    usage: Usage,
) -> Fault {
    const DELEGATE: &str = "implement `partial_cmp` as `Some(self.cmp(other))`, and do not derive or override the rest of `PartialOrd`";
    let (message, other, help) = match answers {
        Answers { partial_cmp: None, .. } if help::shows_nan(elements, [a, b]) => {
            ("`Ord` disagrees with `PartialOrd`", "`partial_cmp` gives `None`".into(), help::NAN)
        }
        Answers { partial_cmp, cmp, .. } if partial_cmp != Some(cmp) => (
            "`Ord` disagrees with `PartialOrd`",
            format!("`partial_cmp` gives `{partial_cmp:?}`"),
            DELEGATE,
        ),
        Answers { lt, le, .. } if !answers.orders_agree() => (
            "`Ord` disagrees with `PartialOrd`",
            format!("`<` gives `{lt}` and `<=` gives `{le}`"),
            DELEGATE,
        ),
        Answers { eq: true, .. } => (
            "`Ord` separates values that `Eq` calls equal",
            "`eq` gives `true`".into(),
            "compare the same fields in both, or implement `eq` as `self.cmp(other).is_eq()`",
        ),
        _ => (
            "`Ord` ties values that `Eq` tells apart",
            "`eq` gives `false`".into(),
            match usage {
                Usage::Unique => {
                    "a set or map keeps only one of the two: break the tie in `cmp` with the fields that `eq` compares"
                }
                _ => {
                    "break the tie in `cmp` with the fields that `eq` compares, or implement `eq` as `self.cmp(other).is_eq()`"
                }
            },
        ),
    };
    let witness = format!("`cmp` says {{0}} {} {{1}}, but {other}", symbol(answers.cmp));
    Fault::error(FaultKind::InconsistentTraits, message, witness, &[a, b], help)
}

/// Tests that `pairs` of the elements compare alike in their `Borrow` form, if they have one.
pub(crate) fn borrowed(elements: &Elements<'_>, pairs: Pairs) -> Option<Fault> {
    let compare_borrowed = elements.borrowed?;
    let mut answers = (Equal, Equal);
    let (differing, tried) = pairs.find(elements.len, |a, b| {
        answers = (elements.compare(a, b), compare_borrowed(a, b));
        answers.0 != answers.1
    });
    elements.add_work(tried);
    let (a, b) = differing?;
    among(elements, &[a, b]).or_else(|| {
        Some(Fault::error(
            FaultKind::InconsistentTraits,
            "`Ord` disagrees with the `Borrow` form that is looked up",
            format!("{{0}} {} {{1}}, but borrowed, {{0}} {} {{1}}", symbol(answers.0), symbol(answers.1)),
            &[a, b],
            "a `Borrow` form must order exactly as its owner: look up by the key type itself, and offer `AsRef` instead",
        ))
    })
}
