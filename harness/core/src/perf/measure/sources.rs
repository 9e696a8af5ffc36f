//! Which source files are the project's own, and names for their lines that survive an edit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ordcheck_files::{canonical, read_text, read_text_lossy, slashed};

use crate::report::Place;

/// For a source file, a manifest or a configuration.
pub(crate) const LARGEST_TEXT: u64 = 64 << 20;

/// The source files of one tree.
pub(crate) struct Sources {
    /// The folder that holds the whole project.
    top: PathBuf,
    /// The folder from which the compiler spells file names.
    workspace: PathBuf,
    own_names: HashMap<String, Option<Arc<str>>>,
    texts: HashMap<String, Vec<String>>,
}

impl Sources {
    pub(crate) fn new(top: &Path, workspace: &Path) -> Self {
        let real = |path: &Path| canonical(path).unwrap_or_else(|_| path.to_owned());
        let top = if workspace.starts_with(top) { top } else { workspace };
        let (own_names, texts) = Default::default();
        Sources { top: real(top), workspace: real(workspace), own_names, texts }
    }

    pub(crate) fn holds(&self, path: &str) -> bool {
        Path::new(path).starts_with(&self.top)
    }

    /// Where the file that a report calls `file` is.
    pub(crate) fn path_of(&self, file: &str) -> Option<PathBuf> {
        [self.workspace.join(file), self.top.join(file)].into_iter().find(|path| path.is_file())
    }

    /// How reports spell a file from debug information, if it is one of the project's own.
    pub(crate) fn own_name(&mut self, file: &str) -> Option<Arc<str>> {
        if let Some(known) = self.own_names.get(file) {
            return known.clone();
        }
        let path = self.path_of(file).and_then(|path| canonical(&path).ok());
        let name = path.filter(|path| self.is_own(path)).and_then(|path| {
            let relative =
                path.strip_prefix(&self.workspace).or(path.strip_prefix(&self.top)).ok()?;
            Some(Arc::from(slashed(relative)))
        });
        self.own_names.insert(file.to_owned(), name.clone());
        name
    }

    fn is_own(&self, path: &Path) -> bool {
        let mut folders =
            path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.top));
        path.starts_with(&self.top) && !folders.any(is_dependency)
    }

    /// The lines of `file`, or none if it cannot be read.
    fn lines(&mut self, file: &str) -> &[String] {
        if !self.texts.contains_key(file) {
            let text = self.path_of(file).and_then(|it| read_text_lossy(&it, LARGEST_TEXT).ok());
            let lines = text.unwrap_or_default().lines().map(str::to_owned).collect();
            self.texts.insert(file.to_owned(), lines);
        }
        &self.texts[file]
    }

    /// The start of a line's text.
    pub(crate) fn text(&mut self, file: &str, line: u32) -> Option<String> {
        const LONGEST: usize = 80;
        let text = self.lines(file).get((line as usize).checked_sub(1)?)?;
        Some(text.trim().chars().take(LONGEST).collect())
    }

    /// Whether a line is part of a `#[derive]`, or of the type under one. The code there is the
    /// compiler's, so its cost belongs to the line that compares or clones.
    pub(crate) fn is_derived(&mut self, file: &str, line: u32) -> bool {
        const LONGEST_TYPE: usize = 500;
        let lines = self.lines(file).get(..line as usize).unwrap_or_default();
        let code = lines.iter().rev().take(LONGEST_TYPE).map(|text| text.trim());
        for (above, text) in code.filter(|text| !text.starts_with("//")).enumerate() {
            if text.contains("fn ") || (above > 0 && text.ends_with([';', '}'])) {
                return false;
            }
            if text.starts_with("#[") && text.contains("derive(") {
                return true;
            }
        }
        false
    }

    /// `FILE: TEXT`, which stays the same when lines are added above it.
    pub(crate) fn lasting_name(&mut self, place: &Place) -> String {
        // A dependency's path starts with a folder of this machine.
        let parts: Vec<&str> = place.file.split('/').collect();
        let kept = if Path::new(&place.file).is_absolute() { 3 } else { parts.len() };
        let file = parts[parts.len().saturating_sub(kept)..].join("/");
        match self.text(&place.file, place.line) {
            Some(text) => format!("{file}: {text}"),
            None => format!("{file}:{}", place.line),
        }
    }
}

