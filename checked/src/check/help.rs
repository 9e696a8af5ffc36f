//! Guesses the cause of a broken law from the witness, to choose the help line.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal};

use super::elements::Elements;

/// One answer of the comparator: `(a, answer, b)`.
pub(super) type Observation = (usize, Ordering, usize);

pub(super) const UNSTABLE: &str = "the order must depend on the two elements alone: compute changing keys once beforehand, and to shuffle, use a shuffle";
pub(super) const NAN: &str = "NaN is neither less than, equal to nor greater than a number: compare floats with `total_cmp`, or remove NaN first";
const OVERFLOW: &str = "the difference of these values overflows or is truncated, so the order wraps around: use `a.cmp(&b)` instead of subtracting";

pub(super) fn for_asymmetry(elements: &Elements<'_>, observed: [Observation; 2]) -> &'static str {
    numeric_cause(elements, &observed).unwrap_or(match (observed[0].1, observed[1].1) {
        (forward, backward) if forward == backward => {
            "swapping the arguments must reverse the answer: return `Equal` when both have the same rank, as `a.cmp(&b)` does"
        }
        _ => "swapping the arguments must reverse the answer: handle each special case on both sides, or compare one key",
    })
}

pub(super) fn for_ties(elements: &Elements<'_>, observed: [Observation; 3]) -> &'static str {
    const TOLERANCE: &str = "\"equal within a tolerance\" is not transitive: compare exactly, or round each value to a bucket and compare the buckets";
    const UNORDERED: &str = "one element ties with all others, as NaN does with `unwrap_or(Equal)`, or within a wide tolerance: \
                             use `total_cmp`, or give unordered values a place of their own";
    let hinge = observed[1].0;
    numeric_cause(elements, &observed).unwrap_or_else(|| {
        let mut others =
            (0..elements.len()).step_by(elements.len() / 64 + 1).filter(|&other| other != hinge);
        if others.all(|other| elements.compare(hinge, other) == Equal) {
            UNORDERED
        } else {
            TOLERANCE
        }
    })
}

pub(super) fn for_cycle(elements: &Elements<'_>, observed: [Observation; 3]) -> &'static str {
    numeric_cause(elements, &observed).unwrap_or_else(|| match elements.text(observed[0].0) {
        Some(text) if !has_fraction(&text) => "compare one key, such as a tuple, instead of choosing a rule for each pair",
        Some(_) => "compare one key, such as a tuple; a tolerance that chooses the rule for each pair must become rounding to buckets",
        None => "compare one key, such as a tuple, instead of choosing a rule for each pair; a tolerance, or a subtraction that overflows, also makes such cycles",
    })
}

pub(super) fn shows_nan(elements: &Elements<'_>, indexes: impl IntoIterator<Item = usize>) -> bool {
    let is_nan = |text: String| {
        text.split(|c: char| !c.is_alphanumeric() && c != '"').any(|word| word == "NaN")
    };
    indexes.into_iter().any(|index| elements.text(index).is_some_and(is_nan))
}

fn numeric_cause(elements: &Elements<'_>, observed: &[Observation]) -> Option<&'static str> {
    if shows_nan(elements, observed.iter().flat_map(|&(a, _, b)| [a, b])) {
        return Some(NAN);
    }
    wraps_around(elements, observed).then_some(OVERFLOW)
}

/// Whether subtracting one printed field, in some integer width, gives exactly the observed answers.
fn wraps_around(elements: &Elements<'_>, observed: &[Observation]) -> bool {
    let fields = |index| elements.text(index).map(|text| integers(&text)).unwrap_or_default();
    let rows: Vec<_> =
        observed.iter().map(|&(a, answer, b)| (fields(a), answer, fields(b))).collect();
    let explains = |field: usize, bits: u32, orient: fn(Ordering) -> Ordering| {
        rows.iter().all(|(a, answer, b)| {
            let (Some(a), Some(b)) = (a.get(field), b.get(field)) else { return false };
            // Nobody narrows a large number to a byte on purpose; such a match would be chance.
            let is_plausible = bits >= 32 || a.unsigned_abs().max(b.unsigned_abs()) >> bits == 0;
            is_plausible && orient((a.wrapping_sub(*b) << (128 - bits)).cmp(&0)) == *answer
        })
    };
    (0..rows[0].0.len()).any(|field| {
        [8, 16, 32, 64].into_iter().any(|bits| {
            explains(field, bits, |same| same) || explains(field, bits, Ordering::reverse)
        })
    })
}

fn integers(text: &str) -> Vec<i128> {
    words(text).filter_map(|word| word.parse().ok()).collect()
}

fn has_fraction(text: &str) -> bool {
    words(text).any(|word| word.contains('.') && word.parse::<f64>().is_ok())
}

/// Quotes stay on a word, so that digits in a string are not taken for a number.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '.' | '"' | '_'))
}
