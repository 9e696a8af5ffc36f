//! One case: its modes side by side, with its lines, phases and call sites.

use std::collections::BTreeSet;

use super::cells::{counter_cells, keep_top};
use super::lines;
use crate::perf::profile::align::{self, PhaseRow};
use crate::perf::profile::{CaseProfile, Measurement, ProcessCost, SiteCost};
use crate::report::{
    BarChart, Column, Section, Table, Text, Tone, count, duration, mebibytes, percent, ratio,
    rounded,
};

/// More bars than this add nothing to the table above them.
const MOST_BARS: usize = 8;

pub(super) fn section(case: &CaseProfile, top: usize) -> Section {
    let runs: Vec<&Measurement> = case.runs.iter().collect();
    let mut section = Section::new(format!("Profile of {}", case.name)).table(whole_runs(&runs));
    section = lines::add(section, &runs, top);
    let has_lines = |run: &Measurement| run.counted.as_ref().is_some_and(|it| !it.lines.is_empty());
    if runs.iter().all(|run| run.is_empty() && !has_lines(run)) {
        return section.paragraph(
            "No phases, statistics or check sites were reported. Link `ordcheck-probe`, \
             or have an LLVM tool print its tables with `-time-passes` or `-stats`.",
        );
    }

    let phases = align::phases(&runs);
    let mut tables = phases.chunk_by(|a, b| a.table == b.table).peekable();
    let chart = tables.peek().map(|first| phase_chart(first, &runs));
    for rows in tables {
        section = section.table(phase_table(rows, &runs, top));
    }
    section = section.chart(chart.unwrap_or_default()).table(statistics(&runs));

    for run in runs.iter().filter(|run| !run.sites.is_empty()) {
        section = section.table(site_table(run, top));
    }
    if let Some(costliest) = runs.iter().max_by_key(|run| run.sites.first().map(|site| site.work)) {
        section = section.chart(site_chart(costliest));
    }
    // A site that dominates in several modes is advised on once, for the last of them.
    let mut advised = BTreeSet::new();
    for run in runs.iter().rev() {
        if let Some(advice) = &run.advice
            && advised.insert(run.sites.first().map(SiteCost::place))
        {
            section = section.paragraph(format!("Advice: {advice}"));
        }
    }
    section
}

fn by_mode(runs: &[&Measurement]) -> Vec<Column> {
    runs.iter().map(|run| Column::number(run.label())).collect()
}

fn whole_runs(runs: &[&Measurement]) -> Table {
    let mut table = Table::new([Column::text("Whole run")].into_iter().chain(by_mode(runs)));
    let mut row = |name: &str, figure: &dyn Fn(ProcessCost) -> Option<String>| {
        let cells: Vec<_> = runs.iter().map(|run| run.process.and_then(figure)).collect();
        if cells.iter().any(Option::is_some) {
            table.row([name.into()].into_iter().chain(cells.into_iter().map(Text::or_dash)));
        }
    };
    row("Wall time", &|process| Some(duration(process.wall_seconds)));
    row("CPU time", &|process| process.cpu_seconds.map(duration));
    if let [first, _, ..] = runs {
        let base = first.process.and_then(|process| process.cpu_seconds).filter(|&cpu| cpu > 0.0);
        let name = format!("CPU time over {}", first.label());
        row(&name, &|process| Some(ratio(process.cpu_seconds? / base?)));
    }
    row("Peak memory", &|process| process.peak_bytes.map(mebibytes));
    row("Check work", &|process| process.check_work.map(rounded));
    table
}

fn phase_table(rows: &[PhaseRow<'_>], runs: &[&Measurement], top: usize) -> Table {
    let cells_of = |column: usize| rows.iter().filter_map(move |row| row.cells[column]);
    let work_of =
        |column| cells_of(column).fold(0, |sum, phase| phase.check_work.saturating_add(sum));
    let working: Vec<usize> = (0..runs.len()).filter(|&column| work_of(column) > 0).collect();

    let mut columns = vec![Column::text(rows[0].table.unwrap_or("Phase"))];
    columns.extend(by_mode(runs));
    columns.extend(working.iter().map(|&c| Column::number(format!("{} work", runs[c].label()))));
    let mut table = Table::new(columns);
    for row in rows {
        let times = row.cells.iter().map(|cell| cell.map(|phase| duration(phase.seconds())));
        let work = working.iter().map(|&c| row.cells[c].map(|phase| rounded(phase.check_work)));
        table.row([row.name.into()].into_iter().chain(times.chain(work).map(Text::or_dash)));
    }
    keep_top(&mut table, top);

    let times =
        (0..runs.len()).map(|c| duration(cells_of(c).fold(0.0, |sum, p| sum + p.seconds())));
    let work = working.iter().map(|&column| rounded(work_of(column)));
    table.row(["Total".to_owned()].into_iter().chain(times).chain(work));
    table
}

/// The phases of the run that has the slowest one.
fn phase_chart(rows: &[PhaseRow<'_>], runs: &[&Measurement]) -> BarChart {
    let seconds =
        |row: &PhaseRow<'_>, column: usize| row.cells[column].map_or(0.0, |p| p.seconds());
    let slowest = |&a: &usize, &b: &usize| seconds(&rows[0], a).total_cmp(&seconds(&rows[0], b));
    let column = (0..runs.len()).max_by(slowest).unwrap_or(0);
    let mut bars: Vec<_> = rows.iter().map(|row| (row.name, seconds(row, column))).collect();
    bars.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mode = runs[column].mode.map(|mode| format!(" under {mode}")).unwrap_or_default();
    let mut chart = BarChart::new(format!("Time by phase{mode}"));
    for (name, seconds) in bars.into_iter().take(MOST_BARS) {
        chart.bar(name, seconds, duration(seconds));
    }
    chart
}

fn statistics(runs: &[&Measurement]) -> Table {
    let rows = align::statistics(runs);
    let differs = |values: &[u64]| values.iter().any(|&value| value != values[0]);
    let any_differs = rows.iter().any(|row| differs(&row.values));
    let values = if any_differs { by_mode(runs) } else { vec![Column::number("Count")] };
    let shown = values.len();

    let mut table =
        Table::new(["Statistic", "Description"].map(Column::text).into_iter().chain(values));
    for row in rows {
        let tone = if differs(&row.values) { Tone::Warning } else { Tone::Plain };
        let values = row.values.iter().take(shown).map(|&value| Text::toned(count(value), tone));
        let names = counter_cells(row.first);
        table.row(names.into_iter().chain(values));
    }
    table
}

fn site_table(run: &Measurement, top: usize) -> Table {
    let names = [format!("Call site under {}", run.label()), "Operation".to_owned()];
    let figures = ["Share", "Check work", "Calls", "Mean len", "Max len"];
    let mut table =
        Table::new(names.map(Column::text).into_iter().chain(figures.map(Column::number)));
    for site in &run.sites {
        let names = [site.place(), site.operation.clone()];
        let work = [percent(site.share), rounded(site.work)];
        let counts = [site.calls, site.mean_len(), site.max_len].map(count);
        table.row(names.into_iter().chain(work).chain(counts));
    }
    keep_top(&mut table, top);
    table
}

fn site_chart(run: &Measurement) -> BarChart {
    let mut chart =
        BarChart::new(format!("Share of check work under {}", run.label())).full_scale(1.0);
    for site in run.sites.iter().filter(|site| site.work > 0).take(MOST_BARS) {
        chart.bar(site.place(), site.share, percent(site.share));
    }
    chart
}
