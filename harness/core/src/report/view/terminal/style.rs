//! Colours.

use anstyle::{AnsiColor, Style};

use crate::report::Tone;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();

pub(super) fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::BrightRed.on_default(),
        Tone::Muted => Style::new().dimmed(),
    }
}

/// `text` without its colour codes.
pub(crate) fn unstyled(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
