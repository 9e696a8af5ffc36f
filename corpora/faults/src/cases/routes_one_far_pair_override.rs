//! Orders 1,000 routes by number, but a special case reverses one pair that lies far apart.
//! expect: comparator

use ordcheck::prelude::*;

pub fn main() {
    let mut routes: Vec<u32> = (0..1_000).map(|n| n * 237 % 1_000).collect();
    let order = |a: &u32, b: &u32| match (a, b) {
        (120, 873) | (873, 120) => b.cmp(a),
        _ => a.cmp(b),
    };
    routes.checked_mut().sort_by(order); // <- here
    println!("{:?}", &routes[118..123]);
}
