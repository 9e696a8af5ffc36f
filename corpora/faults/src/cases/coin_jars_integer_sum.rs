//! Walks a HashMap in several ways, but only for sums, counts, extremes and edits that are the same in any order.
//! expect: clean

use std::collections::HashMap;

fn jars() -> HashMap<u32, u64> {
    let mut jars = HashMap::new();
    for coin in 0..900u32 {
        let value = [1, 2, 5, 10, 20, 50][coin as usize * 7 % 6];
        *jars.entry(coin * 13 % 41).or_default() += value;
    }
    jars
}

pub fn main() {
    let mut jars = jars();
    println!("total: {}", jars.values().sum::<u64>());
    println!("fullest: {:?}", jars.values().max());
    println!("any empty: {}", jars.values().any(|cents| *cents == 0));

    for cents in jars.values_mut() {
        *cents -= *cents / 10;
    }
    jars.retain(|_, cents| *cents > 290);
    let mut checksum = 0;
    for (jar, cents) in &jars {
        checksum ^= u64::from(*jar) * cents;
    }
    println!("{} jars kept, checksum {checksum}", jars.len());
}
