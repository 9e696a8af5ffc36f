//! Keeps seats in a BTreeMap by number, but one is renumbered in place to a number that is already a key.
//! expect: mutated-key

use std::cell::Cell;
use ordcheck::collections::BTreeMap;

pub fn main() {
    let numbers = [11, 12, 13].map(Cell::new);
    let mut seats: BTreeMap<&Cell<u32>, &str> = numbers.iter().zip(["Ada", "Ben", "Cy"]).collect();
    numbers[2].set(12);
    println!("{:?}", seats.remove(&Cell::new(12))); // <- here
}
