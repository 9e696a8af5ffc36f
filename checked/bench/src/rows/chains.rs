//! Look-ups of which each waits for the answer to the one before, against the same in std.

use crate::data::{self, Draw, Queries, Workload};
use crate::row::Target::AtMost;
use crate::row::{Contest, OURS, Row, Side};
use ordcheck::SortedSet;
use ordcheck::prelude::*;

pub(super) fn rows() -> Vec<Row> {
    let row =
        |id, title, prepare: fn(usize) -> Contest| Row::new(id, title, [AtMost(1.15); 5], prepare);
    vec![
        row("chain/sparse", "dependent queries, `SortedSet<u32>`", |len| set(data::sparse, len))
            .headline(),
        row("chain/skewed", "dependent queries, skewed `SortedSet<u32>`", |len| {
            set(data::skewed, len)
        }),
        row("chain/wide", "dependent queries, `SortedSet<u64>`", |len| set(data::wide, len)),
        row("chain/pair", "dependent queries, `SortedSet<(u32, u32)>`", |len| set(data::pair, len)),
        row("chain/string", "dependent queries, `SortedSet<String>`", |len| set(data::word, len))
            .up_to(65_536),
        row("chain/slice", "dependent queries, `.checked()`", |len| {
            let work = Workload::new(data::sparse, len);
            let ours = chained(OURS, work.sorted(), &work.queries, |keys, key| {
                keys.checked().binary_search(key).is_ok()
            });
            contest(&work, ours)
        })
        .headline(),
    ]
}

fn set<T: Ord + Clone + 'static>(draw: Draw<T>, len: usize) -> Contest {
    let work = Workload::new(draw, len);
    let set: SortedSet<T> = work.collect();
    contest(&work, chained(OURS, set, &work.queries, |set, key| set.contains(key)))
}

fn contest<T: Ord + Clone + 'static>(work: &Workload<T>, ours: Side) -> Contest {
    let baseline = chained("`binary_search`", work.sorted(), &work.queries, |keys, key| {
        keys.binary_search(key).is_ok()
    });
    Contest { units: work.queries.batch / 2, baseline, rivals: vec![ours] }
}

/// Each answer chooses between the next two queries, so the processor cannot overlap look-ups.
fn chained<C: 'static, T: Clone + 'static>(
    name: &'static str,
    container: C,
    queries: &Queries<T>,
    is_present: impl Fn(&C, &T) -> bool + 'static,
) -> Side {
    let queries = queries.clone();
    Side::new(name, move |number, stopwatch| {
        let (choices, _) = queries.batch(number).as_chunks::<2>();
        stopwatch.time(|| {
            let (mut hits, mut answer) = (0, false);
            for choice in choices {
                answer = is_present(&container, &choice[usize::from(answer)]);
                hits += u64::from(answer);
            }
            hits
        })
    })
}
