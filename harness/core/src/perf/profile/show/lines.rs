//! The hot lines of one case: a table for all modes, and a flame graph for each.

use std::collections::BTreeMap;

use super::cells::keep_top;
use crate::perf::measure::{CountedLines, Frame};
use crate::perf::profile::Measurement;
use crate::report::{Column, Section, Table, Text, percent, rounded};

pub(super) fn add(mut section: Section, runs: &[&Measurement], top: usize) -> Section {
    let runs: Vec<_> =
        runs.iter().filter_map(|it| Some((it.label(), it.counted.as_ref()?))).collect();
    if !runs.is_empty() && runs.iter().all(|(_, counted)| counted.lines.is_empty()) {
        return section.paragraph(
            "No instruction could be traced to a line of the project. That takes a compiled \
             program with debug information.",
        );
    }
    section = section.table(table(&runs, top));
    for (mode, counted) in runs {
        let caption = format!("Instructions under {mode}, by the lines that led to them");
        section = section.flame_graph(caption, stacks(&counted.frames));
    }
    section
}

/// Each line's share of each run. A line is ranked by the greatest of those.
fn table(runs: &[(&str, &CountedLines)], top: usize) -> Table {
    const LEAST_SHARE: f64 = 0.001;
    let mut rows = BTreeMap::new();
    for (column, (_, counted)) in runs.iter().enumerate() {
        for line in &counted.lines {
            let shares = rows.entry((line.place(), &line.text)).or_insert(vec![0.0; runs.len()]);
            shares[column] = line.instructions as f64 / counted.instructions.max(1) as f64;
        }
    }
    let greatest = |shares: &[f64]| shares.iter().copied().fold(0.0, f64::max);
    let mut rows: Vec<_> = rows.into_iter().filter(|row| greatest(&row.1) >= LEAST_SHARE).collect();
    rows.sort_by(|a, b| greatest(&b.1).total_cmp(&greatest(&a.1)));

    let modes = runs.iter().map(|(mode, _)| Column::number(*mode));
    let mut table = Table::new(
        [Column::text("Hot line")].into_iter().chain(modes).chain([Column::text("Source")]),
    );
    for ((place, text), shares) in rows {
        let shares = shares.into_iter().map(percent);
        table.row([place.to_string()].into_iter().chain(shares).chain([text.clone()]));
    }
    keep_top(&mut table, top);
    if !table.rows.is_empty() {
        let totals = runs.iter().map(|(_, counted)| rounded(counted.instructions).into());
        table.row([Text::from("All instructions")].into_iter().chain(totals));
    }
    table
}

fn stacks(frames: &[Frame]) -> Vec<(Vec<String>, u64)> {
    let mut stack = Vec::new();
    let with_callers = |Frame { depth, line }: &Frame| {
        stack.truncate(Frame::DEEPEST.min(*depth as usize));
        // The end of a label is cut first, so the file's own name leads.
        let name = line.file.rsplit('/').next().unwrap_or_default();
        let path = if name == line.file { String::new() } else { format!(" in {}", line.file) };
        stack.push(format!("{name}:{} ({}){path}", line.line, line.text));
        (stack.clone(), line.instructions)
    };
    frames.iter().map(with_callers).filter(|&(_, own)| own > 0).collect()
}
