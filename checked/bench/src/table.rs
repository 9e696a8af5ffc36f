//! The results as Markdown.

use crate::measure::Cell;
use crate::row::{Row, SIZES};
use crate::{Build, rows};
use anyhow::{Context, Result};
use std::{fs, path::Path};

const START: &str = "<!-- The benchmark rewrites what follows. -->\n";
const END: &str = "<!-- The benchmark rewrites what precedes. -->\n";

/// The tables of the manual: the headline rows, and `workload`'s table, which may be empty.
pub(crate) fn headlines(cells: &[Cell], workload: &str) -> String {
    let workload_targets = || workload.lines().skip(2);
    let judged =
        cells.iter().filter(|cell| cell.target.is_some()).count() + workload_targets().count();
    let summary = format!(
        "Measured on {}. {} of {judged} targets are met; a miss is in bold.\n",
        machine(),
        judged - misses(cells, workload)
    );
    let rows = rows::all().iter().filter(|row| row.is_headline);
    joined([summary, ratios(rows, cells, Build::Optimized), workload.to_owned()])
}

/// The tables of the benchmark's README.
pub(crate) fn others(cells: &[Cell]) -> String {
    let titled = |title, table: String| match table.is_empty() {
        true => table,
        false => format!("## {title}\n\n{table}"),
    };
    let rows = rows::all().iter();
    joined([
        titled(
            "Optimized build",
            ratios(rows.clone().filter(|row| !row.is_headline), cells, Build::Optimized),
        ),
        titled("Unoptimized build", ratios(rows, cells, Build::Debug)),
        titled("Peers", peers(cells)),
    ])
}

pub(crate) fn misses(cells: &[Cell], workload: &str) -> usize {
    cells.iter().filter(|cell| cell.misses_target()).count()
        + workload.lines().filter(|line| line.contains("**")).count()
}

fn joined(sections: [String; 3]) -> String {
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn machine() -> String {
    let information = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = information
        .lines()
        .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!(
        "{} ({cores} cores, {})",
        model.map_or(std::env::consts::ARCH, str::trim),
        std::env::consts::OS
    )
}

fn size_label(size: usize) -> String {
    match size {
        ..1_000 => size.to_string(),
        1_000..1_000_000 => format!("{},{:03}", size / 1_000, size % 1_000),
        _ => format!("{}M", size >> 20),
    }
}

pub(crate) fn cells_of<'a>(cells: &'a [Cell], build: Build, row: &Row) -> Vec<&'a Cell> {
    cells.iter().filter(|cell| cell.build == build && cell.row == row.id).collect()
}

/// Each line has two labels and a text for some of the sizes.
type Line = ([String; 2], Vec<(usize, String)>);

fn table(headings: [&str; 2], lines: &[Line]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let is_used =
        |size: &usize| lines.iter().flat_map(|line| &line.1).any(|(used, _)| used == size);
    let sizes: Vec<usize> = SIZES.into_iter().filter(is_used).collect();
    let labels: Vec<String> = sizes.iter().copied().map(size_label).collect();
    let mut text = format!("| {} | {} |\n", headings.join(" | "), labels.join(" | "));
    text += &format!("|---|---|{}\n", "--:|".repeat(sizes.len()));
    for (labels, values) in lines {
        let value = |size: &usize| {
            values.iter().find(|value| value.0 == *size).map_or("", |value| &value.1)
        };
        text += &format!(
            "| {} | {} |\n",
            labels.join(" | "),
            Vec::from_iter(sizes.iter().map(value)).join(" | ")
        );
    }
    text
}

