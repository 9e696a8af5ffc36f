//! Which test has shown each finding, so that the others which fail for it only point there.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use ordcheck_files::write_atomically;

use crate::run::config::Config;
use crate::run::process::FileLock;

/// It is kept in a file, since nextest gives each test a process of its own.
pub(super) struct Shown {
    path: PathBuf,
    run: String,
}

impl Shown {
    pub(super) fn new(config: &Config) -> Self {
        let alone = |_| format!("{} {:?}", std::process::id(), SystemTime::now());
        let run = std::env::var("NEXTEST_RUN_ID").unwrap_or_else(alone);
        Shown { path: config.work_dir.join("shown.json"), run }
    }

    /// The test of this run that shows the finding with `fingerprint`: `test`, if it asks first.
    pub(super) fn by(&self, fingerprint: String, test: &str) -> Result<String> {
        let _lock = FileLock::exclusive(&self.path.with_extension("lock"))?;
        let left = fs::read(&self.path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let left: Option<(String, BTreeMap<String, String>)> = left;
        let (_, mut tests) = left.filter(|(run, _)| *run == self.run).unwrap_or_default();
        let first = tests.entry(fingerprint).or_insert_with(|| test.to_owned()).clone();
        write_atomically(&self.path, &serde_json::to_vec(&(&self.run, tests))?)?;
        Ok(first)
    }
}
