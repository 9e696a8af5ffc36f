//! Lines up keys and values, which is harmless, and also prints the same map in a loop.
//! expect: hash-order

use std::collections::HashMap;

pub fn main() {
    let stock: HashMap<u32, u32> = (1..=12).map(|shelf| (shelf, shelf * 7 % 5)).collect();
    let shelves: Vec<u32> = stock.keys().copied().collect();
    for (shelf, boxes) in &stock { // <- here
        println!("shelf {shelf}: {boxes}");
    }
    let boxes: Vec<u32> = stock.values().copied().collect();
    println!("{}", shelves.iter().zip(&boxes).map(|(shelf, boxes)| shelf * boxes).sum::<u32>());
}
