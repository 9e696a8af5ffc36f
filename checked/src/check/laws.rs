//! The laws of a total order: antisymmetry, transitivity, and the same answer twice.
//!
//! Number the runs of equal elements in sorted data; every pair must then compare as its run
//! numbers do. A pair that does not is narrowed to two or three elements that prove a law broken.

use alloc::format;
use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::{Elements, Fault, Pairs, help, symbol};
use crate::FaultKind;

/// One answer of the comparator: `(a, answer, b)`.
pub(super) type Observation = (usize, Ordering, usize);

/// The hot scan: whether elements that should be sorted are, lawfully. Also returns the
/// comparisons made. If not, [`total_order`] with the same `pairs` finds the witness.
#[inline]
pub(crate) fn looks_total(
    len: usize,
    pairs: Pairs,
    mut compare: impl FnMut(usize, usize) -> Ordering,
) -> (bool, usize) {
    let Ok(runs) = number_runs(len, &mut compare) else { return (false, len) };
    let (misfit, tried) = pairs.find(len, |a, b| {
        let expected = if runs[a] == runs[b] { Equal } else { Less };
        compare(a, b) != expected || compare(b, a) != expected.reverse()
    });
    (misfit.is_none(), len.saturating_sub(1) + 2 * tried)
}

/// Tests `pairs` of the elements, which may stand in any order, and leaves out the query.
/// Without a fault, returns their indexes in sorted order.
pub(crate) fn total_order(elements: &Elements<'_>, pairs: Pairs) -> Result<Vec<usize>, Fault> {
    let len = elements.len;
    let mut order: Vec<usize> = (0..len).collect();
    let number =
        |order: &[usize]| number_runs(len, &mut |a, b| elements.compare(order[a], order[b]));
    let runs = match number(&order) {
        Ok(runs) => runs,
        Err(_) => {
            order = tolerant_sort(elements, order);
            match number(&order) {
                Ok(runs) => runs,
                // The merge saw these two the other way round.
                Err(later) => {
                    let (a, b) = (order[later - 1], order[later]);
                    let seen = [(a, Greater, b)];
                    return Err(
                        prove(elements, &[a, b], &seen).unwrap_or_else(|| unstable(seen[0], None))
                    );
                }
            }
        }
    };

    let expected = |a: usize, b: usize| runs[a].cmp(&runs[b]);
    let ask = |a: usize, b: usize| {
        let wrong = |a, b| {
            let answer = elements.compare(order[a], order[b]);
            (answer != expected(a, b)).then_some((order[a], answer, order[b]))
        };
        wrong(a, b).or_else(|| wrong(b, a))
    };
    let mut misfit = None;
    let found = pairs.find(len, |a, b| {
        misfit = ask(a, b);
        misfit.is_some()
    });
    let (Some((mut first, mut last)), Some(mut misfit)) = (found.0, misfit) else {
        return Ok(order);
    };

    // Halve the pair until both halves fit: with the midpoint, it then contradicts them.
    let mut middle = first.midpoint(last);
    while middle > first {
        if let Some(inner) = ask(first, middle) {
            (last, misfit) = (middle, inner);
        } else if let Some(inner) = ask(middle, last) {
            (first, misfit) = (middle, inner);
        } else {
            break;
        }
        middle = first.midpoint(last);
    }
    let fitting = |a: usize, b: usize| (order[a], expected(a, b), order[b]);
    let fault = if middle == first {
        prove(elements, &[order[first], order[last]], &[fitting(first, last), misfit])
    } else {
        let seen = [fitting(first, middle), fitting(middle, last), misfit];
        prove(elements, &[order[first], order[middle], order[last]], &seen)
    };
    fault.map_or(Ok(order), Err)
}

/// Tests every law on two or three distinct elements, the query among them if need be.
pub(crate) fn among(elements: &Elements<'_>, indexes: &[usize]) -> Option<Fault> {
    prove(elements, indexes, &[])
}

/// The keys of two sorted containers in one sequence, so that an audit sets each beside the other's.
pub(crate) fn merged<'a, K>(
    left: impl IntoIterator<Item = &'a K>,
    right: impl IntoIterator<Item = &'a K>,
    compare: impl Fn(&K, &K) -> Ordering,
) -> Vec<&'a K> {
    let mut right = right.into_iter().peekable();
    let mut both = Vec::new();
    for key in left {
        both.extend(core::iter::from_fn(|| right.next_if(|other| compare(key, other) == Greater)));
        both.push(key);
    }
    both.extend(right);
    both
}

