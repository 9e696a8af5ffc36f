//! Keeps the coverage records of each case's latest run, for `cargo ordcheck coverage`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{remove_file, write_atomically_with};
use ordcheck_probe::__private::{COVERAGE_PREFIX, record_files};
use walkdir::WalkDir;

use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::output::short_hash;

/// The folder that holds the records of the latest run of `case`.
pub(crate) fn store_of(config: &Config, case: &Case) -> PathBuf {
    // Two configurations in one folder share a work folder, and may share a generator's name.
    let owner = short_hash(&config.path.file_name().unwrap_or_default().to_string_lossy());
    config.work_dir.join("coverage").join(owner).join(case.file_name())
}

/// Replaces the records in `store` with the coverage records that one run left in `records`.
///
/// `store` exists afterwards even if there are none, which shows that its case has been run.
pub(crate) fn keep_records(records: &Path, store: &Path) -> Result<()> {
    let attempt = || {
        fs::create_dir_all(store)?;
        // Names are by position, so two runs of a case at once cannot double its counts.
        let mut kept = Vec::new();
        for (number, record) in record_files(records, COVERAGE_PREFIX)?.iter().enumerate() {
            let path = store.join(format!("{COVERAGE_PREFIX}{number}.json"));
            let mut record = File::open(record)?;
            write_atomically_with(&path, |file| io::copy(&mut record, file).map(drop))?;
            kept.push(path);
        }
        kept.sort();
        for earlier in record_files(store, COVERAGE_PREFIX)? {
            if kept.binary_search(&earlier).is_err() {
                remove_file(&earlier)?;
            }
        }
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("cannot keep coverage records in `{}`", store.display()))
}

/// The records in `folder` and in the folders below it.
pub(crate) fn records_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot search `{}`", folder.display()))?;
        if entry.depth() == 0 || entry.file_type().is_dir() {
            paths.extend(record_files(entry.path(), COVERAGE_PREFIX)?);
        }
    }
    Ok(paths)
}
