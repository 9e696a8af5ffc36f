//! Which parts differ, and how each is shown.

use std::collections::BTreeSet;
use std::io;

use anyhow::{Context, Result};

use super::lines;
use super::window::Windows;
use crate::report::{Diff, FileDiff};
use crate::run::output::{Blob, Output, Part};

const FILES_SHOWN: usize = 5;

/// How two labelled outputs differ. Time is linear in their size, and memory is bounded.
pub(crate) fn diff(
    (left_label, left): (&str, &Output),
    (right_label, right): (&str, &Output),
) -> Result<Diff> {
    let parts: BTreeSet<&Part> = left.parts.keys().chain(right.parts.keys()).collect();
    let differing: Vec<&Part> =
        parts.into_iter().filter(|part| left.parts.get(part) != right.parts.get(part)).collect();
    let empty = Blob::from_bytes(Vec::new());
    let mut files = Vec::new();
    for &part in differing.iter().take(FILES_SHOWN) {
        let (old, new) = (left.parts.get(part), right.parts.get(part));
        let mut file = blobs(old.unwrap_or(&empty), new.unwrap_or(&empty))
            .with_context(|| format!("cannot compare {part}"))?;
        file.name = part.to_string();
        if matches!(part, Part::File(_)) && (old.is_none() || new.is_none()) {
            file.summary =
                format!("only in {}", if old.is_some() { left_label } else { right_label });
        }
        files.push(file);
    }
    let (left, right) = (left_label.to_owned(), right_label.to_owned());
    Ok(Diff { left, right, more_files: differing.len() - files.len(), files, saved: None })
}

fn blobs(left: &Blob, right: &Blob) -> io::Result<FileDiff> {
    if !left.has_bytes() || !right.has_bytes() {
        let describe =
            |blob: &Blob| format!("{} bytes with SHA-256 {:.12}", blob.size, blob.digest);
        let summary =
            format!("only a digest is stored: {} became {}", describe(left), describe(right));
        return Ok(FileDiff { summary, ..FileDiff::default() });
    }
    let windows = Windows::around_first_difference(left, right)?;
    Ok(if windows.is_binary() {
        let (offset, sizes) = (windows.offset, format!("{} and {}", left.size, right.size));
        let summary = format!("binary; first differs at byte {offset}, of {sizes} bytes");
        FileDiff { summary, ..lines::hexadecimal(&windows) }
    } else {
        let summary = format!("first differs at line {}", windows.differing_line());
        FileDiff { summary, ..lines::text(&windows) }
    })
}
