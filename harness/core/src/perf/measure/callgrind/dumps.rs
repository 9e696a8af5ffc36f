//! The files of counts that callgrind writes, of which one process may write many.
//!
//! Callgrind numbers a process's files from 1, and starts again after an `exec`. So each file is
//! moved away as it appears, long before valgrind has started the next program.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ordcheck_files::move_file;

use super::profile::Profile;

/// The limit for one file, which takes about ten bytes for each instruction that ran at all.
const LARGEST_FILE: u64 = 1 << 30;

/// Where callgrind is to write, under `folder`.
pub(super) fn arrivals(folder: &Path) -> PathBuf {
    folder.join("new")
}

/// Calls `run`, and meanwhile moves each file from [`arrivals`] to a name of its own in `folder`.
pub(super) fn keep_during<T>(folder: &Path, run: impl FnOnce() -> Result<T>) -> Result<T> {
    // Valgrind takes a hundred times as long to start.
    const PAUSE: Duration = Duration::from_millis(2);

    fs::create_dir_all(arrivals(folder))?;
    let (running, ended) = mpsc::channel::<()>();
    let keep = move || {
        let mut kept = 0;
        loop {
            let is_last = ended.recv_timeout(PAUSE) != Err(RecvTimeoutError::Timeout);
            // A file that is still being written goes on filling under its new name.
            for entry in fs::read_dir(arrivals(folder))? {
                kept += 1;
                move_file(&entry?.path(), &folder.join(format!("counts.{kept}")))?;
            }
            if is_last {
                return std::io::Result::Ok(());
            }
        }
    };
    thread::scope(|scope| {
        let keeper = scope.spawn(keep);
        let result = run();
        drop(running);
        keeper.join().expect("it does not panic").context("cannot keep callgrind's output")?;
        result
    })
}

pub(super) fn files_named(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut files: Vec<_> = named.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// The instructions of all processes of a run.
pub(super) fn read(folder: &Path) -> Result<Profile> {
    let mut all = Profile::default();
    for path in files_named(folder, "counts") {
        let file = File::open(&path)?;
        // Each process starts with an empty file.
        let size = file.metadata()?.len();
        ensure!(size <= LARGEST_FILE, "callgrind's output is over {} GiB", LARGEST_FILE >> 30);
        if size > 0 {
            all = all.and(BufReader::new(file)).context("cannot read callgrind's output")?;
        }
    }
    ensure!(all.total > 0, "callgrind counted no instructions");
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_of_one_name_are_all_summed_and_a_count_of_zero_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read(folder.path()).is_err());
        let path = arrivals(folder.path()).join("7.1");
        let write = || {
            for text in ["events: Ir\nfn=f\n1 5\ntotals: 5", "", "events: Ir\nfn=f\n1 7\ntotals: 7"]
            {
                while path.exists() {
                    thread::yield_now();
                }
                fs::write(&path, text)?;
            }
            Ok(())
        };
        keep_during(folder.path(), write).unwrap();
        let profile = read(folder.path()).unwrap();
        assert_eq!((profile.total, profile.functions.len()), (12, 1));
    }

    #[test]
    fn a_huge_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        File::create(folder.path().join("counts.1")).unwrap().set_len(LARGEST_FILE + 1).unwrap();
        assert!(read(folder.path()).unwrap_err().to_string().contains("over 1 GiB"));
    }
}
