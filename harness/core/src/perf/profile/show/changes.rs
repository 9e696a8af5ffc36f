//! One comparison: what moved, the largest move first.

use super::parts::{counter_cells, keep_top, mebibytes, or_dash};
use crate::perf::profile::{Comparison, CountChange, PhaseChange, ProcessCost, Side};
use crate::report::{
    BarChart, Column, Section, Table, Text, Tone, count, duration, plural, ratio, rounded,
};

/// One run of each side cannot tell a smaller change of time from noise, so it gets no colour.
const NOTABLE_RATIO: f64 = 1.1;
const NOTABLE_SECONDS: f64 = 0.005;
const MOST_CHARTED: usize = 4;

pub(super) fn section(comparison: &Comparison, top: usize) -> Section {
    let Comparison { old, new, phases, statistics } = comparison;
    let title = match (name(old), name(new)) {
        (old, new) if old == new => format!("Changes in {new}"),
        (old, new) => format!("Changes from {old} to {new}"),
    };
    let mut section = Section::new(title).table(whole_runs(old.process, new.process));
    let mut chart = None;
    for rows in phases.chunk_by(|a, b| a.table == b.table) {
        let mut rows: Vec<&PhaseChange> = rows.iter().collect();
        rows.sort_by(|a, b| movement(b).total_cmp(&movement(a)));
        section = section.table(phase_table(&rows, top));
        chart.get_or_insert_with(|| phase_chart(&rows));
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

fn movement(row: &PhaseChange) -> f64 {
    (row.new_seconds.unwrap_or(0.0) - row.old_seconds.unwrap_or(0.0)).abs()
}

/// A percentage for a small change, and a factor for a large one.
fn change(old: f64, new: f64, is_notable: bool) -> Text {
    let text = match new / old {
        _ if old == new => return Text::toned("same", Tone::Muted),
        _ if old == 0.0 => "from 0".to_owned(),
        _ if new == 0.0 => "to 0".to_owned(),
        factor @ 2.0.. => format!("{} more", ratio(factor)),
        factor @ ..=0.5 => format!("{} less", ratio(1.0 / factor)),
        factor => format!("{:+.1}%", (factor - 1.0) * 100.0),
    };
    match (is_notable, new < old) {
        (false, _) => text.into(),
        (true, true) => Text::toned(text, Tone::Good),
        (true, false) => Text::toned(text, Tone::Bad),
    }
}

fn time_cells(old: Option<f64>, new: Option<f64>) -> [Text; 3] {
    let change = match (old, new) {
        (Some(old), Some(new)) => {
            let is_large = old.max(new) > old.min(new) * NOTABLE_RATIO;
            change(old, new, is_large && (new - old).abs() > NOTABLE_SECONDS)
        }
        (Some(_), None) => "gone".into(),
        (None, _) => "new".into(),
    };
    [or_dash(old.map(duration)), or_dash(new.map(duration)), change]
}

fn columns(first: &str) -> Vec<Column> {
    [Column::text(first)].into_iter().chain(["Old", "New", "Change"].map(Column::number)).collect()
}

fn whole_runs(old: Option<ProcessCost>, new: Option<ProcessCost>) -> Table {
    let mut table = Table::new(columns("Whole run"));
    let Some((old, new)) = old.zip(new) else {
        return table;
    };
    let mut row = |name: &str, cells: Option<[Text; 3]>| {
        if let Some(cells) = cells {
            table.row([name.into()].into_iter().chain(cells));
        }
    };
    let times = |(old, new)| time_cells(Some(old), Some(new));
    let amounts = |(old, new), show: fn(u64) -> String, is_notable| {
        [show(old).into(), show(new).into(), change(old as f64, new as f64, is_notable)]
    };
    row("Wall time", Some(times((old.wall_seconds, new.wall_seconds))));
    row("CPU time", old.cpu_seconds.zip(new.cpu_seconds).map(times));
    row(
        "Peak memory",
        old.peak_bytes.zip(new.peak_bytes).map(|both| amounts(both, mebibytes, false)),
    );
    row("Check work", old.check_work.zip(new.check_work).map(|both| amounts(both, rounded, true)));
    table
}

fn phase_table(rows: &[&PhaseChange], top: usize) -> Table {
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
        |side: fn(&&PhaseChange) -> Option<f64>| rows.iter().filter_map(side).reduce(|a, b| a + b);
    let totals = time_cells(total(|row| row.old_seconds), total(|row| row.new_seconds));
    let work = |side: fn(&&PhaseChange) -> u64| {
        has_work.then(|| rounded(rows.iter().map(side).fold(0, u64::saturating_add)).into())
    };
    let work = [work(|row| row.old_check_work), work(|row| row.new_check_work)];
    table.row(["Total".into()].into_iter().chain(totals).chain(work.into_iter().flatten()));
    table
}

fn phase_chart(rows: &[&PhaseChange]) -> BarChart {
    let mut chart = BarChart::new("Time in the phases that moved most");
    for row in rows.iter().take(MOST_CHARTED).filter(|row| movement(row) > 0.0) {
        for (side, seconds) in [("old", row.old_seconds), ("new", row.new_seconds)] {
            let label = format!("{} ({side})", row.name);
            chart.bar(label, seconds.unwrap_or(0.0), or_dash(seconds.map(duration)));
        }
    }
    chart
}

fn counter_table(rows: &[&CountChange]) -> Table {
    let mut columns = columns("Statistic");
    columns.insert(1, Column::text("Description"));
    let mut table = Table::new(columns);
    for row in rows {
        let names = counter_cells(&row.group, row.name.as_deref(), row.description.as_deref());
        let sign = if row.new < row.old { '-' } else { '+' };
        let difference = format!("{sign}{}", count(row.new.abs_diff(row.old)));
        table.row(
            names.into_iter().chain([count(row.old), count(row.new), difference].map(Text::from)),
        );
    }
    table
}