/// The `Cargo.toml` of `folder`, if it has one that can be read.
pub(crate) fn manifest_in(folder: &Path) -> Option<toml::Table> {
    read_text(&folder.join("Cargo.toml"), LARGEST_TEXT).ok()?.parse().ok()
}

/// Whether `folder` holds a downloaded or vendored crate, one of ordcheck's own libraries, or what a
/// build script wrote. Their cost belongs to the line that calls them.
fn is_dependency(folder: &Path) -> bool {
    let package = || Some(manifest_in(folder)?.get("package")?.get("name")?.as_str()?.to_owned());
    [".cargo-checksum.json", ".cargo-ok", "root-output"]
        .iter()
        .any(|mark| folder.join(mark).exists())
        || package().is_some_and(|name| name == "ordcheck" || name == "ordcheck-probe")
}

#[cfg(test)]
mod tests {
    use super::*;
    use ordcheck_files::write_atomically;

    #[test]
    fn only_the_projects_files_are_its_own() {
        let top = tempfile::tempdir().unwrap();
        let path = |name: &str| top.path().join(name).display().to_string();
        for (name, text) in [
            ("app/src/main.rs", "fn main() {\n    work();\n}\n"),
            ("lib/Cargo.toml", "package.name = 'ordcheck'"),
            ("lib/src/lib.rs", ""),
            ("vendor/a/.cargo-checksum.json", ""),
            ("vendor/a/lib.rs", ""),
            ("target/build/app-1/root-output", ""),
            ("target/build/app-1/out/parser.rs", ""),
        ] {
            write_atomically(Path::new(&path(name)), text.as_bytes()).unwrap();
        }
        let mut sources = Sources::new(top.path(), &top.path().join("app"));
        assert_eq!(sources.own_name(&path("app/src/main.rs")).as_deref(), Some("src/main.rs"));
        for foreign in [
            path("lib/src/lib.rs"),
            path("vendor/a/lib.rs"),
            path("target/build/app-1/out/parser.rs"),
            "/rustc/1/library/core/src/cmp.rs".into(),
        ] {
            assert_eq!(sources.own_name(&foreign), None, "{foreign}");
        }
        let mut name =
            |line| sources.lasting_name(&Place { file: "src/main.rs".into(), line, column: 0 });
        assert_eq!([name(2), name(9)], ["src/main.rs: work();", "src/main.rs:9"]);
    }

    #[test]
    fn a_derive_and_its_type_are_told_from_the_code_around_them() {
        let top = tempfile::tempdir().unwrap();
        let text = "#[derive(\n    Eq,\n)]\nstruct A {\n    /// Not a fn ;\n    a: u8,\n}\n\
                    static B: L = L::new(|| {\n    work()\n});\n#[derive(Eq)]\nstruct C(u8);\n\
                    fn f() {\n    work()\n}";
        std::fs::write(top.path().join("a.rs"), text).unwrap();
        let mut sources = Sources::new(top.path(), top.path());
        let derived = [1, 2, 6, 8, 9, 12, 13, 14, 99].map(|line| sources.is_derived("a.rs", line));
        assert_eq!(derived, [true, true, true, false, false, true, false, false, false]);
    }

    #[test]
    fn a_line_keeps_its_text_in_any_encoding_but_not_in_a_huge_file() {
        let top = tempfile::tempdir().unwrap();
        let path = top.path().join("a.c");
        let name = || {
            let place = Place { file: "a.c".into(), line: 1, column: 0 };
            Sources::new(top.path(), top.path()).lasting_name(&place)
        };
        for bytes in [&b"\xef\xbb\xbfwork();\r\n"[..], b"work();\n/* caf\xe9 */"] {
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(name(), "a.c: work();");
        }
        std::fs::File::create(&path).unwrap().set_len(LARGEST_TEXT + 1).unwrap();
        assert_eq!(name(), "a.c:1");
    }
}
