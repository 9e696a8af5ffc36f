//! The rows of the tables that were found, with those that repeat added up.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::perf::profile::{Count, Measurement, PhaseCost};

/// LLVM's titles and headings take under 150 bytes. Every row gets a copy of its own.
pub(super) const LONGEST_HEADING: usize = 512;

/// The rows of all the tables in a text.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub(crate) phases: Vec<PhaseCost>,
    pub(crate) statistics: Vec<Count>,
    /// What could not be read, each with its line number.
    pub(crate) warnings: Vec<String>,
}

/// A line's number and its text, less trailing space.
pub(super) type Line<'a> = (usize, &'a str);

/// Whether `value` could be a time or a count. Sums of such figures stay finite.
pub(super) fn is_figure(value: f64) -> bool {
    value.abs() <= u64::MAX as f64
}

impl Printed {
    /// Adds the rows of another text, as if it followed this one.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.phases.extend(other.phases);
        self.statistics.extend(other.statistics);
        self.add_up_repeats();
    }

    /// Adds the rows that `run` lacks. A program that links the probe may print its own, too.
    pub(crate) fn add_to(mut self, run: &mut Measurement) {
        if !run.phases.is_empty() {
            self.phases.retain(|phase| phase.table.is_some());
        }
        self.statistics.retain(|printed| {
            !run.statistics.iter().any(|known| {
                known.group == printed.group
                    && (known.name == printed.name
                        || known.description.as_deref().map(str::trim)
                            == printed.description.as_deref())
            })
        });
        run.phases.extend(self.phases);
        run.statistics.extend(self.statistics);
    }

    /// A script may run a tool many times, and a tool may run a pass many times.
    pub(super) fn add_up_repeats(&mut self) {
        let key = |phase: &PhaseCost| (phase.table.clone(), phase.name.clone());
        fold_repeats(&mut self.phases, key, |sum, phase| {
            sum.cpu_seconds += phase.cpu_seconds;
            sum.wall_seconds = sum.wall_seconds.zip(phase.wall_seconds).map(|(a, b)| a + b);
            for (heading, value) in phase.other_columns {
                *sum.other_columns.entry(heading).or_default() += value;
            }
        });
        let key = |it: &Count| (it.group.clone(), it.name.clone(), it.description.clone());
        fold_repeats(&mut self.statistics, key, |a, b| a.value = a.value.saturating_add(b.value));
    }
}

/// Folds each row into the first with its key, keeping the order.
fn fold_repeats<T, K: Ord>(rows: &mut Vec<T>, key: fn(&T) -> K, add: fn(&mut T, T)) {
    let mut positions = BTreeMap::new();
    for row in std::mem::take(rows) {
        match positions.entry(key(&row)) {
            Entry::Occupied(first) => add(&mut rows[*first.get()], row),
            Entry::Vacant(place) => {
                place.insert(rows.len());
                rows.push(row);
            }
        }
    }
}
