// One helper spends its allowance on large tables, and then on many tests. A small fault is still found.
use ordcheck::prelude::*;

fn has(table: &[u32]) -> bool {
    table.checked().binary_search(&2).is_ok()
}

fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    let large = Vec::from_iter(0..300_000);
    assert!((0..8).all(|_| has(&large)));
    let after_large = std::panic::catch_unwind(|| has(&[1, 9, 8, 7, 2, 3, 10])).is_err();

    let good = &large[..200];
    let test = |table: &[u32], calls| {
        std::thread::scope(|scope| scope.spawn(|| (0..calls).all(|_| has(table))).join().is_err())
    };
    assert!((0..1_500).all(|_| !test(good, 100)));
    let mut bad = good.to_vec();
    bad.swap(150, 151);
    println!("{after_large} {}", test(&bad, 1));
}
