//! Two profiles, phase by phase and counter by counter.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::{CaseProfile, Measurement, PhaseCost, ProcessCost, align};
use crate::perf::change::changes;
use crate::report::Mode;

/// An old run against a new one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Comparison {
    pub old: Side,
    pub new: Side,
    pub phases: Vec<PhaseChange>,
    pub statistics: Vec<CountChange>,
    /// The lines that moved by a thousandth of a run or more, the furthest first.
    pub lines: Vec<LineChange>,
}

/// The instructions of one line in both runs. It is known by its file and text, since it may move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct LineChange {
    pub file: String,
    pub text: String,
    pub old: Option<u64>,
    pub new: Option<u64>,
}

/// Which run one side of a comparison is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Side {
    pub case: String,
    pub mode: Option<Mode>,
    pub process: Option<ProcessCost>,
}

/// One phase in both runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PhaseChange {
    pub table: Option<String>,
    pub name: String,
    pub old_seconds: Option<f64>,
    pub new_seconds: Option<f64>,
    pub old_check_work: u64,
    pub new_check_work: u64,
}

/// One counter in both runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct CountChange {
    pub group: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub old: u64,
    pub new: u64,
}

/// Compares each run with its counterpart, and notes those that have none.
pub(super) fn compare(
    old: &[CaseProfile],
    new: &[CaseProfile],
    notes: &mut Vec<String>,
) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    let by_name = pair(old, new, |case| Some(&case.name));
    let cases = if by_name.pairs.is_empty() { pair(old, new, input_of) } else { by_name };
    for &(old, new) in &cases.pairs {
        let runs = pair(&old.runs, &new.runs, |run| Some(run.label()));
        let each = runs.pairs.iter().map(|&(a, b)| Comparison::new((old, a), (new, b), notes));
        comparisons.extend(each);
        runs.note_leftovers(notes, |run| format!("`{}` under `{}`", new.name, run.label()));
    }
    cases.note_leftovers(notes, |case| format!("`{}`", case.name));
    let held = format!("the old has {}, and the new has {}", contents(old), contents(new));
    ensure!(!comparisons.is_empty(), "the two profiles have no case and mode in common: {held}");
    Ok(comparisons)
}

/// The case's name less its generator.
fn input_of(case: &CaseProfile) -> Option<&str> {
    Some(case.name.split_once("::")?.1)
}

fn contents(cases: &[CaseProfile]) -> String {
    let describe = |case: &CaseProfile| {
        let modes: Vec<_> = case.runs.iter().map(Measurement::label).collect();
        format!("`{}` ({})", case.name, modes.join(", "))
    };
    match cases {
        [] => "nothing".to_owned(),
        [only] => describe(only),
        [first, rest @ ..] => format!("{} and {} more", describe(first), rest.len()),
    }
}

struct Pairing<'a, T> {
    pairs: Vec<(&'a T, &'a T)>,
    only_old: Vec<&'a T>,
    only_new: Vec<&'a T>,
}

/// Pairs the items that have the same key. One item a side is a pair in any case.
fn pair<'a, T>(old: &'a [T], new: &'a [T], key_of: fn(&T) -> Option<&str>) -> Pairing<'a, T> {
    if let ([old], [new]) = (old, new) {
        return Pairing { pairs: vec![(old, new)], only_old: vec![], only_new: vec![] };
    }
    let mut waiting = BTreeMap::<_, Vec<&T>>::new();
    old.iter().rev().for_each(|item| waiting.entry(key_of(item)).or_default().push(item));
    let (mut pairs, mut only_new) = (vec![], vec![]);
    for item in new {
        match key_of(item).and_then(|key| waiting.get_mut(&Some(key))?.pop()) {
            Some(other) => pairs.push((other, item)),
            None => only_new.push(item),
        }
    }
    Pairing { pairs, only_old: waiting.into_values().flatten().collect(), only_new }
}

impl<T> Pairing<'_, T> {
    fn note_leftovers(&self, notes: &mut Vec<String>, name: impl Fn(&T) -> String) {
        for (side, items) in [("old", &self.only_old), ("new", &self.only_new)] {
            if !items.is_empty() {
                let names: Vec<String> = items.iter().map(|item| name(item)).collect();
                notes.push(format!("only the {side} profile has {}", names.join(", ")));
            }
        }
    }
}

impl Comparison {
    fn new(
        old: (&CaseProfile, &Measurement),
        new: (&CaseProfile, &Measurement),
        notes: &mut Vec<String>,
    ) -> Self {
        let runs = [old.1, new.1];
        let mut tables = Vec::new();
        for phase in new.1.phases.iter().chain(&old.1.phases) {
            if !tables.contains(&&phase.table) {
                tables.push(&phase.table);
            }
        }
        let phases =
            tables.into_iter().flat_map(|table| phase_changes(table, runs, notes)).collect();
        let statistics = align::statistics(&runs).into_iter().map(|row| CountChange {
            group: row.first.group.clone(),
            name: row.first.name.clone(),
            description: row.first.description.clone(),
            old: row.values[0],
            new: row.values[1],
        });
        let [old, new] = [old, new].map(|(case, run)| Side {
            case: case.name.clone(),
            mode: run.mode,
            process: run.process,
        });
        Self { old, new, phases, statistics: statistics.collect(), lines: line_changes(runs) }
    }
}

