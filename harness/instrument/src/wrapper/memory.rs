//! What a unit keeps from one build to the next, so that most edits need no question.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::probe::Answers;
use super::rewrite::Choice;
use crate::files;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// The unit's files, which hold for as long as `layout` does.
    pub(super) paths: Vec<PathBuf>,
    pub(super) layout: u64,
    /// rustc's answers and the choices that it accepted, which hold for as long as `question` does.
    pub(super) answers: Answers,
    pub(super) choices: BTreeMap<usize, Choice>,
    pub(super) question: u64,
    /// The lines on which elements were not `Debug`: a first guess once the question has changed.
    pub(super) opaque_lines: BTreeSet<u64>,
    /// How often the unit said `Debug`. The guess is dropped when that changes.
    pub(super) debug_count: Option<usize>,
}

impl Memory {
    pub(super) fn load(folder: &Path) -> Self {
        files::read_json(&folder.join("memory.json")).unwrap_or_default()
    }

    pub(super) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        files::write_json(&folder.join("memory.json"), self)
    }
}
