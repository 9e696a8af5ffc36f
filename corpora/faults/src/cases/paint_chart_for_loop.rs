//! Writes a stylesheet from a paint chart by looping over a HashMap, so the rules come out in a new order on each run.
//! expect: hash-order

use std::collections::HashMap;
use std::fmt::Write;

const CHART: &str = "moss 4a5d23\nbrick 9c3b2a\nslate 5b6770\nstraw e4d96f\nplum 673147\nchalk f2f0e6\nmoss 4b5e24";

fn read_chart(text: &str) -> HashMap<&str, u32> {
    let mut paints = HashMap::new();
    for line in text.lines() {
        if let Some((name, hex)) = line.split_once(' ') {
            // A later line corrects an earlier one.
            paints.insert(name, u32::from_str_radix(hex, 16).unwrap());
        }
    }
    paints
}

fn stylesheet(paints: &HashMap<&str, u32>) -> String {
    let mut css = String::new();
    for (name, rgb) in paints { // <- here
        writeln!(css, ".wall-{name} {{ background: #{rgb:06x}; }}").unwrap();
    }
    css
}

pub fn main() {
    let paints = read_chart(CHART);
    // This walk is harmless: a count has no order.
    let dark = paints.values().filter(|rgb| **rgb < 0x80_0000).count();
    println!("/* {} paints, {dark} dark */", paints.len());
    print!("{}", stylesheet(&paints));
}
