//! A difference between two outputs, as data.

use std::path::PathBuf;

use serde::Serialize;

/// A short account of how two outputs differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Diff {
    /// What the removed lines belong to, such as `plain` or `golden`.
    pub left: String,
    /// What the added lines belong to, such as `shuffle, seed 2`.
    pub right: String,
    /// The first few streams and files that differ.
    pub files: Vec<FileDiff>,
    /// How many more differ.
    pub more_files: usize,
    /// A folder that holds both outputs in full.
    pub saved: Option<PathBuf>,
}

/// How one stream or file differs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct FileDiff {
    /// `stdout`, `stderr`, or `out/PATH` for a file.
    pub name: String,
    /// One phrase, such as "first differs at line 3" or "only in plain".
    pub summary: String,
    /// The first changes. Binary data appears as rows of hexadecimal.
    pub hunks: Vec<Hunk>,
    /// Whether changes may have been left out.
    pub truncated: bool,
}

/// Changed lines, with their context.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Hunk {
    /// The first line's number on the left, from 1.
    pub left_line: u64,
    /// The first line's number on the right, from 1.
    pub right_line: u64,
    pub lines: Vec<DiffLine>,
}

/// One line of a hunk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct DiffLine {
    pub tag: LineTag,
    /// The line without its line feed. It holds no control character: those, trailing space and
    /// bytes that are not UTF-8 have been made visible.
    pub text: String,
}

/// Which side of a diff has a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LineTag {
    Context,
    Removed,
    Added,
}

impl LineTag {
    /// The character that starts the line in a unified diff.
    pub(crate) const fn sign(self) -> char {
        match self {
            LineTag::Context => ' ',
            LineTag::Removed => '-',
            LineTag::Added => '+',
        }
    }
}
