//! Ranks cafes with itertools' sorted_by; one has no reviews, so its mean is NaN, ties with all and keeps a top place.
//! expect: comparator
//! needs: itertools = "0.14"

use itertools::Itertools;
use std::cmp::Ordering;

#[derive(Debug)]
struct Cafe {
    name: &'static str,
    stars: &'static [u8],
}

impl Cafe {
    fn mean(&self) -> f32 {
        self.stars.iter().map(|stars| f32::from(*stars)).sum::<f32>() / self.stars.len() as f32
    }
}

pub fn main() {
    let cafes = [
        Cafe { name: "Corner", stars: &[2, 3] },
        Cafe { name: "Just opened", stars: &[] },
        Cafe { name: "Bridge", stars: &[5, 5, 4] },
        Cafe { name: "Station", stars: &[4, 3] },
    ];
    let ranked = cafes.iter().sorted_by(|a, b| b.mean().partial_cmp(&a.mean()).unwrap_or(Ordering::Equal)); // <- here
    for cafe in ranked.take(2) {
        println!("{}: {:.1}", cafe.name, cafe.mean());
    }
}
