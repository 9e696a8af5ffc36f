//! Finds the tables in a text.

use super::printed::{LONGEST_HEADING, Line, Printed};
use super::{json, timing};
use crate::perf::profile::Count;
use crate::report::count;
use crate::report::view::unstyled;

/// The titles of the probe's own tables. Its tree repeats its flat table, with inclusive times.
const PROBE_TABLE: &str = "Phase Timing";
const PROBE_TREE: &str = "Phase Tree (inclusive times)";

const MOST_WARNINGS: usize = 5;

/// Room for the tables of some 20,000 compilations.
const MOST_LINES: usize = 5_000_000;

pub(crate) fn read(text: &str) -> Printed {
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
            "Statistics Collected" => read_statistics(&body, &mut printed),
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

/// The table of `-stats`.
fn read_statistics(body: &[Line<'_>], printed: &mut Printed) {
    let rows = body.iter().skip_while(|(_, line)| line.is_empty());
    for &(number, line) in rows.take_while(|(_, line)| !line.is_empty()) {
        match statistic(line) {
            Some(count) => printed.statistics.push(count),
            None => printed.warnings.push(format!("line {number} is no statistic; skipped")),
        }
    }
}

/// `VALUE GROUP - DESCRIPTION`. The group and the description may both hold hyphens.
fn statistic(line: &str) -> Option<Count> {
    let (value, rest) = line.trim_start().split_once([' ', '\t'])?;
    let (group, description) =
        rest.split_once(" - ").or_else(|| Some((rest.strip_suffix(" -")?, "")))?;
    let (group, description) = (group.trim().to_owned(), Some(description.trim().to_owned()));
    Some(Count { group, name: None, description, value: value.parse().ok()? })
}