/// Each element's run of equals, or the first element that is less than the one before it.
#[inline]
fn number_runs(
    len: usize,
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) -> Result<Vec<usize>, usize> {
    let mut runs = alloc::vec![0; len];
    let (mut run, mut later) = (0, 1);
    while later < len {
        let answer = compare(later - 1, later);
        if answer == Greater {
            return Err(later);
        }
        run += usize::from(answer == Less);
        runs[later] = run;
        later += 1;
    }
    Ok(runs)
}

/// A merge sort, since whatever the comparator does it ends, and has compared all final neighbours.
fn tolerant_sort(elements: &Elements<'_>, mut order: Vec<usize>) -> Vec<usize> {
    let mut merged = Vec::with_capacity(order.len());
    let mut width = 1;
    while width < order.len() {
        for both in order.chunks(2 * width) {
            let (mut left, mut right) = both.split_at(width.min(both.len()));
            while let ([a, ..], [b, ..]) = (left, right) {
                let side = if elements.compare(*a, *b) == Greater { &mut right } else { &mut left };
                merged.push(side[0]);
                *side = &side[1..];
            }
            merged.extend_from_slice(left);
            merged.extend_from_slice(right);
        }
        core::mem::swap(&mut order, &mut merged);
        merged.clear();
        width *= 2;
    }
    order
}

/// Asks about every ordered pair of `indexes`, and names the law that the answers break.
fn prove(elements: &Elements<'_>, indexes: &[usize], seen: &[Observation]) -> Option<Fault> {
    /// A coin gives the same answer this often once in 128 tries.
    const ASKINGS: usize = 8;
    let ordered_pairs = || {
        indexes.iter().flat_map(|&a| indexes.iter().filter(move |&&b| b != a).map(move |&b| (a, b)))
    };
    let asked =
        (0..ASKINGS).flat_map(|_| ordered_pairs()).map(|(a, b)| (a, elements.compare(a, b), b));
    let mut known: Vec<Observation> = Vec::new();
    for (a, answer, b) in seen.iter().copied().chain(asked) {
        match known.iter().find(|earlier| (earlier.0, earlier.2) == (a, b)) {
            Some(&earlier) if earlier.1 != answer => return Some(unstable(earlier, Some(answer))),
            Some(_) => {}
            None => known.push((a, answer, b)),
        }
    }
    let answer = |a, b| {
        known.iter().find(|known| (known.0, known.2) == (a, b)).map_or(Equal, |known| known.1)
    };

    if let Some((a, b)) = ordered_pairs().find(|&(a, b)| answer(a, b) != answer(b, a).reverse()) {
        let (forward, backward) = (answer(a, b), answer(b, a));
        let witness =
            format!("{{0}} {} {{1}}, but {{1}} {} {{0}}", symbol(forward), symbol(backward));
        let help = help::for_asymmetry(elements, [(a, forward, b), (b, backward, a)]);
        return Some(Fault::error(
            FaultKind::Comparator,
            "this comparator is not antisymmetric",
            witness,
            &[a, b],
            help,
        ));
    }

    let triples = || {
        let third = |(a, b)| indexes.iter().find(|&&c| c != a && c != b).map(|&c| [a, b, c]);
        ordered_pairs()
            .filter_map(third)
            .map(|[a, b, c]| [(a, answer(a, b), b), (b, answer(b, c), c), (a, answer(a, c), c)])
    };
    let breaks = |step| triples().find(|[ab, bc, ac]| ab.1 == step && bc.1 == step && ac.1 != step);
    let (observed, message, help) = match breaks(Equal) {
        Some(observed) => (
            observed,
            "this comparator's ties are not transitive",
            help::for_ties(elements, observed),
        ),
        None => {
            let observed = breaks(Less)?;
            (observed, "this comparator is not transitive", help::for_cycle(elements, observed))
        }
    };
    let [ab, bc, ac] = observed.map(|observation| symbol(observation.1));
    let witness = format!("{{0}} {ab} {{1}}, {{1}} {bc} {{2}}, but {{0}} {ac} {{2}}");
    Some(Fault::error(
        FaultKind::Comparator,
        message,
        witness,
        &[observed[0].0, observed[1].0, observed[1].2],
        help,
    ))
}

fn unstable((a, first, b): Observation, second: Option<Ordering>) -> Fault {
    let witness = match second {
        Some(second) => {
            format!("{{0}} {} {{1}}, and then {{0}} {} {{1}}", symbol(first), symbol(second))
        }
        None => format!("{{0}} {} {{1}}, but not when asked before", symbol(first)),
    };
    let message = "this comparator gives different answers for the same pair";
    Fault::error(FaultKind::Comparator, message, witness, &[a, b], help::UNSTABLE)
}
