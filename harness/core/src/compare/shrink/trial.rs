//! Asks whether another input shows the same finding.

use std::path::Path;
use std::time::{Duration, Instant};

use ordcheck_files::{relative_to, write_atomically};

use crate::compare::session::Session;
use crate::report::{Finding, Identity, Kind, Mode, Place};
use crate::run::cases::Case;
use crate::run::process::Ending;
use crate::run::{Run, Selection, Setting, SortedLoops};

const MOST_RUNS: usize = 3000;
/// One seed leaves two tied elements as they were half of the time.
const SEEDS: u64 = 8;

/// The runs in which a finding showed.
pub(in crate::compare) struct Evidence {
    identity: Identity,
    kind: Kind,
    place: Option<Place>,
    undecided: bool,
    shown: (Setting, Ending),
    /// The run that it differed from, which lacks only the cause.
    reference: Option<(Setting, Ending)>,
}

impl Evidence {
    pub(in crate::compare) fn new(finding: &Finding, run: &Run, reference: Option<&Run>) -> Self {
        let outline = |run: &Run| (run.setting.clone(), run.exit.ending);
        Evidence {
            identity: finding.identity(),
            kind: finding.kind,
            place: finding.place(),
            undecided: finding.undecided,
            shown: outline(run),
            reference: reference.map(outline),
        }
    }

    pub(super) fn is_of(&self, finding: &Finding) -> bool {
        self.identity == finding.identity()
    }

    pub(super) fn can_be_repeated(&self) -> bool {
        let is_slow = self.kind == Kind::Timeout
            || self.reference.is_some() && self.shown.1 == Ending::TimedOut;
        !(self.undecided || is_slow || self.kind == Kind::Nondeterministic)
    }
}

pub(super) enum Stop {
    AtLimit,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Stop::Error(error)
    }
}

pub(super) struct Trial<'a> {
    session: &'a Session<'a>,
    /// The failing case, with the file `copy` as its input.
    case: Case,
    copy: &'a Path,
    evidence: &'a Evidence,
    setting: Setting,
    /// What the program said when it failed on the whole input.
    last_words: Option<String>,
    started: Instant,
    runs: usize,
    longest: Duration,
}

impl<'a> Trial<'a> {
    /// The time budget counts from `started`.
    pub(super) fn new(
        session: &'a Session<'a>,
        case: &Case,
        copy: &'a Path,
        evidence: &'a Evidence,
        started: Instant,
    ) -> Self {
        let input = Some(relative_to(&session.config.root, copy));
        // Like a random input, this one has no golden and adds nothing to the coverage.
        let case = Case { input, random_seed: case.random_seed.or(Some(0)), ..case.clone() };
        let (setting, longest) = (evidence.shown.0.clone(), Duration::ZERO);
        Trial {
            session,
            case,
            copy,
            evidence,
            setting,
            last_words: None,
            started,
            runs: 0,
            longest,
        }
    }

    /// Whether a copy of the `whole` input shows the finding.
    pub(super) fn start(&mut self, whole: &[u8]) -> Result<bool, Stop> {
        // A sample could miss the fault in a part of the input, though it is still there.
        let is_a_fault = self.evidence.reference.is_none() && self.evidence.kind != Kind::Crash;
        if is_a_fault && self.setting.mode == Mode::Cached {
            self.setting.mode = Mode::Full;
        }
        if let (Kind::HashOrder, Selection::Only(tables)) =
            (self.evidence.kind, &self.setting.sites)
        {
            write_atomically(self.copy, whole)?;
            self.setting.sorted = self.other_loops(tables.clone())?;
        }
        let mut is_shown = self.shows(whole)?;
        if !is_shown && self.setting != self.evidence.shown.0 {
            self.setting = self.evidence.shown.0.clone();
            is_shown = self.shows(whole)?;
        }
        // An input that is cut short may send the program into an endless loop.
        self.case.timeout = self.case.timeout.min(Duration::from_secs(2) + 10 * self.longest);
        Ok(is_shown)
    }

    /// The loops over `tables` but the finding's, whose order could otherwise pass for it.
    fn other_loops(&mut self, tables: Vec<String>) -> Result<SortedLoops, Stop> {
        let mut sorted = SortedLoops { tables, except: Vec::new() };
        let run = self.run(&Setting { sorted: sorted.clone(), ..self.setting.clone() })?;
        let line = |place: &Place| (run.respelt(place.file.clone()), place.line);
        let blamed = self.evidence.place.as_ref().map(line);
        let loops = run.records.loops.values();
        let there = loops.filter(|it| it.caller.place.as_ref().map(line) == blamed);
        sorted.except.extend(there.map(|it| it.id.clone()));
        Ok(sorted)
    }

    pub(super) fn shows(&mut self, text: &[u8]) -> Result<bool, Stop> {
        write_atomically(self.copy, text)?;
        let (evidence, setting) = (self.evidence, self.setting.clone());
        if let Some(reference) = &evidence.reference {
            return self.differs(reference);
        }
        let run = self.run(&setting)?;
        if run.faults().any(|fault| evidence.is_of(&fault)) {
            return Ok(true);
        }
        let is_there = |it: &Finding| it.kind == evidence.kind && it.place() == evidence.place;
        let Some(failure) = run.failure.filter(is_there) else { return Ok(false) };
        // A broken input makes many programs fail with the same status, but for another reason.
        let said = failure.stderr.as_deref().and_then(|it| it.lines().last()).unwrap_or_default();
        let words = (failure.message + said).replace(|c: char| c.is_ascii_digit(), "");
        Ok(*self.last_words.get_or_insert_with(|| words.clone()) == words)
    }

    /// Whether the cause still changes the result, under the finding's seed or one of the next.
    fn differs(&mut self, (reference, ending): &(Setting, Ending)) -> Result<bool, Stop> {
        let (shown, shown_ending) = &self.evidence.shown;
        let (mut unshuffled, sorted) = (None, self.setting.sorted.clone());
        for step in 0..if shown.is_shuffled() { SEEDS } else { 1 } {
            let reseeded = |it: &Setting| Setting {
                seed: it.seed.map(|it| it.wrapping_add(step)),
                sorted: sorted.clone(),
                ..it.clone()
            };
            let with = self.run(&reseeded(shown))?;
            let reaches_the_site = with.records.unpromised.keys().any(|id| shown.shuffles(id));
            if shown.is_shuffled() && with.records.is_complete() && !reaches_the_site {
                break;
            }
            let without = unshuffled.take().map_or_else(|| self.run(&reseeded(reference)), Ok)?;
            if without.exit.ending != *ending || with.was_cut_short() {
                break;
            } else if with.exit.ending == *shown_ending && !with.agrees_with(&without) {
                return Ok(true);
            }
            unshuffled = (!reference.is_shuffled()).then_some(without);
        }
        Ok(false)
    }

    fn run(&mut self, setting: &Setting) -> Result<Run, Stop> {
        if self.runs == MOST_RUNS || self.started.elapsed() >= self.session.config.bisect_budget {
            return Err(Stop::AtLimit);
        }
        let run = self.session.programs.run(&self.case, setting)?;
        (self.runs, self.longest) = (self.runs + 1, self.longest.max(run.exit.wall));
        Ok(run)
    }
}
