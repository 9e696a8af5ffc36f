//! Finds the bed with the best yield per plant; an empty bed gives NaN, which ties with everything and hides the true best.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

#[derive(Debug)]
struct Bed {
    name: &'static str,
    kilos: f64,
    plants: u32,
}

impl Bed {
    fn per_plant(&self) -> f64 {
        self.kilos / f64::from(self.plants)
    }
}

pub fn main() {
    let beds = [
        Bed { name: "south wall", kilos: 18.0, plants: 6 },
        Bed { name: "greenhouse", kilos: 44.0, plants: 8 },
        Bed { name: "fallow", kilos: 0.0, plants: 0 },
        Bed { name: "gate", kilos: 7.0, plants: 7 },
        Bed { name: "pond side", kilos: 10.0, plants: 5 },
    ];
    let best = beds
        .iter().checked()
        .max_by(|a, b| a.per_plant().partial_cmp(&b.per_plant()).unwrap_or(Ordering::Equal)) // <- here
        .unwrap();
    println!("best bed: {} at {} kg a plant", best.name, best.per_plant());
}
