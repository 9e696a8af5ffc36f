//! Creates ordered containers in const and static initialisers and searches a table built at compile time, and nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Mutex;

const fn squares<const N: usize>() -> [u32; N] {
    let mut table = [0; N];
    let mut i = 0;
    while i < N {
        table[i] = (i * i) as u32;
        i += 1;
    }
    table
}

const SQUARES: [u32; 64] = squares();
const NO_FLAGS: BTreeSet<&str> = BTreeSet::new();
static ROOTS: Mutex<BTreeMap<u32, usize>> = Mutex::new(BTreeMap::new());

struct Backlog {
    sizes: BinaryHeap<u32>,
}

impl Backlog {
    const fn new() -> Self {
        Backlog { sizes: BinaryHeap::new() }
    }
}

pub fn main() {
    let mut backlog = const { Backlog::new() };
    let mut flags = NO_FLAGS;
    for area in [49, 50, 1_024, 12] {
        if let Ok(side) = SQUARES.checked().binary_search(&area) {
            ROOTS.lock().unwrap().insert(area, side);
        } else {
            backlog.sizes.push(area);
            flags.insert("irregular");
        }
    }
    println!("{:?} {flags:?} {:?}", ROOTS.lock().unwrap(), backlog.sizes.pop());
}
