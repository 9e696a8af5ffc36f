//! The laws of a total order: antisymmetry, transitivity, and the same answer twice.
//!
//! Number the runs of equal elements in sorted data; every pair must then compare as its run
//! numbers do. A pair that does not is narrowed to two or three elements that prove a law broken.

use alloc::format;
use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::elements::{Elements, Part};
use super::fault::{Fault, symbol};
use super::help::{self, Observation};
use super::meter::Meter;
use super::pairs::Pairs;
use super::scratch::Scratch;
use crate::finding::{FaultKind, Law};

/// The most elements that [`total_order`] is given, which keeps its memory within a megabyte.
pub(crate) const MOST_TO_SORT: usize = 1 << 15;

/// Tests `pairs` of `len` elements that should be sorted, in one pass and with no memory. Returns
/// a pair that shows that they are not, or that a law is broken; [`explain_misfit`] says which.
#[inline]
pub(crate) fn find_misfit(
    len: usize,
    pairs: Pairs,
    meter: &Meter,
    mut compare: impl FnMut(usize, usize) -> Ordering,
) -> Option<(usize, usize)> {
    let mut partners = pairs.partners();
    // Where the run of ties that `later` belongs to starts.
    let (mut run_start, mut later) = (0, 1);
    while later < len {
        let pair_count = match pairs {
            Pairs::Neighbours => 1,
            Pairs::Linear(_) => later.min(3),
            Pairs::Doubling(_) => later.ilog2() as usize + 1 + usize::from(later >= 3),
            Pairs::All => later,
        };
        // An element's comparisons are counted at once. The first few elements have few of them, so
        // slow code is still stopped early.
        if !meter.spend(1 + 2 * pair_count) {
            break;
        }
        match compare(later - 1, later) {
            Greater => return Some((later - 1, later)),
            Less => run_start = later,
            Equal => {}
        }
        let mut misfits = |earlier: usize| {
            let expected = if earlier >= run_start { Equal } else { Less } as i8;
            compare(earlier, later) as i8 != expected || compare(later, earlier) as i8 != -expected
        };
        let mut earlier = match pairs {
            Pairs::Neighbours => later - 1,
            Pairs::Linear(_) | Pairs::Doubling(_) => later.saturating_sub(2),
            Pairs::All => 0,
        };
        while earlier < later {
            if misfits(earlier) {
                return Some((earlier, later));
            }
            earlier += 1;
        }
        let mut distance = if matches!(pairs, Pairs::Doubling(_)) { 4 } else { usize::MAX };
        while distance <= later {
            if misfits(later - distance) {
                return Some((later - distance, later));
            }
            distance = distance.saturating_mul(2);
        }
        if let (Some(rng), 3..) = (&mut partners, later) {
            let earlier = rng.below(later - 2);
            if misfits(earlier) {
                return Some((earlier, later));
            }
        }
        later += 1;
    }
    None
}

/// Names the law that elements `a` and `b` were seen to break, in any number of elements.
pub(crate) fn explain_misfit(
    elements: &Elements<'_>,
    pairs: Pairs,
    (a, b): (usize, usize),
) -> Option<Fault> {
    let len = elements.len();
    if len <= MOST_TO_SORT {
        return total_order(elements, pairs).err();
    }
    let among_some = |start: usize, stride: usize| {
        let part = Part { start, stride, len: MOST_TO_SORT };
        let mut fault = total_order(&elements.within(part), Pairs::Doubling(0)).err()?;
        fault.indexes.iter_mut().for_each(|index| *index = part.index(*index));
        Some(fault)
    };
    // The third element of a cycle lies between the two, or near them, or anywhere.
    among(elements, &[a, b, a.midpoint(b)][..if b - a > 1 { 3 } else { 2 }])
        .or_else(|| among_some(b.saturating_sub(MOST_TO_SORT / 2).min(len - MOST_TO_SORT), 1))
        .or_else(|| among_some(0, (len - 1) / (MOST_TO_SORT - 1)))
}

/// Tests `pairs` of the elements, which may stand in any order, and leaves out the query.
/// Without a fault, returns their indexes in sorted order.
pub(crate) fn total_order(elements: &Elements<'_>, pairs: Pairs) -> Result<Scratch, Fault> {
    let len = elements.len();
    let (mut sorted, mut runs) = (Scratch::zeros(len), Scratch::zeros(len));
    let (order, runs) = (&mut *sorted, &mut *runs);
    order.iter_mut().enumerate().for_each(|(index, place)| *place = index);
    if number_runs(elements, order, runs).is_err() {
        tolerant_sort(elements, order, runs);
        // The merge saw these two the other way round.
        if let Err(later) = number_runs(elements, order, runs) {
            let (a, b) = (order[later - 1], order[later]);
            let seen = [(a, Greater, b)];
            elements.audit.expect_error();
            return Err(prove(elements, &[a, b], &seen).unwrap_or_else(|| unstable(seen[0], None)));
        }
    }

    let expected = |a: usize, b: usize| runs[a].cmp(&runs[b]);
    let ask = |a: usize, b: usize| {
        let wrong = |a, b| {
            let answer = elements.compare(order[a], order[b]);
            (answer != expected(a, b)).then_some((order[a], answer, order[b]))
        };
        wrong(a, b).or_else(|| wrong(b, a))
    };
    let mut misfit = None;
    let found = elements.find(pairs, &mut |a, b| {
        misfit = ask(a, b);
        misfit.is_some()
    });
    let (Some((mut first, mut last)), Some(mut misfit)) = (found, misfit) else {
        return Ok(sorted);
    };
    elements.audit.expect_error();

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
    fault.map_or(Ok(sorted), Err)
}

/// Tests every law on two or three distinct elements, the query among them if need be.
pub(crate) fn among(elements: &Elements<'_>, indexes: &[usize]) -> Option<Fault> {
    if elements.is_stopped() {
        return None;
    }
    let fault = elements.audit.meter.without_stopping(|| prove(elements, indexes, &[]))?;
    elements.audit.expect_error();
    Some(fault)
}

/// Gives each place in `order` the number of its run of ties. An error is the first place whose
/// element is less than the one before it.
fn number_runs(elements: &Elements<'_>, order: &[usize], runs: &mut [usize]) -> Result<(), usize> {
    let mut run = 0;
    for later in elements.places() {
        let answer =
            if later == 0 { Equal } else { elements.compare(order[later - 1], order[later]) };
        if answer == Greater {
            return Err(later);
        }
        run += usize::from(answer == Less);
        runs[later] = run;
    }
    Ok(())
}

/// A merge sort, since whatever the comparator does it ends, and has compared all final neighbours.
fn tolerant_sort(elements: &Elements<'_>, order: &mut [usize], merged: &mut [usize]) {
    let mut width = 1;
    while width < order.len() && !elements.is_stopped() {
        for (both, merged) in order.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
            let (mut left, mut right) = both.split_at(width.min(both.len()));
            for place in merged {
                let side = match (left, right) {
                    ([a, ..], [b, ..]) if elements.compare(*a, *b) != Greater => &mut left,
                    (_, []) => &mut left,
                    _ => &mut right,
                };
                *place = side[0];
                *side = &side[1..];
            }
        }
        order.copy_from_slice(merged);
        width *= 2;
    }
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
        .breaking(Law::ORD_IS_STEADY)
}
