//! Searches a price table kept in declaration order, but the derived Ord follows the enum's till codes.
//! expect: unsorted

use ordcheck::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cup {
    Espresso = 40,
    Small = 10,
    Medium = 20,
    Large = 30,
    Flask = 5,
}

struct PriceList(&'static [(Cup, u32)]);

impl std::ops::Index<Cup> for PriceList {
    type Output = u32;

    fn index(&self, cup: Cup) -> &u32 {
        match self.0.checked().binary_search_by_key(&cup, |row| row.0) { // <- here
            Ok(row) => &self.0[row].1,
            Err(_) => &0,
        }
    }
}

// In the order of the enum, for the search.
const PRICES: PriceList =
    PriceList(&[(Cup::Espresso, 190), (Cup::Small, 240), (Cup::Medium, 280), (Cup::Large, 320), (Cup::Flask, 500)]);

pub fn main() {
    for cup in [Cup::Medium, Cup::Espresso, Cup::Flask] {
        println!("{cup:?} (code {}): {} cents", cup as u8, PRICES[cup]); // <- here
    }
}
