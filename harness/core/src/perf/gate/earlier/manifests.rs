//! Keeps path dependencies working in a tree that has been moved.

use std::path::Path;

use anyhow::Result;
use ordcheck_files::{normalized, read_text, write_atomically};
use toml_edit::{DocumentMut, TableLike};

use crate::perf::measure::LARGEST_TEXT;

/// Makes the manifest at `relative` in `copy` right for its new place. A `path` that leaves the
/// project goes on pointing at the original, and an absolute one into the project at the copy.
pub(super) fn relocate(relative: &Path, original: &Path, copy: &Path) -> Result<()> {
    let path = copy.join(relative);
    let Some(mut manifest) =
        read_text(&path, LARGEST_TEXT).ok().and_then(|text| text.parse::<DocumentMut>().ok())
    else {
        return Ok(());
    };
    let folder = original.join(relative.parent().unwrap_or(Path::new("")));
    let mut is_changed = false;
    rewrite_paths(manifest.as_table_mut(), &mut |old| {
        let target = normalized(&folder.join(old));
        let new = match target.strip_prefix(original) {
            Ok(inside) if Path::new(old).is_absolute() => copy.join(inside),
            Err(_) if Path::new(old).is_relative() => target,
            _ => return None,
        };
        is_changed = true;
        Some(new.to_string_lossy().into_owned())
    });
    if is_changed {
        write_atomically(&path, manifest.to_string().as_bytes())?;
    }
    Ok(())
}

fn rewrite_paths(table: &mut dyn TableLike, moved: &mut dyn FnMut(&str) -> Option<String>) {
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            rewrite_paths(inner, moved);
        } else if let Some(targets) = item.as_array_of_tables_mut() {
            targets.iter_mut().for_each(|target| rewrite_paths(target, moved));
        } else if let Some(new) = item.as_str().filter(|_| key == "path").and_then(&mut *moved) {
            *item = toml_edit::value(new);
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::PathBuf;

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
}
