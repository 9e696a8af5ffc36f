//! Orders 5,000 migrations by number, but a special case for a single pair contradicts the one migration between them.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

/// (earlier, later) pairs that must run in that order whatever their numbers.
const MUST_PRECEDE: &[(u32, u32)] = &[(3_142, 3_140)];

fn run_order(a: u32, b: u32) -> Ordering {
    if MUST_PRECEDE.contains(&(a, b)) {
        Ordering::Less
    } else if MUST_PRECEDE.contains(&(b, a)) {
        Ordering::Greater
    } else {
        a.cmp(&b)
    }
}

pub fn main() {
    // Directory listings come back in no useful order.
    let mut migrations: Vec<u32> = (0..5_000).map(|n| n * 1_237 % 5_000).collect();
    migrations.checked_mut().sort_by(|a, b| run_order(*a, *b)); // <- here
    println!("{} migrations planned", migrations.len());
    println!("around the hotfix: {:?}", &migrations[3_138..3_145]);
}
