//! Cells and rows that both kinds of section use.

use crate::view::{Table, Text, Tone, count};

/// `131648234` as `131M`, and `1250000` as `1.2M`. Cut, not rounded up, so it never overstates.
pub(in crate::profile) fn rounded(number: u64) -> String {
    let units = [(1_000_000_000_000, 'T'), (1_000_000_000, 'G'), (1_000_000, 'M')];
    match units.into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, suffix)) if number >= 100 * unit => format!("{}{suffix}", number / unit),
        Some((unit, suffix)) => {
            format!("{}.{}{suffix}", number / unit, number % unit / (unit / 10))
        }
        None => count(number),
    }
}

/// A share from 0 to 1. Only the whole is `100.0%`, and only nothing is `0.0%`.
pub(in crate::profile) fn percent(share: f64) -> String {
    match share * 100.0 {
        value if value > 99.9 && value < 100.0 => ">99.9%".to_owned(),
        value if value > 0.0 && value < 0.1 => "<0.1%".to_owned(),
        value => format!("{value:.1}%"),
    }
}

pub(super) fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// The cell for a figure that may not exist.
pub(super) fn or_dash(figure: Option<String>) -> Text {
    figure.map_or_else(|| Text::toned("-", Tone::Muted), Text::from)
}

/// The two cells that name a counter.
pub(super) fn counter_cells(
    group: &str,
    name: Option<&str>,
    description: Option<&str>,
) -> [Text; 2] {
    let key = name.map_or_else(|| group.to_owned(), |name| format!("{group}.{name}"));
    [key.into(), description.unwrap_or_default().into()]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_never_overstate() {
        let counts = [999_999, 1_299_999, 131_648_234, 19_209_490_148].map(rounded);
        assert_eq!(counts, ["999,999", "1.2M", "131M", "19.2G"]);
        let shares = [0.0, 1e-6, 0.385, 0.999_99, 1.0].map(percent);
        assert_eq!(shares, ["0.0%", "<0.1%", "38.5%", ">99.9%", "100.0%"]);
    }
}
