// A hundred call sites each search one large table a few times.
use ordcheck::prelude::*;

#[track_caller]
fn has(table: &[(u32, u32)], key: u32) -> bool {
    table.checked().binary_search(&(key, 1)).is_ok()
}

fn main() {
    let t = &Vec::from_iter((0..200_000).map(|key| (key, 1)));
    let mut hits = 0;
    for k in 0..20 {
        let found = [
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
            has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k), has(t, k),
        ];
        hits += found.iter().filter(|&&found| found).count();
    }
    println!("{hits} hits");
}
