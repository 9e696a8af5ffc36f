//! `.checked()` extremes of iterators, against the same call on the iterator.

use crate::data::{self, SCALE};
use crate::row::Target::{AtMost, Open, Skipped};
use crate::row::{Contest, OURS, Row, Side};
use ordcheck::prelude::*;
use std::cmp::Ordering;
use std::hint::black_box;

pub(super) fn rows() -> Vec<Row> {
    let targets = [Open, Open, AtMost(1.25), Open, Skipped];
    let contest = |len: usize| {
        let mut rng = data::rng();
        // Enough calls in a batch that its time includes some samples.
        let units = (len * 64).max(2_048) * SCALE;
        let rates = Vec::from_iter((0..4 * len).map(|_| f64::from(data::sparse(&mut rng, len))));
        Contest {
            units,
            baseline: side("std", rates.clone(), len, units, |rates| rates.iter().max_by(order)),
            rivals: vec![side(OURS, rates, len, units, |rates| {
                rates.iter().checked().max_by(order)
            })],
        }
    };
    vec![Row::new("extreme/max-by", "hot `max_by`, floats", targets, contest).in_debug()]
}

fn order(a: &&f64, b: &&f64) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

fn side(
    name: &'static str,
    rates: Vec<f64>,
    len: usize,
    units: usize,
    greatest: impl Fn(&[f64]) -> Option<&f64> + 'static,
) -> Side {
    Side::new(name, move |_, stopwatch| {
        let inputs = rates.chunks_exact(len).cycle().take(units / len);
        stopwatch.time(|| inputs.filter_map(|rates| greatest(black_box(rates))).sum::<f64>() as u64)
    })
}
