// A panic hook ends the process, and only the checks would call `eq` or `partial_cmp`.
use ordcheck::{SortedSet, collections::BTreeMap};
use std::cmp::Ordering;

struct Key(u32);

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, _: &Self) -> Option<Ordering> {
        unimplemented!()
    }
}

impl PartialEq for Key {
    fn eq(&self, _: &Self) -> bool {
        unimplemented!()
    }
}

impl Eq for Key {}

fn main() {
    std::panic::set_hook(Box::new(|_| std::process::exit(1)));
    let (mut counts, mut seen) = (BTreeMap::new(), SortedSet::new());
    for number in 0..50_000 {
        *counts.entry(Key(number % 100)).or_insert(0) += 1;
        seen.insert(Key(number % 100));
    }
    println!("{} of {}, {}", counts[&Key(7)], counts.len(), seen.len());
}
