//! `.checked_mut()` sorts, against the same call on the slice.

use crate::data::{self, SCALE};
use crate::row::Target::AtMost;
use crate::row::{Contest, OURS, Row, Side};
use ordcheck::__private::as_new_process;
use ordcheck::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};

type Pair = (u32, u32);

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Random,
    /// std's fastest case, and so the worst for a check.
    Sorted,
    /// Random, at a call site that is new for each batch.
    FirstCalls,
}

macro_rules! sort {
    ($input:expr, $($call:tt)*) => {
        |len| contest(len, $input, |items| { items$($call)*; }, |items| { items.checked_mut()$($call)*; })
    };
}

pub(super) fn rows() -> Vec<Row> {
    use Input::{FirstCalls, Random, Sorted};
    let row = |id, title, target, prepare: fn(usize) -> Contest| {
        Row::new(id, title, [AtMost(target); 5], prepare).up_to(65_536)
    };
    vec![
        row("sort/random", "hot `sort_unstable`, random", 1.25, sort!(Random, .sort_unstable()))
            .in_debug(),
        row(
            "sort/by-key",
            "hot `sort_by_key`, random",
            1.25,
            sort!(Random, .sort_by_key(|item| item.0)),
        )
        .in_debug(),
        row(
            "sort/sorted",
            "hot `sort_by`, sorted already",
            1.25,
            sort!(Sorted, .sort_by(|a, b| a.1.cmp(&b.1))),
        )
        .in_debug(),
        row(
            "sort/first",
            "first calls of `sort_unstable_by`, random",
            3.0,
            sort!(FirstCalls, .sort_unstable_by(|a, b| a.1.cmp(&b.1))),
        ),
    ]
}

fn contest(
    len: usize,
    input: Input,
    plain: impl Fn(&mut [Pair]) + 'static,
    checked: impl Fn(&mut [Pair]) + 'static,
) -> Contest {
    let mut rng = data::rng();
    let units = len.max(2_048 * SCALE);
    // Enough different batches that a branch predictor cannot learn them.
    let seconds = data::distinct(data::sparse, len, 8 * units, &mut rng);
    let mut pool: Vec<Pair> =
        seconds.into_iter().map(|second| (data::sparse(&mut rng, len), second)).collect();
    if input == Input::Sorted {
        pool.chunks_mut(len).for_each(|items| items.sort_by_key(|item| item.1));
    }
    let is_fresh = input == Input::FirstCalls;
    Contest {
        units,
        baseline: side("std", pool.clone(), len, units, false, plain),
        rivals: vec![side(OURS, pool, len, units, is_fresh, checked)],
    }
}

fn side(
    name: &'static str,
    pool: Vec<Pair>,
    len: usize,
    units: usize,
    is_fresh: bool,
    sort: impl Fn(&mut [Pair]) + 'static,
) -> Side {
    Side::new(name, move |number, stopwatch| {
        let mut batch = pool[number * units % pool.len()..][..units].to_vec();
        let mut run = || stopwatch.time(|| batch.chunks_exact_mut(len).for_each(&sort));
        if is_fresh {
            as_new_process(true, run);
        } else {
            run();
        }
        let mut hasher = DefaultHasher::new();
        batch[..len.min(256)].hash(&mut hasher);
        hasher.finish()
    })
}
