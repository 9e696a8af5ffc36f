//! Spreads the runs over the cores. The thread that finishes a case's last run judges the case, so
//! outputs are held only for the few cases in progress.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::judge::{Judged, judge};
use super::session::Session;
use crate::report::{Event, Mode};
use crate::run::cases::Case;
use crate::run::process::{locked, map_in_parallel};
use crate::run::{Run, Setting};

/// The runs of one case.
struct Work<'a> {
    case: &'a Case,
    settings: Vec<Setting>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each with the index of its setting.
    runs: Vec<(usize, Arc<Run>)>,
    finished: usize,
    /// Whether the first seed showed that there is nothing to shuffle, so other seeds are needless.
    needs_one_seed: bool,
}

/// Runs and judges `cases`. The results are in the same order.
pub(super) fn run_and_judge(session: &Session<'_>, cases: &[Case]) -> Result<Vec<Judged>> {
    let work = |case| Work { case, settings: settings(session, case), state: Mutex::default() };
    let mut work: Vec<Work<'_>> = cases.iter().map(work).collect();
    let planned = work.iter().map(|work| work.settings.len() as u64).sum();
    (session.reporter.progress)(Event::Planned(planned));

    // A long run that starts last leaves the other cores idle, and large inputs tend to run long.
    work.sort_by_cached_key(|Work { case, .. }| {
        let input = case.input.as_ref().and_then(|it| session.config.root.join(it).metadata().ok());
        Reverse(input.filter(|it| it.is_file()).map_or(u64::MAX, |it| it.len()))
    });
    let mut tasks: Vec<(&Work<'_>, Range<usize>)> = Vec::new();
    for work in &work {
        let all = 0..work.settings.len();
        match work.case.uses_out() {
            // These runs must take turns, so one core does them all and no other waits.
            true => tasks.push((work, all)),
            false => tasks.extend(all.map(|index| (work, index..index + 1))),
        }
    }

    let done = map_in_parallel(&tasks, session.options.jobs(), |(work, indexes)| {
        let judged = work.advance(session, indexes.clone())?;
        Ok(judged.map(|judged| (work.case.position, Box::new(judged))))
    })?;
    let mut judged: Vec<_> = done.into_iter().flatten().collect();
    judged.sort_by_key(|&(position, _)| position);
    Ok(judged.into_iter().map(|(_, judged)| *judged).collect())
}

/// The first seed leads, so that its records are in before the other seeds are due. Between them
/// come the other modes, slowest first.
fn settings(session: &Session<'_>, case: &Case) -> Vec<Setting> {
    let modes = session.options.modes_of(&case.generator);
    let seeds =
        session.options.seeds_of(&case.generator).filter(|_| modes.contains(&Mode::Shuffle));
    let mut shuffled = seeds.map(|seed| Setting::seeded(Mode::Shuffle, Some(seed)));
    let unshuffled = modes.iter().rev().filter(|&&mode| mode != Mode::Shuffle).copied();
    let settings = shuffled.next().into_iter().chain(unshuffled.map(Setting::new)).chain(shuffled);

    // A lone run with no golden would be compared with nothing.
    let is_lone = modes.len() == 1 && (case.golden().is_none() || session.is_blessing);
    let times = case.generator.repeat().max(if is_lone { 2 } else { 1 });
    settings.flat_map(|setting| std::iter::repeat_n(setting, times as usize)).collect()
}

impl Work<'_> {
    /// Makes the runs with these `indexes`, and judges the case if they were its last.
    fn advance(&self, session: &Session<'_>, indexes: Range<usize>) -> Result<Option<Judged>> {
        let is_later_seed = |index: usize| index > 0 && self.settings[index].seed.is_some();
        let progress = session.reporter.progress;
        for index in indexes.clone() {
            let setting = &self.settings[index];
            if !(is_later_seed(index) && locked(&self.state).needs_one_seed) {
                progress(Event::Started(&format!("{} {}", self.case.name, setting.mode)));
                let run = session.programs.run(self.case, setting)?;
                run.faults().for_each(|fault| session.notices.announce(&fault));
                locked(&self.state).add(index, run, self.case);
            }
            progress(Event::Advanced(1));
        }

        let mut state = locked(&self.state);
        state.finished += indexes.len();
        if state.finished < self.settings.len() {
            return Ok(None);
        }
        let State { mut runs, needs_one_seed, .. } = std::mem::take(&mut *state);
        drop(state);
        runs.sort_by_key(|(index, run)| (run.setting.mode, *index));
        // Which needless seeds had already started depends on timing, and the report must not.
        let baseline = Arc::clone(&runs[0].1);
        runs.retain(|(index, run)| {
            !(needs_one_seed && is_later_seed(*index) && run.agrees_with(&baseline))
        });
        let runs: Vec<_> = runs.into_iter().map(|(_, run)| run).collect();
        judge(session, self.case, &runs).map(Some)
    }
}

impl State {
    fn add(&mut self, index: usize, mut run: Run, case: &Case) {
        // Equal outputs share one copy, so the disk holds a large one once and not for each mode.
        if let Some((_, same)) = self.runs.iter().find(|(_, other)| other.output == run.output) {
            run.output = Arc::clone(&same.output);
        }
        // A `command` may use the seed in ways that leave no record, and with `repeat` a tie may
        // show only in some runs.
        let can_tell = case.generator.runs_package(Mode::Shuffle) && case.generator.repeat() == 1;
        if index == 0 && can_tell && run.records.is_complete() {
            self.needs_one_seed = run.records.unpromised.is_empty();
        }
        self.runs.push((index, Arc::new(run)));
    }
}
