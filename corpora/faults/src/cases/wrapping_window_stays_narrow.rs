//! Slides a window over a wrapping 8-bit counter, but the keys stored at one time never span half the range, so nothing is wrong.
//! expect: clean

use std::cmp::Ordering;
use ordcheck::collections::BTreeMap;

#[derive(PartialEq, Eq)]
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
    let mut window = BTreeMap::new();
    let mut delivered = 0;
    for frame in 0..600u32 {
        window.insert(Seq(frame as u8), frame);
        if window.len() > 8 {
            delivered += window.pop_first().map_or(0, |(_, frame)| frame);
        }
    }
    println!("{delivered}");
}
