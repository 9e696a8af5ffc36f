//! Takes the worst weather alert in two ways; Ord is derived and PartialOrd is written the other way round, so the two disagree.
//! expect: inconsistent-traits

use ordcheck::prelude::*;
use ordcheck::cmp::{self, Ordering};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Ord)]
enum Alert {
    Red,
    Amber,
    Green,
}

impl Alert {
    fn danger(self) -> u8 {
        match self {
            Alert::Red => 2,
            Alert::Amber => 1,
            Alert::Green => 0,
        }
    }
}

impl PartialOrd for Alert {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.danger().cmp(&other.danger()))
    }
}

pub fn main() {
    let today = [Alert::Green, Alert::Red, Alert::Amber];
    let mut running = Alert::Green;
    for alert in today {
        running = cmp::max(running, alert); // <- here
    }
    let overall = today.into_iter().checked().max(); // <- here
    println!("worst so far: {running:?}; worst of the day: {overall:?}");
}
