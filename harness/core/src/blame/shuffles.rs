//! Traces a result that a seed changed to the sites whose order it depends on.
//!
//! Shuffled runs are compared with a control, which has a seed but shuffles no site. It makes the
//! same extra calls of the user's comparators, so their side effects are never taken for an order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::diagnosis::{Diagnosis, Stop};
use super::minimal::minimal_set;
use super::orders::ORDERS;
use super::proof::{Claim, prove};
use super::subject::Subject;
use super::{modes, wording};
use crate::report::{Finding, Kind, Verdict};
use crate::run::process::locked;
use crate::run::records::{Loop, Observation};
use crate::run::{Run, Setting, SortedLoops};

/// The setting of the control for `shuffled`.
pub(super) fn control_for(shuffled: &Run) -> Setting {
    // A program that leaves no records may read the seed and know nothing of sites.
    let seed = shuffled.setting.seed.filter(|_| shuffled.records.exist());
    Setting { seed, ..shuffled.setting.only(&[]) }
}

/// What is known so far about the shuffled runs of one target.
pub(super) struct Shuffles {
    control: Arc<Run>,
    /// How many runs were expected to agree with the control, if all of them did. See `proof`.
    agreeing: Option<usize>,
    /// The ids of the sites that have been blamed.
    blamed: Vec<String>,
    /// The results that changed for a reason that leaving out more sites would not remove.
    settled: Vec<Subject>,
    /// Whether a blamed site makes the `plain` build differ at random.
    pub explains_plain: bool,
    /// The types of table that were blamed in a test for loops that fail nothing, and those loops.
    accepted_tables: BTreeSet<String>,
    accepted_loops: BTreeSet<(String, u32)>,
}

impl Shuffles {
    pub(super) fn new(control: Arc<Run>, agreeing: Option<usize>) -> Self {
        let (blamed, settled, accepted_tables, accepted_loops) = Default::default();
        Shuffles {
            control,
            agreeing,
            blamed,
            settled,
            explains_plain: false,
            accepted_tables,
            accepted_loops,
        }
    }

    /// Runs the target under each of `seeds`, and explains what they change.
    ///
    /// A blamed type of table is no longer shuffled, so a known or allowed loop would for ever hide
    /// another test's loop over that type. Such loops are therefore sorted for another round.
    pub(super) fn try_seeds(&mut self, diagnosis: &mut Diagnosis<'_>, seeds: &[u64]) -> Result<()> {
        loop {
            let accepted = self.accepted_loops.len();
            for &seed in seeds {
                diagnosis.say(&format!("shuffling with seed {seed}"));
                let setting = self.control.setting.all_but(&self.left_out(diagnosis));
                let run = diagnosis.run_for_user(&Setting { seed: Some(seed), ..setting })?;
                self.explain(diagnosis, &[run])?;
            }
            if self.accepted_loops.len() == accepted || !self.sort_accepted_loops(diagnosis)? {
                return Ok(());
            }
        }
    }

    /// Makes a control in which only those are sorted. Says whether their types have other loops.
    fn sort_accepted_loops(&mut self, diagnosis: &mut Diagnosis<'_>) -> Result<bool> {
        let mut setting = self.control.setting.clone();
        setting.sorted = SortedLoops {
            tables: Vec::from_iter(self.accepted_tables.clone()),
            except: Vec::new(),
        };
        // A test that fails while a loop is sorted may reach more loops once it is not.
        loop {
            let control = diagnosis.run_for_user(&setting)?;
            let except = &mut setting.sorted.except;
            let is_new = |traced: &&Loop| {
                let line = traced.caller.place.as_ref().map(|it| (it.file.clone(), it.line));
                !except.contains(&traced.id)
                    && line.is_none_or(|it| !self.accepted_loops.contains(&it))
            };
            let others = control.records.loops.values().filter(is_new);
            let others: Vec<String> = others.map(|traced| traced.id.clone()).collect();
            if others.is_empty() {
                self.blamed.retain(|id| !self.accepted_tables.contains(id));
                (self.control, self.agreeing) = (control, None);
                return Ok(!except.is_empty() && !self.control.was_cut_short());
            }
            except.extend(others);
        }
    }

    /// The ids of the sites that are no longer worth shuffling.
    fn left_out(&self, diagnosis: &Diagnosis<'_>) -> Vec<String> {
        [&diagnosis.excused[..], &self.blamed].concat()
    }

