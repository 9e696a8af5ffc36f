//! An error that can point into a file and suggest a fix.
//!
//! Everything fallible returns `anyhow::Result`, and an error means exit status 2. The view of an
//! error looks for a [`Diagnostic`] among its causes.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// An error that may point into a file and suggest a fix.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    /// What is wrong: lower case, with no full stop.
    pub message: String,

    pub excerpt: Option<Excerpt>,

    pub help: Option<String>,
}

/// A stretch of a text file.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub path: PathBuf,
    /// All of its text.
    pub text: Arc<str>,
    /// The bytes of `text` that are meant.
    pub span: Range<usize>,
}

impl Excerpt {
    /// The line and the column, both from 1, at which the span starts.
    pub(crate) fn line_and_column(&self) -> (u32, u32) {
        let before = self.text.get(..self.span.start).unwrap_or(&self.text);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        (line as u32, before[line_start..].chars().count() as u32 + 1)
    }
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Diagnostic { message: message.into(), excerpt: None, help: None }
    }

    #[must_use]
    pub(crate) fn at(mut self, excerpt: Excerpt) -> Self {
        self.excerpt = Some(excerpt);
        self
    }

    #[must_use]
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(excerpt) = &self.excerpt {
            let (line, column) = excerpt.line_and_column();
            write!(f, "{}:{line}:{column}: ", excerpt.path.display())?;
        }
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "\nhelp: {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
