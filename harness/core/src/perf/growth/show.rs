//! The growth of lines, as tables and as findings.

use std::collections::BTreeMap;

use super::lines::{LineGrowth, LineSeries};
use super::order::exponent;
use crate::report::{
    Column, Finding, Kind, Occurrence, Place, Section, Table, Text, Tone, count, percent, rounded,
};

/// The table of `series`, with its flagged lines and the `top` hottest.
pub(crate) fn line_section(series: &LineSeries, top: usize) -> Section {
    let sizes = series.sizes.iter().map(|&size| Column::number(format!("n = {}", count(size))));
    let last = [Column::number("Share"), Column::number("Growth"), Column::text("")];
    let mut table = Table::new([Column::text("Line")].into_iter().chain(sizes).chain(last));
    for (_, line) in series.lines.iter().enumerate().filter(|(at, it)| *at < top || it.is_flagged())
    {
        let figures = line.instructions.iter().map(|&figure| rounded(figure));
        let cells =
            [line.place.to_string()].into_iter().chain(figures).chain([percent(line.share)]);
        // Adding zero keeps a tiny negative power from printing as `-0.00`.
        let power =
            line.exponent.map(|power| format!("n^{:.2}", (power * 100.0).round() / 100.0 + 0.0));
        let verdict = Text::toned(if line.is_flagged() { "too steep" } else { "" }, Tone::Bad);
        table.row(cells.map(Text::from).chain([Text::or_dash(power), verdict]));
    }
    let remark = match series.sizes.len() {
        _ if series.is_judged => format!("Instructions by line. The budget is {}.", series.order),
        2 => "Instructions by line. It takes three sizes to judge them.".to_owned(),
        _ => "Instructions by line. The inputs do not look like one series, so nothing is judged \
              unless `gate.growth` is stated."
            .to_owned(),
    };
    let title = format!("Growth of the hot lines of {} under {}", series.name, series.mode);
    Section::new(title).paragraph(remark).table(table)
}

/// An error for each flagged line, however many series flag it.
pub(crate) fn line_findings(all: &[LineSeries]) -> Vec<Finding> {
    let mut found: BTreeMap<&Place, Finding> = BTreeMap::new();
    for series in all {
        for line in series.flagged() {
            let finding = found.entry(&line.place).or_insert_with(|| finding(series, line));
            let case = series.cases.last().cloned().unwrap_or_default();
            finding.occurrences.push(Occurrence {
                position: 0,
                case,
                mode: series.mode,
                seed: None,
            });
        }
    }
    found.into_values().collect()
}

fn finding(series: &LineSeries, line: &LineGrowth) -> Finding {
    // A line often does some linear work too, which for each item is a fixed cost.
    let for_each_item = |(&size, &work): (&u64, &u64)| (size as f64, work as f64 / size as f64);
    let samples = Vec::from_iter(series.sizes.iter().zip(&line.instructions).map(for_each_item));
    let power = match exponent(&samples).unwrap_or_default() + 1.0 {
        1.75..2.25 => "n²".to_owned(),
        2.75..3.25 => "n³".to_owned(),
        power => format!("n^{power:.1}"),
    };
    let LineSeries { name, mode, order, .. } = series;
    let message = format!("this line's work grows as about {power}, which is steeper than {order}");
    let figures = line.instructions.iter().zip(&series.sizes);
    let figures = figures.map(|(&work, &size)| format!("{} at n = {}", rounded(work), count(size)));
    let help = match mode.runs_checks() {
        true => {
            "look for a scan inside a loop, which may be a check's own: `cargo ordcheck profile` \
                 shows what each check costs; or state a steeper `gate.growth`"
        }
        false => "look for a scan inside a loop, or state a steeper `gate.growth`",
    };
    let finding = Finding::error(Kind::Regression, message).at(&line.place).help(help);
    let share = percent(line.steep_share.unwrap_or(line.share));
    let share =
        format!("with what it calls, it is {share} of the largest run of `{name}` in `{mode}`");
    let witness = format!("instructions: {}", Vec::from_iter(figures).join("; "));
    Finding { witness: Some(witness), ..finding.note(share) }
}
