//! Threads that race through one site, in every order that a model checker can find.
//!
//! The library's own files are compiled here with shuttle's atomics in place of std's. shuttle
//! tries sequentially consistent orders only, so this does not test `List`'s release and acquire.

#![cfg(all(feature = "std", target_has_atomic = "64"))]
#![allow(dead_code, reason = "only a part of each included file is under test")]

use std::sync::Arc;

#[path = "../src/site/allowance.rs"]
mod allowance;
#[path = "../src/site/counter.rs"]
mod counter;
#[path = "../src/site/list.rs"]
mod list;

mod atomic {
    pub(super) use shuttle::sync::atomic::{AtomicPtr, AtomicU64 as AtomicWord};
    pub(super) type Word = u64;
}

use allowance::Allowance;
use counter::Counter;
use list::{List, Node};

/// Runs `work` on two threads that share what `make` returns, in every order, and gives
/// `verify` their results.
fn race<S: Send + Sync + 'static, R: Send + 'static>(
    make: fn() -> S,
    work: fn(&S, usize) -> R,
    verify: fn(&S, Vec<R>),
) {
    let run = move || {
        let shared = Arc::new(make());
        let shared_too = shared.clone();
        let other = shuttle::thread::spawn(move || work(&shared_too, 1));
        let results = vec![work(&shared, 0), other.join().unwrap()];
        verify(&shared, results);
    };
    shuttle::check_dfs(run, None);
}

fn site(list: &List<usize>, key: usize) -> &'static usize {
    list.find_or_add(|&found| found == key, || Box::leak(Box::new(Node::new(key))))
}

#[test]
fn threads_that_reach_a_new_site_together_get_the_same_one() {
    race(
        List::new,
        |list, _| site(list, 7),
        |list, sites| {
            assert!(std::ptr::eq(sites[0], sites[1]));
            assert_eq!(list.iter().count(), 1);
        },
    );
}

#[test]
fn sites_that_share_a_bucket_are_all_kept() {
    race(List::new, site, |list, sites| {
        assert!(sites.iter().all(|&found| std::ptr::eq(found, site(list, *found))));
        assert_eq!(list.iter().count(), 2);
    });
}

#[test]
fn the_last_units_of_an_allowance_go_to_one_thread() {
    race(
        Allowance::new,
        |allowance, _| allowance.take(600_000, || 1),
        |_, granted| {
            assert_eq!(granted.into_iter().flatten().count(), 1);
        },
    );
}

#[test]
fn a_large_audit_never_spends_what_a_small_input_needs() {
    let make = || {
        let allowance = Allowance::new();
        assert!(allowance.take(300_000, || 1).is_some());
        allowance
    };
    let end_large_or_start_small = |allowance: &Allowance, number| match number {
        0 => {
            allowance.take_more(300_000, u64::MAX);
            true
        }
        _ => allowance.take(7, || 1).is_some(),
    };
    race(make, end_large_or_start_small, |allowance, results| {
        assert!(results[1] && allowance.take(300_000, || 1).is_none());
    });
}

#[test]
fn counts_add_up_and_a_mark_is_new_to_one_thread() {
    let count = |(calls, marks): &(Counter, Counter), number: usize| {
        calls.add(1 << number);
        marks.set_bits(4)
    };
    race(
        || (Counter::zero(), Counter::zero()),
        count,
        |(calls, _), are_first| {
            assert_eq!(
                (calls.get(), are_first.into_iter().filter(|&is_first| is_first).count()),
                (3, 1)
            );
        },
    );
}

#[test]
fn a_countdown_that_was_handed_back_is_taken_once() {
    let make = || {
        let calls_left = Counter::zero();
        calls_left.raise_to(200);
        calls_left
    };
    race(
        make,
        |calls_left, _| calls_left.take(),
        |_, taken| assert_eq!(taken.iter().sum::<u64>(), 200),
    );
}
