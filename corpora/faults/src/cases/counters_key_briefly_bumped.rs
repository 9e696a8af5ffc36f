//! Serves 20,000 look-ups from a BTreeSet, but for one of them a key is out of place before it is put back.
//! expect: mutated-key

use std::cell::Cell;
use ordcheck::collections::BTreeSet;

pub fn main() {
    let keys: Vec<Cell<u32>> = (0..100).map(|n| Cell::new(n * 10)).collect();
    let index: BTreeSet<&Cell<u32>> = keys.iter().collect();
    let mut found = 0;
    for request in 0..20_000 {
        keys[70].set(if request == 10_007 { 715 } else { 700 });
        found += usize::from(index.contains(&keys[request * 7 % 100])); // <- here
    }
    println!("{found} found");
}
