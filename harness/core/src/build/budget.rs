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
///
/// Without an order to shuffle, one run shows whether it repeats itself.
pub(super) fn seeds_for(job: &Job<'_>, has_orders: bool) -> Result<Vec<u64>, String> {
    let (options, time) = (job.session.options, job.step.time);
    let has_a_reason = has_orders || !job.effects.clock.is_empty() || options.shuffle.is_some();
    if time > QUICK && !has_a_reason {
        let time = duration(time.as_secs_f64());
        return Err(format!(
            "it takes {time} and reached no unpromised order; `--shuffle 1` runs it all the same"
        ));
    }
    Ok(options.seeds().into_iter().take(if has_orders { usize::MAX } else { 1 }).collect())
}

/// Whether a job gets one more seed, after some `runs` that took `time` together. Its time in the
/// build says little, since it shared the machine with the compiler.
pub(super) fn has_time_for_more(runs: usize, time: Duration) -> bool {
    runs == 0 || time + time / runs as u32 <= QUICK
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_job_gets_fewer_seeds_but_always_one() {
        let seeds = |each: u64| {
            let goes_on =
                |&runs: &usize| has_time_for_more(runs, Duration::from_millis(each * runs as u64));
            (0..4).take_while(goes_on).count()
        };
        assert_eq!([10, 1_250, 2_000, 60_000].map(seeds), [4, 4, 2, 1]);
    }
}
