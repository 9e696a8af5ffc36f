//! Refills one buffer at the same address and length with differently ordered contents and searches each accordingly, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

pub fn main() {
    let mut scratch = vec![0u32; 1_000];
    let mut hits = 0;
    for batch in 0..100u32 {
        let descending = batch % 2 == 1;
        for (i, slot) in (0u32..).zip(scratch.iter_mut()) {
            let step = if descending { 999 - i } else { i };
            *slot = (100 - batch) * 13 + step * (batch % 5 + 1);
        }
        for wanted in 0..1_000u32 {
            let found = scratch.checked().binary_search_by(|value| {
                let order = value.cmp(&(wanted * 3));
                if descending {
                    order.reverse()
                } else {
                    order
                }
            });
            hits += usize::from(found.is_ok());
        }
    }
    println!("{hits} hits");
}
