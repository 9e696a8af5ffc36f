//! Shuffles a playlist by sorting with a coin-flip comparator, which answers differently for the same pair and trips std's own panic.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

struct Rng(u64);

impl Rng {
    fn coin(&mut self) -> Ordering {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        if self.0 & 1 == 0 {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }
}

pub fn main() {
    let mut tracks: Vec<u32> = (1..=200).collect();
    let mut rng = Rng(0x5eed_1234);
    tracks.checked_mut().sort_by(|_, _| rng.coin()); // <- here
    println!("up next: {:?}", &tracks[..10]);
}