fn line_changes(runs: [&Measurement; 2]) -> Vec<LineChange> {
    let [Some(old), Some(new)] = runs.map(|run| run.counted.as_ref()) else { return Vec::new() };
    let [before, after] = [old, new].map(|counted| {
        let mut sums = BTreeMap::<_, f64>::new();
        for line in &counted.lines {
            *sums.entry((&line.file, &line.text)).or_default() += line.instructions as f64;
        }
        sums
    });
    // A profile leaves out what is smaller, so that must not seem new or gone.
    let least = old.instructions.max(new.instructions) as f64 / 1000.0;
    let moved = changes(before, after).into_iter().filter(|change| {
        change.excess(1.0).abs()
            > least * if change.before.and(change.after).is_some() { 1.0 } else { 2.0 }
    });
    let rows = moved.map(|change| LineChange {
        file: change.key.0.clone(),
        text: change.key.1.clone(),
        old: change.before.map(|it| it as u64),
        new: change.after.map(|it| it as u64),
    });
    rows.collect()
}

/// The phases of one table in both runs, the one that moved furthest first.
fn phase_changes(
    table: &Option<String>,
    runs: [&Measurement; 2],
    notes: &mut Vec<String>,
) -> Vec<PhaseChange> {
    let sides: [BTreeMap<&str, &PhaseCost>; 2] = runs.map(|run| {
        run.phases.iter().filter(|it| it.table == *table).map(|it| (it.name.as_str(), it)).collect()
    });
    let has_wall =
        sides.each_ref().map(|side| side.values().next().map(|it| it.wall_seconds.is_some()));
    let mut seconds: fn(&PhaseCost) -> f64 = PhaseCost::seconds;
    if matches!(has_wall, [Some(old), Some(new)] if old != new) {
        let start =
            format!("only one side of `{}` has wall time", table.as_deref().unwrap_or("Phase"));
        if sides.iter().all(|side| side.values().any(|phase| phase.cpu_seconds > 0.0)) {
            notes.push(format!("{start}, so CPU times are compared"));
            seconds = |phase| phase.cpu_seconds;
        } else {
            notes.push(format!("{start}, which is compared with the other's CPU time"));
        }
    }
    let [old, new] =
        sides.each_ref().map(|side| side.iter().map(|(&name, it)| (name, seconds(it))));
    let work = |side: usize, name| sides[side].get(name).map_or(0, |phase| phase.check_work);
    let rows = changes(old, new).into_iter().map(|change| PhaseChange {
        table: table.clone(),
        name: change.key.to_owned(),
        old_seconds: change.before,
        new_seconds: change.after,
        old_check_work: work(0, change.key),
        new_check_work: work(1, change.key),
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(names: &[&str], modes: &[Mode]) -> Vec<CaseProfile> {
        let run = |&mode| Measurement { mode: Some(mode), ..Measurement::default() };
        let case = |name: &&str| CaseProfile {
            name: (*name).into(),
            runs: modes.iter().map(run).collect(),
            ..CaseProfile::default()
        };
        names.iter().map(case).collect()
    }

    fn paired(old: &[CaseProfile], new: &[CaseProfile]) -> (Vec<String>, Vec<String>) {
        let mut notes = Vec::new();
        let side = |side: &Side| format!("{}/{}", side.case, side.mode.unwrap());
        let comparisons = compare(old, new, &mut notes).unwrap();
        (comparisons.iter().map(|c| format!("{} {}", side(&c.old), side(&c.new))).collect(), notes)
    }

    #[test]
    fn names_and_modes_pair_and_leftovers_are_noted() {
        let old = cases(&["a::x", "b::y"], &[Mode::Off, Mode::Full]);
        let (pairs, notes) = paired(&old, &cases(&["a::y", "a::x"], &[Mode::Full]));
        assert_eq!(pairs, ["a::x/full a::x/full"]);
        assert_eq!(
            notes,
            [
                "only the old profile has `a::x` under `off`",
                "only the old profile has `b::y`",
                "only the new profile has `a::y`"
            ]
        );
    }

    #[test]
    fn two_generators_pair_by_input_and_lone_runs_always_pair() {
        let full = [Mode::Full];
        let (pairs, _) = paired(&cases(&["a::x", "a::y"], &full), &cases(&["b::y", "b::x"], &full));
        assert_eq!(pairs, ["a::y/full b::y/full", "a::x/full b::x/full"]);
        assert_eq!(paired(&cases(&["a"], &[Mode::Off]), &cases(&["b"], &full)).0, ["a/off b/full"]);
    }

    #[test]
    fn a_side_without_wall_time_is_compared_by_cpu_time() {
        let side = |wall_seconds, cpu_seconds| {
            let mut cases = cases(&["a"], &[Mode::Off]);
            cases[0].runs[0].phases.push(PhaseCost {
                wall_seconds,
                cpu_seconds,
                ..PhaseCost::default()
            });
            cases
        };
        let mut notes = Vec::new();
        let comparisons = compare(&side(Some(9.0), 2.0), &side(None, 3.0), &mut notes).unwrap();
        let phase = &comparisons[0].phases[0];
        assert_eq!((phase.old_seconds, phase.new_seconds), (Some(2.0), Some(3.0)));
        assert_eq!(notes, ["only one side of `Phase` has wall time, so CPU times are compared"]);
    }

    #[test]
    fn nothing_in_common_is_an_error() {
        let (old, new) = (cases(&["a", "b"], &[Mode::Off]), cases(&["c"], &[Mode::Off]));
        let error = compare(&old, &new, &mut Vec::new()).unwrap_err().to_string();
        assert!(
            error.ends_with("the old has `a` (off) and 1 more, and the new has `c` (off)"),
            "{error}"
        );
    }
}
