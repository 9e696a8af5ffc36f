//! Mutates a Cell inside BTreeSet elements, but Ord never reads it and real key changes go through remove and insert, so nothing is wrong.
//! expect: clean

use std::cell::Cell;
use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;
use std::rc::Rc;

struct Page {
    position: Cell<u32>,
    hits: Cell<u32>,
}

impl Ord for Page {
    fn cmp(&self, other: &Self) -> Ordering {
        self.position.cmp(&other.position)
    }
}

impl PartialOrd for Page {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl Eq for Page {}

pub fn main() {
    let pages = [10, 20, 30, 40].map(|p| Rc::new(Page { position: Cell::new(p), hits: Cell::new(0) }));
    let mut menu: BTreeSet<Rc<Page>> = pages.iter().cloned().collect();
    for visit in [2, 0, 2, 3, 2] {
        if let Some(page) = menu.get(&pages[visit]) {
            page.hits.set(page.hits.get() + 1);
        }
    }
    menu.remove(&pages[2]);
    pages[2].position.set(5);
    menu.insert(Rc::clone(&pages[2]));
    for page in &menu {
        println!("position {} has {} hits", page.position.get(), page.hits.get());
    }
}
