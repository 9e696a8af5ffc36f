//! `.checked()` searches of plain slices, against the same call on the slice.

use super::querying;
use crate::data::{self, Workload};
use crate::row::Target::AtMost;
use crate::row::{Contest, OURS, Row, Targets};
use ordcheck::prelude::*;

const TARGETS: Targets = [AtMost(1.3), AtMost(1.15), AtMost(1.15), AtMost(1.15), AtMost(0.7)];

macro_rules! search {
    ($draw:expr, |$key:ident| $($call:tt)*) => {
        |len| {
            let work = Workload::new($draw, len);
            let queries = &work.queries;
            Contest {
                units: queries.batch,
                baseline: querying("std", work.sorted(), queries, |keys, $key| keys$($call)* as usize),
                rivals: vec![querying(OURS, work.sorted(), queries, |keys, $key| keys.checked()$($call)* as usize)],
            }
        }
    };
}

pub(super) fn rows() -> Vec<Row> {
    let row =
        |id, title, prepare: fn(usize) -> Contest| Row::new(id, title, TARGETS, prepare).in_debug();
    vec![
        row(
            "slice/integer",
            "`.checked().binary_search`, `u32`",
            search!(data::sparse, |key| .binary_search(key).is_ok()),
        )
        .headline(),
        row(
            "slice/string",
            "`.checked().binary_search`, `String`",
            search!(data::word, |key| .binary_search(key).is_ok()),
        )
        .up_to(65_536),
        row(
            "slice/by",
            "`.checked().binary_search_by`",
            search!(data::sparse, |key| .binary_search_by(|item| item.cmp(key)).is_ok()),
        )
        .headline(),
        row(
            "slice/by-key",
            "`.checked().binary_search_by_key`",
            search!(data::pair, |key| .binary_search_by_key(&key.0, |item| item.0).is_ok()),
        )
        .headline(),
        row(
            "slice/partition",
            "`.checked().partition_point`",
            search!(data::sparse, |key| .partition_point(|item| item < key)),
        )
        .headline(),
    ]
}
