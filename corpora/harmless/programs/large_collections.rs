// A few calls on collections of millions of small keys, which an audit must not copy.
use ordcheck::{SortedSet, prelude::*};
use std::collections::BTreeSet;

fn main() {
    let keys = |odd: u16| (0..3_000_000u32).map(move |key| ((key >> 8) as u16, (key & 255) as u16 * 2 + odd));
    let mut trees = [BTreeSet::new(), BTreeSet::new()];
    trees[0].extend(keys(0));
    trees[1].extend(keys(1).take(900_000));
    let flat = SortedSet::<_>::from_sorted(keys(0).collect()).unwrap();
    let mut rows = Vec::from_iter(keys(0));
    rows.checked_mut().sort_by_cached_key(|&key| key);
    let median = *rows.checked_mut().select_nth_unstable(1_000).1;
    let found = trees.iter().filter(|tree| tree.checked().contains(&median)).count();
    println!("{found} {} {}", trees[0].checked().is_disjoint(&trees[1]), flat.contains(&median));
}
