//! The drop-in collections, against std's.

use super::querying;
use crate::data::{self, Workload};
use crate::row::Target::AtMost;
use crate::row::{Contest, OURS, Row};

/// Fills `$collection` from both crates, and evaluates `$answer` for each query.
macro_rules! drop_in {
    ($collection:ident, $draw:expr, $item:expr, |$items:ident, $key:ident| $answer:expr) => {
        |len| {
            let work = Workload::new($draw, len);
            let queries = &work.queries;
            let theirs =
                std::collections::$collection::from_iter(work.keys.iter().cloned().map($item));
            let ours =
                ordcheck::collections::$collection::from_iter(work.keys.iter().cloned().map($item));
            Contest {
                units: queries.batch,
                baseline: querying("std", theirs, queries, |$items, $key| $answer as usize),
                rivals: vec![querying(OURS, ours, queries, |$items, $key| $answer as usize)],
            }
        }
    };
}

pub(super) fn rows() -> Vec<Row> {
    use std::convert::identity;
    let row = |id, title, prepare: fn(usize) -> Contest| {
        Row::new(id, title, [AtMost(1.25); 5], prepare).up_to(65_536).in_debug()
    };
    vec![
        row(
            "btree/contains",
            "drop-in `BTreeSet<u32>::contains`",
            drop_in!(BTreeSet, data::sparse, identity, |set, key| set.contains(key)),
        ),
        row(
            "btree/change",
            "drop-in `BTreeSet<(u32, u32)>`: insert, remove",
            drop_in!(BTreeSet, data::pair, identity, |set, key| (set.insert(*key)
                && set.remove(key))),
        ),
        row(
            "btree/get",
            "drop-in `BTreeMap<(u32, u32), u8>::get`",
            drop_in!(BTreeMap, data::pair, |key| (key, 1_u8), |map, key| map.get(key).is_some()),
        ),
        // What is popped goes back in a little lower, as in an event queue, so the heap never settles.
        row(
            "heap/integer",
            "drop-in `BinaryHeap<u64>`: pop, push",
            drop_in!(BinaryHeap, data::sparse, |key| u64::MAX - u64::from(key), |heap, key| {
                let top = heap.pop().unwrap_or_default();
                heap.push(top - u64::from(*key));
                heap.len()
            }),
        ),
        row(
            "heap/pair",
            "drop-in `BinaryHeap<(u64, u32)>`: pop, push",
            drop_in!(
                BinaryHeap,
                data::pair,
                |key| (u64::MAX - u64::from(key.1), key.0),
                |heap, key| {
                    let top = heap.pop().unwrap_or_default();
                    heap.push((top.0 - u64::from(key.1), key.0));
                    heap.len()
                }
            ),
        ),
    ]
}
