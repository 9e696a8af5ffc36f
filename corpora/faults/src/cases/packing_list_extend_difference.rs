//! Extends a packing list with the difference of two HashSets, and numbers the lines in that order.
//! expect: hash-order

use std::collections::HashSet;

fn needed(trip: &str) -> HashSet<&'static str> {
    let mut things = HashSet::from(["socks", "charger", "toothbrush"]);
    match trip {
        "camping" => things.extend(["tent", "stove", "torch", "mat"]),
        "beach" => things.extend(["towel", "hat"]),
        _ => {}
    }
    things
}

fn still_to_pack(trip: &str, in_bag: &HashSet<&'static str>) -> Vec<&'static str> {
    // The ticket always comes first.
    let mut list = vec!["ticket"];
    list.extend(needed(trip).difference(in_bag)); // <- here
    list
}

pub fn main() {
    let in_bag = HashSet::from(["socks", "torch"]);
    for trip in ["camping", "beach"] {
        println!("{trip}:");
        for (line, thing) in (1..).zip(still_to_pack(trip, &in_bag)) {
            println!("  {line}. {thing}");
        }
    }
}
