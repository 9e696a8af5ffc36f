//! Keeps bids highest first and searches them with a matching reversed comparator, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use std::cmp::Reverse;

pub fn main() {
    let mut bids = vec![310u32, 125, 480, 275, 90];
    bids.checked_mut().sort_unstable_by(|a, b| b.cmp(a));
    for bid in [300, 480, 15] {
        match bids.checked().binary_search_by(|probe| bid.cmp(probe)) {
            Ok(_) => println!("{bid} already bid"),
            Err(place) => bids.insert(place, bid),
        }
    }
    let rank = bids.checked().binary_search_by_key(&Reverse(275), |&b| Reverse(b));
    let above_reserve = bids.checked().partition_point(|&b| b >= 200);
    println!("{bids:?}, 275 at {rank:?}, {above_reserve} above the reserve");
}
