//! Finds the sites to blame when a shuffle changes the result.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;

use super::judge::Hearing;
use crate::bisect::{Conclusion, Search, bisect};
use crate::records::Tie;
use crate::report::{Finding, Kind, Mode, Verdict};
use crate::run::{Run, RunOptions};
use crate::support::{Event, listed, locked};

/// Chance can get a short search to the end, so the baseline makes up its runs to this many.
const RUNS_TO_CONVICT: usize = 10;

/// Runs that differed from the baseline, each with the ids of the sites that it shuffled.
type Failures = Vec<(Vec<String>, Run)>;

impl Hearing<'_> {
    /// Explains `differing`, the shuffled runs that differ from a steady baseline.
    pub(super) fn blame_ties(&mut self, differing: &[&Run]) -> Result<()> {
        // The control makes the same extra calls and reorders nothing. A program that leaves no
        // records may not know `ORDCHECK_SITES`, so its control has no seed at all.
        let first = differing[0];
        let seed =
            first.seed.filter(|_| first.program.is_some() || first.records.reached_a_check());
        let control = self.shuffled(seed, &[])?;
        if !control.agrees_with(self.baseline) {
            let again = self.shuffled(seed, &[])?;
            return if again.agrees_with(&control) {
                // A fault that explains the control may have shown in no other run.
                self.report_faults(&control);
                self.blame_checks(&control)
            } else {
                self.report_unsteady(&control, &again)
            };
        }
        let mut blamed = Vec::new();
        for of_one_seed in differing.chunk_by(|a, b| a.seed == b.seed) {
            if !self.search(of_one_seed[0], &control, &mut blamed)? {
                break;
            }
        }
        Ok(())
    }

    fn shuffled(&self, seed: Option<u64>, sites: &[String]) -> Result<Run> {
        self.session.target.run(
            self.case,
            &RunOptions { seed, sites: Some(sites.to_vec()), ..RunOptions::new(Mode::Shuffle) },
        )
    }

    /// Bisects `run` over the sites not yet in `blamed`, and says whether other seeds are worth it.
    fn search(&mut self, run: &Run, control: &Run, blamed: &mut Vec<String>) -> Result<bool> {
        let session = self.session;
        // A site that one order never reaches may be reached by the other.
        let ties: BTreeMap<&String, &Tie> =
            control.records.ties.iter().chain(&run.records.ties).collect();
        let allowed = [self.allowed_ties(run), self.allowed_ties(control)].concat();
        // A faulty site has its finding already, unless that is allowed.
        let errors: Vec<Finding> = self.errors(run).collect();
        let excused: Vec<_> = allowed.iter().chain(&errors).filter_map(Finding::place).collect();
        let mut suspects: Vec<&Tie> = ties
            .values()
            .copied()
            .filter(|tie| !blamed.contains(&tie.site.id) && !excused.contains(&tie.site.place))
            .collect();
        suspects.sort_by_key(|tie| &tie.site.place);
        let ids: Vec<String> = suspects.iter().map(|tie| tie.site.id.clone()).collect();

        let likely: Vec<String> = locked(&session.blamed).iter().cloned().collect();
        let (search, failures) = self.narrow(run.seed, &ids, &likely)?;
        let is_news = search.culprits.iter().flatten().any(|id| !likely.contains(id));
        let missing = RUNS_TO_CONVICT.saturating_sub(search.runs);
        if is_news && !self.repeats_itself(self.baseline, missing)? {
            self.mark(run.mode, Verdict::Skipped);
            return Ok(false);
        }
        for group in &search.culprits {
            let proof =
                failures.iter().find(|(sites, _)| sites == group).map_or(run, |(_, trial)| trial);
            let group: Vec<&Tie> =
                group.iter().map(|id| proof.records.ties.get(id).unwrap_or(ties[id])).collect();
            self.report_group(&group, proof)?;
            blamed.extend(group.iter().map(|tie| tie.site.id.clone()));
        }
        locked(&session.blamed).extend(blamed.iter().cloned());

        match search.conclusion {
            Conclusion::Complete if !blamed.is_empty() || !errors.is_empty() => return Ok(true),
            Conclusion::Complete if !allowed.is_empty() => {
                let is_steady = self.confirm_steady(run)?;
                self.mark(run.mode, Verdict::Allowed);
                return Ok(is_steady);
            }
            // No tie is to blame, so a crash or a timeout is just that.
            Conclusion::Complete | Conclusion::Flaky if !run.ended_well(self.case) => {
                self.report_failure(run)
            }
            Conclusion::Complete => {
                if self.confirm_steady(run)? {
                    self.report_unplaced(
                        run,
                        "no call site recorded a tie that explains it".to_owned(),
                    )?;
                }
            }
            Conclusion::Flaky => self.report_unsteady(control, run)?,
            Conclusion::OutOfTime(left) => {
                let places = listed(left.iter().map(|id| ties[id].site.place.to_string()));
                let note = format!(
                    "the search ran out of time: raise `bisect-budget` to go on with {places}"
                );
                self.report_unplaced(run, note)?;
            }
        }
        Ok(false)
    }

    /// Bisects the sites `ids` under `seed`, and charges the time to the session's budget.
    fn narrow(
        &self,
        seed: Option<u64>,
        ids: &[String],
        likely: &[String],
    ) -> Result<(Search<String>, Failures)> {
        let (session, name) = (self.session, &self.case.name);
        let mut failures = Failures::new();
        let started = Instant::now();
        let deadline = started + *locked(&session.budget);
        let search = bisect(ids, likely, Some(deadline), |sites| {
            let status = format!("{name}: shuffling {} of {} sites", sites.len(), ids.len());
            (session.progress)(Event::Status(&status));
            for _ in 0..self.case.generator.repeat() {
                let trial = self.shuffled(seed, sites)?;
                if !trial.agrees_with(self.baseline) {
                    // Each run holds a whole output, so only those that may prove a group are kept.
                    failures
                        .retain(|(earlier, _)| !sites.iter().all(|site| earlier.contains(site)));
                    failures.push((sites.to_vec(), trial));
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        let mut budget = locked(&session.budget);
        *budget = budget.saturating_sub(started.elapsed());
        Ok((search, failures))
    }

    fn report_group(&mut self, group: &[&Tie], proof: &Run) -> Result<()> {
        let what =
            if proof.ended_well(self.case) { "the output" } else { "whether the program succeeds" };
        for tie in group {
            let mut finding = self.show_change(tie.blame(what), proof)?;
            let others = group.iter().filter(|other| other.site.id != tie.site.id);
            finding.together_with = others.map(|other| other.site.place.clone()).collect();
            self.report(proof, finding);
        }
        Ok(())
    }

    fn report_unplaced(&mut self, run: &Run, why: String) -> Result<()> {
        let generator = &self.case.generator;
        let message = format!("the output of `{}` depends on the shuffle seed", generator.name);
        let finding = Finding { notes: vec![why], ..Finding::error(Kind::TieDependence, message) };
        let finding = self.show_change(generator.origin.place("name", finding), run)?;
        self.report(run, finding);
        Ok(())
    }
}
