//! Indexes a BTreeMap by &str, but the keys order by length first and str does not.
//! expect: inconsistent-traits

use std::borrow::Borrow;
use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

#[derive(PartialEq, Eq)]
struct Version(&'static str);

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len(), self.0).cmp(&(other.0.len(), other.0))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Borrow<str> for Version {
    fn borrow(&self) -> &str {
        self.0
    }
}

pub fn main() {
    let years = BTreeMap::from([(Version("8"), 2014), (Version("9"), 2017), (Version("11"), 2018)]);
    println!("released in {}", years["9"]); // <- here
}
