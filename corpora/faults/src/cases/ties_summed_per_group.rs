//! Uses an unstable sort, a selection and a search on data full of ties, but only totals and keys are printed, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

struct Sale {
    region: u8,
    cents: u64,
}

pub fn main() {
    let mut sales: Vec<Sale> = (0..500u64)
        .map(|n| Sale { region: (n * 7 % 5) as u8 * 2, cents: 100 + n * 37 % 90 })
        .collect();

    let (_, median, _) = sales.checked_mut().select_nth_unstable_by_key(250, |s| s.cents);
    println!("median sale: {}", median.cents);

    sales.checked_mut().sort_unstable_by_key(|s| s.region);
    for group in sales.chunk_by(|a, b| a.region == b.region) {
        let total: u64 = group.iter().map(|s| s.cents).sum();
        println!("region {}: {} sales, {total} cents", group[0].region, group.len());
    }
    for region in [4, 5] {
        let active = sales.checked().binary_search_by_key(&region, |s| s.region).is_ok();
        println!("region {region} active: {active}");
    }
}
