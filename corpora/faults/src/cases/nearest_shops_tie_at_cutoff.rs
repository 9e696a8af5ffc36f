//! Lists the three nearest shops with select_nth_unstable_by, but three shops are equally far away at the cut-off.
//! expect: tie-dependence

use ordcheck::prelude::*;

struct Shop {
    name: &'static str,
    x: i32,
    y: i32,
}

impl Shop {
    fn blocks(&self) -> i32 {
        self.x.abs() + self.y.abs()
    }
}

pub fn main() {
    let mut shops = vec![
        Shop { name: "bakery", x: 3, y: -1 },
        Shop { name: "chemist", x: 9, y: 2 },
        Shop { name: "florist", x: 0, y: 1 },
        Shop { name: "grocer", x: -2, y: 2 },
        Shop { name: "hardware", x: 1, y: -1 },
        Shop { name: "library", x: 0, y: 4 },
        Shop { name: "tailor", x: -6, y: 1 },
    ];
    shops.checked_mut().select_nth_unstable_by(2, |a, b| a.blocks().cmp(&b.blocks())); // <- here
    shops.truncate(3);
    shops.checked_mut().sort_by_key(|shop| shop.name);
    for shop in &shops {
        println!("{} ({} blocks)", shop.name, shop.blocks());
    }
}
