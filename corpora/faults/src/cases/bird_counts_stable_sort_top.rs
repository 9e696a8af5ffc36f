//! Lists the three most seen birds: the tally leaves a HashMap and is sorted stably by count alone, so ties keep the hash order.
//! expect: hash-order

use std::cmp::Reverse;
use std::collections::HashMap;

const NOTEBOOK: &str = "wren robin tit robin jay wren finch tit robin finch jay rook robin";

fn tally(notebook: &str) -> HashMap<&str, usize> {
    let mut seen = HashMap::new();
    for bird in notebook.split_whitespace() {
        *seen.entry(bird).or_default() += 1;
    }
    seen
}

fn most_seen<'a>(seen: &HashMap<&'a str, usize>, places: usize) -> Vec<(&'a str, usize)> {
    let mut rows: Vec<_> = seen.iter().map(|(bird, n)| (*bird, *n)).collect(); // <- here
    rows.sort_by_key(|(_, n)| Reverse(*n));
    rows.truncate(places);
    rows
}

pub fn main() {
    let seen = tally(NOTEBOOK);
    let sightings: usize = seen.values().sum();
    println!("{sightings} sightings of {} kinds", seen.len());
    for (place, (bird, n)) in (1..).zip(most_seen(&seen, 3)) {
        println!("{place}. {bird} x{n}");
    }
}
