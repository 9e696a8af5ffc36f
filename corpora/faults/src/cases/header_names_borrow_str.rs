//! Looks up case-insensitive header names in a BTreeMap by &str, but str orders the borrowed names differently from the key type.
//! expect: inconsistent-traits

use std::borrow::Borrow;
use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

struct HeaderName(String);

impl Ord for HeaderName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_ascii_lowercase().cmp(&other.0.to_ascii_lowercase())
    }
}

impl PartialOrd for HeaderName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for HeaderName {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for HeaderName {}

impl Borrow<str> for HeaderName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

pub fn main() {
    let raw = "accept: text/plain\nDate: today\netag: 41f\nVary: accept\ncontent-length: 12";
    let mut headers = BTreeMap::new();
    for (name, value) in raw.lines().filter_map(|line| line.split_once(": ")) {
        headers.insert(HeaderName(name.to_string()), value);
    }
    for name in ["accept", "Date", "Vary"] {
        let value = headers.get(name); // <- here
        println!("{name} = {value:?}");
    }
}
