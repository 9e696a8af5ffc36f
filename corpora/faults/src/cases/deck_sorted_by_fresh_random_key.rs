//! Shuffles a deck by sorting on a key that is drawn anew at each call.
//! expect: comparator

use ordcheck::prelude::*;

pub fn main() {
    let mut state = 7u32;
    let mut draw = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state >> 8
    };
    let mut deck: Vec<u8> = (0..12).collect();
    deck.checked_mut().sort_by_key(|_| draw()); // <- here
    println!("{deck:?}");
}
