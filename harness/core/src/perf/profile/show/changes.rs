//! One comparison: what moved, the largest move first.

use super::cells::{counter_cells, keep_top};
use crate::perf::change::{self, Change};
use crate::perf::measure::Count;
use crate::perf::profile::{Comparison, CountChange, LineChange, PhaseChange, ProcessCost, Side};
use crate::report::{
    BarChart, Column, Section, Table, Text, count, duration, mebibytes, plural, rounded,
};

/// One run of each side cannot tell a smaller change of time from noise, so it gets no colour.
const NOTABLE_RATIO: f64 = 1.1;
const NOTABLE_SECONDS: f64 = 0.005;
const MOST_CHARTED: usize = 4;

pub(super) fn section(comparison: &Comparison, top: usize) -> Section {
    let Comparison { old, new, phases, statistics, lines } = comparison;
    let title = match (name(old), name(new)) {
        (old, new) if old == new => format!("Changes in {new}"),
        (old, new) => format!("Changes from {old} to {new}"),
    };
    let mut section = Section::new(title).table(whole_runs(old.process, new.process));
    section = section.table(line_table(lines, top));
    let mut chart = None;
    for rows in phases.chunk_by(|a, b| a.table == b.table) {
        section = section.table(phase_table(rows, top));
        chart.get_or_insert_with(|| phase_chart(rows));
    }
    section = section.chart(chart.unwrap_or_default());

    let (same, changed): (Vec<_>, Vec<_>) = statistics.iter().partition(|row| row.old == row.new);
    section = section.table(counter_table(&changed));
    if !same.is_empty() {
        section = section.paragraph(format!("{} did not change.", plural(same.len(), "counter")));
    }
    section
}

fn name(side: &Side) -> String {
    side.mode.map_or_else(|| side.case.clone(), |mode| format!("{} under {mode}", side.case))
}

fn time_cells(before: Option<f64>, after: Option<f64>) -> [Text; 3] {
    let is_notable = before.zip(after).is_some_and(|(old, new)| {
        old.max(new) > old.min(new) * NOTABLE_RATIO && (new - old).abs() > NOTABLE_SECONDS
    });
    Change { key: (), before, after }.cells(duration, is_notable)
}

fn columns(first: &str) -> Vec<Column> {
    [Column::text(first)].into_iter().chain(["Old", "New", "Change"].map(Column::number)).collect()
}

fn whole_runs(old: Option<ProcessCost>, new: Option<ProcessCost>) -> Table {
    let mut table = Table::new(columns("Whole run"));
    let Some((old, new)) = old.zip(new) else { return table };
    let times = |(old, new)| time_cells(Some(old), Some(new));
    let amounts = |(old, new): (u64, u64), show: fn(u64) -> String, is_notable| {
        let change = Change { key: (), before: Some(old as f64), after: Some(new as f64) };
        change.cells(|amount| show(amount as u64), is_notable)
    };
    let (memory, work) = (old.peak_bytes.zip(new.peak_bytes), old.check_work.zip(new.check_work));
    for (name, cells) in [
        ("Wall time", Some(times((old.wall_seconds, new.wall_seconds)))),
        ("CPU time", old.cpu_seconds.zip(new.cpu_seconds).map(times)),
        ("Peak memory", memory.map(|both| amounts(both, mebibytes, false))),
        ("Check work", work.map(|both| amounts(both, rounded, true))),
    ] {
        let Some(cells) = cells else { continue };
        table.row([name.into()].into_iter().chain(cells));
    }
    table
}

fn line_table(rows: &[LineChange], top: usize) -> Table {
    let mut table =
        Table::new(columns("Instructions in").into_iter().chain([Column::text("Source")]));
    for row in rows {
        let [before, after] = [row.old, row.new].map(|side| side.map(|it| it as f64));
        let cells = Change { key: (), before, after }.cells(|it| rounded(it as u64), true);
        table
            .row([Text::from(&*row.file)].into_iter().chain(cells).chain([Text::from(&*row.text)]));
    }
    keep_top(&mut table, top);
    table
}

fn phase_table(rows: &[PhaseChange], top: usize) -> Table {
    let has_work = rows.iter().any(|row| row.old_check_work > 0 || row.new_check_work > 0);
    let mut columns = columns(rows[0].table.as_deref().unwrap_or("Phase"));
    if has_work {
        columns.extend(["Old work", "New work"].map(Column::number));
    }
    let mut table = Table::new(columns);
    for row in rows {
        let mut cells = vec![Text::from(&*row.name)];
        cells.extend(time_cells(row.old_seconds, row.new_seconds));
        if has_work {
            cells.extend([row.old_check_work, row.new_check_work].map(|work| rounded(work).into()));
        }
        table.row(cells);
    }
    keep_top(&mut table, top);

    let total =
        |side: fn(&PhaseChange) -> Option<f64>| rows.iter().filter_map(side).reduce(|a, b| a + b);
    let totals = time_cells(total(|row| row.old_seconds), total(|row| row.new_seconds));
    let work = |side: fn(&PhaseChange) -> u64| {
        has_work.then(|| rounded(rows.iter().map(side).fold(0, u64::saturating_add)).into())
    };
    let work = [work(|row| row.old_check_work), work(|row| row.new_check_work)];
    table.row(["Total".into()].into_iter().chain(totals).chain(work.into_iter().flatten()));
    table
}

fn phase_chart(rows: &[PhaseChange]) -> BarChart {
    let change = |row: &PhaseChange| Change {
        key: row.name.clone(),
        before: row.old_seconds,
        after: row.new_seconds,
    };
    let moved = rows.iter().take(MOST_CHARTED).map(change).filter(|it| it.excess(1.0) != 0.0);
    change::chart("Time in the phases that moved most", moved, duration)
}

fn counter_table(rows: &[&CountChange]) -> Table {
    let mut columns = columns("Statistic");
    columns.insert(1, Column::text("Description"));
    let mut table = Table::new(columns);
    for row in rows {
        let CountChange { group, name, description, new: value, .. } = (*row).clone();
        let names = counter_cells(&Count { group, name, description, value });
        let sign = if row.new < row.old { '-' } else { '+' };
        let difference = format!("{sign}{}", count(row.new.abs_diff(row.old)));
        table.row(
            names.into_iter().chain([count(row.old), count(row.new), difference].map(Text::from)),
        );
    }
    table
}
