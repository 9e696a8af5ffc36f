//! How many runs a slow job is worth. A build script may compile C for minutes.

use std::sync::Mutex;
use std::time::Duration;

use super::job::Job;
use crate::report::duration;
use crate::run::process::locked;

/// What a job's seeds may take together, unless the user has chosen their number.
const QUICK: Duration = Duration::from_secs(5);

/// The time that is left for runs that are not quick.
pub(super) struct Budget(Mutex<Duration>);

impl Budget {
    pub(super) fn new(time: Duration) -> Self {
        Budget(time.into())
    }

    /// Pays for some `runs` of `job`, or says why that cannot be done.
    pub(super) fn spend(&self, job: &Job<'_>, runs: usize) -> Result<(), String> {
        let (cost, mut left) = (job.step.time * runs as u32, locked(&self.0));
        if cost > QUICK {
            *left = left.checked_sub(cost).ok_or_else(|| {
                let cost = duration(cost.as_secs_f64());
                format!("that would take {cost}, which is more than is left of `--bisect-budget`")
            })?;
        }
        Ok(())
    }
}

/// The seeds that `job` is worth, or the reason why it gets none.
pub(super) fn seeds_for(job: &Job<'_>, has_orders: bool) -> Result<Vec<u64>, String> {
    let (options, time) = (job.session.options, job.step.time);
    let (mut seeds, reads_the_clock) = (options.seeds(), !job.effects.clock.is_empty());
    match most_runs(time, options.shuffle.is_some(), has_orders, reads_the_clock) {
        0 => Err(format!(
            "it takes {} and reached no unpromised order; `--shuffle 1` runs it all the same",
            duration(time.as_secs_f64())
        )),
        most => {
            seeds.truncate(most);
            Ok(seeds)
        }
    }
}

/// Without an order to shuffle, one run shows whether a job repeats itself.
fn most_runs(time: Duration, is_asked_for: bool, has_orders: bool, reads_the_clock: bool) -> usize {
    let affordable = if is_asked_for { usize::MAX } else { QUICK.div_duration_f64(time) as usize };
    match has_orders {
        true => affordable.max(1),
        false => usize::from(affordable > 0 || reads_the_clock),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_job_runs_again_only_for_a_reason() {
        let [quick, middling, slow] = [10, 2_000, 60_000].map(Duration::from_millis);
        let runs = |asked, orders, clock| {
            [quick, middling, slow].map(|time| most_runs(time, asked, orders, clock).min(4))
        };
        assert_eq!(runs(false, false, false), [1, 1, 0]);
        assert_eq!(runs(false, false, true), [1, 1, 1]);
        assert_eq!(runs(false, true, false), [4, 2, 1]);
        assert_eq!(runs(true, false, false), [1, 1, 1]);
        assert_eq!(runs(true, true, false), [4, 4, 4]);
    }
}
