//! Extends a BTreeMap of stock, but Ord reads only the part number while Eq also reads the finish, so one count overwrites another.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

#[derive(PartialEq, Eq)]
struct Part {
    number: u32,
    finish: char,
}

impl Ord for Part {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number.cmp(&other.number)
    }
}

impl PartialOrd for Part {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let delivery = [(7, 'a', 40), (9, 'a', 15), (7, 'z', 3)];
    let mut stock = BTreeMap::new();
    stock.extend(delivery.map(|(number, finish, count)| (Part { number, finish }, count))); // <- here
    println!("{} items in stock", stock.values().sum::<u32>());
}
