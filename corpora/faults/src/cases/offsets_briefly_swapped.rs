//! Serves 100,000 searches from a sorted table, but for one of them two neighbours are swapped before they are put back.
//! expect: unsorted

use ordcheck::prelude::*;

pub fn main() {
    let mut offsets: Vec<u32> = (0..1_000).map(|n| n * 8).collect();
    let mut found = 0;
    for request in 0..100_000u32 {
        if request == 70_001 || request == 70_002 {
            offsets.swap(300, 301);
        }
        found += usize::from(offsets.checked().binary_search(&(request % 8_000)).is_ok()); // <- here
    }
    println!("{found} found");
}
