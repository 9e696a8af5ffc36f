//! One timing table. Columns are found by heading: LLVM leaves out a CPU column whose total is
//! zero, and adds others on request.

use std::collections::BTreeMap;

use super::Printed;
use super::printed::{LONGEST_HEADING, Line, is_figure};
use crate::perf::profile::PhaseCost;

const TIMES: [&str; 4] = ["User Time", "System Time", "User+System", "Wall Time"];

/// Reads a table at each line of headings in `body`.
pub(super) fn read(title: Option<&str>, body: &[Line<'_>], printed: &mut Printed) {
    for table in body.chunk_by(|_, (_, next)| headings(next).is_none()) {
        let (first, line) = table[0];
        let Some(headings) = headings(line) else { continue };
        let mut rows = rows(&table[1..], &headings, &mut printed.warnings);
        if rows.pop_if(|row| is_total(row)).is_none() {
            let warning = format!("the table at line {first} is cut short: it has no total");
            printed.warnings.push(warning);
        }
        let titled = |row| PhaseCost { table: title.map(str::to_owned), ..row };
        printed.phases.extend(rows.into_iter().map(titled));
    }
}

fn rows(lines: &[Line<'_>], headings: &[&str], warnings: &mut Vec<String>) -> Vec<PhaseCost> {
    // Percentages are all that tell a row of one column from `3 warnings generated.`
    let needs_shares = lines.iter().any(|(_, line)| line.contains("%)"));
    let mut rows = Vec::new();
    let mut strays = Vec::new();
    for &(number, line) in lines {
        match row(line, headings, needs_shares) {
            Some(row) => {
                let stray = |number| format!("line {number} is no row of its table; skipped");
                warnings.extend(strays.drain(..).map(stray));
                rows.push(row);
            }
            // A phase may be called `Total` too, so only the last such row ends the table.
            None if rows.last().is_some_and(is_total) => break,
            None if line.is_empty() => {}
            None => strays.push(number),
        }
    }
    rows
}

fn is_total(row: &PhaseCost) -> bool {
    row.name == "Total"
}

/// The headings before `--- Name ---`, if this is the line of headings.
fn headings(line: &str) -> Option<Vec<&str>> {
    let inner = line.trim_start().strip_prefix("--")?.strip_suffix("--")?;
    if line.len() > LONGEST_HEADING {
        return None;
    }
    let words = inner.split("--").map(|word| word.trim_matches(['-', ' ', '\t']));
    let mut headings: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (headings.pop() == Some("Name") && !headings.is_empty()).then_some(headings)
}

fn row(line: &str, headings: &[&str], needs_shares: bool) -> Option<PhaseCost> {
    let mut rest = line;
    let mut cells = BTreeMap::new();
    for heading in headings {
        let figure = cell(&mut rest, needs_shares && TIMES.contains(heading))?;
        cells.insert((*heading).to_owned(), figure);
    }
    let name = Some(rest.trim()).filter(|name| !name.is_empty())?;
    let [user, system, both, wall] = TIMES.map(|name| cells.remove(name));
    Some(PhaseCost {
        name: name.to_owned(),
        wall_seconds: wall,
        cpu_seconds: both.unwrap_or(user.unwrap_or(0.0) + system.unwrap_or(0.0)),
        other_columns: cells,
        ..PhaseCost::default()
    })
}

/// Takes a figure, and its percentage if it has one, from the front of `rest`.
fn cell(rest: &mut &str, needs_share: bool) -> Option<f64> {
    let text = rest.trim_start();
    let (figure, after) = text.split_at(text.find([' ', '\t', '('])?);
    let percentage = after.trim_start().strip_prefix('(').and_then(|inside| inside.split_once(')'));
    let percentage = percentage.filter(|(share, _)| share.ends_with('%'));
    *rest = percentage.map_or(after, |(_, after)| after);
    if figure == "-----" {
        // LLVM prints this for each cell of a column whose total is next to nothing.
        return Some(0.0);
    }
    figure.parse().ok().filter(|&value| is_figure(value) && (percentage.is_some() || !needs_share))
}
