//! Law tests over a proptest strategy.
//!
//! Each test draws about 2,000 values, and also walks some down their shrinking paths, where ties
//! are likely. The seed is fixed unless `PROPTEST_RNG_SEED` is set.
//!
//! ```
//! ordcheck::laws::proptest::assert_comparator(0..1_000u32, |a, b| (a / 10).cmp(&(b / 10)));
//! ```

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Debug;

use ::proptest::strategy::{Strategy, ValueTree};
use ::proptest::test_runner::{Config, RngSeed, TestRunner};

use super::order::{MOST_RELATED, Order, ROUNDS, UNRELATED, fail_on, positions};
use crate::finding::Finding;

/// Tests the [laws](super) of an `Ord` on the values of `strategy`.
///
/// Makes up to a few million comparisons, with checks off or on.
///
/// # Panics
/// With a report and its shrunk witness, if a law is broken; or if `strategy` rejects too many values.
///
/// ```
/// use proptest::prelude::*;
///
/// ordcheck::laws::proptest::assert_ord(any::<(u8, bool)>());
/// ```
#[track_caller]
pub fn assert_ord<S: Strategy<Value: Ord>>(strategy: S) {
    fail_on(search(&Order::natural("assert_ord"), &strategy));
}

/// Tests the [laws](super) of `compare` on the values of `strategy`, at the cost of [`assert_ord`].
///
/// # Panics
/// With a report and its shrunk witness, if a law is broken; or if `strategy` rejects too many values.
///
/// ```
/// ordcheck::laws::proptest::assert_comparator(proptest::num::f32::ANY, f32::total_cmp);
/// ```
#[track_caller]
pub fn assert_comparator<S: Strategy>(
    strategy: S,
    compare: impl Fn(&S::Value, &S::Value) -> Ordering,
) {
    fail_on(search(&Order::by("assert_comparator", &compare), &strategy));
}

#[track_caller]
fn search<S: Strategy>(order: &Order<'_, S::Value>, strategy: &S) -> Option<Finding> {
    let mut config = Config::default();
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    let mut runner = TestRunner::new(config);
    for _ in 0..ROUNDS {
        // A tree cannot be cloned, so those of a witness are grown again from the same state.
        let before = runner.clone();
        let mut tree = grow(strategy, &mut runner);
        let mut path = Vec::from([tree.current()]);
        while path.len() < MOST_RELATED && tree.simplify() {
            path.push(tree.current());
        }
        // Simplest first, since a check names the first witness that it meets.
        path.reverse();
        if let Some(finding) = order.examine_generated(&path) {
            let regrow = |position: usize| {
                let mut tree = grow(strategy, &mut before.clone());
                (position + 1..path.len()).for_each(|_| _ = tree.simplify());
                tree
            };
            let trees = positions(&finding).into_iter().map(regrow).collect();
            return Some(shrink(order, trees, finding));
        }

        let mut trees = Vec::new();
        for _ in 0..UNRELATED {
            trees.push(grow(strategy, &mut runner));
        }
        let values = Vec::from_iter(trees.iter().map(ValueTree::current));
        if let Some(finding) = order.examine_generated(&values) {
            let positions = positions(&finding);
            let witness = (0..).zip(trees).filter(|(position, _)| positions.contains(position));
            return Some(shrink(order, witness.map(|(_, tree)| tree).collect(), finding));
        }
    }
    None
}

#[track_caller]
fn grow<S: Strategy>(strategy: &S, runner: &mut TestRunner) -> S::Tree {
    match strategy.new_tree(runner) {
        Ok(tree) => tree,
        Err(reason) => panic!("the strategy gave no value to test: {reason}"),
    }
}

fn shrink<V: ValueTree<Value: Debug>>(
    order: &Order<'_, V::Value>,
    mut trees: Vec<V>,
    finding: Finding,
) -> Finding {
    const MOST_STEPS: usize = 10_000;
    let mut witness = Vec::from_iter(trees.iter().map(ValueTree::current));
    // An order that changes its mind may not fail again.
    let mut finding = order.examine_generated(&witness).unwrap_or(finding);
    for (place, tree) in trees.iter_mut().enumerate() {
        let mut still_fails = true;
        for _ in 0..MOST_STEPS {
            if !(if still_fails { tree.simplify() } else { tree.complicate() }) {
                break;
            }
            still_fails = order.try_instead(&mut witness, place, tree.current(), &mut finding);
        }
    }
    finding
}
