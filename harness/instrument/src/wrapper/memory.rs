//! What a unit keeps from one build to the next, so that most edits need no question.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::dep_info::DepInfo;
use super::probe::Answers;
use crate::files;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// The unit's files, which hold for as long as `layout` does.
    pub(super) listed: DepInfo,
    pub(super) layout: u64,
    /// rustc's answers, which hold for as long as `question` does.
    pub(super) answers: Answers,
    /// Why rustc rejected each candidate that it would not take under its new name.
    pub(super) rejected: BTreeMap<usize, String>,
    pub(super) question: u64,
}

impl Memory {
    pub(super) fn load(folder: &Path) -> Self {
        files::read_json(&folder.join("memory.json")).unwrap_or_default()
    }

    pub(super) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        files::write_json(&folder.join("memory.json"), self)
    }
}
