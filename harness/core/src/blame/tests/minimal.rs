//! The search for a minimal set, on plain numbers.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::blame::minimal::minimal_set;

/// The answer among the numbers below `count`, and how many questions it took.
fn search(count: usize, holds: impl Fn(&[usize]) -> bool) -> (Option<Vec<usize>>, usize) {
    let (items, mut questions, mut last_true) = (Vec::from_iter(0..count), 0, None);
    let found = minimal_set(&items, |set| {
        questions += 1;
        last_true = holds(set).then(|| set.to_vec()).or(last_true.take());
        Ok::<_, ()>(holds(set))
    });
    assert_eq!(found, Ok(last_true));
    (found.unwrap(), questions)
}

#[test]
fn among_a_thousand_one_item_takes_eleven_questions_and_a_pair_twenty_four() {
    for item in (0..1000).step_by(9) {
        let (found, questions) = search(1000, |set| set.contains(&item));
        assert!(found == Some(vec![item]) && questions <= 11, "{found:?} in {questions}");
    }
    for pair in [[0, 1], [0, 999], [998, 999], [499, 500], [137, 862]] {
        let (found, questions) = search(1000, |set| pair.iter().all(|item| set.contains(item)));
        assert!(found == Some(pair.to_vec()) && questions <= 24, "{found:?} in {questions}");
    }
}

#[test]
fn what_never_holds_has_no_answer_and_costs_one_halving() {
    assert_eq!([search(0, |_| true), search(1000, |_| false)], [(None, 0), (None, 12)]);
}

#[test]
fn an_item_that_a_later_choice_made_needless_is_left_out() {
    // 0 and 2 have the effect together. 1 undoes that, unless 3 is there too.
    let holds = |set: &[usize]| matches!(set, [0, 2] | [0, 2, 3] | [0, 1, 2, 3]);
    assert_eq!(search(4, holds).0, Some(vec![0, 2]));
}

#[test]
fn an_error_ends_the_search() {
    assert_eq!(minimal_set(&[1, 2], |_| Err("no space left")), Err("no space left"));
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    /// The predicate is any function at all of five items, so they may also undo each other.
    #[test]
    fn no_irrelevant_item_is_ever_chosen(relevant in btree_set(0..100usize, 5), table in vec(any::<bool>(), 31)) {
        let holds = |set: &[usize]| {
            let row = relevant.iter().fold(0, |row, item| 2 * row + usize::from(set.contains(item)));
            row == 31 || (row > 0 && table[row])
        };
        let found = search(100, holds).0.unwrap();
        prop_assert!(holds(&found));
        for item in &found {
            let without: Vec<_> = found.iter().copied().filter(|other| other != item).collect();
            prop_assert!(relevant.contains(item) && !holds(&without));
        }
    }
}
