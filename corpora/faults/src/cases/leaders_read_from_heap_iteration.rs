//! Prints the top three of a BinaryHeap by iterating over it, but only pop has an order.
//! expect: tie-dependence

use ordcheck::collections::BinaryHeap;

pub fn main() {
    let scores = BinaryHeap::from([70, 95, 40, 88, 62]); // <- here
    let leaders: Vec<_> = scores.iter().take(3).collect(); // <- here
    println!("{leaders:?}");
}
