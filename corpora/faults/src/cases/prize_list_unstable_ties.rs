//! Awards three prizes by score and assumes earlier entries win ties, but the sort is unstable.
//! expect: tie-dependence

use ordcheck::prelude::*;
use std::cmp::Reverse;

struct Entry {
    title: &'static str,
    score: u32,
}

pub fn main() {
    // In order of submission.
    let mut entries = vec![
        Entry { title: "Harbour at dusk", score: 88 },
        Entry { title: "Frost", score: 93 },
        Entry { title: "Market day", score: 88 },
        Entry { title: "Old bridge", score: 71 },
        Entry { title: "Kites", score: 88 },
        Entry { title: "Low tide", score: 64 },
    ];
    entries.checked_mut().sort_unstable_by_key(|e| Reverse(e.score)); // <- here
    for (medal, entry) in ["gold", "silver", "bronze"].iter().zip(&entries) {
        println!("{medal}: {} ({})", entry.title, entry.score);
    }
}
