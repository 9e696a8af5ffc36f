//! Counts uses, and writes them out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once};

use super::stored::{CoverageFile, StoredSource};
use super::{Definitions, Usage};
use crate::{Error, files, lock, records};

/// Counts the uses of one backend's definitions, from any number of threads.
///
/// If `ORDCHECK_COVERAGE_DIR` or `ORDCHECK_REPORT_DIR` is set, the counts go to a new file there
/// when the recorder is dropped or, for one in a `static`, when the process exits. Its name is
/// `coverage-<pid>-<n>.json`, so any number of processes and backends can record at once. A process
/// that aborts or is killed loses the counts of the recorders that it has not dropped.
///
/// `cargo ordcheck compare` keeps the records of one run of each case. For your own tests, name an
/// empty folder by its absolute path, since cargo runs each package's tests in that package's folder:
///
/// ```sh
/// ORDCHECK_COVERAGE_DIR=$PWD/target/rules cargo test
/// cargo ordcheck coverage target/rules
/// ```
///
/// # File format
///
/// Records and merged profiles share one format. `digest` is a hash of the text given to
/// [`Definition::with_text`](crate::Definition::with_text). A record also has `sources`, the path and
/// hash of each file of definitions. A merged profile has no such paths, so it can be committed.
///
/// ```json
/// {
///   "version": 1,
///   "backends": [{
///     "backend": "ARM",
///     "records": 12,
///     "definitions": [{"name": "add", "file": "arm.rules", "line": 4,
///                      "digest": "af63dc4c8601ec8c", "count": 310}]
///   }]
/// }
/// ```
///
/// # Stale records
///
/// A record is stale if its definitions differ, in names or text, from those of its backend's newest
/// record. So targets with different definitions need different backend names.
///
/// It is also stale if a file of definitions has changed since. For that, the recording process must
/// find the file from its working folder or one above it. `cargo ordcheck coverage` looks at the same
/// path and, for a record from another machine, from its own working folder upward.
#[derive(Debug)]
pub struct CoverageRecorder(Arc<Counts>);

#[derive(Debug)]
struct Counts {
    definitions: Definitions,
    hits: Box<[AtomicU64]>,
}

/// The recorders that owe a record. Whoever takes one out writes it, so it is written once.
static UNSAVED: Mutex<Vec<Arc<Counts>>> = Mutex::new(Vec::new());

impl Definitions {
    /// Starts to count uses of these definitions.
    pub fn recorder(&self) -> CoverageRecorder {
        CoverageRecorder::new(self.clone())
    }
}

impl CoverageRecorder {
    fn new(definitions: Definitions) -> Self {
        let hits = definitions.iter().map(|_| AtomicU64::new(0)).collect();
        let counts = Arc::new(Counts { definitions, hits });
        if records::coverage_folder().is_some() {
            static REGISTERED: Once = Once::new();
            REGISTERED.call_once(|| records::at_exit(save_live_recorders));
            lock(&UNSAVED).push(Arc::clone(&counts));
        }
        Self(counts)
    }

    /// Counts one use of the definition at `index`, with one atomic addition.
    ///
    /// # Panics
    ///
    /// If there is no such definition.
    #[inline]
    #[track_caller]
    pub fn hit(&self, index: usize) {
        self.0.hits[index].fetch_add(1, Relaxed);
    }

    /// This recorder's counts so far.
    pub fn usage(&self) -> Usage {
        Usage::new(self.0.definitions.clone(), self.0.read().collect(), 1)
    }

    /// Writes the counts to a new file in `folder`, in place of the automatic record, and returns
    /// its path.
    ///
    /// # Errors
    ///
    /// If the folder cannot be made, or the file cannot be written.
    pub fn save_in(self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let path = self.0.save_in(folder.as_ref())?;
        self.take_from(&mut lock(&UNSAVED));
        Ok(path)
    }

    fn take_from(&self, unsaved: &mut Vec<Arc<Counts>>) -> Option<Arc<Counts>> {
        let index = unsaved.iter().rposition(|counts| Arc::ptr_eq(counts, &self.0))?;
        Some(unsaved.swap_remove(index))
    }
}

impl Drop for CoverageRecorder {
    fn drop(&mut self) {
        // The lock is held while writing, so that an exit on another thread waits for the file.
        let mut unsaved = lock(&UNSAVED);
        if let Some(counts) = self.take_from(&mut unsaved) {
            counts.save_for_harness();
        }
    }
}

fn save_live_recorders() {
    for counts in lock(&UNSAVED).drain(..) {
        counts.save_for_harness();
    }
}

impl Counts {
    fn read(&self) -> impl Iterator<Item = u64> {
        self.hits.iter().map(|hits| hits.load(Relaxed))
    }

    fn save_for_harness(&self) {
        if let Some(folder) = records::coverage_folder() {
            records::report_if_lost(self.save_in(folder));
        }
    }

    fn save_in(&self, folder: &Path) -> Result<PathBuf, Error> {
        let mut backend = self.definitions.to_stored(self.read());
        backend.records = 1;
        let files: BTreeSet<&str> = self.definitions.iter().map(|d| d.file()).collect();
        backend.sources = files.into_iter().filter_map(StoredSource::find).collect();
        let record = CoverageFile { backends: vec![backend] };
        files::write_new(folder, records::COVERAGE_PREFIX, &record.to_json())
    }
}
