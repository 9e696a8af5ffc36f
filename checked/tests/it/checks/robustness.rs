//! Comparators that panic, lie or re-enter the library lose no element and hang nothing.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use ordcheck::__private::as_new_process;
use ordcheck::prelude::*;
use ordcheck::{Mode, Settings};

use super::scrambled;

type Compare<'a> = &'a mut dyn FnMut(&String, &String) -> Ordering;

const OPERATIONS: [fn(&mut [String], Compare<'_>); 4] = [
    |values, compare| values.checked_mut().sort_by(compare),
    |values, compare| values.checked_mut().sort_unstable_by(compare),
    |values, compare| {
        let middle = values.len() / 2;
        values.checked_mut().select_nth_unstable_by(middle, compare);
    },
    |values, compare| {
        _ = values
            .checked()
            .binary_search_by(|value| compare(value, value))
            .map(|index| &values[index])
    },
];

fn keeps_every_element(
    len: u32,
    seed: u64,
    mut compare: impl FnMut(u64, &String, &String) -> Ordering,
) {
    let original: Vec<String> = scrambled(len).iter().map(u32::to_string).collect();
    for (operation, mode) in
        OPERATIONS.iter().flat_map(|operation| [(operation, Mode::Cached), (operation, Mode::Full)])
    {
        let (mut values, mut calls) = (original.clone(), 0);
        let mut counted = |a: &String, b: &String| {
            calls += 1;
            compare(calls, a, b)
        };
        let (outcome, _) = as_new_process(false, || {
            Settings::new().mode(mode).shuffle_seed(seed).capture(|| {
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    operation(&mut values, &mut counted)
                }))
            })
        });
        if let Err(payload) = outcome {
            let is_stds =
                payload.downcast_ref::<&str>().is_some_and(|text| text.contains("total order"));
            assert!(is_stds || payload.is::<Planted>(), "the library itself panicked");
        }
        assert!(
            values.len() == original.len() && original.iter().all(|value| values.contains(value))
        );
    }
}

struct Planted;

#[test]
fn a_panic_at_any_call_loses_nothing() {
    for fatal in 1..140 {
        keeps_every_element(9, fatal, |call, a, b| match call == fatal {
            true => std::panic::resume_unwind(Box::new(Planted)),
            false => a[..1].cmp(&b[..1]),
        });
    }
}

#[test]
fn lies_at_any_rate_lose_nothing() {
    for (seed, len) in (1..120).zip([1, 2, 3, 7, 19].into_iter().cycle()) {
        keeps_every_element(len, seed, |call, a, b| {
            match call.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40 {
                noise if noise % seed == 0 => [Less, Equal, Greater][(noise / seed % 3) as usize],
                _ => a.cmp(b),
            }
        });
    }
}

#[test]
fn a_comparator_may_reenter_its_own_site_on_many_threads() {
    fn sort(values: &mut [u32], depth: u32) {
        values.checked_mut().sort_unstable_by(|a, b| {
            if depth > 0 {
                Settings::new().scope(|| sort(&mut [*a, *b], depth - 1));
                sort(&mut [*b, *a], depth - 1);
            }
            a.cmp(b)
        });
    }
    let sorted = || {
        let mut values = scrambled(6);
        assert_eq!(Settings::new().mode(Mode::Full).capture(|| sort(&mut values, 2)).1, []);
        values
    };
    for thread in [(); 4].map(|()| std::thread::spawn(sorted)) {
        assert_eq!(thread.join().unwrap(), [0, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_scope_ends_even_if_it_panics() {
    Settings::new().mode(Mode::Off).scope(|| {
        let search = || [2, 1].checked().binary_search(&3);
        assert!(std::panic::catch_unwind(|| Settings::new().scope(search)).is_err());
        assert_eq!((ordcheck::mode(), search()), (Mode::Off, Err(2)));
    });
}

#[test]
fn a_thread_local_destructor_may_make_checked_calls() {
    struct SearchesOnDrop;
    impl Drop for SearchesOnDrop {
        fn drop(&mut self) {
            assert_eq!([1, 2].checked().binary_search(&2), Ok(1));
        }
    }
    thread_local!(static LATE: SearchesOnDrop = const { SearchesOnDrop });
    std::thread::spawn(|| LATE.with(|_| drop(SearchesOnDrop))).join().unwrap();
}
