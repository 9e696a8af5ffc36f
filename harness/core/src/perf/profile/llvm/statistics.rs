//! The table of `-stats`.

use super::Printed;
use super::printed::Line;
use crate::perf::profile::Count;

pub(super) fn read(body: &[Line<'_>], printed: &mut Printed) {
    let rows = body.iter().skip_while(|(_, line)| line.is_empty());
    for &(number, line) in rows.take_while(|(_, line)| !line.is_empty()) {
        match row(line) {
            Some(count) => printed.statistics.push(count),
            None => printed.warnings.push(format!("line {number} is no statistic; skipped")),
        }
    }
}

/// `VALUE GROUP - DESCRIPTION`. The group and the description may both hold hyphens.
fn row(line: &str) -> Option<Count> {
    let (value, rest) = line.trim_start().split_once([' ', '\t'])?;
    let (group, description) =
        rest.split_once(" - ").or_else(|| Some((rest.strip_suffix(" -")?, "")))?;
    Some(Count {
        group: group.trim().to_owned(),
        name: None,
        description: Some(description.trim().to_owned()),
        value: value.parse().ok()?,
    })
}
