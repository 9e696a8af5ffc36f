//! The rows of the table.

mod bulk;
mod chains;
mod cold_sets;
mod drop_ins;
mod extremes;
mod look_ups;
mod slices;
mod sorts;
mod updates;

use crate::data::Queries;
use crate::row::{Row, Side};
use std::sync::LazyLock;

pub(crate) fn all() -> &'static [Row] {
    static ALL: LazyLock<Vec<Row>> = LazyLock::new(|| {
        let groups = [
            look_ups::rows,
            slices::rows,
            chains::rows,
            cold_sets::rows,
            updates::rows,
            bulk::rows,
            sorts::rows,
            extremes::rows,
            drop_ins::rows,
        ];
        groups.into_iter().flat_map(|rows| rows()).collect()
    });
    &ALL
}

/// A side that adds up the answers to a batch of queries.
fn querying<C: 'static, T: Clone + 'static>(
    name: &'static str,
    mut container: C,
    queries: &Queries<T>,
    answer: impl Fn(&mut C, &T) -> usize + 'static,
) -> Side {
    let queries = queries.clone();
    Side::new(name, move |number, stopwatch| {
        let batch = queries.batch(number);
        stopwatch.time(|| {
            let (mut sum, mut next) = (0, 0);
            // An iterator would add to both sides of an unoptimized ratio.
            while next < batch.len() {
                sum += answer(&mut container, &batch[next]) as u64;
                next += 1;
            }
            sum
        })
    })
}
