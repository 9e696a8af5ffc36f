//! Sorts and dedups release numbers, but Eq treats 2.1 and 2.1.0 as the same while the derived Ord says one is smaller.
//! expect: inconsistent-traits

use ordcheck::prelude::*;

#[derive(Debug, Eq, PartialOrd, Ord)]
struct Release(Vec<u32>);

impl Release {
    fn parse(text: &str) -> Release {
        Release(text.split('.').filter_map(|part| part.parse().ok()).collect())
    }

    fn part(&self, i: usize) -> u32 {
        self.0.get(i).copied().unwrap_or(0)
    }
}

impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        (0..self.0.len().max(other.0.len())).all(|i| self.part(i) == other.part(i))
    }
}

pub fn main() {
    let tags = ["2.1.0", "1.9", "3.0.2", "2.1", "1.10.4"];
    let mut releases: Vec<Release> = tags.iter().map(|t| Release::parse(t)).collect();
    releases.checked_mut().sort(); // <- here
    releases.dedup(); // <- here
    let wanted = Release::parse("2.1.0");
    let published = releases.checked().binary_search(&wanted).is_ok(); // <- here
    println!("{} releases, {wanted:?} published: {published}", releases.len());
}
