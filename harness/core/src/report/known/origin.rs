//! Names a source file in a way that is the same on every machine and in every release.

use std::fs;
use std::path::Path;

use ordcheck_files::{resolved, slashed};

use crate::report::is_own_code;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    /// The package, unless the file is the project's own.
    pub package: Option<String>,
    /// Relative to that package, or else to the project.
    pub file: String,
}

impl Origin {
    /// `root` is the project's folder, free of links.
    pub(super) fn of(path: &Path, root: &Path) -> Self {
        let path = resolved(path);
        let below = |folder: &Path| slashed(path.strip_prefix(folder).unwrap_or(&path));
        let is_std = |folder: &&Path| {
            folder.ends_with("rustlib/src/rust/library")
                || (folder.starts_with("/rustc") && folder.ends_with("library"))
        };
        if let Some(library) = path.ancestors().find(is_std) {
            return Origin { package: Some("std".to_owned()), file: below(library) };
        }
        let is_own = is_own_code(&path, root);
        if let Some((name, out)) = build_output(&path).filter(|_| !is_own) {
            return Origin { package: Some(name), file: format!("$OUT_DIR/{}", below(out)) };
        }
        match path.ancestors().skip(1).find_map(|folder| Some((folder, package_in(folder)?))) {
            // A copy of a dependency among the project's files moves with its version too.
            Some((folder, name)) if !is_own || (folder != root && has_a_version(folder, &name)) => {
                Origin { package: Some(name), file: below(folder) }
            }
            _ => Origin { package: None, file: below(root) },
        }
    }
}

/// The package and the folder, if `path` is in some `build/PACKAGE-HASH/out`.
fn build_output(path: &Path) -> Option<(String, &Path)> {
    path.ancestors().filter(|folder| folder.ends_with("out")).find_map(|out| {
        let unit = out.parent().filter(|it| it.parent().is_some_and(|it| it.ends_with("build")))?;
        Some((unit.file_name()?.to_str()?.rsplit_once('-')?.0.to_owned(), out))
    })
}

fn package_in(folder: &Path) -> Option<String> {
    let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
    let manifest: toml::Table = text.parse().ok()?;
    Some(manifest.get("package")?.get("name")?.as_str()?.to_owned())
}

fn has_a_version(folder: &Path, package: &str) -> bool {
    let rest = folder.file_name().and_then(|name| name.to_str()?.strip_prefix(package));
    let version = rest.and_then(|rest| rest.strip_prefix('-'));
    version.is_some_and(|version| version.parse::<cargo_metadata::semver::Version>().is_ok())
}
