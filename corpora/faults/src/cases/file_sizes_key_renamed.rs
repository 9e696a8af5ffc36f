//! Tracks 2,000 file sizes in a BTreeMap keyed by shared names, but one name is edited through its RefCell while it is a key.
//! expect: mutated-key

use std::cell::RefCell;
use ordcheck::collections::BTreeMap;
use std::rc::Rc;

type Name = Rc<RefCell<String>>;

pub fn main() {
    let names: Vec<Name> = (0..2_000)
        .map(|n| Rc::new(RefCell::new(format!("photo_{n:04}.jpg"))))
        .collect();
    let mut sizes: BTreeMap<Name, u64> = BTreeMap::new();
    for (n, name) in names.iter().enumerate() {
        sizes.insert(Rc::clone(name), 1_000 + n as u64);
    }

    *names[1_377].borrow_mut() = String::from("cover.jpg");

    let mut total = 0;
    let mut missing = 0;
    for name in &names {
        match sizes.get(name) { // <- here
            Some(size) => total += size,
            None => missing += 1,
        }
    }
    println!("{total} bytes, {missing} files without a size");
}
