//! Uses dedup and chunk_by on unsorted data on purpose, to turn a knitting row into runs.
//! expect: clean

use ordcheck::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stitch {
    Knit,
    Purl,
    Slip,
}

fn parse(row: &str) -> Vec<Stitch> {
    row.chars()
        .map(|mark| match mark {
            'k' => Stitch::Knit,
            'p' => Stitch::Purl,
            _ => Stitch::Slip,
        })
        .collect()
}

pub fn main() {
    let row = parse("skkkppkkkppppkks");
    for run in row.chunk_by(|a, b| a == b) {
        print!("{:?} {}, ", run[0], run.len());
    }
    println!("turn");

    let mut changes = row.clone();
    changes.dedup();
    println!("{} changes of stitch", changes.len() - 1);
    println!("plain row: {}", row.checked().is_sorted());
}
