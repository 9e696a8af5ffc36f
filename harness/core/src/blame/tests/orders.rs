//! Hash orders: from the type of table to the loop.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::simulation::{Process, Simulated};
use crate::report::Mode;

/// Each table has a loop on the line of its number. That of table 617 prints.
fn thousand_tables(process: &mut Process<'_>, types: u32, plain_order: u64) {
    let orders = Vec::from_iter((1..=1000).map(|line| process.hash_loop(line % types, line)));
    let is_plain = process.setting.mode == Mode::Plain;
    process.print(if is_plain { plain_order } else { orders[616] });
}

#[test]
fn one_leak_among_a_thousand_tables_is_named_within_fifty_runs_and_explains_plain() {
    for types in [1, 30, 1000] {
        for plain_order in [0, 77] {
            let target = Simulated::new(|it| thousand_tables(it, types, plain_order)).compare();
            assert_eq!(target.found(), ["hash-order 617"]);
            assert!(target.runs <= 50, "{} runs for {types} types", target.runs);
        }
    }
}

#[test]
fn each_leaking_loop_is_named_and_no_half_of_a_harmless_pair() {
    for leaks in [[2, 5], [1, 6], [3, 4]] {
        let target = Simulated::new(|process| {
            let orders = Vec::from_iter((1..=6).map(|line| process.hash_loop(0, line)));
            let order = |line: &usize| orders[line - 1];
            let harmless = Vec::from_iter((1..=6).filter(|line| !leaks.contains(line)));
            let pairs = harmless.chunks(2).map(|pair| order(&pair[0]) ^ order(&pair[1]));
            process.print(format!("{:?} {:?}", leaks.each_ref().map(order), Vec::from_iter(pairs)));
        });
        assert_eq!(target.shuffle().found(), leaks.map(|line| format!("hash-order {line}")));
    }
}

#[test]
fn a_second_leak_is_named_though_the_first_seeds_happen_to_sort_it() {
    let target = Simulated::new(|process| {
        let [first, second, _harmless] = [1, 2, 3].map(|line| process.hash_loop(0, line));
        let is_out_of_order = process.setting.seed == Some(3) && second != Process::SORTED;
        process.print(format!("{first} {}", is_out_of_order && second != 0));
    });
    assert_eq!(target.shuffle().found(), ["hash-order 1", "hash-order 2"]);
}

#[test]
fn a_loop_that_only_fills_the_leaking_table_is_not_blamed() {
    let target = Simulated::new(|process| {
        let (filling, printing) = (process.hash_loop(0, 1), process.hash_loop(1, 2));
        process.print(if printing == Process::SORTED {
            printing
        } else {
            printing + 100 * filling
        });
    });
    assert_eq!(target.shuffle().found(), ["hash-order 2"]);
}

#[test]
fn a_test_that_passes_in_one_order_only_is_traced_to_the_loop_that_needs_it() {
    let target = Simulated::new(|process| {
        process.test("snapshot", |process| {
            let [keys, shown, values] = [1, 2, 3].map(|line| process.hash_loop(0, line));
            keys != values || shown != 0
        });
    });
    assert_eq!(target.shuffle().found(), ["hash-order 2"]);
}

#[test]
fn a_known_loop_hides_no_other_tests_loop_over_the_same_type_and_is_searched_for_once() {
    let runs = [1, 100].map(|tests_of_first| {
        let mut target = Simulated::new(|process| {
            for test in 0..tests_of_first {
                process.test(&format!("a{test}"), |process| process.hash_loop(0, 1) != 0);
            }
            process.test("b", |process| process.hash_loop(0, 2) != 0);
            process.test("c", |process| process.hash_loop(0, 3) % Process::SORTED != 0);
            process.test("pair", |process| process.hash_loop(0, 4) != process.hash_loop(0, 5));
        });
        target.accepts = true;
        let target = target.shuffle();
        assert_eq!(target.found(), [1, 2, 3].map(|line| format!("hash-order {line}")));
        target.runs
    });
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn a_tie_does_not_explain_a_random_plain_build() {
    let mut coin = ChaCha8Rng::seed_from_u64(1);
    let target = Simulated::new(|process| {
        let is_shuffled = process.tie(4);
        let noise = if process.setting.mode == Mode::Plain { coin.random() } else { 0_u64 };
        process.print(format!("{is_shuffled} {noise}"));
    });
    assert_eq!(target.compare().found(), ["nondeterministic", "tie-dependence 4"]);
}

#[test]
fn what_differs_between_two_seeds_with_no_site_shuffled_is_no_tie_s() {
    let target = Simulated::new(|process| {
        process.tie(4);
        process.print(process.setting.seed == Some(2));
    });
    assert_eq!(target.shuffle().found(), ["side-effect"]);
}
