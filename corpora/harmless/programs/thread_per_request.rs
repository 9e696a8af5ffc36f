// Each request has a thread of its own, which searches, sorts and fills a set.
use ordcheck::{collections::BTreeSet, prelude::*};

fn main() {
    let table: &[(u32, u32)] = Vec::from_iter((0..400).map(|key| (key, 1))).leak();
    let serve = move || {
        let mut rows = table[..40].to_vec();
        rows.checked_mut().sort_by(|a, b| b.cmp(a));
        let mut set = BTreeSet::<(u32, u32)>::new();
        set.extend(&rows[..10]);
        (0..20).filter(|&key| table.checked().binary_search(&(key, 1)).is_ok()).count() + set.len()
    };
    let sum: usize = (0..8_000).map(|_| std::thread::spawn(serve).join().unwrap()).sum();
    println!("{sum} rows");
}
