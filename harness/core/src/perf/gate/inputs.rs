//! What the gate needs to know of a case's input: whether it changed, and how large it is.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{normalized, read_text, slashed};
use sha2::{Digest as _, Sha256};
use walkdir::WalkDir;

use super::Size;
use crate::run::cases::Case;
use crate::run::output::Digest;

/// A case's input, which may be a folder, together with its standard input.
#[derive(Clone, Debug)]
pub(super) struct Input {
    pub digest: String,
    pub files: Vec<PathBuf>,
    bytes: u64,
    lines: u64,
    /// The number that it holds, if it holds nothing else.
    number: Option<u64>,
}

impl Input {
    pub(super) fn read(root: &Path, case: &Case) -> Result<Self> {
        let named = case.input.iter().cloned().chain(case.stdin());
        let mut named: Vec<_> = named.map(|path| normalized(&root.join(path))).collect();
        named.dedup();
        let (mut hasher, mut files, mut bytes, mut lines) = (Sha256::new(), Vec::new(), 0, 0);
        for top in &named {
            let entries =
                WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter().flatten();
            for entry in entries.filter(|entry| entry.file_type().is_file()) {
                hasher.update(slashed(entry.path().strip_prefix(top)?));
                let mut last = b'\n';
                let size = read_chunks(entry.path(), |chunk| {
                    hasher.update(chunk);
                    lines += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
                    last = chunk[chunk.len() - 1];
                })?;
                lines += u64::from(last != b'\n');
                hasher.update(size.to_le_bytes());
                bytes += size;
                files.push(entry.into_path());
            }
        }
        let only_file = files.first().filter(|_| files.len() == 1);
        let number = only_file.and_then(|file| read_text(file, 63).ok()?.trim().parse().ok());
        Ok(Input { digest: Digest::from(hasher).short(), files, bytes, lines, number })
    }
}

/// Hands the file at `path` to `take` piece by piece, and returns its length.
pub(super) fn read_chunks(path: &Path, mut take: impl FnMut(&[u8])) -> Result<u64> {
    let mut read = || {
        let (mut reader, mut length) = (BufReader::with_capacity(1 << 16, File::open(path)?), 0);
        loop {
            let chunk = reader.fill_buf()?;
            let count = chunk.len();
            if count == 0 {
                return std::io::Result::Ok(length);
            }
            take(chunk);
            reader.consume(count);
            length += count as u64;
        }
    };
    read().with_context(|| format!("cannot read `{}`", path.display()))
}

/// The series that `case` belongs to, and its size there. `siblings` are its generator's inputs.
pub(super) fn place_in_series<'a>(
    size: &Size,
    case: &Case,
    input: &Input,
    siblings: impl Iterator<Item = &'a Input>,
) -> (String, Option<u64>) {
    let variant = case.variant.as_ref().map(|variant| format!("::*::{variant}"));
    let series = case.generator.name.clone() + &variant.unwrap_or_default();
    let size = match size {
        Size::Name => match around_last_number(&case.name) {
            Some((rest, number)) => return (rest, Some(number)),
            None => None,
        },
        // One input of another kind must not turn the numbers into their counts of digits.
        Size::Auto if siblings.filter(|sibling| sibling.number.is_some()).count() > 1 => {
            if input.number.is_none() {
                return (series + " (other inputs)", Some(input.bytes));
            }
            input.number
        }
        Size::Auto | Size::Bytes => Some(input.bytes),
        Size::Lines => Some(input.lines),
        Size::Statistic(_) => None,
    };
    (series, size)
}

/// `name` with a star for its last number, and that number.
fn around_last_number(name: &str) -> Option<(String, u64)> {
    let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
    let start = name[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    Some((format!("{}*{}", &name[..start], &name[end..]), name[start..end].parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_last_number() {
        assert_eq!(around_last_number("x86::é4000.json"), Some(("x86::é*.json".into(), 4000)));
        assert_eq!(around_last_number("none"), None);
    }
}
