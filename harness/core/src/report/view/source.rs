//! The lines of source code around a finding.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ordcheck_instrument::offsets_of_column;

use super::visible;
use crate::report::Finding;

/// A larger file is named but not quoted.
pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;
/// A longer line, as of a minified golden, is cut here.
const MAX_LINE_BYTES: u64 = 1000;

/// A few lines of a file, safe to print.
pub(super) struct Quotation {
    /// The number of the first of `lines`, from 1.
    pub(super) first_line: usize,
    pub(super) lines: Vec<String>,
    /// Which of `lines` holds the finding.
    pub(super) marked_line: usize,
    /// The bytes of that line to underline.
    pub(super) marked: Range<usize>,
}

/// Where the finding's file is on this machine.
pub(super) fn path_of(finding: &Finding, root: &Path) -> Option<PathBuf> {
    finding.path.clone().or_else(|| Some(root.join(finding.file.as_ref()?)))
}

/// The finding's line with `context` lines on either side, if the file still has such a place.
pub(super) fn quote(finding: &Finding, root: &Path, context: usize) -> Option<Quotation> {
    let index = (finding.line? as usize).checked_sub(1)?;
    let path = path_of(finding, root)?;
    fs::metadata(&path).ok().filter(|found| found.is_file() && found.len() <= MAX_FILE_BYTES)?;
    let first = index.saturating_sub(context);
    let lines = read_lines(&path, first..index + 1 + context).ok()?;
    let marked = token_at(lines.get(index - first)?, finding.column)?;
    Some(Quotation { first_line: first + 1, lines, marked_line: index - first, marked })
}

fn read_lines(path: &Path, wanted: Range<usize>) -> io::Result<Vec<String>> {
    let mut file = BufReader::new(File::open(path)?);
    let mut lines = Vec::new();
    for index in 0..wanted.end {
        let mut bytes = Vec::new();
        if file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let is_cut = !bytes.ends_with(b"\n") && file.skip_until(b'\n')? > 1;
        if wanted.contains(&index) {
            let text = String::from_utf8_lossy(&bytes);
            let text = if index == 0 { text.trim_start_matches('\u{feff}') } else { &text };
            let line = visible::source_line(text.lines().next().unwrap_or_default());
            lines.push(if is_cut { line + "…" } else { line });
        }
    }
    Ok(lines)
}

/// The word or string at `column`; with no column, the whole line.
pub(super) fn token_at(line: &str, column: Option<u32>) -> Option<Range<usize>> {
    let Some(column) = column else {
        let start = line.len() - line.trim_start().len();
        return Some(start..start + line.trim().len());
    };
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
    let start = offsets_of_column(line, column).min_by_key(|&offset| {
        let starts_a_word = line[offset..].starts_with(|c| is_in_a_word(c) || c == '"');
        !starts_a_word || line[..offset].ends_with(is_in_a_word)
    })?;
    let rest = &line[start..];
    let first = rest.chars().next()?;
    if let Some(length) = rest.strip_prefix('"').and_then(|inside| inside.find('"')) {
        return Some(start..start + length + 2);
    }
    let word = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
    Some(start..start + word.max(first.len_utf8()))
}
