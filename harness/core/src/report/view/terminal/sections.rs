//! Sections as aligned text.

use comfy_table::{CellAlignment, ContentLineStyle, TableStyle};

use super::style::{BOLD, style_of};
use crate::report::view::visible;
use crate::report::{BarChart, Block, Column, Section, Table, Text};

const BAR_WIDTH: f64 = 30.0;

/// Parts the cells of a laid-out row. No cell can hold it, since control characters are spelt out.
const SEPARATOR: char = '\u{1f}';

pub(super) fn section(section: &Section) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", visible::line(&section.title));
    let mut previous = None;
    for block in &section.blocks {
        if !matches!(
            (previous, block),
            (None, _) | (Some(&Block::Paragraph(_)), Block::Paragraph(_))
        ) {
            text.push('\n');
        }
        text += &match block {
            Block::Paragraph(words) => visible::lines(words) + "\n",
            Block::Table(rows) => table(rows),
            Block::Chart(bars) => chart(bars),
        };
        previous = Some(block);
    }
    text
}

fn table(table: &Table) -> String {
    let headings = table.columns.iter().map(|column| column.heading.as_str().into()).collect();
    let rows: Vec<&Vec<Text>> = [&headings].into_iter().chain(&table.rows).collect();
    let mut lines = aligned(&table.columns, &rows);
    if let Some(first) = lines.first_mut() {
        *first = format!("{BOLD}{first}{BOLD:#}");
    }
    lines.join("\n") + "\n"
}

fn chart(chart: &BarChart) -> String {
    let rows = chart.fractions().map(|(bar, fraction)| {
        let filled =
            Text::toned("█".repeat((fraction * BAR_WIDTH).round() as usize), bar.figure.tone);
        vec![bar.label.as_str().into(), bar.figure.clone(), filled]
    });
    let rows: Vec<Vec<Text>> = rows.collect();
    let columns = [Column::text(""), Column::number(""), Column::text("")];
    let lines = aligned(&columns, &rows.iter().collect::<Vec<_>>());
    format!("{}\n{}\n", visible::line(&chart.caption), lines.join("\n"))
}

/// Colour is added after the layout, because its codes take no room on the screen.
fn aligned(columns: &[Column], rows: &[&Vec<Text>]) -> Vec<String> {
    let mut layout = comfy_table::Table::new();
    layout
        .load_style(TableStyle::new().content_lines(ContentLineStyle::none().junction(SEPARATOR)));
    for row in rows {
        layout.add_row(row.iter().map(|cell| visible::line(&cell.text)));
    }
    for (laid_out, column) in layout.column_iter_mut().zip(columns) {
        laid_out.set_padding((2, 0));
        if column.is_numeric {
            laid_out.set_cell_alignment(CellAlignment::Right);
        }
    }
    let colour = |(line, row): (String, &&Vec<Text>)| {
        let cells = line.trim_end_matches([' ', SEPARATOR]).split(SEPARATOR).zip(row.iter());
        let styled = cells.map(|(padded, cell)| {
            let style = style_of(cell.tone);
            format!("{style}{padded}{style:#}")
        });
        styled.collect()
    };
    layout.lines().zip(rows).map(colour).collect()
}
