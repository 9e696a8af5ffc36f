//! Sections as aligned text.

use comfy_table::{CellAlignment, ContentLineStyle, TableStyle};

use super::style::{BOLD, style_of};
use crate::report::view::visible;
use crate::report::{Block, Section, Table, Text};

/// Parts the cells of a laid-out row. No cell can hold it, since control characters are spelt out.
const SEPARATOR: char = '\u{1f}';

pub(super) fn section(section: &Section) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", visible::line(&section.title));
    let is_paragraph = |index: usize| matches!(section.blocks[index], Block::Paragraph(_));
    for (index, block) in section.blocks.iter().enumerate() {
        let shown = match block {
            Block::Paragraph(words) => visible::lines(words) + "\n",
            Block::Table(rows) => table(rows),
            Block::Chart(bars) => table(&bars.as_table()),
            Block::FlameGraph(_) => continue,
        };
        if index > 0 && !(is_paragraph(index - 1) && is_paragraph(index)) {
            text.push('\n');
        }
        text += &shown;
    }
    text
}

fn table(table: &Table) -> String {
    let headings = table.columns.iter().map(|column| column.heading.as_str().into()).collect();
    let rows: Vec<&Vec<Text>> = [&headings].into_iter().chain(&table.rows).collect();
    let mut layout = comfy_table::Table::new();
    layout
        .load_style(TableStyle::new().content_lines(ContentLineStyle::none().junction(SEPARATOR)));
    for row in &rows {
        layout.add_row(row.iter().map(|cell| visible::line(&cell.text)));
    }
    for (laid_out, column) in layout.column_iter_mut().zip(&table.columns) {
        laid_out.set_padding((2, 0));
        if column.is_numeric {
            laid_out.set_cell_alignment(CellAlignment::Right);
        }
    }
    // Colour is added after the layout, because its codes take no room on the screen.
    let mut text = String::new();
    for (index, (line, row)) in layout.lines().zip(rows).enumerate() {
        for (padded, cell) in line.trim_end_matches([' ', SEPARATOR]).split(SEPARATOR).zip(row) {
            let style = if index == 0 { BOLD } else { style_of(cell.tone) };
            text += &format!("{style}{padded}{style:#}");
        }
        text.push('\n');
    }
    text
}
