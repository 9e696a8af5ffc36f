//! Keeps the first three guests that retain happens to meet.
//! expect: hash-order

use std::collections::{BTreeSet, HashSet};

pub fn main() {
    let mut guests: HashSet<u8> = (0..9).collect();
    let mut seats = 3;
    guests.retain(|_| { seats -= 1; seats >= 0 }); // <- here
    println!("{:?}", guests.into_iter().collect::<BTreeSet<_>>());
}
