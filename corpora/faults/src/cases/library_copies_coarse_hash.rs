//! Hashes a library copy by its title alone while Eq also reads the copy number: coarse, but lawful.
//! expect: clean

use std::cell::Cell;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

struct Volume {
    title: &'static str,
    copy: u8,
    // Neither Hash nor Eq reads this.
    loans: Cell<u32>,
}

impl PartialEq for Volume {
    fn eq(&self, other: &Self) -> bool {
        (self.title, self.copy) == (other.title, other.copy)
    }
}

impl Eq for Volume {}

impl Hash for Volume {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.title.hash(state);
    }
}

fn volume(title: &'static str, copy: u8) -> Volume {
    Volume { title, copy, loans: Cell::new(0) }
}

pub fn main() {
    let mut shelf = HashSet::new();
    for title in ["Atlas", "Cookery", "Tides"] {
        shelf.extend((1..=4).map(|copy| volume(title, copy)));
    }
    for (title, copy) in [("Atlas", 2), ("Tides", 4), ("Atlas", 2), ("Atlas", 9)] {
        match shelf.get(&volume(title, copy)) {
            Some(held) => println!("{title} {copy}: loan {}", held.loans.replace(held.loans.get() + 1) + 1),
            None => println!("{title} {copy}: not ours"),
        }
    }
    println!("{} copies", shelf.len());
}
