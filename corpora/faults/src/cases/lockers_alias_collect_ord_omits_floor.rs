//! Collects lockers into a BTreeMap behind a type alias and indexes it; Ord was not updated when the key gained a floor.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Locker {
    floor: u8,
    number: u16,
}

impl Ord for Locker {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number.cmp(&other.number)
    }
}

impl PartialOrd for Locker {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

type Register = BTreeMap<Locker, &'static str>;

fn show(register: Register, wanted: &[Locker]) {
    for locker in wanted {
        println!("floor {} no. {}: {}", locker.floor, locker.number, register[locker]); // <- here
    }
}

pub fn main() {
    let rows = [(0, 4, "skates"), (0, 9, "helmet"), (1, 4, "violin"), (1, 6, "boots")];
    let lockers = rows.map(|(floor, number, _)| Locker { floor, number });
    show(lockers.into_iter().zip(rows.map(|row| row.2)).collect(), &lockers); // <- here
}
