//! The report as GitHub's Markdown, for the step summary.

use super::{matrix, outline, terminal, unstyled, visible};
use crate::report::{Block, Column, Detail, Report, Section, Table, Text, Tone};

const CUT_SHORT: &str =
    "The rest does not fit in a step summary. `--html` and `--json` have it.\n\n";

/// As many whole blocks as fit in `room` bytes.
pub(super) fn summary(report: &Report, room: usize) -> String {
    let status = outline::status(report);
    let heading = format!("## ordcheck {} {}\n\n", report.command, status.text);
    let problems = report.problems.iter().map(|problem| preformatted(&format!("error: {problem}")));
    let findings = outline::select(&report.findings, usize::MAX).shown.into_iter();
    let findings =
        findings.map(|one| preformatted(&unstyled(&terminal::finding(one, &report.root))));
    let mut sections = outline::sections(report, Detail::Usual);
    sections.extend(matrix::section(report, Detail::Usual));
    let blocks = [heading, paragraph(&outline::tally(report))]
        .into_iter()
        .chain(problems)
        .chain(findings)
        .chain(outline::notes(report).map(|note| paragraph(&format!("Note: {note}"))))
        .chain(sections.iter().flat_map(section));

    let Some(room) = room.checked_sub(CUT_SHORT.len()) else {
        return String::new();
    };
    let mut text = String::new();
    for block in blocks {
        if text.len() + block.len() > room {
            return text + CUT_SHORT;
        }
        text += &block;
    }
    text
}

fn section(section: &Section) -> impl Iterator<Item = String> {
    let blocks = section.blocks.iter().map(|block| match block {
        Block::Paragraph(text) => paragraph(text),
        Block::Table(rows) => table(rows),
        Block::Chart(bars) => table(&bars.as_table()),
        Block::FlameGraph(_) => String::new(),
    });
    [format!("### {}\n\n", escape(&section.title))].into_iter().chain(blocks)
}

fn paragraph(text: &str) -> String {
    let spans = outline::code_spans(text.trim_start()).into_iter();
    let spans = spans.map(|(span, is_code)| if is_code { code(span) } else { escape(span) });
    spans.collect::<String>() + "\n\n"
}

/// Unlike a fence, this cannot be closed by anything in the text.
fn preformatted(text: &str) -> String {
    format!("<pre>{}</pre>\n\n", visible::markup(&visible::lines(text)))
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column: &Column| if column.is_numeric { "--:" } else { ":--" }.to_owned();
    let mut text = line(table.columns.iter().map(|column| escape(&column.heading)).collect());
    text += &line(table.columns.iter().map(rule).collect());
    text.extend(table.rows.iter().map(|row| line(row.iter().map(cell).collect())));
    text + "\n"
}

fn cell(cell: &Text) -> String {
    // Outside code, GitHub would read the `:x:` of a case's name as an emoji.
    let text = if cell.text.contains("::") { code(&cell.text) } else { escape(&cell.text) };
    if cell.tone == Tone::Bad { format!("<b>{text}</b>") } else { text }
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", escape(text))
}

/// Text for one line, in which nothing is markup.
fn escape(text: &str) -> String {
    let text = visible::line(text);
    let mut escaped = String::with_capacity(text.len());
    for (offset, c) in text.char_indices() {
        let starts_a_list = offset == 0 && matches!(c, '-' | '+') && text.len() > 1;
        let starts_a_link = text[offset..].starts_with("://") || text[..offset].ends_with("www");
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            '-' | '+' | ':' | '.' if starts_a_list || starts_a_link => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
