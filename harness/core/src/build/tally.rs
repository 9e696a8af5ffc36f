//! Which generators the build had, and what was done with each.

use serde::Serialize;

use super::job::Job;
use crate::report::{Column, CommandReport, Detail, Section, Table, Text, Tone, count, plural};

/// How far a job was examined. The faults of its run in the build are reported either way.
#[derive(Debug)]
pub(super) enum State {
    Compared {
        seeds: usize,
        has_orders: bool,
        has_changed: bool,
    },
    /// With the reason.
    Skipped(String),
}

/// What `build` adds to a report.
#[derive(Debug, Serialize)]
pub(super) struct Tally {
    seeds: Vec<u64>,
    generators: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub(super) struct Row {
    #[serde(skip)]
    label: String,
    package: String,
    version: String,
    /// `build-script`, or `macros` for all the uses of macros in one crate.
    kind: &'static str,
    macro_uses: usize,
    /// Whether it reached an order that nobody promised.
    reached_an_order: bool,
    /// Under how many of the seeds it ran.
    seeds: usize,
    /// Whether its output differed between two runs.
    changed: bool,
    /// Why it was not run again, if it was not.
    skipped: Option<String>,
}

impl Row {
    pub(super) fn new(job: &Job<'_>, state: State) -> Self {
        let (seeds, reached_an_order, changed, skipped) = match state {
            State::Compared { seeds, has_orders, has_changed } => {
                (seeds, has_orders, has_changed, None)
            }
            State::Skipped(reason) => (0, false, false, Some(reason)),
        };
        Row {
            label: job.label(),
            package: job.step.package.name.clone(),
            version: job.step.package.version.clone(),
            kind: if job.script.is_some() { "build-script" } else { "macros" },
            macro_uses: job.step.uses,
            reached_an_order,
            seeds,
            changed,
            skipped,
        }
    }
}

impl Tally {
    pub(super) fn new(seeds: Vec<u64>, mut generators: Vec<Row>) -> Self {
        generators.sort_by(|a, b| (&a.package, a.kind).cmp(&(&b.package, b.kind)));
        Tally { seeds, generators }
    }

    /// A sentence for each job that got less than was asked for.
    pub(super) fn omissions(&self) -> impl Iterator<Item = String> {
        self.generators.iter().filter_map(|row @ Row { label, seeds, .. }| match &row.skipped {
            Some(reason) => Some(format!("skipped the comparison of {label}: {reason}")),
            None if row.reached_an_order && *seeds < self.seeds.len() => Some(format!(
                "to save time, {label} ran under {seeds} of the seeds; `--shuffle {}` runs them all",
                self.seeds.len()
            )),
            None => None,
        })
    }

    /// Whether every job was compared, so that any finding could have been made.
    pub(super) fn is_whole(&self) -> bool {
        !self.seeds.is_empty() && self.generators.iter().all(|row| row.skipped.is_none())
    }

    fn table(&self) -> Table {
        let columns = ["generator", "version", "state"].map(Column::text);
        let mut table = Table::new(columns.into_iter().chain([Column::number("macro uses")]));
        for row in &self.generators {
            let state = match row.seeds {
                0 => Text::toned("not compared", Tone::Warning),
                seeds if row.reached_an_order => {
                    format!("shuffled with {}", plural(seeds, "seed")).into()
                }
                _ => "no order to shuffle; repeated once".into(),
            };
            let uses =
                if row.macro_uses > 0 { count(row.macro_uses as u64) } else { String::new() };
            table.row([row.label.as_str().into(), row.version.as_str().into(), state, uses.into()]);
        }
        table
    }
}

impl CommandReport for Tally {
    fn json(&self) -> serde_json::Result<(&'static str, serde_json::Value)> {
        Ok(("build", serde_json::to_value(self)?))
    }

    fn sections(&self, detail: Detail) -> Vec<Section> {
        let rows = || self.generators.iter();
        let scripts = rows().filter(|row| row.kind == "build-script").count();
        let uses = plural(rows().map(|row| row.macro_uses).sum(), "macro use");
        let crates = match self.generators.len() - scripts {
            0 => "no macro use".to_owned(),
            crates => format!("{} with {uses}", plural(crates, "crate")),
        };
        let shuffled = rows().filter(|row| row.seeds > 0 && row.reached_an_order).count();
        let skipped = rows().filter(|row| row.seeds == 0).count();
        let summary = format!(
            "{} and {crates}: {shuffled} shuffled, {} only repeated, {skipped} skipped",
            plural(scripts, "build script"),
            self.generators.len() - shuffled - skipped,
        );
        let section = Section::new("Generators").paragraph(summary);
        match detail {
            Detail::Least => Vec::new(),
            Detail::Usual => vec![section],
            Detail::All => vec![section.table(self.table())],
        }
    }
}
