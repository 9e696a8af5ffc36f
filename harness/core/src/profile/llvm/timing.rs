//! One timing table. Columns are found by heading: LLVM leaves out a CPU column whose total is
//! zero, and adds others on request.

use std::collections::BTreeMap;

use super::Printed;
use super::printed::Line;
use crate::profile::PhaseCost;

pub(super) fn read(table: Option<&str>, body: &[Line<'_>], printed: &mut Printed) {
    let mut lines = body.iter();
    let Some((first, headings)) = lines.find_map(|&(number, line)| Some((number, headings(line)?)))
    else {
        return;
    };
    let mut rows = Vec::new();
    for &(number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        match row(line, &headings) {
            // A phase may be called `Total` too, so only the last such row ends the table.
            Some(row) => rows.push(PhaseCost { table: table.map(str::to_owned), ..row }),
            None if rows.last().is_some_and(is_total) => break,
            None => printed.warnings.push(format!("line {number} is no row of its table; skipped")),
        }
    }
    if rows.pop_if(|row| is_total(row)).is_none() {
        printed.warnings.push(format!("the table at line {first} is cut short: it has no total"));
    }
    printed.phases.extend(rows);
}

fn is_total(row: &PhaseCost) -> bool {
    row.name == "Total"
}

/// The headings before `--- Name ---`, if this is the line of headings.
fn headings(line: &str) -> Option<Vec<&str>> {
    let words = line.split("--").map(|word| word.trim_matches(['-', ' ', '\t']));
    let mut headings: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (headings.pop() == Some("Name") && !headings.is_empty()).then_some(headings)
}

fn row(line: &str, headings: &[&str]) -> Option<PhaseCost> {
    let mut rest = line;
    let mut cells = BTreeMap::new();
    for heading in headings {
        cells.insert((*heading).to_owned(), cell(&mut rest)?);
    }
    let name = Some(rest.trim()).filter(|name| !name.is_empty())?;
    let [user, system, both, wall] =
        ["User Time", "System Time", "User+System", "Wall Time"].map(|name| cells.remove(name));
    Some(PhaseCost {
        name: name.to_owned(),
        wall_seconds: wall,
        cpu_seconds: both.unwrap_or(user.unwrap_or(0.0) + system.unwrap_or(0.0)),
        other_columns: cells,
        ..PhaseCost::default()
    })
}

/// Takes a figure, and its percentage if it has one, from the front of `rest`.
fn cell(rest: &mut &str) -> Option<f64> {
    let text = rest.trim_start();
    let (figure, after) = text.split_at(text.find([' ', '\t', '('])?);
    let percentage = after.trim_start().strip_prefix('(').and_then(|inside| inside.split_once(')'));
    *rest = percentage.filter(|(share, _)| share.ends_with('%')).map_or(after, |(_, after)| after);
    if figure == "-----" {
        // LLVM prints this for each cell of a column whose total is next to nothing.
        return Some(0.0);
    }
    figure.parse().ok().filter(|value: &f64| value.is_finite())
}
