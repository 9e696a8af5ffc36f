//! Shuffles with sort_by_cached_key, which draws each key exactly once, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

pub fn main() {
    let mut draws = 0u32;
    let mut deck: Vec<u8> = (0..30).collect();
    deck.checked_mut().sort_by_cached_key(|_| {
        draws += 1;
        draws * 17 % 31
    });
    println!("{deck:?} after {draws} draws");
}
