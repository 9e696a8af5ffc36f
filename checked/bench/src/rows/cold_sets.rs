//! Look-ups that each go to another of many small sets, against the same in sorted vectors.

use super::querying;
use crate::data::{self, Draw, Queries};
use crate::row::Target::AtMost;
use crate::row::{Contest, OURS, Row};
use ordcheck::SortedSet;
use ordcheck::prelude::*;
use rand::RngExt;

/// Far more than a core's own caches hold. Each set gets too few look-ups to pay for an index.
const TOTAL_BYTES: usize = 16 << 20;

pub(super) fn rows() -> Vec<Row> {
    let row = |id, title, prepare: fn(usize) -> Contest| {
        Row::new(id, title, [AtMost(1.15); 5], prepare).up_to(256)
    };
    vec![
        row("cold/sparse", "many cold sets, `SortedSet<u32>`", |len| sets(data::sparse, len))
            .headline(),
        row("cold/wide", "many cold sets, `SortedSet<u64>`", |len| sets(data::wide, len)),
        row("cold/pair", "many cold sets, `SortedSet<(u32, u32)>`", |len| sets(data::pair, len)),
        row("cold/string", "many cold sets, `SortedSet<String>`", |len| sets(data::word, len)),
        row("cold/slice", "many cold slices, `.checked()`", |len| {
            contest(data::sparse, len, |keys: &Vec<u32>, key| {
                keys.checked().binary_search(key).is_ok()
            })
        })
        .headline(),
    ]
}

fn sets<T: Ord + Clone + 'static>(draw: Draw<T>, len: usize) -> Contest {
    contest(draw, len, |set: &SortedSet<T>, key| set.contains(key))
}

/// The sets have from half of `len` keys to one and a half times as many.
fn contest<T: Ord + Clone + 'static, C: FromIterator<T> + 'static>(
    draw: Draw<T>,
    len: usize,
    is_present: impl Fn(&C, &T) -> bool + 'static,
) -> Contest {
    let mut rng = data::rng();
    let sets = Vec::from_iter((0..TOTAL_BYTES / size_of::<T>() / len).map(|_| {
        let count = rng.random_range(len / 2..=len + len / 2);
        let mut keys = Vec::from_iter((0..count).map(|_| draw(&mut rng, len)));
        keys.sort_unstable();
        keys.dedup();
        keys
    }));
    let queries = Queries::new(|| {
        let set = rng.random_range(0..sets.len());
        let member = &sets[set][rng.random_range(0..sets[set].len())];
        (set, if rng.random() { member.clone() } else { draw(&mut rng, len) })
    });
    let ours = Vec::from_iter(sets.iter().map(|keys| C::from_iter(keys.iter().cloned())));
    Contest {
        units: queries.batch,
        baseline: querying("`binary_search`", sets.clone(), &queries, |sets, (set, key)| {
            sets[*set].binary_search(key).is_ok() as usize
        }),
        rivals: vec![querying(OURS, ours, &queries, move |sets, (set, key)| {
            is_present(&sets[*set], key) as usize
        })],
    }
}
