//! Agreement of `Ord` with `PartialOrd`, `PartialEq` and `Borrow` forms.

use alloc::format;

use super::answers::{Answers, Usage};
use super::elements::Elements;
use super::fault::{Fault, symbol};
use super::help;
use super::laws::{among, total_order};
use super::pairs::Pairs;
use crate::finding::{FaultKind, Law, Severity};

/// Tests `pairs` of the elements, taken in `order` if given. An error wins over a warning.
pub(crate) fn traits(
    elements: &Elements<'_>,
    order: Option<&[usize]>,
    pairs: Pairs,
    usage: Usage,
) -> Option<Fault> {
    let index = |place: usize| order.map_or(place, |order| order[place]);
    let mut worst = Worst::default();
    elements.find(pairs, &mut |a, b| worst.add_traits(elements, index(a), index(b), usage));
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
        let Some(answers) = elements.answers(a, b) else { return false };
        let Some(severity) = answers.severity(usage, elements.audit) else { return false };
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
    let law = match (answers.orders_agree(), answers.eq) {
        (false, _) => Law::ORD_MATCHES_PARTIAL_ORD,
        (true, true) => Law::EQUALS_TIE,
        (true, false) => Law::TIES_ARE_EQUAL,
    };
    Fault::error(FaultKind::InconsistentTraits, message, witness, &[a, b], help).breaking(law)
}

/// Tests that `pairs` of the elements compare alike in their `Borrow` form, if they have one.
pub(super) fn borrowed(elements: &Elements<'_>, pairs: Pairs) -> Option<Fault> {
    let mut answers = None;
    let (a, b) = elements.find(pairs, &mut |a, b| {
        answers =
            elements.compare_borrowed(a, b).map(|borrowed| (elements.compare(a, b), borrowed));
        answers.is_none_or(|(owned, borrowed)| owned != borrowed)
    })?;
    let answers = answers?;
    among(elements, &[a, b]).or_else(|| {
        Some(Fault::error(
            FaultKind::InconsistentTraits,
            "`Ord` disagrees with the `Borrow` form that is looked up",
            format!("{{0}} {} {{1}}, but borrowed, {{0}} {} {{1}}", symbol(answers.0), symbol(answers.1)),
            &[a, b],
            "a `Borrow` form must order exactly as its owner: look up by the key type itself, and offer `AsRef` instead",
        ).breaking(Law::ORD_MATCHES_BORROW))
    })
}
