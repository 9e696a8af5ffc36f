//! The table of cases by modes.

use crate::report::{Column, Detail, Section, Table, Text, Tone, count, duration, plural, ratio};
use std::collections::HashMap;

use crate::report::{CaseReport, Cell, Mode, Report, Verdict};

/// A longer table shows only failures and totals, unless all detail is asked for.
const MOST_ROWS: usize = 60;

/// The modes that any case ran under.
pub(super) fn modes(report: &Report) -> Vec<Mode> {
    let ran = |mode: &Mode| report.cases.iter().any(|case| cell_of(case, *mode).is_some());
    Mode::ALL.into_iter().filter(ran).collect()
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
        Verdict::Allowed => Tone::Warning,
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
    let layout = Layout {
        modes: modes(report),
        has_goldens: report.cases.iter().any(|case| case.golden.is_some()),
    };
    let mut table = Table::new(layout.columns());
    let mut section = Section::new(legend(report));
    section = build_proofs(report).fold(section, Section::paragraph);
    if detail == Detail::All || report.cases.len() <= MOST_ROWS {
        table.rows.extend(report.cases.iter().map(|case| layout.row(case)));
    } else {
        let failed = report.cases.iter().filter(|case| case.verdict().is_failure());
        table.rows.extend(failed.take(MOST_ROWS).map(|case| layout.row(case)));
        table.rows.extend(totals(&report.cases).iter().map(|total| layout.row(total)));
        section = section.paragraph(format!(
            "Only totals and the first failures are shown; `-v` shows all {}.",
            plural(report.cases.len(), "case"),
        ));
    }
    Some(section.table(table))
}

struct Layout {
    modes: Vec<Mode>,
    has_goldens: bool,
}

impl Layout {
    fn columns(&self) -> impl Iterator<Item = Column> {
        [Column::text("case")]
            .into_iter()
            .chain(self.modes.iter().map(|mode| Column::number(mode.name())))
            .chain([Column::number("checks")])
            .chain(self.has_goldens.then(|| Column::text("golden")))
            .chain([Column::text("verdict")])
    }

    fn row(&self, case: &CaseReport) -> Vec<Text> {
        let absent = || Text::toned("-", Tone::Muted);
        let cell = |cell: &Cell| match cell.verdict {
            Verdict::Pass => timing(cell).into(),
            verdict => verdict_text(verdict),
        };
        [Text::from(case.name.as_str())]
            .into_iter()
            .chain(self.modes.iter().map(|&mode| cell_of(case, mode).map_or_else(absent, cell)))
            .chain([checks(case).map_or_else(absent, |checks| count(checks).into())])
            .chain(self.has_goldens.then(|| case.golden.map_or_else(absent, verdict_text)))
            .chain([verdict_text(case.verdict())])
            .collect()
    }
}

/// One row for each generator, that sums its passing cases.
fn totals(cases: &[CaseReport]) -> Vec<CaseReport> {
    let mut order = Vec::new();
    let mut passed: HashMap<&str, Vec<&CaseReport>> = HashMap::new();
    for case in cases.iter().filter(|case| !case.verdict().is_failure()) {
        let group = passed.entry(&case.generator).or_default();
        if group.is_empty() {
            order.push(case.generator.as_str());
        }
        group.push(case);
    }
    order.into_iter().map(|generator| total(generator, &passed[generator])).collect()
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
