//! The lines and words that programs and rule files are both made of.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};

/// Room for about five million instructions.
const MAX_FILE_MIB: u64 = 64;
/// Of parentheses, and of blocks. Every pass recurses over them.
pub(crate) const MAX_DEPTH: usize = 64;

/// A text, and the name that errors call it by.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: String,
    text: String,
}

impl Source {
    /// A text from memory.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    /// Reads a file. Bytes that are not UTF-8 are harmless in a comment, and an error elsewhere.
    pub fn read(path: &Path) -> Result<Self> {
        let (name, limit) = (path.display().to_string(), MAX_FILE_MIB << 20);
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        let len = read.with_context(|| format!("cannot read {name}"))?;
        ensure!(len as u64 <= limit, "{name}: the file is over the limit of {MAX_FILE_MIB} MiB");
        ensure!(!bytes.contains(&0), "{name}: the file holds NUL bytes; save it as UTF-8");
        Ok(Self::new(&name, &String::from_utf8_lossy(&bytes)))
    }

    /// The lines that hold more than a `#` comment. They may end in LF, CRLF or CR.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = (1..).zip(self.text.lines().flat_map(|line| line.split('\r')));
        lines.filter_map(|(number, text)| {
            let text = text.split('#').next()?.trim_end();
            (!text.is_empty()).then_some(Line { file: &self.name, number, text, start: 0, end: 0 })
        })
    }
}

/// A cursor over one line's words. A parenthesis is a word of its own.
pub(crate) struct Line<'a> {
    file: &'a str,
    pub(crate) number: u32,
    pub(crate) text: &'a str,
    /// The bounds of the last word taken.
    start: usize,
    end: usize,
}

impl<'a> Line<'a> {
    /// The next word, which is empty at the end of the line.
    pub(crate) fn word(&mut self) -> &'a str {
        let rest = self.text[self.end..].trim_start();
        let len = match rest.find(|c: char| c.is_whitespace() || c == '(' || c == ')') {
            Some(len) => len.max(1),
            None => rest.len(),
        };
        self.start = self.text.len() - rest.len();
        self.end = self.start + len;
        &rest[..len]
    }

    /// Takes the next word if it is `word`.
    pub(crate) fn eat(&mut self, word: &str) -> bool {
        let before = (self.start, self.end);
        self.word() == word || {
            (self.start, self.end) = before;
            false
        }
    }

    pub(crate) fn expect(&mut self, word: &str) -> Result<()> {
        if self.word() == word { Ok(()) } else { Err(self.expected(describe(word))) }
    }

    /// An error that the last word taken is not `what`.
    pub(crate) fn expected(&self, what: impl Display) -> Error {
        self.error(format!("expected {what}, found {}", describe(&self.text[self.start..self.end])))
    }

    /// An error at the last word taken.
    pub(crate) fn error(&self, message: impl Display) -> Error {
        let column = self.text[..self.start].chars().count() + 1;
        anyhow!("{}:{}:{column}: {message}", self.file, self.number)
    }

    /// The depth inside one more pair of parentheses, or one more block.
    pub(crate) fn deeper(&self, depth: usize) -> Result<usize> {
        ensure!(
            depth < MAX_DEPTH,
            self.error(format!("this is nested past the limit of {MAX_DEPTH}"))
        );
        Ok(depth + 1)
    }
}

fn describe(word: &str) -> String {
    match word {
        "" => "the end of the line".to_owned(),
        _ => format!("`{}`", word.escape_debug()),
    }
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}
