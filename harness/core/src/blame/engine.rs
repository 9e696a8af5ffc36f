//! The three questions that a command can put to the engine.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::diagnosis::{Diagnosis, Shared};
use super::shuffles::{Shuffles, control_for};
use super::subject::Subject;
use super::{Target, modes};
use crate::report::{Mode, Reporter};
use crate::run::Run;

/// One command's engine. Any number of threads may use it, on any number of targets.
pub(crate) struct Blame<'a> {
    shared: Shared<'a>,
}

impl<'a> Blame<'a> {
    /// An engine whose runs may take `budget` in all. It asks `reporter` what is allowed.
    pub(crate) fn new(budget: Duration, reporter: &'a Reporter<'a>) -> Self {
        let shared = Shared { reporter, budget: budget.into(), proved: Mutex::default() };
        Blame { shared }
    }

    /// Reports what is wrong in `runs` of `target`, and why any of them differs from the first.
    ///
    /// The first must not be shuffled, and runs with one setting must be next to each other.
    /// Returns whether the first run's result can be relied on: it neither failed nor is random.
    pub(crate) fn explain(&self, target: &mut dyn Target, runs: &[Arc<Run>]) -> Result<bool> {
        let diagnosis = &mut Diagnosis::new(&self.shared, target);
        runs.iter().try_for_each(|run| diagnosis.read(run))?;
        let baseline = &runs[0];
        if baseline.failure.is_some() {
            runs.iter().try_for_each(|run| diagnosis.explains_itself(run).map(drop))?;
            return Ok(false);
        }
        if all_agree(runs) {
            return Ok(true);
        }

        let (shuffled, mut unshuffled): (Vec<_>, Vec<_>) =
            runs.iter().cloned().partition(|run| run.setting.is_shuffled());
        let first_changed = shuffled.iter().find(|run| !run.agrees_with(baseline));
        let Some(seeded) = first_changed.or(shuffled.first()) else {
            modes::explain(diagnosis, &unshuffled)?;
            return Ok(diagnosis.flaky.is_empty());
        };
        let control = diagnosis.run_anyway(&control_for(seeded))?;
        unshuffled.push(Arc::clone(&control));
        let agreeing = all_agree(&unshuffled).then(|| unshuffled.len() - 1);
        let mut shuffles = Shuffles::new(control, agreeing);

        let mut checked = unshuffled.clone();
        checked.retain(|run| run.setting.mode != Mode::Plain);
        if all_agree(&checked) {
            // The checked runs agree. `plain` may differ by its random hash order, so shuffles go first.
            shuffles.explain(diagnosis, &shuffled)?;
            if shuffles.explains_plain {
                return Ok(diagnosis.flaky.is_empty() && baseline.setting.mode != Mode::Plain);
            }
            modes::explain(diagnosis, &unshuffled)?;
        } else {
            modes::explain(diagnosis, &unshuffled)?;
            shuffles.explain(diagnosis, &shuffled)?;
        }
        Ok(diagnosis.flaky.is_empty())
    }

    /// Runs `target` under each of `seeds`, and reports why any result differs from `control`'s.
    ///
    /// `control` has a seed and shuffles no site. A site that is blamed is not shuffled again.
    pub(crate) fn try_seeds(
        &self,
        target: &mut dyn Target,
        control: Arc<Run>,
        seeds: &[u64],
    ) -> Result<()> {
        let diagnosis = &mut Diagnosis::new(&self.shared, target);
        diagnosis.read(&control)?;
        Shuffles::new(control, Some(0)).try_seeds(diagnosis, seeds)
    }

    /// Makes `run` a few more times, and says whether it repeats itself. If not, that is reported.
    pub(crate) fn is_steady(&self, target: &mut dyn Target, run: &Arc<Run>) -> Result<bool> {
        const REPEATS: usize = 5;

        let diagnosis = &mut Diagnosis::new(&self.shared, target);
        diagnosis.investigate(Subject::Whole, run, run, |diagnosis| {
            for _ in 0..REPEATS {
                diagnosis.repeat(run)?;
                if diagnosis.check_budget().is_err() {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(diagnosis.flaky.is_empty())
    }
}

fn all_agree(runs: &[Arc<Run>]) -> bool {
    runs.iter().all(|run| Subject::changed(&runs[0], run).is_empty())
}
