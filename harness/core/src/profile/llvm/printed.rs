//! Finds the tables in a text, and adds up those that repeat.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{json, statistics, timing};
use crate::profile::{Count, PhaseCost, RunProfile};
use crate::view::{count, unstyled};

/// The titles of the probe's own tables. Its tree repeats its flat table, with inclusive times.
const PROBE_TABLE: &str = "Phase Timing";
const PROBE_TREE: &str = "Phase Tree (inclusive times)";

const MOST_WARNINGS: usize = 5;

/// Room for the tables of some 20,000 compilations.
const MOST_LINES: usize = 5_000_000;
/// LLVM's titles and headings take under 150 bytes. Every row gets a copy of its own.
pub(super) const LONGEST_HEADING: usize = 512;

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
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = if text.contains('\n') { text } else { &text.replace('\r', "\n") };
    if text.matches('\n').nth(MOST_LINES).is_some() {
        let warning = format!("over {} lines are too many to search", count(MOST_LINES as u64));
        return Printed { warnings: vec![warning], ..Printed::default() };
    }
    let text = &unstyled(text).replace('\u{a0}', " ");
    let lines: Vec<Line<'_>> = (1..).zip(text.lines().map(str::trim_end)).collect();
    let is_banner = |three: &[Line<'_>]| {
        margin(three[0].1).and(margin(three[2].1)).is_some()
            && three[1..].iter().all(|(_, line)| line.len() <= LONGEST_HEADING)
    };
    let banners = lines.windows(3).enumerate().filter(|(_, three)| is_banner(three));
    let starts: Vec<usize> = banners.map(|(index, _)| index).chain([lines.len()]).collect();

    let mut printed = Printed::default();
    // The end of a log may have lost a table's banner.
    timing::read(None, &lines[..starts[0]], &mut printed);
    for bounds in starts.windows(2) {
        // The second rule's, since output with no final newline may stand before the first.
        let margin = margin(lines[bounds[0] + 2].1).unwrap_or_default();
        let title = without(margin, lines[bounds[0] + 1].1).trim_matches([' ', '\t', '.']);
        let body = lines.get(bounds[0] + 3..bounds[1]).unwrap_or_default().iter();
        let body: Vec<_> = body.map(|&(number, line)| (number, without(margin, line))).collect();
        match title {
            "Statistics Collected" => statistics::read(&body, &mut printed),
            PROBE_TREE => {}
            PROBE_TABLE => timing::read(None, &body, &mut printed),
            _ => timing::read(Some(title), &body, &mut printed),
        }
    }
    if printed.warnings.len() > MOST_WARNINGS + 1 {
        let more = printed.warnings.drain(MOST_WARNINGS..).len();
        printed.warnings.push(format!("{more} more lines or tables could not be read"));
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

/// If `line` is a rule, what stands before it: a CI log's time stamp, or a build tool's prefix.
fn margin(line: &str) -> Option<&str> {
    line.strip_suffix("----===")?.rsplit_once("===----").map(|(margin, _)| margin)
}

/// `line` less `margin`, or less as many words, since a time stamp differs from line to line.
fn without<'a>(margin: &str, line: &'a str) -> &'a str {
    let after_word =
        |rest: &'a str, _| rest.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
    line.strip_prefix(margin).unwrap_or_else(|| margin.split_whitespace().fold(line, after_word))
}

/// Whether `value` could be a time or a count. Sums of such figures stay finite.
pub(super) fn is_figure(value: f64) -> bool {
    value.abs() <= u64::MAX as f64
}

impl Printed {
    /// Adds the rows of another text, as if it followed this one.
    pub(in crate::profile) fn absorb(&mut self, other: Self) {
        self.phases.extend(other.phases);
        self.statistics.extend(other.statistics);
        self.add_up_repeats();
    }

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
