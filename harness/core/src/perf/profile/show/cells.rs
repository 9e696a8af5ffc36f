//! Cells and rows that both kinds of section use.

use crate::perf::measure::Count;
use crate::report::{Table, Text, Tone};

/// The two cells that name a counter.
pub(super) fn counter_cells(count: &Count) -> [Text; 2] {
    [count.key().into(), count.description.clone().unwrap_or_default().into()]
}

/// Keeps the first `top` rows, and says how many went.
pub(super) fn keep_top(table: &mut Table, top: usize) {
    let hidden = table.rows.len().saturating_sub(top);
    // The remark would take the place of a single row.
    if hidden > 1 {
        table.rows.truncate(top);
        table.row([Text::toned(format!("({hidden} more; -v shows all)"), Tone::Muted)]);
    }
}
