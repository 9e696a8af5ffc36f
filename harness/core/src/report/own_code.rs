//! Tells the user's own files from dependencies and build products, which may lie among them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Cargo puts one of these in each package that it downloads or vendors, and in each target folder.
const MARKS: [&str; 3] = [".cargo-ok", ".cargo-checksum.json", "CACHEDIR.TAG"];

fn is_cargos(folder: &Path) -> bool {
    MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// Whether `file` belongs to the project in `root`. Both are absolute and normalized.
pub(crate) fn is_own_code(file: &Path, root: &Path) -> bool {
    file.starts_with(root) && !file.ancestors().skip(1).take_while(|&it| it != root).any(is_cargos)
}

/// The project's own files, except hidden ones.
pub(super) fn own_files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(|entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(is_hidden || entry.file_type().is_dir() && is_cargos(entry.path()))
    });
    entries.flatten().filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path())
}
