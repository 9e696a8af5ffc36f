//! Look-ups in flat containers, against `binary_search` on a sorted vector.

use super::querying;
use crate::data::{self, Draw, Workload};
use crate::row::Target::{AtMost, Open};
use crate::row::{Contest, OURS, Row, Side, Targets};
use ordcheck::order::{ByInteger, IntegerKey, Natural, Order};
use ordcheck::{SortedMap, SortedSet};
use ordsearch::OrderedCollection;
use sorted_vector_map::SortedVectorSet;
use std::collections::BTreeSet;

const DENSE: Targets = [Open, AtMost(0.3), AtMost(0.3), AtMost(0.3), AtMost(0.3)];
const SPARSE: Targets = [AtMost(0.7), AtMost(0.6), AtMost(0.7), AtMost(0.35), AtMost(0.3)];
const SKEWED: Targets = [AtMost(0.7), AtMost(1.0), AtMost(0.7), AtMost(0.35), AtMost(0.3)];
const WIDE: Targets = [AtMost(0.7), AtMost(0.6), Open, Open, AtMost(0.3)];
const STRINGS: Targets = [Open, Open, Open, AtMost(0.5), AtMost(0.5)];
const PREFIXED: Targets = [Open, AtMost(1.0), AtMost(1.0), AtMost(1.0), AtMost(1.0)];
const TUPLES: Targets = [AtMost(1.1), AtMost(0.7), AtMost(0.7), AtMost(0.7), AtMost(0.7)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reg(u32);

impl IntegerKey for Reg {
    type Integer = u32;

    fn integer(self) -> u32 {
        self.0
    }
}

pub(super) fn rows() -> Vec<Row> {
    vec![
        Row::new("set/dense", "`SortedSet<u32>::contains`, dense", DENSE, |len| {
            set::<_, Natural>(data::dense, len)
        })
        .headline()
        .in_debug(),
        Row::new("set/sparse", "`SortedSet<u32>::contains`, sparse", SPARSE, |len| {
            with_peers(data::sparse, len)
        })
        .headline()
        .in_debug(),
        Row::new("set/skewed", "`SortedSet<u32>::contains`, skewed", SKEWED, |len| {
            with_peers(data::skewed, len)
        })
        .headline(),
        Row::new("set/wide", "`SortedSet<u64>::contains`, sparse", WIDE, |len| {
            with_peers(data::wide, len)
        })
        .headline(),
        Row::new("set/newtype", "`SortedSet<Reg, ByInteger>::contains`, dense", DENSE, |len| {
            set::<_, ByInteger>(|rng, len| Reg(data::dense(rng, len)), len)
        }),
        Row::new("set/string", "`SortedSet<String>::contains`", STRINGS, |len| {
            with_peers(data::word, len)
        })
        .headline()
        .in_debug(),
        Row::new(
            "set/prefixed",
            "`SortedSet<String>::contains`, long common prefixes",
            PREFIXED,
            |len| set::<_, Natural>(data::address, len),
        ),
        Row::new("set/pair", "`SortedSet<(u32, u32)>::contains`", TUPLES, |len| {
            with_peers(data::pair, len)
        })
        .headline()
        .in_debug(),
        Row::new("set/wide-pair", "`SortedSet<(u64, u64)>::contains`", TUPLES, |len| {
            set::<_, Natural>(data::wide_pair, len)
        }),
        Row::new("set/triple", "`SortedSet<(u32, u32, u32)>::contains`, bunched", TUPLES, |len| {
            set::<_, Natural>(data::triple, len)
        }),
        Row::new("map/dense", "`SortedMap<u32, u32>::get`, dense", [Open; 5], |len| {
            map(data::dense, len)
        })
        .in_debug(),
        Row::new("map/sparse", "`SortedMap<u32, u32>::get`, sparse", [Open; 5], |len| {
            map(data::sparse, len)
        }),
    ]
}

fn contest<T: Ord + Clone + 'static, O: Order<T> + 'static>(work: &Workload<T>) -> Contest {
    let queries = &work.queries;
    let set: SortedSet<T, O> = work.collect();
    Contest {
        units: queries.batch,
        baseline: querying("`binary_search`", work.sorted(), queries, |keys, key| {
            keys.binary_search(key).is_ok() as usize
        }),
        rivals: vec![querying(OURS, set, queries, |set, key| set.contains(key) as usize)],
    }
}

fn set<T: Ord + Clone + 'static, O: Order<T> + 'static>(draw: Draw<T>, len: usize) -> Contest {
    contest::<T, O>(&Workload::new(draw, len))
}

fn with_peers<T: Ord + Clone + 'static>(draw: Draw<T>, len: usize) -> Contest {
    let work = Workload::new(draw, len);
    let mut contest = contest::<T, Natural>(&work);
    contest.rivals.extend(peers(&work));
    contest
}

fn peers<T: Ord + Clone + 'static>(work: &Workload<T>) -> [Side; 4] {
    let queries = &work.queries;
    [
        querying("`BTreeSet`", work.collect::<BTreeSet<T>>(), queries, |set, key| {
            set.contains(key) as usize
        }),
        // Its `contains` is the slice's linear scan.
        querying(
            "sorted-vec",
            sorted_vec::SortedSet::from_unsorted(work.collect()),
            queries,
            |set, key| set.binary_search(key).is_ok() as usize,
        ),
        querying("sorted_vector_map", work.collect::<SortedVectorSet<T>>(), queries, |set, key| {
            set.contains(key) as usize
        }),
        // It takes its query by value, so each look-up of a `String` pays for a clone.
        querying(
            "ordsearch",
            OrderedCollection::from(work.collect::<Vec<T>>()),
            queries,
            |set, key| (set.find_gte(key.clone()) == Some(key)) as usize,
        ),
    ]
}

fn map(draw: Draw<u32>, len: usize) -> Contest {
    let work = Workload::new(draw, len);
    let (keys, queries) = (work.sorted(), &work.queries);
    let values: Vec<u32> = (0..len as u32).collect();
    let map: SortedMap<u32, u32> = keys.iter().copied().zip(0..).collect();
    Contest {
        units: queries.batch,
        baseline: querying("`binary_search`", (keys, values), queries, |(keys, values), key| {
            keys.binary_search(key).map_or(0, |place| values[place] as usize)
        }),
        rivals: vec![querying(OURS, map, queries, |map, key| {
            map.get(key).map_or(0, |&value| value as usize)
        })],
    }
}
