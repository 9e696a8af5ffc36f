//! Takes a tally out of a HashMap and sorts it by count and then name, so the hash order cannot show.
//! expect: clean

use std::cmp::Reverse;
use std::collections::HashMap;

const CRATES: &str = "pear fig plum fig lime pear kiwi plum fig kiwi lime date";

fn tally(text: &str) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    for fruit in text.split(' ') {
        *counts.entry(fruit).or_default() += 1;
    }
    counts
}

pub fn main() {
    let counts = tally(CRATES);
    let mut rows: Vec<_> = counts.iter().collect();
    rows.sort_unstable_by_key(|(fruit, n)| (Reverse(**n), **fruit));
    for (fruit, n) in rows.iter().take(4) {
        println!("{fruit}: {n}");
    }

    // The same again in two stable passes.
    let mut names: Vec<&str> = counts.keys().copied().collect();
    names.sort();
    names.sort_by_key(|fruit| Reverse(counts[fruit]));
    println!("{}", names.join(" "));
}
