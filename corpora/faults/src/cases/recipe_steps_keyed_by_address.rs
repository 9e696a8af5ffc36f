//! Gathers a menu's shared preparations in a set with a fixed hasher, but hashes them by address, which moves on each run.
//! expect: hash-order

use std::collections::hash_map::DefaultHasher;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::rc::Rc;

type SteadySet<T> = HashSet<T, BuildHasherDefault<DefaultHasher>>;

struct Prep(Rc<str>);

impl PartialEq for Prep {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Prep {}

impl Hash for Prep {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).cast::<u8>().hash(state);
    }
}

pub fn main() {
    let preps: Vec<Rc<str>> = ["stock", "dough", "pesto", "roux", "syrup"].map(Rc::from).to_vec();
    let dishes: [&[usize]; 4] = [&[0, 3], &[1, 2], &[1, 4], &[0, 2]];
    let mut morning = SteadySet::default();
    for dish in dishes {
        for &prep in dish {
            morning.insert(Prep(preps[prep].clone()));
        }
    }
    for prep in &morning { // <- here
        println!("make {}", prep.0);
    }
}
