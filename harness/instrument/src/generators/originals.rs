//! Puts back the source files that generators have written.
//!
//! Only a write that the generator itself made is known here, so nothing that the user or another
//! program does meanwhile is taken for one.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{create_atomically, remove_empty_folder, remove_file, remove_tree};

use super::effects::Effects;

/// A folder that `runtime/effects.rs` fills. `ID.path` names a source file, and `ID` is its copy,
/// or a folder if there was no such file. The date of `ID.path` is when its generator last ended.
#[derive(Debug)]
pub struct Originals(pub PathBuf);

impl Originals {
    /// Each source file with its `ID.path`. A folder comes after what it holds.
    fn entries(&self) -> Vec<(PathBuf, PathBuf)> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let notes = files.filter(|file| file.extension().is_some_and(|it| it == "path"));
        let entry = |note: PathBuf| Some((fs::read_to_string(&note).ok()?.into(), note));
        let mut entries: Vec<(PathBuf, PathBuf)> = notes.filter_map(entry).collect();
        entries.sort_by_key(|(source, _)| Reverse(source.clone()));
        entries
    }

    /// Notes that the run with the folder `records` has ended. Any later change is somebody else's.
    pub fn close(&self, records: &Path) -> Result<()> {
        if self.0.exists() { self.close_files(&Effects::read(records).changed) } else { Ok(()) }
    }

    fn close_files(&self, changed: &BTreeSet<PathBuf>) -> Result<()> {
        for (source, note) in self.entries() {
            if changed.contains(&source) {
                // Writing takes the date from the clock that the source's date is from.
                fs::write(note, source.as_os_str().as_encoded_bytes())?;
            }
        }
        Ok(())
    }

    /// Gives each file its old contents and date, unless it has changed since its generator ended.
    pub fn restore(&self) -> Result<()> {
        for (source, note) in self.entries() {
            restore(&source, &note).with_context(|| {
                let (source, copy) = (source.display(), note.with_extension(""));
                format!("cannot put `{source}` back as it was, from `{}`", copy.display())
            })?;
        }
        remove_tree(&self.0)
    }
}

fn restore(source: &Path, note: &Path) -> Result<()> {
    let date = |path: &Path| fs::metadata(path).and_then(|found| found.modified());
    let original = note.with_extension("");
    let copy = |fresh: &Path| -> io::Result<()> {
        fs::copy(&original, fresh)?;
        File::open(fresh)?.set_modified(date(&original)?)
    };
    if source.is_dir() {
        remove_empty_folder(source);
    } else if date(source).is_ok_and(|written| date(note).is_ok_and(|ended| written > ended)) {
        // The user has edited it.
    } else if original.is_dir() {
        remove_file(source)?;
    } else if date(source).ok() != date(&original).ok() || fs::read(source)? != fs::read(&original)?
    {
        create_atomically(source, copy)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn only_what_a_generator_left_is_put_back() {
        let top = tempfile::tempdir().unwrap();
        let (path, originals) =
            (|name: &str| top.path().join(name), Originals(top.path().join("kept")));
        let set_date = |name, date| File::open(path(name)).unwrap().set_modified(date).unwrap();
        fs::create_dir(path("new")).unwrap();
        fs::create_dir(&originals.0).unwrap();
        let names = ["replaced", "removed", "edited", "new/file", "new"];
        for (index, name) in names.into_iter().enumerate() {
            let kept = originals.0.join(index.to_string());
            if name.starts_with("new") { fs::create_dir(&kept) } else { fs::write(&kept, "old") }
                .unwrap();
            fs::write(kept.with_extension("path"), path(name).to_str().unwrap()).unwrap();
        }
        set_date("kept/0", SystemTime::UNIX_EPOCH);
        for name in ["replaced", "edited", "new/file"] {
            fs::write(path(name), "generated").unwrap();
        }
        originals.close_files(&names.map(path).into()).unwrap();
        set_date("edited", SystemTime::now() + Duration::from_secs(5));

        originals.restore().unwrap();
        let texts =
            ["replaced", "removed", "edited"].map(|it| fs::read_to_string(path(it)).unwrap());
        assert_eq!(texts, ["old", "old", "generated"]);
        assert_eq!(
            fs::metadata(path("replaced")).unwrap().modified().unwrap(),
            SystemTime::UNIX_EPOCH
        );
        assert!(!path("new").exists() && !originals.0.exists());
    }
}
