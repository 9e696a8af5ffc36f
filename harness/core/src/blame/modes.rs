//! Explains runs that differ though nothing was shuffled, which only the checks can have caused.

use std::sync::Arc;

use anyhow::Result;

use super::diagnosis::{Diagnosis, Stop};
use super::proof::{Claim, prove};
use super::wording;
use crate::report::Mode;
use crate::run::Run;

/// Explains how each of the unshuffled `runs` differs from the first.
pub(super) fn explain(diagnosis: &mut Diagnosis<'_>, runs: &[Arc<Run>]) -> Result<()> {
    let runs = diagnosis.one_for_each_setting(runs)?;
    let baseline = &runs[0];
    let off = runs.iter().find(|run| run.setting.mode == Mode::Off);
    for run in &runs[1..] {
        for subject in diagnosis.unexplained(baseline, run) {
            // What differs even with the checks off does not come from their calls.
            let needs_checks = off.is_none_or(|off| subject.agrees(baseline, off));
            diagnosis.investigate(subject, baseline, run, |diagnosis| {
                side_effect(diagnosis, baseline, run, needs_checks)
            })?;
        }
    }
    Ok(())
}

/// Reports that the subject depends on the checks, if both runs are seen to repeat themselves.
pub(super) fn side_effect(
    diagnosis: &mut Diagnosis<'_>,
    baseline: &Arc<Run>,
    run: &Arc<Run>,
    needs_checks: bool,
) -> Result<(), Stop> {
    if diagnosis.explains_itself(run)? {
        return Ok(());
    }
    diagnosis.repeat(baseline)?;
    diagnosis.repeat(run)?;
    let findings = vec![wording::side_effect(&diagnosis.subject_name(), run, needs_checks)];
    prove(diagnosis, Claim::new(findings, Arc::clone(run), Arc::clone(baseline)), 0)
}
