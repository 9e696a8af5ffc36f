//! A broken law is always found among all pairs, a lawful order never is, and each witness is a proof.

use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::support::*;
use crate::check::{MOST_TO_SORT, Pairs, among, explain_misfit, find_misfit, total_order};

fn all_pairs(subject: Subject<'_>) -> Verdict {
    subject.run(|elements| total_order(elements, Pairs::All).err())
}

fn scan(values: &[u32], order: Order<'_>) -> (bool, usize) {
    let audit = new_audit();
    let misfit =
        find_misfit(values.len(), Pairs::All, &audit.meter, |a, b| order(values[a], values[b]));
    (misfit.is_none(), work(&audit))
}

/// The antisymmetric order on four values whose six answers are the ternary digits of `code`.
fn tournament(code: u32, a: u32, b: u32) -> Ordering {
    match a.cmp(&b) {
        Less => (code / 3u32.pow(b * (b - 1) / 2 + a) % 3).cmp(&1),
        Equal => Equal,
        Greater => tournament(code, b, a).reverse(),
    }
}

fn is_transitive(len: u32, order: Order<'_>) -> bool {
    let holds = |a, b, c| order(a, b).is_gt() || order(b, c).is_gt() || order(a, c).is_le();
    (0..len).all(|a| (0..len).all(|b| (0..len).all(|c| holds(a, b, c))))
}

#[test]
fn small_orders_are_judged_as_the_definition_judges_them() {
    for (len, code) in
        (0..27).map(|code| (3, code)).chain((0..729).step_by(7).map(|code| (4, code)))
    {
        let order = |a, b| tournament(code, a, b);
        let values = numbers(len);
        let subject = Subject::new(&values, &order);
        let of_three = (len == 3).then(|| subject.run(|elements| among(elements, &[0, 1, 2])));
        let is_lawful = is_transitive(len, &order);
        for verdict in of_three.into_iter().chain([all_pairs(subject)]) {
            match is_lawful {
                true => assert_eq!(verdict, "ok"),
                false => assert_proof(&verdict, &order),
            }
        }
        let ascends = values.is_sorted_by(|&a, &b| order(a, b).is_le());
        assert_eq!(scan(&values, &order).0, is_lawful && ascends);
    }
}

#[test]
fn one_wrong_pair_is_found_wherever_it_is() {
    let sorted = numbers(7);
    for (low, high) in (2..7).flat_map(|high| (0..high - 1).map(move |low| (low, high))) {
        let orders: [Order<'_>; 3] =
            [&flipped(low, high), &one_sided((low, high), Equal), &one_sided((high, low), Less)];
        for order in orders {
            assert!(!scan(&sorted, order).0);
            assert_proof(&all_pairs(Subject::new(&sorted, order)), order);
            assert_proof(&all_pairs(Subject::new(&[4, 0, 6, 2, 5, 1, 3], order)), order);
        }
    }
}

#[test]
fn a_far_pair_is_narrowed_past_the_pairs_that_the_plan_left_out() {
    let values = numbers(40);
    for from_the_end in [true, false] {
        let order = |a: u32, b: u32| {
            let is_wrong = if from_the_end { a.max(b) == 39 } else { a.min(b) / 4 == 3 };
            if is_wrong && a.abs_diff(b) > 2 { b.cmp(&a) } else { a.cmp(&b) }
        };
        let verdicts = (0..8).map(|seed| {
            Subject::new(&values, &order).run(|all| total_order(all, Pairs::Linear(seed)).err())
        });
        let proofs = verdicts.filter(|verdict| verdict != "ok");
        assert!(proofs.inspect(|verdict| assert_proof(verdict, &order)).count() > 4);
    }
    let circle = Vec::from_iter((0..60).map(|value| value * 4));
    for seed in 0..8 {
        let verdict = Subject::new(&circle, &wrapping)
            .run(|elements| total_order(elements, Pairs::Linear(seed)).err());
        assert_proof(&verdict, &wrapping);
    }
}

#[test]
fn a_lawful_order_is_sorted_stably_in_n_log_n_comparisons() {
    for len in [0, 1, 2, 3, 5, 8, 16, 21] {
        let values = Vec::from_iter((0..len).map(|place| (place * 37 + 40) % 64));
        let mut expected = Vec::from_iter(0..values.len());
        expected.sort_by_key(|&index| values[index] / 10);
        let (_, work) = Subject::new(&values, &by_tens).measure(|elements| {
            assert_eq!(*total_order(elements, Pairs::Neighbours).unwrap(), *expected);
            None
        });
        assert!(work as u32 <= len * (len.next_power_of_two().ilog2() + 4));
    }
}

#[test]
fn sorted_input_is_not_sorted_again() {
    let values = [1, 2, 13, 20, 21, 22];
    let work = 5 + 6 * 5;
    let outcome =
        Subject::new(&values, &by_tens).measure(|elements| total_order(elements, Pairs::All).err());
    assert_eq!(outcome, ("ok".into(), work));
    assert_eq!(scan(&values, &by_tens), (true, work));
    assert_eq!(scan(&[], &natural), (true, 0));
}

#[test]
fn a_single_lie_is_reported_as_a_changed_answer() {
    let values = numbers(5);
    // The first four calls number the runs, and the next twenty try every pair both ways.
    for lie in 4..24 {
        let calls = Cell::new(0);
        let order = |a: u32, b: u32| match calls.replace(calls.get() + 1) == lie {
            true => b.cmp(&a),
            false => a.cmp(&b),
        };
        let verdict = all_pairs(Subject::new(&values, &order));
        assert!(verdict.contains(", and then "), "{lie}: {verdict}");
    }
}

#[test]
fn an_answer_that_changes_once_and_for_all_is_reported_as_such() {
    let calls = Cell::new(0);
    let order = |a: u32, b: u32| match calls.replace(calls.get() + 1) {
        1 => a.cmp(&b),
        _ => b.cmp(&a),
    };
    assert_eq!(
        all_pairs(Subject::new(&[5, 6], &order)),
        "error comparator: 5 > 6, but not when asked before"
    );
}

#[test]
fn a_pair_is_asked_eight_times() {
    let calls = Cell::new(0);
    let order = |a: u32, b: u32| match calls.replace(calls.get() + 1) {
        14 => Equal,
        _ => a.cmp(&b),
    };
    assert_eq!(
        Subject::new(&[5, 6], &order).run(|elements| among(elements, &[0, 1])),
        "error comparator: 5 < 6, and then 5 == 6"
    );
}

#[test]
fn a_misfit_among_too_many_to_sort_is_explained_by_some_of_them() {
    let len = 3 * MOST_TO_SORT as u32;
    let values = numbers(len);
    let far_pair = flipped(5, len - 5);
    let circle = |a: u32, b: u32| if a.abs_diff(b) > len - 9_000 { b.cmp(&a) } else { a.cmp(&b) };
    let cases: [(Order<'_>, _); 3] = [
        (&far_pair, (5, len as usize - 5)),
        (&flipped(70_000, 70_002), (70_000, 70_001)),
        (&circle, (0, len as usize - 1)),
    ];
    for (order, misfit) in cases {
        let verdict =
            Subject::new(&values, order).run(|all| explain_misfit(all, Pairs::Linear(0), misfit));
        assert_proof(&verdict, order);
    }
}
