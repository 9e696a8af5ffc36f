//! Set algebra and building, against the fastest peer.

use crate::data::{self, Draw, SCALE};
use crate::row::Target::{AtMost, Open};
use crate::row::{Contest, OURS, Row, Side, Targets};
use ordcheck::SortedSet;
use ordsearch::OrderedCollection;
use sorted_vector_map::SortedVectorSet;
use std::collections::BTreeSet;
use std::hint::black_box;

const TARGETS: Targets = [Open, AtMost(1.0), AtMost(1.0), AtMost(1.0), AtMost(1.0)];

/// Small sizes take several inputs in a batch, so that a branch predictor cannot learn one.
fn inputs_in_batch(len: usize) -> usize {
    (8_192 * SCALE / len).max(1)
}

/// Evaluates `$ours` on pairs of sets of each kind. `$flat` stands in for sorted_vector_map's.
macro_rules! algebra {
    ($overlap:expr, |$a:ident, $b:ident| $ours:expr) => {
        algebra!($overlap, |$a, $b| $ours, $ours)
    };
    ($overlap:expr, |$a:ident, $b:ident| $ours:expr, $flat:expr) => {
        |len| {
            let pairs = pairs(len, $overlap);
            Contest {
                units: pairs.len() * len,
                baseline: on_pairs::<BTreeSet<u32>>("`BTreeSet`", &pairs, |$a, $b| $ours),
                rivals: vec![
                    on_pairs::<SortedSet<u32>>(OURS, &pairs, |$a, $b| $ours),
                    on_pairs::<SortedVectorSet<u32>>("sorted_vector_map", &pairs, |$a, $b| $flat),
                ],
            }
        }
    };
}

pub(super) fn rows() -> Vec<Row> {
    use Overlap::{Half, Nested};
    let row = |title, id, prepare: fn(usize) -> Contest| {
        Row::new(id, title, TARGETS, prepare).against_fastest()
    };
    vec![
        row("`&a & &b`", "algebra/and", algebra!(Half, |a, b| black_box(a & b).len())).in_debug(),
        row("`&a \\| &b`", "algebra/or", algebra!(Half, |a, b| black_box(a | b).len())),
        row(
            "`intersection`, iterated",
            "algebra/intersection",
            algebra!(Half, |a, b| total(a.intersection(b))),
        )
        .in_debug(),
        row("`union`, iterated", "algebra/union", algebra!(Half, |a, b| total(a.union(b)))),
        // Its `is_subset` answers the opposite question.
        row(
            "`is_subset`",
            "algebra/subset",
            algebra!(Nested, |a, b| a.is_subset(b).into(), a.difference(b).next().is_none().into()),
        )
        .in_debug(),
        row("`SortedSet<u32>` from unsorted input", "build/integer", |len| {
            build(data::sparse, len)
        })
        .in_debug(),
        row("`SortedSet<String>` from unsorted input", "build/string", |len| {
            build(data::word, len)
        })
        .up_to(65_536),
    ]
}

/// A `for` loop, since that is what callers write; `fold` can be faster.
#[inline(always)]
fn total<'a>(items: impl Iterator<Item = &'a u32>) -> usize {
    let mut total = 0;
    for &item in items {
        total ^= item as usize;
    }
    total
}

#[derive(Clone, Copy)]
enum Overlap {
    /// Two sets of the given size, with half of their elements in common.
    Half,
    /// The first set is a random half of the second.
    Nested,
}

fn pairs(len: usize, overlap: Overlap) -> Vec<[Vec<u32>; 2]> {
    let mut rng = data::rng();
    let pair = |_| {
        let keys = data::distinct(data::sparse, len, len + len / 2, &mut rng);
        match overlap {
            Overlap::Half => [keys[..len].to_vec(), keys[len / 2..].to_vec()],
            Overlap::Nested => [keys[..len / 2].to_vec(), keys[..len].to_vec()],
        }
    };
    (0..inputs_in_batch(len)).map(pair).collect()
}

fn on_pairs<S: FromIterator<u32> + 'static>(
    name: &'static str,
    pairs: &[[Vec<u32>; 2]],
    operation: impl Fn(&S, &S) -> usize + 'static,
) -> Side {
    let sets: Vec<[S; 2]> = pairs.iter().map(|pair| pair.clone().map(S::from_iter)).collect();
    Side::new(name, move |_, stopwatch| {
        stopwatch.time(|| sets.iter().map(|[a, b]| operation(a, b) as u64).sum())
    })
}

fn build<T: Ord + Clone + 'static>(draw: Draw<T>, len: usize) -> Contest {
    let mut rng = data::rng();
    let count = inputs_in_batch(if std::mem::needs_drop::<T>() { 4 * len } else { len });
    let inputs: Vec<Vec<T>> =
        (0..count).map(|_| data::distinct(draw, len, len, &mut rng)).collect();
    Contest {
        units: inputs.len() * len,
        baseline: building("`BTreeSet`", &inputs, BTreeSet::from_iter, BTreeSet::len),
        rivals: vec![
            building(OURS, &inputs, SortedSet::<T>::from_iter, SortedSet::len),
            // Its `collect` is quadratic.
            building("sorted-vec", &inputs, sorted_vec::SortedSet::from_unsorted, |set| set.len()),
            building(
                "sorted_vector_map",
                &inputs,
                SortedVectorSet::from_iter,
                SortedVectorSet::len,
            ),
            building("ordsearch", &inputs, OrderedCollection::from, |set| set.iter().count()),
        ],
    }
}

/// Cloning the input and dropping the result are not timed.
fn building<T: Clone + 'static, S: 'static>(
    name: &'static str,
    inputs: &[Vec<T>],
    build: impl Fn(Vec<T>) -> S + 'static,
    len: fn(&S) -> usize,
) -> Side {
    let inputs = inputs.to_vec();
    Side::new(name, move |_, stopwatch| {
        let inputs = inputs.clone();
        let sets: Vec<S> = stopwatch.time(|| inputs.into_iter().map(&build).collect());
        sets.iter().map(len).sum::<usize>() as u64
    })
}
