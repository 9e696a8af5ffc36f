//! Saves both sides of the first few diffs in full, for the user's own diff tool.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use ordcheck_files::{move_file, remove_tree};

use crate::report::Diff;
use crate::run::cases::Case;
use crate::run::generator::Runner;
use crate::run::output::Output;

const MOST_SAVED: usize = 20;

/// Counts the diffs that one command has saved.
#[derive(Default)]
pub(super) struct SavedDiffs(AtomicUsize);

impl SavedDiffs {
    /// Saves the parts in which the two `sides` of `diff` differ, and notes the folder in `diff`.
    pub(super) fn save(&self, runner: &Runner, case: &Case, diff: &mut Diff, sides: [&Output; 2]) {
        if self.0.fetch_add(1, Ordering::Relaxed) < MOST_SAVED {
            // The short diff stands by itself, so a copy lost to another command is no error.
            diff.saved = write(runner, case, diff, sides).ok();
        }
    }
}

fn write(
    runner: &Runner,
    case: &Case,
    diff: &Diff,
    [left, right]: [&Output; 2],
) -> Result<PathBuf> {
    let staged = runner.scratch().folder()?;
    for (label, output, other) in [(&diff.left, left, right), (&diff.right, right, left)] {
        let side = staged.path().join(folder_name(label));
        fs::create_dir(&side)?;
        for (part, blob) in &output.parts {
            if other.parts.get(part) != Some(blob) && blob.has_bytes() {
                blob.save(&side.join(part.to_string()))?;
            }
        }
    }
    let of_case = runner.config.work_dir.join("diffs").join(case.file_name());
    let folder = of_case.join(folder_name(&diff.right));
    remove_tree(&folder)?;
    move_file(staged.path(), &folder)?;
    Ok(folder)
}

/// `shuffle, seed 2` as `shuffle-seed-2`.
fn folder_name(label: &str) -> String {
    label.replace(", ", "-").replace(' ', "-")
}
