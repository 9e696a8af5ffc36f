//! Sorts room labels numerically when both are numbers and as text otherwise, which makes the cycle 9 < 10 < 10b < 9.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

fn natural(a: &str, b: &str) -> Ordering {
    match (a.parse::<u32>(), b.parse::<u32>()) {
        (Ok(x), Ok(y)) => x.cmp(&y),
        _ => a.cmp(b),
    }
}

pub fn main() {
    let mut rooms: Vec<&str> = "12,9,lobby,10b,3,10,annex,21".split(',').collect();
    rooms.checked_mut().sort_by(|a, b| natural(a, b)); // <- here
    for (stop, room) in rooms.iter().enumerate() {
        println!("stop {}: room {room}", stop + 1);
    }
}
