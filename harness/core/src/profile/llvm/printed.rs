//! Finds the tables in a text, and adds up those that repeat.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{json, statistics, timing};
use crate::profile::{Count, PhaseCost, RunProfile};
use crate::view::unstyled;

/// The titles of the probe's own tables. Its tree repeats its flat table, with inclusive times.
const PROBE_TABLE: &str = "Phase Timing";
const PROBE_TREE: &str = "Phase Tree (inclusive times)";

/// The rows of all the tables in a text.
#[derive(Debug, Default)]
pub(in crate::profile) struct Printed {
    pub(in crate::profile) phases: Vec<PhaseCost>,
    pub(in crate::profile) statistics: Vec<Count>,
    /// What could not be read, each with its line number.
    pub(in crate::profile) warnings: Vec<String>,
}

/// A line's number and its text, less trailing space.
pub(super) type Line<'a> = (usize, &'a str);

pub(in crate::profile) fn read(text: &str) -> Printed {
    // A log copied from a CI page may have colour codes and no-break spaces.
    let text = &unstyled(text.strip_prefix('\u{feff}').unwrap_or(text)).replace('\u{a0}', " ");
    let lines: Vec<Line<'_>> = (1..).zip(text.lines().map(str::trim_end)).collect();
    let is_banner = |three: &[Line<'_>]| is_rule(three[0].1) && is_rule(three[2].1);
    let banners = lines.windows(3).enumerate().filter(|(_, three)| is_banner(three));
    let starts: Vec<usize> = banners.map(|(index, _)| index).chain([lines.len()]).collect();

    let mut printed = Printed::default();
    for bounds in starts.windows(2) {
        let title = lines[bounds[0] + 1].1.trim_matches([' ', '.']);
        let body = lines.get(bounds[0] + 3..bounds[1]).unwrap_or_default();
        match title {
            "Statistics Collected" => statistics::read(body, &mut printed),
            PROBE_TREE => {}
            PROBE_TABLE => timing::read(None, body, &mut printed),
            _ => timing::read(Some(title), body, &mut printed),
        }
    }
    let in_json = json::read(text);
    printed.statistics.extend(in_json.statistics);
    // With both flags LLVM prints its timers twice, and the tables name them better.
    if printed.phases.is_empty() {
        printed.phases = in_json.phases;
    }
    printed.add_up_repeats();
    printed
}

fn is_rule(line: &str) -> bool {
    // Output with no final newline may stand before it.
    line.ends_with("----===") && line.contains("===----")
}

impl Printed {
    /// Adds the rows that `run` lacks. A program that links the probe may print its own, too.
    pub(in crate::profile) fn add_to(mut self, run: &mut RunProfile) {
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
    fn add_up_repeats(&mut self) {
        fold_repeats(
            &mut self.phases,
            |phase| (phase.table.clone(), phase.name.clone()),
            |sum, phase| {
                sum.cpu_seconds += phase.cpu_seconds;
                sum.wall_seconds = sum.wall_seconds.zip(phase.wall_seconds).map(|(a, b)| a + b);
                for (heading, value) in phase.other_columns {
                    *sum.other_columns.entry(heading).or_default() += value;
                }
            },
        );
        fold_repeats(
            &mut self.statistics,
            |count| (count.group.clone(), count.name.clone(), count.description.clone()),
            |sum, count| sum.value = sum.value.saturating_add(count.value),
        );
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
