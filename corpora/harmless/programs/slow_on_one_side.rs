// One helper bisects with a cheap predicate, and later with one that is slow for bad revisions only.
use ordcheck::prelude::*;

fn bisect(is_good: impl Fn(u32) -> bool) -> usize {
    Vec::from_iter(0..5_000).checked().partition_point(|&revision| is_good(revision))
}

fn main() {
    let times_out = || std::thread::sleep(std::time::Duration::from_millis(20));
    let cheap = bisect(|revision| revision < 9);
    let costly = bisect(|revision| revision < 3_000 || { times_out(); false });
    println!("{cheap} and {costly}");
}
