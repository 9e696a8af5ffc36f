//! Keeps the paths in cargo's files right in a tree that has been moved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ordcheck_files::{normalized, read_text, write_atomically};
use toml_edit::{DocumentMut, TableLike};

use crate::perf::measure::LARGEST_TEXT;

/// Makes the manifest at `relative` in `copy` right for its new place. A `path` that leaves the
/// project goes on pointing at the original, and an absolute one into the project at the copy.
pub(super) fn relocate(relative: &Path, original: &Path, copy: &Path) -> Result<()> {
    let folder = original.join(relative.parent().unwrap_or(Path::new("")));
    rewrite(&copy.join(relative), &|key, old| {
        let target = (key == "path").then(|| normalized(&folder.join(old)))?;
        match target.strip_prefix(original) {
            Ok(inside) if Path::new(old).is_absolute() => Some(copy.join(inside)),
            Err(_) if Path::new(old).is_relative() => Some(target),
            _ => None,
        }
    })
}

/// Makes `file` right, which is a copy of cargo's or rustup's settings for `folder`. A path leads
/// into the `copy` if that has it, and otherwise to the `original`, as for ignored vendored crates.
pub(super) fn relocate_settings(
    file: &Path,
    folder: &Path,
    original: &Path,
    copy: &Path,
) -> Result<()> {
    rewrite(file, &|key, old| {
        let is_path = match key {
            "path" | "directory" | "local-registry" => true,
            "linker" | "rustc" | "rustc-wrapper" | "rustc-workspace-wrapper" => old.contains('/'),
            _ => false,
        };
        let target = is_path.then(|| normalized(&folder.join(old)))?;
        let copied = target.strip_prefix(original).ok().map(|inside| copy.join(inside));
        Some(copied.filter(|copied| copied.exists()).unwrap_or(target))
    })
}

/// Given a key and its text, the path that is to replace that.
type Moved<'a> = &'a dyn Fn(&str, &str) -> Option<PathBuf>;

/// A file that is no TOML is left for cargo to complain of.
fn rewrite(path: &Path, moved: Moved<'_>) -> Result<()> {
    let Ok(text) = read_text(path, LARGEST_TEXT) else { return Ok(()) };
    let Ok(mut document) = text.parse::<DocumentMut>() else { return Ok(()) };
    if rewrite_table(document.as_table_mut(), moved) {
        write_atomically(path, document.to_string().as_bytes())?;
    }
    Ok(())
}

/// Says whether it changed anything.
fn rewrite_table(table: &mut dyn TableLike, moved: Moved<'_>) -> bool {
    let mut is_changed = false;
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            is_changed |= rewrite_table(inner, moved);
        } else if let Some(targets) = item.as_array_of_tables_mut() {
            targets.iter_mut().for_each(|target| is_changed |= rewrite_table(target, moved));
        } else if let Some(new) = item.as_str().and_then(|old| moved(&key, old)) {
            *item = toml_edit::value(new.to_string_lossy().into_owned());
            is_changed = true;
        }
    }
    is_changed
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_paths_that_would_go_astray_are_rewritten() {
        let copy = tempfile::tempdir().unwrap();
        let manifest = copy.path().join("app/Cargo.toml");
        let text = "[dependencies]\na = { path = '../a' }\nb = { path = '../../b' }\nc.path = '/top/c'\nd.path = '/d'\n\
                    [[bin]]\npath = '../../main.rs'";
        write_atomically(&manifest, text.as_bytes()).unwrap();
        relocate(Path::new("app/Cargo.toml"), Path::new("/top"), copy.path()).unwrap();
        let moved: toml::Table = std::fs::read_to_string(manifest).unwrap().parse().unwrap();
        let paths = ["a", "b", "c", "d"]
            .map(|name| PathBuf::from(moved["dependencies"][name]["path"].as_str().unwrap()));
        assert_eq!(paths, ["../a".into(), "/b".into(), copy.path().join("c"), "/d".into()]);
        assert_eq!(moved["bin"][0]["path"].as_str(), Some("/main.rs"));
    }

    #[test]
    fn settings_lead_to_the_original_of_whatever_the_copy_lacks() {
        let copy = tempfile::tempdir().unwrap();
        let file = copy.path().join("tools/config.toml");
        let text = "directory = 'top/vendor'\nlinker = 'top/tools'\nrustc = 'rustc'\nname = 'a/b'";
        write_atomically(&file, text.as_bytes()).unwrap();
        relocate_settings(&file, Path::new("/out"), Path::new("/out/top"), copy.path()).unwrap();
        let moved: toml::Table = std::fs::read_to_string(file).unwrap().parse().unwrap();
        let paths = ["directory", "linker", "rustc", "name"]
            .map(|key| PathBuf::from(moved[key].as_str().unwrap()));
        let tools = copy.path().join("tools");
        assert_eq!(paths, ["/out/top/vendor".into(), tools, "rustc".into(), "a/b".into()]);
    }
}
