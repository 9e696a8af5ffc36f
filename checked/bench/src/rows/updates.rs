//! Inserts between look-ups, against the same on a sorted vector.

use crate::data::{self, Draw, Queries, SCALE, Workload};
use crate::row::Target::{AtMost, Open, Skipped};
use crate::row::{Contest, OURS, Row, Side, Targets};
use ordcheck::SortedSet;

const TARGETS: Targets = [AtMost(1.25), AtMost(1.25), AtMost(1.25), AtMost(1.25), Skipped];

const FROM_256: Targets = [Open, AtMost(1.25), AtMost(1.25), AtMost(1.25), Skipped];

pub(super) fn rows() -> Vec<Row> {
    vec![
        Row::new("update/integer", "`SortedSet<u32>`: insert, look up, remove", TARGETS, |len| {
            contest(data::sparse, len, 1)
        })
        .in_debug(),
        // About as many look-ups as pay for an index, which the next change then throws away.
        Row::new(
            "update/worst",
            "the same, with look-ups just enough to build an index",
            FROM_256,
            |len| contest(data::sparse, len, (8 * len + 4_096) / (len.ilog2() as usize + 1) + 64),
        ),
        Row::new("update/string", "`SortedSet<String>`: insert, look up, remove", TARGETS, |len| {
            contest(data::word, len, 1)
        }),
        Row::new(
            "update/pair",
            "`SortedSet<(u32, u32)>`: insert, look up, remove",
            TARGETS,
            |len| contest(data::pair, len, 1),
        )
        .in_debug(),
    ]
}

fn contest<T: Ord + Clone + 'static>(draw: Draw<T>, len: usize, look_ups: usize) -> Contest {
    let work = Workload::new(draw, len);
    let rounds = (128 * SCALE / look_ups).min((1 << 21) / len).max(1);
    let plan = Plan { queries: work.queries.clone(), rounds, look_ups };
    let baseline = plan.side(
        "a sorted `Vec`",
        work.sorted(),
        |keys, key| keys.binary_search(&key).map_err(|place| keys.insert(place, key)).is_err(),
        |keys, key| keys.binary_search(key).is_ok(),
        |keys, key| keys.binary_search(key).map(|place| keys.remove(place)).is_ok(),
    );
    let ours = plan.side(
        OURS,
        work.collect::<SortedSet<T>>(),
        |set, key| set.insert(key),
        |set, key| set.contains(key),
        |set, key| set.remove(key),
    );
    Contest { units: rounds * (look_ups + 2), baseline, rivals: vec![ours] }
}

struct Plan<T> {
    queries: Queries<T>,
    rounds: usize,
    look_ups: usize,
}

impl<T: Clone + 'static> Plan<T> {
    /// Each round leaves the container as it found it.
    fn side<C: 'static>(
        &self,
        name: &'static str,
        mut container: C,
        insert: impl Fn(&mut C, T) -> bool + 'static,
        contains: impl Fn(&C, &T) -> bool + 'static,
        remove: impl Fn(&mut C, &T) -> bool + 'static,
    ) -> Side {
        let (queries, rounds, look_ups) = (self.queries.clone(), self.rounds, self.look_ups);
        Side::new(name, move |number, stopwatch| {
            let pool = queries.pool_from(number);
            stopwatch.time(|| {
                let mut hits = 0;
                for round in pool.chunks_exact(1 + look_ups).take(rounds) {
                    let is_new = insert(&mut container, round[0].clone());
                    hits +=
                        round[1..].iter().map(|key| contains(&container, key) as u64).sum::<u64>();
                    hits += (is_new && remove(&mut container, &round[0])) as u64;
                }
                hits
            })
        })
    }
}
