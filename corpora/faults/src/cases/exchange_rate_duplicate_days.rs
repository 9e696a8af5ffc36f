//! Looks up the exchange rate for a day and assumes binary search lands on the last correction, but any duplicate may be returned.
//! expect: tie-dependence

use ordcheck::prelude::*;

/// (day, rate in thousandths); corrections are appended under the same day.
const RATES: &[(u32, u32)] =
    &[(1, 1_082), (4, 1_079), (8, 1_910), (8, 1_190), (8, 1_091), (12, 1_088), (15, 1_095)];

fn rate_on(day: u32) -> Option<u32> {
    match RATES.checked().binary_search_by_key(&day, |entry| entry.0) { // <- here
        Ok(i) => Some(RATES[i].1),
        Err(0) => None,
        Err(i) => Some(RATES[i - 1].1),
    }
}

pub fn main() {
    for (day, amount) in [(2, 500), (8, 1_200), (13, 75)] {
        if let Some(rate) = rate_on(day) {
            println!("day {day}: {amount} converts to {}", amount * rate / 1_000);
        }
    }
}
