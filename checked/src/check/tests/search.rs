//! The preconditions of searches.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::support::*;
use crate::check::Question::{Predicate, Side};
use crate::check::{Question, partitioned, sorted};

#[test]
fn sorted_data_passes_for_any_query_in_linear_work() {
    for (values, work) in [(&[][..], 0), (&[10], 2), (&[10, 11], 5), (&[10, 11, 12, 30], 13)] {
        for query in [0, 10, 20, 30, 40] {
            let outcome = Subject::new(values, &by_tens).query(query).measure(sorted);
            assert_eq!(outcome, ("ok".into(), work));
        }
    }
}

#[test]
fn a_descent_is_unsorted_unless_the_comparator_explains_it() {
    assert_eq!(
        Subject::new(&[1, 3, 2, 1], &natural).run(sorted),
        "error unsorted: 3 comes before 2, but 3 > 2"
    );
    let order = one_sided((2, 3), Greater);
    assert_proof(&Subject::new(&[1, 2, 3], &order).run(sorted), &order);
}

#[test]
fn three_elements_that_never_rise_are_called_reversed() {
    for (values, is_reversed) in [(&[2, 1][..], false), (&[3, 3, 1], true), (&[3, 1, 2], false)] {
        Subject::new(values, &natural).run(|elements| {
            assert_eq!(sorted(elements).unwrap().help.contains("in reverse"), is_reversed);
            None
        });
    }
}

#[test]
fn a_circle_is_found_between_the_middle_and_either_end() {
    let values = numbers(7);
    for order in [flipped(0, 3), flipped(3, 6)] {
        assert_proof(&Subject::new(&values, &order).run(sorted), &order);
    }
}

#[test]
fn the_query_must_have_one_place() {
    let orders: [Order<'_>; 4] = [
        &one_sided((25, 10), Less),
        &one_sided((40, 25), Equal),
        &flipped(10, 25),
        &flipped(25, 40),
    ];
    for order in orders {
        assert_proof(&Subject::new(&[10, 20, 30, 40], order).query(25).run(sorted), order);
    }
}

#[test]
fn an_error_with_the_query_outranks_a_warning_among_the_elements() {
    let verdict = |eq| Subject::new(&[10, 11, 30], &by_tens).query(50).eq(eq).run(sorted);
    assert!(verdict(&|_, _| false).starts_with("warning inconsistent-traits: `cmp` says 10 == 11"));
    assert!(verdict(&|_, b| b == 50).starts_with("error inconsistent-traits: `cmp` says 10 < 50"));
    assert!(verdict(&|_, _| true).starts_with("error inconsistent-traits: `cmp` says 11 < 30"));
}

/// The verdict, the help and the number of calls, for a closure that is given the number of its call.
fn ask(
    len: usize,
    question: Question,
    side: impl Fn(usize, usize) -> Ordering,
) -> (Verdict, &'static str, usize) {
    let calls = Cell::new(0);
    let side = |index| side(index, calls.replace(calls.get() + 1));
    Fake::new(&|_, _| unreachable!(), &|index| Some(index.to_string())).with_elements(
        len,
        |elements| {
            let fault = partitioned(&elements, &side, question);
            assert_eq!(work(elements.audit), calls.get());
            let help = fault.as_ref().map_or("", |fault| fault.help);
            (verdict(fault, &elements), help, calls.get())
        },
    )
}

#[test]
fn a_closure_passes_exactly_if_its_answers_never_step_back() {
    for code in 0..81 {
        let sides = Vec::from_iter((0..4).map(|place| (code / 3u32.pow(place) % 3).cmp(&1)));
        let (verdict, help, _) = ask(4, Side, |index, _| sides[index]);
        let Some(a) = (0..3).find(|&a| sides[a] > sides[a + 1]) else {
            assert_eq!(verdict, "ok");
            continue;
        };
        let (b, first, second) = (a + 1, sides[a], sides[a + 1]);
        let expected =
            alloc::format!("{a} gives `{first:?}`, but the next, {b}, gives `{second:?}`");
        assert_eq!(verdict.strip_prefix("error unsorted: "), Some(&*expected));
        assert_eq!(help.contains("in reverse"), sides.iter().rev().is_sorted(), "{sides:?}");
    }
}

#[test]
fn a_predicate_is_quoted_in_its_own_words_and_asked_no_further_than_needed() {
    let (verdict, help, calls) =
        ask(1_000, Predicate, |index, _| if index % 2 == 0 { Greater } else { Less });
    assert_eq!(verdict, "error unsorted: 0 gives `false`, but the next, 1, gives `true`");
    assert!(help.starts_with("sort or partition"));
    assert_eq!(calls, 3 + 8);
    assert!(ask(2, Predicate, |index, _| [Greater, Less][index]).1.contains("negate"));
}

#[test]
fn a_closure_that_changes_its_answer_is_blamed_instead_of_the_slice() {
    let verdict =
        ask(3, Side, |index, call| if (index, call) == (1, 1) { Greater } else { Less }).0;
    assert_eq!(verdict, "error comparator: 1 gives `Greater`, and then `Less`");
}

#[test]
fn a_nan_beside_the_step_is_blamed() {
    let fault = Fake::new(&|_, _| Equal, &|index| Some(["NaN", "1"][index].into()))
        .with_elements(2, |all| {
            partitioned(&all, &|index| [Greater, Less][index], Predicate).unwrap()
        });
    assert!(fault.help.starts_with("NaN"));
}
