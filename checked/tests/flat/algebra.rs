//! Set algebra gives std's results, and makes no more comparisons than it promises.

use crate::support::{in_every_mode, seeded};
use ordcheck::order::Order;
use ordcheck::{Mode, Settings, SortedSet, SortedVec};
use proptest::prelude::*;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::{cmp::Ordering, fmt::Debug};

/// Short and long, so that one side is sometimes searched instead of walked.
fn numbers() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        prop::collection::vec(any::<u8>(), 0..4),
        prop::collection::vec(any::<u8>(), 0..120)
    ]
}

/// Takes the items one at a time, and then by `fold`.
fn yields<'a, T: Debug + Eq + 'a>(
    ours: impl Iterator<Item = &'a T> + Clone,
    expected: impl Iterator<Item = &'a T>,
) {
    let expected: Vec<_> = expected.collect();
    let mut stepped = ours.clone();
    for (taken, item) in expected.iter().enumerate() {
        let (least, most) = stepped.size_hint();
        assert!((least..=most.unwrap()).contains(&(expected.len() - taken)));
        assert_eq!(stepped.next(), Some(*item));
    }
    assert_eq!((stepped.next(), stepped.next()), (None, None));
    let mut folded = Vec::new();
    ours.for_each(|item| folded.push(item));
    assert_eq!(folded, expected);
}

fn agrees<T: Ord + Clone + Debug>(left: &[u8], right: &[u8], make: fn(&u8) -> T) {
    let [a, b] = [left, right].map(|side| SortedSet::<T>::from_iter(side.iter().map(make)));
    let [x, y] = [left, right].map(|side| BTreeSet::from_iter(side.iter().map(make)));
    yields(a.intersection(&b), x.intersection(&y));
    yields(a.union(&b), x.union(&y));
    yields(a.difference(&b), x.difference(&y));
    yields(a.symmetric_difference(&b), x.symmetric_difference(&y));
    assert_eq!(
        [&a & &b, &a | &b, &a - &b, &a ^ &b].map(BTreeSet::from),
        [&x & &y, &x | &y, &x - &y, &x ^ &y]
    );
    let relations = (a.is_subset(&b), a.is_superset(&b), a.is_disjoint(&b));
    assert_eq!(relations, (x.is_subset(&y), x.is_superset(&y), x.is_disjoint(&y)));
    assert!((&a & &b).is_subset(&a) && (&a | &b).is_superset(&b) && (&a - &b).is_disjoint(&b));
    assert_eq!((a.cmp(&b), a == b), (x.cmp(&y), x == y));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sets_agree_with_btree_set(left in numbers(), right in numbers()) {
        in_every_mode(|| agrees(&left, &right, |&number| i32::from(number) - 100));
        in_every_mode(|| agrees(&left, &right, u8::to_string));
    }

    #[test]
    fn repeats_count_as_often_as_they_occur(left in numbers(), right in numbers()) {
        let [a, b] = [left, right].map(|side| SortedVec::<u8>::from_iter(side.iter().map(|number| number % 8)));
        let counts = |value| [&a, &b].map(|side| side.iter().filter(|&&item| item == value).count());
        let expected = |times: fn(usize, usize) -> usize| -> Vec<u8> {
            (0..8).flat_map(|value| vec![value; times(counts(value)[0], counts(value)[1])]).collect()
        };
        yields(a.intersection(&b), expected(usize::min).iter());
        yields(a.union(&b), expected(usize::max).iter());
        yields(a.difference(&b), expected(usize::saturating_sub).iter());
        yields(a.symmetric_difference(&b), expected(usize::abs_diff).iter());
        assert_eq!(a.is_subset(&b), expected(usize::saturating_sub).is_empty());
    }
}

thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

enum Counted {}

impl Order<u32> for Counted {
    fn cmp(a: &u32, b: &u32) -> Ordering {
        COMPARISONS.set(COMPARISONS.get() + 1);
        a.cmp(b)
    }
}

fn comparisons<R>(body: impl FnOnce() -> R) -> usize {
    COMPARISONS.set(0);
    body();
    COMPARISONS.get()
}

#[test]
fn nothing_makes_more_comparisons_than_its_documented_cost() {
    Settings::new().mode(Mode::Off).scope(|| {
        let mut large = SortedSet::<u32, Counted>::default();
        assert!(
            comparisons(|| large = (0..4_096).map(crate::support::scramble).collect()) < 4_096 * 16
        );
        let few: SortedSet<u32, Counted> = large.iter().copied().step_by(1_000).collect();
        let half: SortedSet<u32, Counted> = large.iter().copied().step_by(2).collect();
        assert!(comparisons(|| large.contains(&7)) <= 14);
        assert!(comparisons(|| large.as_sorted().contains(&7)) <= 14);
        assert!(comparisons(|| large.intersection(&few).count()) < 150);
        assert!(comparisons(|| few.is_subset(&large)) < 150);
        assert!(comparisons(|| large.symmetric_difference(&half).count()) <= 4_096);
        assert!(
            comparisons(|| large.extend(half.iter().map(|item| item + 1))) < 3 * (4_096 + 2_048)
        );
    });
}
