//! The folder for records, and what happens when a record cannot be written there.
//!
//! The harness creates a file named `intact` in the folder, and trusts a run only if that file is
//! still there afterwards. Removing it works on a full disk, and needs no file descriptor.

use core::fmt::Display;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, Write};
use std::path::Path;

use crate::os::{self, REPORT_DIR, SystemVec, Variables};

/// `EX_IOERR` of `sysexits.h`. A generator is unlikely to use it for a refused input.
const STATUS_FOR_LOST_RECORD: i32 = 74;

/// The folder that `ORDCHECK_REPORT_DIR` names.
#[derive(Debug)]
pub struct ReportFolder {
    path: SystemVec<u8>,
    /// False if `intact` was known to be absent from the start, as it is when no harness is waiting.
    may_be_watched: bool,
}

impl ReportFolder {
    /// `None` if no records are asked for.
    pub fn of_this_run() -> Option<Self> {
        Self::named_by(&Variables::of_this_run())
    }

    pub(crate) fn named_by(variables: &Variables) -> Option<Self> {
        let path = variables.with(REPORT_DIR, |path| {
            (!path.is_empty()).then(|| os::absolute(path).unwrap_or_else(|_| path.into()))
        })?;
        let folder = Self { path, may_be_watched: true };
        let is_absent = fs::symlink_metadata(os::as_path(&folder.file(&"intact")))
            .is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory));
        Some(Self { may_be_watched: !is_absent, ..folder })
    }

    /// It is absolute, since the program may change its working folder.
    pub fn path(&self) -> &Path {
        os::as_path(&self.path)
    }

    pub(super) fn file(&self, name: &dyn Display) -> SystemVec<u8> {
        let mut file = SystemVec::from(&*self.path);
        file.add(format_args!("{}{name}", std::path::MAIN_SEPARATOR));
        file
    }

    /// Tells the harness and the user that a record was lost. If the harness cannot be told, this
    /// ends the process, since a later `_exit(0)` or `exec` could not be stopped.
    pub fn report_lost_record(&self, cause: &dyn Display) {
        let is_told = !self.may_be_watched
            || match fs::remove_file(os::as_path(&self.file(&"intact"))) {
                Ok(()) => true,
                // After a `chroot` the file is not found either, though it is still there.
                Err(error) => error.kind() == NotFound && self.path().is_dir(),
            };
        let _ = writeln!(
            io::stderr(),
            "ordcheck: cannot write a record to ORDCHECK_REPORT_DIR `{}`: {cause}",
            self.path().display()
        );
        if !is_told {
            os::exit_now(STATUS_FOR_LOST_RECORD);
        }
    }
}
