//! Renders a list twice and asserts that the two agree, which two random hashers do not give.
//! expect: hash-order

use std::collections::HashSet;

fn render() -> Vec<u32> {
    let seats: HashSet<u32> = (0..20).collect();
    seats.into_iter().collect() // <- here
}

pub fn main() {
    println!("steady: {}", render() == render());
}
