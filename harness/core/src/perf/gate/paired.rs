//! A confidence interval for the ratio of two times that were measured in pairs.
//!
//! The two runs of a pair meet the same machine, so slow drift cancels in their ratio. What is
//! left has heavy tails, so the estimate is Hodges and Lehmann's, on logarithms, with the interval
//! of Wilcoxon's signed-rank test.

/// The fewest pairs that give an interval at this confidence.
const FEWEST_PAIRS: usize = 10;

/// The normal quantile of a two-sided 99.5% interval. It is this high because the gate looks again
/// after each batch of pairs.
const QUANTILE: f64 = 2.807;

/// A ratio and its bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub estimate: f64,
    pub high: f64,
}

/// The ratio of the first of each pair to the second, if there are enough pairs.
pub(super) fn ratio(pairs: impl Iterator<Item = (f64, f64)>) -> Option<Interval> {
    // A coarse clock can report zero.
    const TICK: f64 = 1e-6;
    let logs: Vec<f64> =
        pairs.map(|(after, before)| (after.max(TICK) / before.max(TICK)).ln()).collect();
    if logs.len() < FEWEST_PAIRS {
        return None;
    }
    let means_from = |start: usize| {
        let first = logs[start];
        logs[start..].iter().map(move |second| (first + second) / 2.0)
    };
    let mut means: Vec<f64> = (0..logs.len()).flat_map(means_from).collect();
    let (n, count) = (logs.len() as f64, means.len());
    let deviation = (n * (n + 1.0) * (2.0 * n + 1.0) / 24.0).sqrt();
    let cut = (count as f64 / 2.0 - QUANTILE * deviation).max(0.0) as usize;
    let mut ranked = |rank: usize| means.select_nth_unstable_by(rank, f64::total_cmp).1.exp();
    Some(Interval { low: ranked(cut), estimate: ranked(count / 2), high: ranked(count - 1 - cut) })
}

/// The middle value; of two, the greater.
pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn too_few_pairs_give_no_interval() {
        assert_eq!(ratio([(2.0, 1.0); FEWEST_PAIRS - 1].into_iter()), None);
    }

    #[test]
    fn the_bounds_are_ranks_among_the_means_of_every_two_pairs() {
        // No two of these have the same mean, so a rank that is off by one shows.
        let logs = |n: i32| (0..n).map(|power| 0.5f64.powi(power));
        for (n, ranks) in [(10, [0, 27, 54]), (20, [29, 105, 180])] {
            let with_rest = |(at, a): (usize, f64)| logs(n).skip(at).map(move |b| (a + b) / 2.0);
            let mut means: Vec<f64> = logs(n).enumerate().flat_map(with_rest).collect();
            means.sort_by(f64::total_cmp);
            let found = ratio(logs(n).map(|log| (3.0 * log.exp(), 3.0))).unwrap();
            for (bound, rank) in [found.low, found.estimate, found.high].into_iter().zip(ranks) {
                assert!((bound.ln() - means[rank]).abs() < 1e-12, "rank {rank} of {n} pairs");
            }
        }
    }

    #[test]
    fn the_median_is_the_middle_value() {
        assert_eq!(median([9.0, 2.0, 3.0, 7.0, 5.0].into_iter()), Some(5.0));
        assert_eq!(median([].into_iter()), None);
    }

    #[test]
    fn drift_that_both_sides_share_cancels() {
        let found = ratio((1..=20).map(|load| (1.2 * f64::from(load), f64::from(load)))).unwrap();
        assert!((found.low - 1.2).abs() < 1e-9 && (found.high - 1.2).abs() < 1e-9, "{found:?}");
    }

    #[test]
    fn a_few_wild_runs_do_not_move_it() {
        let found = ratio((0..40).map(|pair| (if pair < 3 { 50.0 } else { 1.0 }, 1.0))).unwrap();
        assert_eq!((found.estimate, found.high), (1.0, 1.0));
    }

    #[test]
    fn zero_times_give_finite_bounds() {
        assert_eq!(ratio([(0.0, 0.0); 12].into_iter()).unwrap().high, 1.0);
    }

    #[test]
    fn the_interval_covers_the_truth_as_often_as_it_claims() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut noise = || 1.0 + random.random::<f64>().powi(4);
        let misses = (0..1000)
            .filter_map(|_| ratio((0..20).map(|_| (1.1 * noise(), noise()))))
            .filter(|found| found.low > 1.1 || found.high < 1.1)
            .count();
        assert!(misses <= 10, "{misses} of 1000");
    }
}
