// A predicate that remembers its answers is fast for std's probes, and slow for every other element.
use ordcheck::prelude::*;
use std::collections::HashSet;

fn main() {
    let (revisions, mut built) = (Vec::from_iter(0..1_000), HashSet::new());
    let mut first_bad = 0;
    for _ in 0..3_000 {
        first_bad = revisions.checked().partition_point(|&revision| {
            if built.insert(revision) {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            revision < 617
        });
    }
    println!("{first_bad}, with few builds: {}", built.len() < 200);
}
