//! Fills one table from another, which is harmless, and prints the second in a loop.
//! expect: hash-order

use std::collections::{HashMap, HashSet};

pub fn main() {
    let words: HashSet<&str> = "fir oak elm ash yew box bay fig lime pine teak palm plum pear".split(' ').collect();
    let mut lengths = HashMap::new();
    for word in &words {
        lengths.insert(word.to_string(), word.len());
    }
    for (word, length) in &lengths { // <- here
        println!("{word} {length}");
    }
}
