//! How often chance is taken for a cause, and what it costs to rule chance out.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::simulation::{Process, Simulated};
use crate::report::Mode;

/// How many of `count` diagnoses of `program` give a finding other than those `allowed`. It gets a
/// coin that shows true with `probability`.
fn false_causes(
    (count, probability): (usize, f64),
    allowed: &[&str],
    diagnose: fn(Simulated<'_>) -> Simulated<'_>,
    program: fn(&mut Process<'_>, bool),
) -> usize {
    let mut coin = ChaCha8Rng::seed_from_u64(probability.to_bits());
    let is_false = |_: &usize| {
        let target = Simulated::new(|process| program(process, coin.random_bool(probability)));
        diagnose(target).found().iter().any(|found| !allowed.contains(&found.as_str()))
    };
    (0..count).filter(is_false).count()
}

#[test]
fn a_coin_is_given_a_false_cause_in_under_one_of_ten_thousand_diagnoses() {
    let count = 20_000;
    // With one site, the search cannot miss it, so that is the hardest case.
    let flips = |process: &mut Process<'_>, coin| {
        process.tie(1);
        process.print(coin);
    };
    for probability in [0.05, 0.2, 0.35, 0.5] {
        let rate =
            |diagnose| false_causes((count, probability), &["nondeterministic"], diagnose, flips);
        let found = [rate(|target| target.compare()), rate(|target| target.shuffle())];
        println!("{probability}: {found:?} of {count}");
        assert!((found[0] + found[1]) * 10_000 < 2 * count, "{found:?} at {probability}");
    }
}

#[test]
fn a_coin_beside_a_real_cause_gets_no_innocent_site_blamed() {
    for probability in [0.05, 0.2, 0.5] {
        // The test above has the numbers to bound how often a coin passes for a side effect.
        let allowed = ["nondeterministic", "side-effect", "tie-dependence 5"];
        let found = false_causes(
            (2000, probability),
            &allowed,
            |it| it.compare(),
            |process, coin| {
                let shuffled: Vec<bool> = (0..8).map(|line| process.tie(line)).collect();
                process.print(shuffled[5] != coin);
            },
        );
        assert_eq!(found, 0, "at {probability}");
    }
}

#[test]
fn a_program_that_changes_in_a_cycle_or_at_some_moment_is_only_flaky() {
    let is_only_flaky = |state: &dyn Fn(usize) -> bool| {
        let program = |process: &mut Process<'_>| {
            process.tie(1);
            process.print(state(process.number));
        };
        let found =
            [Simulated::new(program).compare().found(), Simulated::new(program).shuffle().found()];
        found.concat().iter().all(|found| found == "nondeterministic")
    };
    for period in 2..12 {
        for (start, length) in (0..period).flat_map(|start| (1..period).map(move |it| (start, it)))
        {
            assert!(
                is_only_flaky(&|run| (run + start) % period < length),
                "{period} {start} {length}"
            );
        }
    }
    assert!((1..40).all(|moment| is_only_flaky(&|run| run < moment)));
}

/// Meets ties on a thousand lines, and prints which of the `guilty` ones were shuffled.
fn among_a_thousand(guilty: &[u32]) -> Simulated<'_> {
    Simulated::new(|process| {
        let shuffled: Vec<_> =
            (0..1000).filter(|line| process.tie(*line) && guilty.contains(line)).collect();
        process.print(format!("{shuffled:?}"));
    })
}

#[test]
fn one_site_among_a_thousand_takes_at_most_thirty_runs() {
    for guilty in [0, 1, 499, 617, 999].map(|line| [line]) {
        for target in [among_a_thousand(&guilty).compare(), among_a_thousand(&guilty).shuffle()] {
            assert_eq!(target.found(), [format!("tie-dependence {}", guilty[0])]);
            assert!(target.runs <= 30, "{} runs for {guilty:?}", target.runs);
        }
    }
}

#[test]
fn each_further_site_takes_at_most_twenty_more() {
    let runs = |guilty: &[u32]| {
        let target = among_a_thousand(guilty).compare();
        assert_eq!(target.found().len(), guilty.len());
        target.runs
    };
    assert!(runs(&[10, 500, 900]) <= runs(&[10, 500]) + 20);
}

#[test]
fn a_budget_too_small_for_the_proof_leaves_it_undecided_with_the_culprit_among_the_suspects() {
    for budget in 0..23 {
        let mut target = among_a_thousand(&[617]);
        target.budget = budget;
        let target = target.compare();
        assert_eq!(target.found(), ["undecided"], "{budget}");
        let suspects = &target.findings[0].notes[0];
        assert!(budget < 12 || suspects.contains("a.rs:617"), "{budget}: {suspects}");
    }
    let mut target = Simulated::new(|process| process.print(process.setting.mode == Mode::Full));
    target.budget = 10;
    assert_eq!(target.compare().found(), ["undecided"]);
}
