//! A sysroot in which the facades stand where `std` and `alloc` were.
//!
//! rustc loads those two by name from the sysroot, and the crates that they depend on by hash from
//! anywhere. So the real ones move to a folder that only the facades' own dependencies are sought in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::runtime_build::{Platform, Toolchain};

/// The folder within the sysroot that holds the real `std` and `alloc`.
const REAL: &str = "real";

pub(crate) struct Sysroot(PathBuf);

impl Sysroot {
    pub(crate) fn flags(&self) -> Vec<String> {
        let (root, real) = (self.0.display(), self.0.join(REAL));
        vec![format!("--sysroot={root}"), format!("-Ldependency={}", real.display())]
    }
}

/// The sysroot for `platform`. It consists of links, and is made once.
pub(crate) fn prepare(toolchain: &Toolchain, platform: Platform) -> Result<Sysroot> {
    let libraries = toolchain.libraries(platform, || ())?;
    let root = libraries.folder.join("sysroot");
    // The link leads nowhere if the toolchain has been moved.
    let is_whole = || {
        let mut real = fs::read_dir(root.join(REAL)).into_iter().flatten().flatten();
        real.next().is_some_and(|entry| entry.path().exists())
    };
    if !is_whole() {
        let _lock = files::lock(&root.with_extension("lock"))?;
        if !is_whole() {
            let fresh = tempfile::tempdir_in(&libraries.folder)?;
            let ours = [&*libraries.runtime, &libraries.alloc, &libraries.std];
            fill(fresh.path(), &toolchain.library_folder(platform.target)?, ours)
                .with_context(|| format!("cannot make `{}`", root.display()))?;
            let _ = fs::remove_dir_all(&root);
            fs::rename(fresh.path(), &root)?;
        }
    }
    Ok(Sysroot(root))
}

/// `library_folder` is the toolchain's `lib/rustlib/TARGET/lib`.
fn fill(root: &Path, library_folder: &Path, ours: [&Path; 3]) -> Result<()> {
    let link = |original: &Path, folder: &Path| -> Result<()> {
        fs::create_dir_all(folder)?;
        let name = original.file_name().unwrap_or_default();
        Ok(files::alias(original, &folder.join(name))?)
    };
    let target = library_folder.parent().context("the toolchain has no target folder")?;
    let rustlib = root.join("lib/rustlib");
    let copy = rustlib.join(target.file_name().unwrap_or_default());
    for entry in walkdir::WalkDir::new(target).follow_links(true) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        let name = name.strip_prefix("lib").unwrap_or(&name);
        if name.starts_with("std-") || name.starts_with("alloc-") {
            link(entry.path(), &root.join(REAL))?;
        } else if entry.file_type().is_file() {
            link(entry.path(), &copy.join(entry.path().strip_prefix(target)?).with_file_name(""))?;
        }
    }
    // With std's source, rustc's messages quote it.
    if cfg!(unix) && target.with_file_name("src").exists() {
        link(&target.with_file_name("src"), &rustlib)?;
    }
    ours.into_iter().try_for_each(|library| link(library, &copy.join("lib")))
}
