//! Prices a basket by product number, but printing the menu has re-sorted the shared catalog by title.
//! expect: unsorted

use ordcheck::prelude::*;

struct Product {
    number: u32,
    title: &'static str,
    cents: u32,
}

fn print_menu(catalog: &mut [Product]) {
    catalog.checked_mut().sort_by(|a, b| a.title.cmp(b.title));
    for product in catalog.iter() {
        println!("{:<10} {:>5}", product.title, product.cents);
    }
}

fn price(catalog: &[Product], number: u32) -> Option<u32> {
    let i = catalog.checked().binary_search_by_key(&number, |p| p.number).ok()?; // <- here
    Some(catalog[i].cents)
}

pub fn main() {
    let mut catalog = vec![
        Product { number: 40, title: "bagel", cents: 220 },
        Product { number: 10, title: "tea", cents: 180 },
        Product { number: 30, title: "soup", cents: 450 },
        Product { number: 20, title: "espresso", cents: 250 },
        Product { number: 50, title: "muffin", cents: 300 },
    ];
    catalog.checked_mut().sort_by_key(|p| p.number);
    println!("special offer: {:?}", price(&catalog, 30));
    print_menu(&mut catalog);
    let total: u32 = [10, 40, 50].iter().filter_map(|&n| price(&catalog, n)).sum();
    println!("basket total: {total}");
}
