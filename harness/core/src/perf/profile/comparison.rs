//! Two profiles, phase by phase and counter by counter.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::align::{self, PhaseRow};
use super::{CaseProfile, PhaseCost, ProcessCost, RunProfile};
use crate::report::Mode;

/// An old run against a new one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Comparison {
    /// The old run.
    pub old: Side,
    /// The new run.
    pub new: Side,
    /// Every phase of either.
    pub phases: Vec<PhaseChange>,
    /// Every counter of either.
    pub statistics: Vec<CountChange>,
}

/// Which run one side of a comparison is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Side {
    /// Its case.
    pub case: String,
    /// Its mode.
    pub mode: Option<Mode>,
    /// What its whole process cost.
    pub process: Option<ProcessCost>,
}

/// One phase in both runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PhaseChange {
    /// The LLVM table that it came from.
    pub table: Option<String>,
    /// The phase's name.
    pub name: String,
    /// Its time in the old run, if it ran.
    pub old_seconds: Option<f64>,
    /// Its time in the new run, if it ran.
    pub new_seconds: Option<f64>,
    /// Its check work in the old run.
    pub old_check_work: u64,
    /// Its check work in the new run.
    pub new_check_work: u64,
}

/// One counter in both runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct CountChange {
    /// The part of the program that counts it.
    pub group: String,
    /// Its name in the group.
    pub name: Option<String>,
    /// What it counts.
    pub description: Option<String>,
    /// The old count.
    pub old: u64,
    /// The new count.
    pub new: u64,
}

/// Compares each run with its counterpart, and notes those that have none.
pub(super) fn compare(
    old: &[CaseProfile],
    new: &[CaseProfile],
    notes: &mut Vec<String>,
) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    let cases = pair(old, new, &[|case| Some(&case.name), input_of]);
    for &(old, new) in &cases.pairs {
        let runs = pair(&old.runs, &new.runs, &[|run| Some(run.label())]);
        let each = runs.pairs.iter().map(|&(a, b)| Comparison::new((old, a), (new, b), notes));
        comparisons.extend(each);
        runs.note_leftovers(notes, |run| format!("`{}` under `{}`", new.name, run.label()));
    }
    cases.note_leftovers(notes, |case| format!("`{}`", case.name));
    ensure!(
        !comparisons.is_empty(),
        "the two profiles have no case and mode in common: the old has {}, and the new has {}",
        contents(old),
        contents(new)
    );
    Ok(comparisons)
}

/// The case's name less its generator.
fn input_of(case: &CaseProfile) -> Option<&str> {
    Some(case.name.split_once("::")?.1)
}

fn contents(cases: &[CaseProfile]) -> String {
    let describe = |case: &CaseProfile| {
        let modes: Vec<_> = case.runs.iter().map(RunProfile::label).collect();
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

/// What two items must share to be a pair.
type KeyOf<T> = fn(&T) -> Option<&str>;

/// Pairs by the first of `keys` that pairs anything. One item a side is a pair in any case.
fn pair<'a, T>(old: &'a [T], new: &'a [T], keys: &[KeyOf<T>]) -> Pairing<'a, T> {
    if let ([old], [new]) = (old, new) {
        return Pairing { pairs: vec![(old, new)], only_old: vec![], only_new: vec![] };
    }
    let by = |key_of: &KeyOf<T>| {
        let mut waiting = BTreeMap::<_, Vec<usize>>::new();
        for (index, item) in old.iter().enumerate().rev() {
            waiting.entry(key_of(item)).or_default().push(index);
        }
        waiting.remove(&None);
        let mut unpaired: Vec<_> = old.iter().map(Some).collect();
        let (mut pairs, mut only_new) = (vec![], vec![]);
        for item in new {
            let index = waiting.get_mut(&key_of(item)).and_then(Vec::pop);
            match index.and_then(|index| unpaired[index].take()) {
                Some(other) => pairs.push((other, item)),
                None => only_new.push(item),
            }
        }
        Pairing { pairs, only_old: unpaired.into_iter().flatten().collect(), only_new }
    };
    let unpaired = || Pairing {
        pairs: vec![],
        only_old: old.iter().collect(),
        only_new: new.iter().collect(),
    };
    keys.iter().map(by).find(|pairing| !pairing.pairs.is_empty()).unwrap_or_else(unpaired)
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
        old: (&CaseProfile, &RunProfile),
        new: (&CaseProfile, &RunProfile),
        notes: &mut Vec<String>,
    ) -> Self {
        let runs = [old.1, new.1];
        let mut phases = Vec::new();
        for rows in align::phases(&runs).chunk_by(|a, b| a.table == b.table) {
            let seconds = shared_clock(rows, notes);
            phases.extend(rows.iter().map(|row| PhaseChange {
                table: row.table.map(str::to_owned),
                name: row.name.to_owned(),
                old_seconds: row.cells[0].map(seconds),
                new_seconds: row.cells[1].map(seconds),
                old_check_work: row.cells[0].map_or(0, |phase| phase.check_work),
                new_check_work: row.cells[1].map_or(0, |phase| phase.check_work),
            }));
        }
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
        Self { old, new, phases, statistics: statistics.collect() }
    }
}

/// Picks the time that both sides of one table have, and notes if that is not wall time.
fn shared_clock(rows: &[PhaseRow<'_>], notes: &mut Vec<String>) -> fn(&PhaseCost) -> f64 {
    let side = |column: usize| rows.iter().filter_map(move |row| row.cells[column]);
    let [old_has_wall, new_has_wall] =
        [0, 1].map(|column| side(column).next().map(|phase| phase.wall_seconds.is_some()));
    if old_has_wall.zip(new_has_wall).is_none_or(|(old, new)| old == new) {
        return PhaseCost::seconds;
    }
    let start = format!("only one side of `{}` has wall time", rows[0].table.unwrap_or("Phase"));
    if (0..2).all(|column| side(column).any(|phase| phase.cpu_seconds > 0.0)) {
        notes.push(format!("{start}, so CPU times are compared"));
        |phase| phase.cpu_seconds
    } else {
        notes.push(format!("{start}, which is compared with the other's CPU time"));
        PhaseCost::seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(names: &[&str], modes: &[Mode]) -> Vec<CaseProfile> {
        let run = |&mode| RunProfile { mode: Some(mode), ..RunProfile::default() };
        let case = |name: &&str| CaseProfile {
            name: (*name).into(),
            runs: modes.iter().map(run).collect(),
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
