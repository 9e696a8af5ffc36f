//! Leaves records for the harness when the process exits.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use ordcheck::__private::{ReportFolder, variable};

use crate::{Error, files, lock, os};

pub(crate) const SNAPSHOT_PREFIX: &str = "probe-";
/// How the name of a Chrome trace starts.
pub const TRACE_PREFIX: &str = "probe-trace-";
/// How the name of a coverage record starts.
pub const COVERAGE_PREFIX: &str = "coverage-";

struct Folders {
    report: Option<ReportFolder>,
    coverage: Option<PathBuf>,
}

fn folders() -> &'static Folders {
    static FOLDERS: OnceLock<Folders> = OnceLock::new();
    FOLDERS.get_or_init(|| {
        let report = ReportFolder::of_this_run();
        // Absolute, since the program may change its working folder before it exits.
        let coverage =
            variable(c"ORDCHECK_COVERAGE_DIR").and_then(|path| std::path::absolute(path).ok());
        let coverage = coverage.or_else(|| Some(report.as_ref()?.path().to_owned()));
        Folders { report, coverage }
    })
}

pub(crate) fn coverage_folder() -> Option<&'static Path> {
    folders().coverage.as_deref()
}

/// Has `write` run when the process exits, if records are asked for. Each part of the probe calls
/// this when it first measures something, so that a program needs no set-up call.
pub(crate) fn at_exit(write: fn()) {
    static WRITERS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());
    extern "C" fn write_all() {
        let writers = std::mem::take(&mut *lock(&WRITERS));
        writers.into_iter().for_each(|write| write());
    }

    if coverage_folder().is_some() {
        let mut writers = lock(&WRITERS);
        if writers.is_empty() {
            os::at_exit(write_all);
        }
        writers.push(write);
    }
}

/// Writes a record to `ORDCHECK_REPORT_DIR`, if that is set.
pub(crate) fn write(prefix: &str, text: impl FnOnce() -> String) {
    if let Some(folder) = &folders().report {
        report_if_lost(files::write_new(folder.path(), prefix, &text()));
    }
}

/// The harness must not take a run with a lost record for a complete one.
pub(crate) fn report_if_lost(written: Result<PathBuf, Error>) {
    match (written, &folders().report) {
        (Ok(_), _) => {}
        (Err(error), Some(folder)) => folder.report_lost_record(&error),
        (Err(error), None) => {
            let _ = writeln!(std::io::stderr(), "warning: ordcheck-probe lost a record: {error}");
        }
    }
}

/// The files in `folder` named `<prefix><process>-<number>.json`, in order of name.
pub fn record_files(folder: &Path, prefix: &str) -> Result<Vec<PathBuf>, Error> {
    let failed = |cause| Error::io(folder, cause);
    let mut paths = Vec::new();
    for entry in folder.read_dir().map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let name = entry.file_name();
        let rest = name.to_str().and_then(|name| name.strip_prefix(prefix));
        if rest.is_some_and(|rest| rest.starts_with(char::is_numeric) && rest.ends_with(".json")) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