/// Where the ratio is to std alone, the fastest peer's follows in brackets.
fn ratios<'a>(rows: impl Iterator<Item = &'a Row>, cells: &[Cell], build: Build) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let cells = cells_of(cells, build, row);
        let mut targets: Vec<String> = cells
            .iter()
            .map(|cell| cell.target.map_or("any".into(), |target| target.to_string()))
            .collect();
        if targets.iter().all(|target| *target == targets[0]) {
            targets.truncate(1);
        }
        let values = cells.iter().map(|cell| {
            let mark = if cell.misses_target() { "**" } else { "" };
            let peers = cell.shares.iter().skip(2).filter(|_| !row.against_fastest);
            let fastest = peers.map(|peer| peer.1).reduce(f64::min);
            let peer = fastest.map(|share| format!(" ({share:.2})")).unwrap_or_default();
            (cell.size, format!("{mark}{:.2}{mark}{peer}", cell.ratio))
        });
        if !cells.is_empty() {
            lines.push(([row.title.to_owned(), targets.join("/")], values.collect()));
        }
    }
    table(["work", "at most"], &lines)
}

/// The baseline's time, and each peer's share of it.
fn peers(cells: &[Cell]) -> String {
    let mut lines = Vec::new();
    for row in rows::all() {
        let cells = cells_of(cells, Build::Optimized, row);
        let Some(first) = cells.first().filter(|cell| cell.shares.len() > 2) else { continue };
        let times =
            cells.iter().map(|cell| (cell.size, format!("{:.1} ns", cell.baseline_nanoseconds)));
        lines.push(([row.title.to_owned(), first.shares[0].0.clone()], times.collect()));
        for (side, (name, _)) in first.shares.iter().enumerate().skip(2) {
            let shares =
                cells.iter().map(|cell| (cell.size, format!("{:.2}", cell.shares[side].1)));
            lines.push(([String::new(), name.clone()], shares.collect()));
        }
    }
    table(["work", "side"], &lines)
}

pub(crate) fn replace_in(path: &Path, tables: &str) -> Result<()> {
    let name = path.display();
    let page = fs::read_to_string(path).with_context(|| format!("cannot read `{name}`"))?;
    let page = spliced(&page, tables)
        .with_context(|| format!("`{name}` lacks the lines\n{START}{END}"))?;
    fs::write(path, page).with_context(|| format!("cannot write `{name}`"))
}

fn spliced(page: &str, tables: &str) -> Option<String> {
    let page = page.replace("\r\n", "\n");
    let (before, rest) = page.split_once(START)?;
    Some(format!("{before}{START}{tables}{END}{}", rest.split_once(END)?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_is_counted_and_shown_in_bold() {
        let cell = |size, ratio| Cell {
            build: Build::Optimized,
            row: "set/dense".into(),
            size,
            target: Some(0.3),
            ratio,
            shares: Vec::new(),
            baseline_nanoseconds: 1.0,
        };
        let workload = "| reginfo on A |\n|---|\n| **3.00** |\n| 1.00 |\n";
        let text = headlines(&[cell(256, 0.31), cell(65_536, 0.304)], workload);
        assert!(
            text.contains("2 of 4 targets") && text.contains("| 0.3 | **0.31** | 0.30 |"),
            "{text}"
        );
        assert!(text.contains("| 256 | 65,536 |"));
    }

    #[test]
    fn the_fastest_peer_stands_beside_our_ratio() {
        let shares = [("std", 1.0), ("ordcheck", 0.5), ("slow", 4.0), ("fast", 0.9)];
        let cell = Cell {
            build: Build::Optimized,
            row: "set/sparse".into(),
            size: 256,
            target: None,
            ratio: 0.5,
            shares: shares.map(|(name, share)| (name.into(), share)).into(),
            baseline_nanoseconds: 1.0,
        };
        assert!(headlines(&[cell], "").contains("| any | 0.50 (0.90) |"));
    }

    #[test]
    fn only_the_marked_part_of_the_manual_is_replaced() {
        assert_eq!(
            spliced(&format!("a\n{START}old\n{END}z"), "new\n"),
            Some(format!("a\n{START}new\n{END}z"))
        );
        assert_eq!(spliced(START, "new\n"), None);
    }
}
