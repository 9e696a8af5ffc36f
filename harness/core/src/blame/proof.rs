//! Confirms a cause, so that chance is almost never taken for one.
//!
//! A search always ends somewhere, even on a program that only tosses a coin, so its runs prove
//! nothing. Only runs whose result was predicted count: seven with the cause must give the changed
//! result, and eight without it the other. One miss shows that the program is flaky, and ends its
//! diagnosis. Whatever its bias, a coin passes with a chance of at most (7/15)^7 × (8/15)^8, which is
//! 1 in 31,000.
//!
//! Runs that were needed anyway count among the eight, but only if every one of them agreed. That
//! gives a coin a second way to pass, so the bound for a whole diagnosis is 1 in 15,000.

use std::sync::Arc;

use super::diagnosis::{Diagnosis, Stop};
use crate::report::Finding;
use crate::run::Run;
use crate::run::process::locked;

const RUNS_WITH: usize = 7;
const RUNS_WITHOUT: usize = 8;

/// A cause that is not confirmed yet.
pub(super) struct Claim {
    /// What is reported once it is.
    pub findings: Vec<Finding>,
    /// The ids of the sites whose order is blamed.
    pub sites: Vec<String>,
    /// A run with the cause.
    pub with: Arc<Run>,
    /// A run that lacks only the cause, and gives another result.
    pub without: Arc<Run>,
    /// If several sites are blamed together, a run without each one of them.
    pub without_one: Vec<Arc<Run>>,
}

impl Claim {
    pub(super) fn new(findings: Vec<Finding>, with: Arc<Run>, without: Arc<Run>) -> Self {
        Claim { findings, sites: Vec::new(), with, without, without_one: Vec::new() }
    }

    /// What its findings say depends on the cause.
    pub(super) fn what_changed(&self, diagnosis: &Diagnosis<'_>) -> String {
        match self.with.failure {
            Some(_) => "whether the program succeeds".to_owned(),
            None => diagnosis.subject_name(),
        }
    }
}

/// Confirms `claim` and reports it.
///
/// The caller has repeated the changed run once, before its search. `agreeing` other runs without
/// the cause have given the result of `claim.without`, as predicted.
pub(super) fn prove(
    diagnosis: &mut Diagnosis<'_>,
    claim: Claim,
    agreeing: usize,
) -> Result<(), Stop> {
    let Claim { findings, sites, with, without, without_one } = claim;
    // What was proved on one input needs no proof on the next, since no new line is blamed.
    if !findings.iter().all(|finding| was_proved(diagnosis, finding)) {
        let counted = agreeing + diagnosis.times_repeated(&without);
        // At least one run is new, in case something such as the date has changed since the others.
        let mut due = [RUNS_WITH - 1, RUNS_WITHOUT.saturating_sub(counted).max(1)];
        let mut step = 0_u32;
        while due != [0, 0] {
            // The sides take turns in the Thue-Morse order, which no periodic program can follow.
            let side = step.count_ones() as usize % 2;
            if due[side] > 0 {
                diagnosis.check_budget()?;
                diagnosis.repeat([&with, &without][side])?;
                due[side] -= 1;
            }
            step += 1;
        }
        for run in without_one.iter().flat_map(|run| [run; RUNS_WITHOUT]) {
            diagnosis.check_budget()?;
            diagnosis.repeat(run)?;
        }
        locked(&diagnosis.shared.proved).push((sites, findings.clone()));
    }
    for finding in findings {
        diagnosis.report_change(finding, &without, &with)?;
    }
    Ok(())
}

fn was_proved(diagnosis: &Diagnosis<'_>, finding: &Finding) -> bool {
    let proved = locked(&diagnosis.shared.proved);
    let mut known = proved.iter().flat_map(|(_, findings)| findings);
    known.any(|known| known.message == finding.message && known.identity() == finding.identity())
}
