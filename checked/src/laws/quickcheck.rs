//! Law tests over a type that implements quickcheck's `Arbitrary`.
//!
//! Each test draws about 2,000 values of growing size, and also the shrinks of some, among which
//! ties are likely. The seeds are fixed.
//!
//! ```
//! ordcheck::laws::quickcheck::assert_comparator(|a: &u32, b: &u32| (a / 10).cmp(&(b / 10)));
//! ```

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Debug;

use ::quickcheck::{Arbitrary, Gen};

use super::order::{MOST_RELATED, Order, ROUNDS, UNRELATED, fail_on, positions};
use crate::finding::Finding;

/// Tests the [laws](super) of `T`'s `Ord` on arbitrary values.
///
/// Makes up to a few million comparisons, with checks off or on.
///
/// # Panics
/// With a report and its shrunk witness, if a law is broken.
///
/// ```
/// ordcheck::laws::quickcheck::assert_ord::<(u8, bool)>();
/// ```
#[track_caller]
pub fn assert_ord<T: Arbitrary + Ord + Debug>() {
    fail_on(search(&Order::<T>::natural("assert_ord")));
}

/// Tests the [laws](super) of `compare` on arbitrary values, at the cost of [`assert_ord`].
///
/// # Panics
/// With a report and its shrunk witness, if a law is broken.
///
/// ```
/// ordcheck::laws::quickcheck::assert_comparator(f32::total_cmp);
/// ```
#[track_caller]
pub fn assert_comparator<T: Arbitrary + Debug>(compare: impl Fn(&T, &T) -> Ordering) {
    fail_on(search(&Order::by("assert_comparator", &compare)));
}

fn search<T: Arbitrary + Debug>(order: &Order<'_, T>) -> Option<Finding> {
    (0..ROUNDS).find_map(|round| {
        let mut generator = Gen::from_size_and_seed(2 + round, round as u64);
        let unrelated = Vec::from_iter((0..UNRELATED).map(|_| T::arbitrary(&mut generator)));
        let related = shrinks(&unrelated[..1]).into_iter().chain([unrelated[0].clone()]).collect();
        let (witness, finding) =
            witness_among(order, unrelated).or_else(|| witness_among(order, related))?;
        Some(shrink(order, witness, finding))
    })
}

fn shrinks<T: Arbitrary>(values: &[T]) -> Vec<T> {
    values.iter().flat_map(|value| value.shrink().take(MOST_RELATED / values.len())).collect()
}

fn witness_among<T: Clone + Debug>(
    order: &Order<'_, T>,
    values: Vec<T>,
) -> Option<(Vec<T>, Finding)> {
    let finding = order.examine_generated(&values)?;
    let witness =
        Vec::from_iter(positions(&finding).into_iter().map(|position| values[position].clone()));
    // An order that changes its mind may not fail again.
    let finding = order.examine_generated(&witness).unwrap_or(finding);
    Some((witness, finding))
}

fn shrink<T: Arbitrary + Debug>(
    order: &Order<'_, T>,
    mut witness: Vec<T>,
    mut finding: Finding,
) -> Finding {
    /// A `shrink` that goes round in a circle must not hang the test.
    const MOST_STEPS: usize = 1_000;
    for _ in 0..MOST_STEPS {
        // Values that must stay tied, or close, can only shrink together.
        let together = witness_among(order, shrinks(&witness));
        if let Some(smaller) = together.filter(|(_, found)| found.message == finding.message) {
            (witness, finding) = smaller;
            continue;
        }
        let one_shrank = (0..witness.len()).any(|place| {
            let mut candidates = witness[place].shrink().take(MOST_RELATED);
            candidates
                .any(|candidate| order.try_instead(&mut witness, place, candidate, &mut finding))
        });
        if !one_shrank {
            break;
        }
    }
    finding
}
