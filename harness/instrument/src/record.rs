//! What the wrapper leaves behind for each unit that it examined.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Site, SkippedUnit, files};

/// A unit's output without its extension, such as `target/debug/deps/libregex-0f3a`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnitId(pub(crate) PathBuf);

impl UnitId {
    pub(crate) fn of_artifact(artifact: &Path) -> Self {
        Self(artifact.with_extension(""))
    }

    /// The unit's own folder, which holds its record and the copy of its source.
    pub(crate) fn folder(&self, home: &Path) -> PathBuf {
        let name = self.0.file_name().unwrap_or_default().to_string_lossy();
        let place = files::hash_of(self.0.parent()) as u32;
        home.join("units").join(format!("{name}-{place:08x}"))
    }
}

/// Needs no version: each build of this crate has a target folder of its own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) unit: UnitId,
    pub(crate) dependencies: Vec<UnitId>,
    /// A hash of what dependents can see, if the unit's source was read.
    pub(crate) interface: Option<u64>,
    /// Whether the unit and its dependencies are known to have no hand-written order.
    pub(crate) has_only_lawful_orders: bool,
    pub(crate) sites: Vec<Site>,
    pub(crate) skipped: Option<SkippedUnit>,
    /// Why the unit has the real containers, although the plan asks for the facades.
    pub(crate) without_facade: Option<String>,
}

const FILE_NAME: &str = "record.json";

impl Record {
    pub(crate) fn load(home: &Path, unit: &UnitId) -> Option<Self> {
        files::read_json(&unit.folder(home).join(FILE_NAME))
    }

    pub(crate) fn load_all(home: &Path) -> impl Iterator<Item = Self> {
        let folders = fs::read_dir(home.join("units")).into_iter().flatten();
        folders.filter_map(|folder| files::read_json(&folder.ok()?.path().join(FILE_NAME)))
    }

    pub(crate) fn save(&self, home: &Path) -> anyhow::Result<()> {
        files::write_json(&self.unit.folder(home).join(FILE_NAME), self)
    }
}
