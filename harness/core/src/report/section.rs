//! A part of a report described as data, so that each feature says what to show once and every
//! view decides how.
//!
//! All strings are plain text: each view escapes them for its own medium.

/// How much of a report is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What is wrong, and what was asked for by name, such as a profile.
    Least,
    /// Everything, with long lists cut short.
    Usual,
    /// Everything.
    All,
}

/// A titled run of paragraphs, tables and charts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// Running text. Spans between backticks are set as code.
    Paragraph(String),
    Table(Table),
    /// Horizontal bars on a shared scale.
    Chart(BarChart),
    /// Only the page has room for it.
    FlameGraph(FlameGraph),
}

/// Instructions by call stack.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FlameGraph {
    pub caption: String,
    /// The names in each stack, the outermost first, and the instructions of the last.
    pub stacks: Vec<(Vec<String>, u64)>,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    #[must_use]
    pub(crate) fn paragraph(self, text: impl Into<String>) -> Self {
        self.with(Block::Paragraph(text.into()))
    }

    /// Appends a table. One without rows is left out.
    #[must_use]
    pub(crate) fn table(self, table: Table) -> Self {
        if table.rows.is_empty() { self } else { self.with(Block::Table(table)) }
    }

    /// Appends a chart. One without bars is left out.
    #[must_use]
    pub(crate) fn chart(self, chart: BarChart) -> Self {
        if chart.bars.is_empty() { self } else { self.with(Block::Chart(chart)) }
    }

    /// Appends a flame graph. One without stacks is left out.
    #[must_use]
    pub(crate) fn flame_graph(self, caption: String, stacks: Vec<(Vec<String>, u64)>) -> Self {
        let graph = FlameGraph { caption, stacks };
        if graph.stacks.is_empty() { self } else { self.with(Block::FlameGraph(graph)) }
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }
}

/// What a value means to the reader. Views turn it into colour, so the text must say it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    /// Passed, or improved.
    Good,
    /// Undecided, or worth a look.
    Warning,
    /// Failed, or regressed.
    Bad,
    /// Of little interest.
    Muted,
}

/// Rows under column headings.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    /// One cell for each column; a short row ends in blanks.
    pub rows: Vec<Vec<Text>>,
}

impl Table {
    pub(crate) fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    /// Appends a row of strings or of [`Text`]s.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }
}

/// A column's heading and alignment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub heading: String,
    /// Whether the cells are aligned on the right.
    pub is_numeric: bool,
}

impl Column {
    pub(crate) fn text(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), is_numeric: false }
    }

    pub(crate) fn number(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), is_numeric: true }
    }
}

/// The content of a table cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text {
    pub text: String,
    pub tone: Tone,
}

impl Text {
    pub(crate) fn toned(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }

    /// The cell for a figure that may not exist.
    pub(crate) fn or_dash(figure: Option<String>) -> Self {
        figure.map_or_else(|| Text::toned("-", Tone::Muted), Text::from)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::toned(text, Tone::Plain)
    }
}

/// Horizontal bars that start at zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BarChart {
    /// What is measured, with its unit.
    pub caption: String,
    pub bars: Vec<Bar>,
    /// The value at the end of the scale, if it is not the largest bar: 100 for percentages.
    pub full_scale: Option<f64>,
}

impl BarChart {
    pub(crate) fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..Self::default() }
    }

    #[must_use]
    pub(crate) fn full_scale(self, value: f64) -> Self {
        Self { full_scale: Some(value), ..self }
    }

    /// Appends a bar. `figure` is the value as it should be read, and its tone colours the bar.
    pub(crate) fn bar(&mut self, label: impl Into<String>, value: f64, figure: impl Into<Text>) {
        self.bars.push(Bar { label: label.into(), value, figure: figure.into() });
    }

    /// The chart for a view that has only text.
    pub(crate) fn as_table(&self) -> Table {
        const WIDTH: f64 = 24.0;
        let mut table =
            Table::new([Column::text(&self.caption), Column::number(""), Column::text("")]);
        for (Bar { label, figure, .. }, fraction) in self.fractions() {
            let filled = Text::toned("█".repeat((fraction * WIDTH).round() as usize), figure.tone);
            table.row([label.as_str().into(), figure.clone(), filled]);
        }
        table
    }

    /// Each bar with the part of the scale that it fills, from 0 to 1.
    pub(crate) fn fractions(&self) -> impl Iterator<Item = (&Bar, f64)> {
        let values = self.bars.iter().map(|bar| bar.value).filter(|value| value.is_finite());
        let scale = self.full_scale.unwrap_or_else(|| values.fold(0.0, f64::max));
        self.bars.iter().map(move |bar| {
            let fraction = bar.value / scale;
            (bar, if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) })
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bar {
    pub label: String,
    pub value: f64,
    /// The value in words, shown beside the bar.
    pub figure: Text,
}
