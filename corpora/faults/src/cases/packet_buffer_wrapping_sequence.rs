//! Buffers frames in a BTreeMap keyed by a wrapping 8-bit counter, but the keys span more than half the range so the order is circular.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Seq(u8);

impl Ord for Seq {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.wrapping_sub(other.0) as i8).cmp(&0)
    }
}

impl PartialOrd for Seq {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut pending = BTreeMap::new();
    for (seq, bytes) in [(10, 512), (70, 480), (130, 530), (190, 505), (250, 498)] {
        pending.insert(Seq(seq), bytes); // <- here
    }
    for ack in [70, 190, 250] {
        match pending.remove(&Seq(ack)) { // <- here
            Some(bytes) => println!("frame {ack} acknowledged, {bytes} bytes freed"),
            None => println!("frame {ack} unknown"),
        }
    }
    println!("{} frames still pending", pending.len());
}
