//! The parts of rustc's JSON messages that the wrapper reads.

use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Message {
    pub(super) message: String,
    level: String,
    code: Option<Code>,
    pub(super) spans: Vec<Span>,
    children: Vec<Message>,
    pub(super) rendered: Option<String>,
    /// Set if this announces an artifact.
    pub(super) emit: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Code {
    code: String,
}

#[derive(Debug, Deserialize)]
pub(super) struct Span {
    pub(super) file_name: String,
    pub(super) byte_start: usize,
    pub(super) byte_end: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Debug, Deserialize)]
struct Expansion {
    span: Span,
    macro_decl_name: String,
}

impl Message {
    pub(super) fn parse(line: &str) -> Self {
        serde_json::from_str(line).unwrap_or_default()
    }

    pub(super) fn is_error(&self) -> bool {
        self.level.starts_with("error") && !self.message.starts_with("aborting due to")
    }

    pub(super) fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub(super) fn has_code(&self) -> bool {
        self.code.is_some()
    }

    pub(super) fn is_wrong_argument_count(&self) -> bool {
        self.code() == "E0061"
    }

    /// Whether capping lints would silence this. E0453 is an `allow` under a `forbid`.
    pub(super) fn is_lint(&self) -> bool {
        self.code() == "E0453" || self.code().starts_with(|c: char| c.is_ascii_lowercase())
    }

    pub(super) fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// The file in the "method defined here" note, with forward slashes.
    pub(super) fn definition_file(&self) -> Option<String> {
        let mut notes = self.children.iter();
        let note = notes.find(|child| child.message.ends_with("defined here"))?;
        Some(note.primary()?.file_name.replace('\\', "/"))
    }
}

impl Span {
    /// This span, then the use of each macro that it came from, up to any `include!`.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(Some(self), |span| {
            let expansion = span.expansion.as_ref()?;
            (expansion.macro_decl_name != "include!").then_some(&expansion.span)
        })
    }
}
