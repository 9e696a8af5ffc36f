//! Maps postcodes to depots, but the search closure says where the target lies instead of where the element lies.
//! expect: unsorted

use ordcheck::prelude::*;
use std::cmp::Ordering;

struct Zone {
    first: u32,
    last: u32,
    depot: &'static str,
}

impl Zone {
    fn locate(&self, code: u32) -> Ordering {
        if code < self.first {
            Ordering::Less
        } else if code > self.last {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

pub fn main() {
    let zones = [
        Zone { first: 1000, last: 1999, depot: "north" },
        Zone { first: 2000, last: 3499, depot: "east" },
        Zone { first: 3500, last: 4999, depot: "central" },
        Zone { first: 6000, last: 6999, depot: "south" },
        Zone { first: 8000, last: 9499, depot: "west" },
    ];
    for code in [4100, 1200, 8800] {
        let hit = zones.checked().binary_search_by(|zone| zone.locate(code)); // <- here
        println!("{code}: {}", hit.map_or("no delivery", |i| zones[i].depot));
    }
}
