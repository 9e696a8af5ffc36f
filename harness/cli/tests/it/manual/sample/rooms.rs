//! The program behind the README's report.

use std::cmp::Ordering;

/// Numbers by value, and anything else as text.
fn natural(a: &str, b: &str) -> Ordering {
    match (a.parse::<u32>(), b.parse::<u32>()) {
        (Ok(a), Ok(b)) => a.cmp(&b),
        _ => a.cmp(b),
    }
}

fn main() {
    let mut rooms = ["10b", "3", "9", "10", "lobby"];
    rooms.sort_by(|a, b| natural(a, b));
    println!("{rooms:?}");
}
