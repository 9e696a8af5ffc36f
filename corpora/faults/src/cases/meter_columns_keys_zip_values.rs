//! Splits an unchanged HashMap into a column of keys and a column of values, which line up, and joins them again.
//! expect: clean

use std::collections::HashMap;

struct Columns {
    flats: Vec<u32>,
    units: Vec<u32>,
}

fn columns(meters: &HashMap<u32, u32>) -> Columns {
    Columns {
        flats: meters.keys().copied().collect(),
        units: meters.values().copied().collect(),
    }
}

pub fn main() {
    let meters: HashMap<u32, u32> = (1..=24).map(|flat| (flat, 90 + flat * 37 % 55)).collect();
    let weighted: u32 = meters.keys().zip(meters.values()).map(|(flat, units)| flat * units).sum();
    println!("checksum: {weighted}");

    let Columns { flats, units } = columns(&meters);
    let rebuilt: HashMap<u32, u32> = flats.into_iter().zip(units).collect();
    println!("round trip: {}", rebuilt == meters);
    println!("flat 7: {}", rebuilt[&7]);

    let agree = meters.iter().zip(meters.keys()).all(|((a, _), b)| a == b);
    println!("iter and keys agree: {agree}");
}
