//! Forwards parcels to a new depot through a RefCell while they sit in a HashSet, which then cannot find them.
//! expect: mutated-key

use std::cell::RefCell;
use std::collections::hash_map::DefaultHasher;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::rc::Rc;

#[derive(Debug, PartialEq, Eq, Hash)]
struct Label {
    number: u32,
    depot: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Parcel(Rc<RefCell<Label>>);

impl Hash for Parcel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.borrow().hash(state);
    }
}

pub fn main() {
    let parcels: Vec<Parcel> = (1..=12)
        .map(|number| Label { number, depot: if number % 4 == 0 { "quay" } else { "hill" } })
        .map(|label| Parcel(Rc::new(RefCell::new(label))))
        .collect();
    let mut in_van: HashSet<Parcel, BuildHasherDefault<DefaultHasher>> = HashSet::default();
    for parcel in &parcels {
        in_van.insert(parcel.clone());
    }
    // The quay is flooded.
    for parcel in &parcels {
        let mut label = parcel.0.borrow_mut();
        if label.depot == "quay" {
            label.depot = "mill";
        }
    }
    for parcel in &parcels {
        in_van.remove(parcel); // <- here
    }
    println!("left in the van after every delivery: {}", in_van.len());
}
