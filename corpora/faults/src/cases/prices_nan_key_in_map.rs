//! Counts orders by price in a BTreeMap, but Ord treats NaN as equal to every price.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

struct Price(f64);

impl Ord for Price {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Price {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Price {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Price {}

pub fn main() {
    let mut orders = BTreeMap::new();
    for price in [9.5, 4.0, f64::NAN, 9.5] {
        *orders.entry(Price(price)).or_insert(0) += 1; // <- here
    }
    for (price, count) in &orders {
        println!("{} x{count}", price.0);
    }
}
