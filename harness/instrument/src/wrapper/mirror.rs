//! The edited copy of a unit's files, and the flags that make rustc name the real ones.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::invocation::{Arguments, Invocation};

/// The copy's place is the same in every build, which keeps compilation incremental.
pub(super) struct Mirror {
    folder: PathBuf,
    /// Stands for the root of the file system, for files that rustc knows by an absolute path.
    absolute: PathBuf,
    /// Stands for the working folder. It lies as deep as that does, so that `..` stays inside.
    relative: PathBuf,
    /// The user's own `--remap-path-prefix` flags, if they reach `file!()`.
    remaps: Vec<(PathBuf, PathBuf)>,
}

impl Mirror {
    pub(super) fn new(unit: &Invocation, folder: &Path) -> Self {
        let scopes = unit.arguments.values("--remap-path-scope").last().unwrap_or("all");
        let names_files =
            scopes.split(',').any(|scope| matches!(scope, "all" | "object" | "macro"));
        let remaps = unit.arguments.values("--remap-path-prefix").filter(|_| names_files);
        let remaps = remaps.filter_map(|remap| remap.rsplit_once('='));
        let depth = unit.current_dir.iter().skip(1).map(|_| "_");
        let folder = folder.join("source");
        Self {
            absolute: folder.join("abs"),
            relative: folder.join("rel").join(depth.collect::<PathBuf>()),
            remaps: remaps.map(|(from, to)| (from.into(), to.into())).collect(),
            folder,
        }
    }

    /// Where the copy of a file is, given the path by which rustc opens it.
    pub(super) fn path_of(&self, file: &Path) -> PathBuf {
        let base = if file.is_absolute() { &self.absolute } else { &self.relative };
        let mut copy = base.clone();
        for component in file.components() {
            match component {
                Component::Prefix(drive) => {
                    let drive = drive.as_os_str().to_string_lossy();
                    copy.push(drive.replace(|c: char| !c.is_alphanumeric(), "_"));
                }
                Component::RootDir => {}
                other => copy.push(other),
            }
        }
        copy
    }

    /// What to put before an absolute path to reach its copy, where paths allow that.
    pub(super) fn absolute_prefix(&self) -> Option<&str> {
        self.absolute.to_str().filter(|_| cfg!(unix))
    }

    /// A file's name in `Location`, in diagnostics and in debug information.
    pub(super) fn public_name(&self, file: &Path) -> PathBuf {
        let mut remaps = self.remaps.iter().rev();
        let remapped = remaps.find_map(|(from, to)| Some(to.join(file.strip_prefix(from).ok()?)));
        remapped.unwrap_or_else(|| file.to_owned())
    }

    /// Each folder of the copy that stands for one where paths start, with that folder.
    fn roots<'a>(&self, files: impl Iterator<Item = &'a Path>) -> Vec<(PathBuf, PathBuf)> {
        let mut roots: Vec<&Path> = files.filter_map(|file| file.ancestors().last()).collect();
        roots.sort();
        roots.dedup();
        let pair = |root: &Path| (self.path_of(root), root.to_owned());
        roots.into_iter().map(pair).collect()
    }

    /// The last matching flag wins, so the user's come again after ours.
    pub(super) fn add_remaps<'a>(
        &self,
        arguments: &mut Arguments,
        files: impl Iterator<Item = &'a Path>,
    ) {
        // One scope holds for all the flags, and ours must hold everywhere.
        arguments.remove("--remap-path-scope", "");
        if self.remaps.is_empty() {
            arguments.remove("--remap-path-prefix", "");
        }
        let users = self.remaps.iter().map(|(from, to)| (self.path_of(from), to.clone()));
        for (from, to) in self.roots(files).into_iter().chain(users) {
            let flag = format!("--remap-path-prefix={}={}", from.display(), to.display());
            arguments.0.push(flag);
        }
    }

    /// Removes the copy, so that a file which the user has deleted is not found in it.
    pub(super) fn clear(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }

    pub(super) fn write(&self, file: &Path, bytes: &[u8]) -> Result<()> {
        let copy = self.path_of(file);
        // Each folder that `..` passes through must exist too.
        let mut folder = PathBuf::new();
        if !copy.parent().is_some_and(Path::is_dir) {
            for component in copy.parent().unwrap_or(&copy).components() {
                folder.push(component);
                let _ = fs::create_dir(&folder);
            }
        }
        let is_inside = ordcheck_files::normalized(&copy).starts_with(&self.folder);
        anyhow::ensure!(is_inside, "`{}` leads above the root", file.display());
        fs::write(&copy, bytes).with_context(|| format!("cannot write `{}`", copy.display()))
    }

    /// Links all that the copy of `folder` lacks, since a program may read there when it runs.
    pub(super) fn complete(&self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let real = entry?.path();
            let copy = self.path_of(&real);
            match fs::symlink_metadata(&copy) {
                Ok(found) if found.is_dir() => self.complete(&real)?,
                Ok(_) => {}
                Err(_) => crate::files::alias(&real, &copy)?,
            }
        }
        Ok(())
    }

    /// Makes a dep-info file name the real files, so that cargo watches those.
    pub(super) fn restore_dep_info<'a>(
        &self,
        dep_info: &Path,
        files: impl Iterator<Item = &'a Path>,
    ) -> Result<()> {
        let escape = |path: &Path| path.display().to_string().replace(' ', "\\ ");
        let mut text = fs::read_to_string(dep_info)?;
        for (copy, real) in self.roots(files) {
            text = text.replace(&escape(&copy.join("")), &escape(&real));
            // The value of a variable has its spaces as they are.
            text = text.replace(&*copy.join("").to_string_lossy(), &real.to_string_lossy());
        }
        Ok(fs::write(dep_info, text)?)
    }
}