    /// Explains each way in which the shuffled `runs` differ from the control.
    ///
    /// One site often changes many tests under many seeds. So once it is blamed, each run that
    /// differed is made again without it, and only what still differs needs another search.
    pub(super) fn explain(
        &mut self,
        diagnosis: &mut Diagnosis<'_>,
        runs: &[Arc<Run>],
    ) -> Result<()> {
        let mut runs = diagnosis.one_for_each_setting(runs)?;
        let (control, mut index) = (Arc::clone(&self.control), 0);
        while let Some(run) = runs.get(index).cloned() {
            let mut changed = diagnosis.unexplained(&control, &run).into_iter();
            let Some(subject) = changed.find(|subject| !self.settled.contains(subject)) else {
                index += 1;
                continue;
            };
            let left_out = self.left_out(diagnosis);
            diagnosis.investigate(subject, &control, &run, |diagnosis| {
                if !left_out.iter().any(|id| run.setting.shuffles(id)) {
                    return self.trace(diagnosis, &mut runs[index..]);
                }
                // A difference that does not even repeat is chance, which no `[[allow]]` excuses.
                if self.blamed.is_empty() {
                    diagnosis.repeat(&run)?;
                }
                runs[index] = diagnosis.run_anyway(&run.setting.all_but(&left_out))?;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Finds and proves one cause of the subject's change in the first of `runs`.
    fn trace(&mut self, diagnosis: &mut Diagnosis<'_>, runs: &mut [Arc<Run>]) -> Result<(), Stop> {
        let agreeing = self.agreeing.take();
        diagnosis.suspects = self.suspects(diagnosis, [&self.control, &runs[0]]);
        let alone = self.run_alone(diagnosis, &runs[0])?;
        let [shuffled, mut control] = alone.unwrap_or([&runs[0], &self.control].map(Arc::clone));
        diagnosis.repeat(&shuffled)?;

        // The checks' extra calls vary with the seed, so each seed needs its own control.
        if control.setting != control_for(&shuffled) {
            control = diagnosis.run_anyway(&control_for(&shuffled))?;
            if !diagnosis.agrees(&self.control, &control) {
                self.settled.push(diagnosis.subject.clone());
                diagnosis.suspects.clear();
                return modes::side_effect(diagnosis, &self.control, &control, true);
            }
        }

        diagnosis.suspects = self.suspects(diagnosis, [&control, &shuffled]);
        let Some(mut claim) = narrow(diagnosis, &control, &shuffled)? else {
            self.settled.push(diagnosis.subject.clone());
            if diagnosis.explains_itself(&shuffled)? {
                return Ok(());
            }
            let findings = vec![wording::seed_at_no_site(&diagnosis.subject_name())];
            let without = as_seen(&control, &suspect_ids(diagnosis));
            return prove(diagnosis, Claim::new(findings, shuffled, without), 0);
        };

        let explains_plain = self.describe(diagnosis, &mut claim)?;

        // The other runs must be made again without these sites in any case. Made before the proof,
        // they count towards it, as long as they are runs of the same tests as its own.
        let (mut remade, mut credit) = (runs.to_vec(), 0);
        if let Some(agreeing) = agreeing
            && !diagnosis.is_alone
            && Arc::ptr_eq(&claim.without, &control)
        {
            let left_out = [self.left_out(diagnosis), claim.sites.clone()].concat();
            credit =
                self.remake(diagnosis, &mut remade, &left_out)?.map_or(0, |more| agreeing + more);
        }
        let sites = claim.sites.clone();
        let is_accepted = |it: &&Finding| {
            it.kind == Kind::HashOrder
                && diagnosis.subject != Subject::Whole
                && matches!(
                    diagnosis.shared.reporter.verdict(it),
                    Verdict::Allowed | Verdict::Known
                )
        };
        let loops = claim.findings.iter().filter(is_accepted).filter_map(Finding::place);
        let loops: Vec<_> = loops.map(|place| (place.file, place.line)).collect();
        let tables = diagnosis.suspects.iter().filter(|it| it.table.is_some() && !loops.is_empty());
        let tables: Vec<_> = tables.map(|seen| seen.site.id.clone()).collect();
        prove(diagnosis, claim, credit)?;
        self.accepted_tables.extend(tables);
        self.accepted_loops.extend(loops);
        runs.clone_from_slice(&remade);
        self.blamed.extend(sites);
        self.explains_plain |= explains_plain;
        Ok(())
    }

    /// The sites in both runs that can be blamed, by place. One order may reach a site that the
    /// other never does.
    fn suspects(&self, diagnosis: &Diagnosis<'_>, runs: [&Run; 2]) -> Vec<Observation> {
        let mut by_id: BTreeMap<_, _> =
            runs.iter().flat_map(|run| &run.records.unpromised).collect();
        for id in self.left_out(diagnosis) {
            by_id.remove(&id);
        }
        let mut suspects: Vec<Observation> = by_id.into_values().cloned().collect();
        suspects.sort_by(|a, b| a.site.place.cmp(&b.site.place));
        suspects
    }

    /// A shuffled run and a control of the subject alone, if it is a test that behaves alone as it
    /// does among the others. That is quicker, and leaves fewer suspects.
    fn run_alone(
        &self,
        diagnosis: &mut Diagnosis<'_>,
        among_others: &Run,
    ) -> Result<Option<[Arc<Run>; 2]>, Stop> {
        if diagnosis.subject.test_name().is_none() {
            return Ok(None);
        }
        diagnosis.is_alone = true;
        let shuffled = diagnosis.run(&among_others.setting)?;
        if diagnosis.agrees(among_others, &shuffled) {
            let control = diagnosis.run(&control_for(&shuffled))?;
            if diagnosis.agrees(&self.control, &control) {
                return Ok(Some([shuffled, control]));
            }
        }
        diagnosis.is_alone = false;
        Ok(None)
    }

    /// Gives `claim` a finding for each of its sites, from the table of orders, and says whether
    /// one of them is random in `plain`.
    fn describe(&self, diagnosis: &mut Diagnosis<'_>, claim: &mut Claim) -> Result<bool, Stop> {
        diagnosis.suspects.retain(|seen| claim.sites.contains(&seen.site.id));
        diagnosis.suspects.sort_by(|a, b| a.site.place.cmp(&b.site.place));
        let what = claim.what_changed(diagnosis);
        let (mut is_random_in_plain, mut follow_up) = (false, None);
        for seen in &diagnosis.suspects {
            // The elements that the finding shows must be those of the run that it shows.
            let seen = claim.with.records.unpromised.get(&seen.site.id).unwrap_or(seen);
            let order = ORDERS.iter().find(|order| order.kind == seen.kind);
            let order = order.with_context(|| format!("`{}` is not a kind of order", seen.kind))?;
            let mut finding = claim.with.locate((order.finding)(seen, &what));
            let others = diagnosis.suspects.iter().filter(|other| other.site.id != seen.site.id);
            let places = others.filter(|other| other.table.is_none());
            finding.together_with = places.map(|other| other.site.place.clone()).collect();
            claim.findings.push(finding);
            is_random_in_plain |= (order.is_random_in_plain)(seen);
            follow_up = follow_up.or(order.follow_up);
        }
        if let Some(follow_up) = follow_up {
            follow_up(diagnosis, claim)?;
        }
        Ok(is_random_in_plain)
    }

    /// Replaces each of `runs` in which the subject changed by one without the sites `left_out`.
    /// Returns how many there were, or stops with `None` at the first that still differs.
    fn remake(
        &self,
        diagnosis: &mut Diagnosis<'_>,
        runs: &mut [Arc<Run>],
        left_out: &[String],
    ) -> Result<Option<usize>> {
        let mut count = 0;
        for run in runs {
            if !diagnosis.agrees(&self.control, run) {
                *run = diagnosis.run_anyway(&run.setting.all_but(left_out))?;
                if !diagnosis.agrees(&self.control, run) {
                    return Ok(None);
                }
                count += 1;
            }
        }
        Ok(Some(count))
    }
}

/// The claim, with no findings yet, that a minimal set of the suspects changes the subject.
fn narrow(
    diagnosis: &mut Diagnosis<'_>,
    control: &Arc<Run>,
    shuffled: &Run,
) -> Result<Option<Claim>, Stop> {
    let ids = suspect_ids(diagnosis);
    let claim = |(sites, with): (Vec<String>, _)| {
        let lacking =
            |index: usize| as_seen(control, &[&sites[..index], &sites[index + 1..]].concat());
        let without_one = (0..sites.len()).filter(|_| sites.len() > 1).map(lacking).collect();
        Claim { sites, without_one, ..Claim::new(Vec::new(), with, Arc::clone(control)) }
    };

    // Sites that were blamed on another input or test are likely to be at fault here too.
    let proved = locked(&diagnosis.shared.proved);
    let likely: Vec<Vec<String>> = proved.iter().map(|(sites, _)| sites.clone()).collect();
    drop(proved);
    for sites in likely {
        if !sites.is_empty() && sites.iter().all(|id| ids.contains(id)) {
            let run = diagnosis.run_anyway(&shuffled.setting.only(&sites))?;
            if !diagnosis.agrees(control, &run) {
                return Ok(Some(claim((sites, run))));
            }
        }
    }

    let (mut last_changed, mut count) = (None, 0);
    let sites = minimal_set(&ids, |sites| {
        // A run is repeated now and then, since one flaky result would start a long search for a
        // second site that does not exist.
        count += 1;
        if let Some(run) = last_changed.as_ref().filter(|_| count % 16 == 0) {
            diagnosis.repeat(run)?;
        }
        diagnosis.say(&format!("shuffling {} of {} sites", sites.len(), ids.len()));
        let run = diagnosis.run(&shuffled.setting.only(sites))?;
        let has_changed = !diagnosis.agrees(control, &run);
        // In case time runs out, the half that this run points to comes first.
        let shuffled: BTreeSet<&String> = sites.iter().collect();
        diagnosis
            .suspects
            .sort_by_cached_key(|seen| shuffled.contains(&seen.site.id) != has_changed);
        if has_changed {
            last_changed = Some(run);
        }
        Ok::<_, Stop>(has_changed)
    })?;
    Ok(sites.zip(last_changed).map(claim))
}

fn suspect_ids(diagnosis: &Diagnosis<'_>) -> Vec<String> {
    diagnosis.suspects.iter().map(|seen| seen.site.id.clone()).collect()
}

/// Stands for a run of the search that shuffled `sites` and agreed with `control`, and was not kept.
fn as_seen(control: &Run, sites: &[String]) -> Arc<Run> {
    Arc::new(Run { setting: control.setting.only(sites), ..control.clone() })
}
