//! Rejects an order with an error whose derived Debug prints a HashSet, so the message changes from run to run.
//! expect: hash-order

use std::collections::HashSet;

#[derive(Debug)] // <- here
struct NotOnMenu {
    asked: String,
    offered: HashSet<&'static str>, // <- here
}

fn price(toppings: &[&str]) -> Result<u32, NotOnMenu> {
    let offered = HashSet::from(["olive", "basil", "onion", "caper", "rocket", "pepper"]);
    let mut cents = 800;
    for topping in toppings {
        if !offered.contains(topping) {
            return Err(NotOnMenu { asked: topping.to_string(), offered });
        }
        cents += 75;
    }
    Ok(cents)
}

pub fn main() {
    for order in [&["olive", "basil"][..], &["onion", "mango"]] {
        match price(order) {
            Ok(cents) => println!("{order:?}: {cents} cents"),
            Err(error) => {
                println!("no {} among {} toppings", error.asked, error.offered.len());
                println!("{error:?}"); // <- here
            }
        }
    }
}
