//! The table of cases by modes.

use crate::report::{
    CaseReport, Cell, Column, Detail, Mode, Report, Section, Table, Text, Tone, Verdict, count,
    duration, plural, ratio,
};

/// A longer table shows only failures and totals, unless all detail is asked for.
const MOST_ROWS: usize = 60;

/// The modes that any case ran under.
pub(super) fn modes(report: &Report) -> Vec<Mode> {
    let ran = |mode: &Mode| report.cases.iter().any(|case| cell_of(case, *mode).is_some());
    Mode::ALL.into_iter().filter(ran).collect()
}

pub(super) fn has_goldens(report: &Report) -> bool {
    report.cases.iter().any(|case| case.golden.is_some())
}

pub(super) fn cell_of(case: &CaseReport, mode: Mode) -> Option<&Cell> {
    case.cells.iter().find(|cell| cell.mode == mode)
}

/// The checked calls in one run of the case.
pub(super) fn checks(case: &CaseReport) -> Option<u64> {
    case.cells.iter().filter(|cell| cell.mode.runs_checks()).find_map(|cell| cell.checks)
}

/// The time that the cost is computed from. Runs share the machine, which distorts wall time more.
fn time(cell: &Cell) -> f64 {
    cell.cpu_seconds.unwrap_or(cell.seconds)
}

/// What [`timing`] shows.
pub(super) fn legend(report: &Report) -> String {
    let mut cells = report.cases.iter().flat_map(|case| &case.cells);
    let clock = if cells.any(|cell| cell.cpu_seconds.is_some()) { "CPU" } else { "Wall" };
    format!("{clock} time of one run, and cost against plain")
}

/// The time, and for every mode but `plain` itself the cost against `plain`.
pub(super) fn timing(cell: &Cell) -> String {
    match cell.cost.filter(|_| cell.mode != Mode::Plain) {
        Some(cost) => format!("{} {}", duration(time(cell)), ratio(cost)),
        None => duration(time(cell)),
    }
}

pub(super) fn verdict_text(verdict: Verdict) -> Text {
    let tone = match verdict {
        Verdict::Pass => Tone::Good,
        Verdict::Allowed | Verdict::Known => Tone::Warning,
        Verdict::Skipped => Tone::Muted,
        Verdict::Fail(_) => Tone::Bad,
    };
    Text::toned(verdict.to_string(), tone)
}

/// What is known about each generator's builds, a sentence each.
pub(super) fn build_proofs(report: &Report) -> impl Iterator<Item = String> {
    report.builds.iter().map(|build| {
        let state = if build.verified { "verified" } else { "unverified" };
        let proof = build.proof.trim_start_matches(state).trim_start_matches([':', ' ']);
        format!("`{}`: modes {state}: {proof}", build.generator)
    })
}

pub(super) fn section(report: &Report, detail: Detail) -> Option<Section> {
    if report.cases.is_empty() {
        return None;
    }
    let (modes, has_goldens) = (modes(report), has_goldens(report));
    let mut table = Table::new([Column::text("case")]);
    table.columns.extend(modes.iter().map(|mode| Column::number(mode.name())));
    table.columns.push(Column::number("checks"));
    table.columns.extend(has_goldens.then(|| Column::text("golden")));
    table.columns.push(Column::text("verdict"));
    let row = |case: &CaseReport| row(case, &modes, has_goldens);
    let mut section = Section::new(legend(report));
    section = build_proofs(report).fold(section, Section::paragraph);
    if detail == Detail::All || report.cases.len() <= MOST_ROWS {
        table.rows.extend(report.cases.iter().map(row));
    } else {
        let failed = report.cases.iter().filter(|case| case.verdict().is_failure());
        table.rows.extend(failed.take(MOST_ROWS).map(row));
        table.rows.extend(totals(&report.cases).iter().map(row));
        let all = plural(report.cases.len(), "case");
        let note = format!("Only totals and the first failures are shown; `-v` shows all {all}.");
        section = section.paragraph(note);
    }
    Some(section.table(table))
}

fn row(case: &CaseReport, modes: &[Mode], has_goldens: bool) -> Vec<Text> {
    let absent = || Text::or_dash(None);
    let cell = |cell: &Cell| match cell.verdict {
        Verdict::Pass => timing(cell).into(),
        verdict => verdict_text(verdict),
    };
    let mut row = vec![Text::from(case.name.as_str())];
    row.extend(modes.iter().map(|&mode| cell_of(case, mode).map_or_else(absent, cell)));
    row.push(Text::or_dash(checks(case).map(count)));
    row.extend(has_goldens.then(|| case.golden.map_or_else(absent, verdict_text)));
    row.push(verdict_text(case.verdict()));
    row
}

/// One row for each generator, that sums its passing cases.
fn totals(cases: &[CaseReport]) -> Vec<CaseReport> {
    let passed: Vec<_> = cases.iter().filter(|case| !case.verdict().is_failure()).collect();
    let groups = passed.chunk_by(|a, b| a.generator == b.generator);
    groups.map(|group| total(&group[0].generator, group)).collect()
}

fn total(generator: &str, cases: &[&CaseReport]) -> CaseReport {
    let cells = |mode| cases.iter().filter_map(move |case| cell_of(case, mode));
    let total_time = |mode| cells(mode).map(time).sum::<f64>();
    let sum = |mode| {
        Some(Cell {
            verdict: Verdict::Pass,
            seconds: total_time(mode),
            cpu_seconds: None,
            cost: Some(total_time(mode) / total_time(Mode::Plain)).filter(|cost| cost.is_finite()),
            checks: cells(mode).map(|cell| cell.checks).sum(),
            ..cells(mode).next()?.clone()
        })
    };
    CaseReport {
        name: format!("{generator} ({})", plural(cases.len(), "passing case")),
        cells: Mode::ALL.into_iter().filter_map(sum).collect(),
        golden: cases.iter().find_map(|case| case.golden),
        ..CaseReport::default()
    }
}
