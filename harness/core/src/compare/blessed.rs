//! What `bless` adds to the report.

use serde::Serialize;
use serde_json::Value;

use crate::report::{Column, CommandReport, Detail, Section, Table, Text, Tone, plural};

#[derive(Debug)]
pub(super) struct BlessedGoldens(pub Vec<Blessed>);

/// What `bless` did to one golden.
#[derive(Debug, Serialize)]
pub(super) struct Blessed {
    /// Relative to the configuration file.
    pub path: String,
    pub change: GoldenChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GoldenChange {
    Created,
    Updated,
    Unchanged,
    Removed,
}

impl CommandReport for BlessedGoldens {
    fn json(&self) -> serde_json::Result<(&'static str, Value)> {
        Ok(("blessed", serde_json::to_value(&self.0)?))
    }

    fn sections(&self, detail: Detail) -> Vec<Section> {
        let mut table = Table::new([Column::text("change"), Column::text("golden")]);
        for golden in &self.0 {
            let change = match golden.change {
                GoldenChange::Created => Text::toned("created", Tone::Good),
                GoldenChange::Updated => Text::toned("updated", Tone::Warning),
                GoldenChange::Removed => Text::toned("removed", Tone::Bad),
                GoldenChange::Unchanged => continue,
            };
            table.row([change, golden.path.as_str().into()]);
        }
        let is_shown = detail != Detail::Least && !table.rows.is_empty();
        is_shown.then(|| Section::new("Goldens").table(table)).into_iter().collect()
    }

    fn totals(&self) -> Vec<String> {
        let changed = self.0.iter().filter(|golden| golden.change != GoldenChange::Unchanged);
        vec![format!("{} changed", plural(changed.count(), "golden"))]
    }
}
