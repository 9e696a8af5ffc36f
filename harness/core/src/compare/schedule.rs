//! Spreads the runs over the cores. Whoever finishes a case's last run judges it, so outputs are
//! held only for the few cases in progress.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::judge::{Judged, judge};
use super::session::Session;
use crate::plan::Case;
use crate::report::Mode;
use crate::run::{Run, RunOptions};
use crate::support::{Event, locked, map_in_parallel};

/// One run of a case.
#[derive(Clone, Copy)]
struct Step {
    mode: Mode,
    seed: Option<u64>,
    /// A later seed, which is needless if no site sees a tie.
    optional: bool,
}

struct Work<'a> {
    case: &'a Case,
    steps: Vec<Step>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    runs: Vec<(usize, Run)>,
    finished: usize,
    has_no_ties: bool,
}

/// Runs and judges `cases`. The results are in the same order.
pub(super) fn examine(session: &Session<'_>, cases: &[Case]) -> Result<Vec<Judged>> {
    let work: Vec<Work<'_>> = cases
        .iter()
        .map(|case| Work { case, steps: steps(session, case), state: Mutex::default() })
        .collect();
    (session.progress)(Event::Planned(work.iter().map(|work| work.steps.len() as u64).sum()));

    // A long run that starts last leaves the other cores idle, and large inputs tend to run long.
    let size = |case: &Case| {
        case.input.as_ref().and_then(|input| session.config().root.join(input).metadata().ok())
    };
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_cached_key(|&index| {
        Reverse(size(&cases[index]).filter(|it| it.is_file()).map_or(u64::MAX, |it| it.len()))
    });
    let mut tasks: Vec<(usize, Range<usize>)> = Vec::new();
    for index in order {
        let count = work[index].steps.len();
        match cases[index].uses_out() {
            // These runs take turns anyway, so one core does them all and no other waits.
            true => tasks.push((index, 0..count)),
            false => tasks.extend((0..count).map(|step| (index, step..step + 1))),
        }
    }

    let done = map_in_parallel(&tasks, session.jobs(), |(index, steps)| {
        Ok(work[*index].advance(session, steps.clone())?.map(|judged| (*index, Box::new(judged))))
    })?;
    let mut judged: Vec<_> = done.into_iter().flatten().collect();
    judged.sort_by_key(|&(index, _)| index);
    Ok(judged.into_iter().map(|(_, judged)| *judged).collect())
}

/// The first seed leads, so that its records are in before the later seeds are due. Then come the
/// modes, slowest first.
fn steps(session: &Session<'_>, case: &Case) -> Vec<Step> {
    let modes = session.options.modes_of(&case.generator);
    let seeds =
        session.options.seeds_of(&case.generator).filter(|_| modes.contains(&Mode::Shuffle));
    let mut shuffles = seeds.enumerate().map(|(n, seed)| Step {
        mode: Mode::Shuffle,
        seed: Some(seed),
        optional: n > 0,
    });
    let unshuffled = modes.iter().rev().filter(|&&mode| mode != Mode::Shuffle);
    let unshuffled = unshuffled.map(|&mode| Step { mode, seed: None, optional: false });
    let steps = shuffles.next().into_iter().chain(unshuffled).chain(shuffles);
    // A lone run with no golden would be compared with nothing.
    let least =
        if modes.len() == 1 && (case.golden().is_none() || session.blessing) { 2 } else { 1 };
    steps
        .flat_map(|step| std::iter::repeat_n(step, case.generator.repeat().max(least) as usize))
        .collect()
}

impl Work<'_> {
    /// Takes `steps`, and judges the case if they were its last.
    fn advance(&self, session: &Session<'_>, steps: Range<usize>) -> Result<Option<Judged>> {
        for index in steps.clone() {
            let Step { mode, seed, optional } = self.steps[index];
            if !(optional && locked(&self.state).has_no_ties) {
                (session.progress)(Event::Started(&format!("{} {mode}", self.case.name)));
                let run =
                    session.target.run(self.case, &RunOptions { seed, ..RunOptions::new(mode) })?;
                locked(&self.state).add(index, run, self.case);
            }
            (session.progress)(Event::Advanced(1));
        }
        let mut state = locked(&self.state);
        state.finished += steps.len();
        if state.finished < self.steps.len() {
            return Ok(None);
        }
        let State { mut runs, has_no_ties, .. } = std::mem::take(&mut *state);
        drop(state);
        runs.sort_by_key(|(index, run)| (run.mode, *index));
        // Which needless seeds had already started depends on timing, and the report must not.
        let needless = |index: usize, run: &Run| {
            has_no_ties && self.steps[index].optional && run.agrees_with(&runs[0].1)
        };
        let kept: Vec<bool> = runs.iter().map(|(index, run)| !needless(*index, run)).collect();
        let runs: Vec<Run> =
            runs.into_iter().zip(kept).filter_map(|((_, run), kept)| kept.then_some(run)).collect();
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
        let is_proof = index == 0 && run.program.is_some() && case.generator.repeat() == 1;
        self.has_no_ties |= is_proof && run.records.is_complete() && run.records.ties.is_empty();
        self.runs.push((index, run));
    }
}
