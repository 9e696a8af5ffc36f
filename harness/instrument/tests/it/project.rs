//! A throwaway workspace, and cargo runs in it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ordcheck_instrument::{Options, Sites, prepare};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Project {
    folder: TempDir,
    pub(crate) options: Options,
    /// More variables for each checked run.
    pub(crate) settings: Vec<(&'static str, String)>,
}

pub(crate) struct Run {
    pub(crate) succeeded: bool,
    /// What cargo, rustc and the programs printed, but for cargo's JSON.
    pub(crate) output: String,
    pub(crate) sites: Sites,
    pub(crate) facade_failure: Option<String>,
    /// What the runtime recorded.
    pub(crate) records: Vec<Value>,
}

impl Project {
    /// Makes a workspace from a file in `tests/fixtures`, in which `-- PATH` starts each file
    /// and `{ROOT}` stands for the workspace's folder.
    pub(crate) fn new(fixture: &str) -> Self {
        // Dep-info files escape spaces.
        let folder = TempDir::with_prefix("with space").unwrap();
        let root = fs::canonicalize(folder.path()).unwrap();
        let project =
            Self { options: Options::new(root, "target/ordcheck"), folder, settings: Vec::new() };
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        for part in fs::read_to_string(path).unwrap().split("\n-- ").skip(1) {
            let (name, text) = part.split_once('\n').unwrap();
            let root = project.path("").display().to_string();
            project.write(name, &format!("{text}\n").replace("{ROOT}/", &root));
        }
        project
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.options.current_dir.join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of the line that a record names, or nothing if no such file is in the project.
    pub(crate) fn line_of(&self, record: &Value) -> String {
        let source = fs::read_to_string(self.path(&text(&record["file"]))).unwrap_or_default();
        let line = record["line"].as_u64().unwrap() as usize;
        source.lines().nth(line - 1).unwrap_or_default().trim().to_owned()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} lacks {from}");
        self.write(name, &text.replace(from, to));
    }

    /// The contents of each file outside the target folder, the lock file aside.
    pub(crate) fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(&self.options.current_dir).into_iter();
        let entries =
            entries.filter_entry(|e| e.file_name() != "target" && e.file_name() != "Cargo.lock");
        let paths = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    pub(crate) fn plain(&self, arguments: &str) -> Run {
        self.run(arguments, |cargo| _ = cargo.arg("--target-dir=target/plain")).0
    }

    pub(crate) fn checked(&self, arguments: &str) -> Run {
        let mut members = cargo_metadata::MetadataCommand::new();
        if let Some((_, manifest)) = arguments.split_once("--manifest-path ") {
            members.manifest_path(manifest);
        }
        let members = members.current_dir(&self.options.current_dir).no_deps().exec().unwrap();
        let instrumenter = prepare(&self.options, &members, |_| ()).unwrap();
        let (run, artifacts) = self.run(arguments, |cargo| {
            cargo.args(instrumenter.cargo_flags()).envs(instrumenter.cargo_env());
            cargo.envs([instrumenter.program_env()]).envs(self.settings.clone());
        });
        let facade_failure = instrumenter.facade_failure();
        Run { sites: instrumenter.sites(artifacts), facade_failure, ..run }
    }

    fn run(&self, arguments: &str, finish: impl FnOnce(&mut Command)) -> (Run, Vec<String>) {
        let records = TempDir::new_in(self.folder.path()).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .args(["--offline", "--color=never", "--message-format=json-render-diagnostics"])
            .current_dir(&self.options.current_dir)
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env_remove("ORDCHECK_SHUFFLE_SEED")
            .envs([
                ("ORDCHECK_MODE", "full"),
                ("ORDCHECK_ON_FAULT", "log"),
                ("RUST_BACKTRACE", "0"),
            ])
            .env("ORDCHECK_REPORT_DIR", records.path());
        finish(&mut cargo);
        let output = cargo.output().unwrap();

        let mut text = String::from_utf8(output.stderr).unwrap();
        let mut artifacts = Vec::new();
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            if line.starts_with("{\"reason\"") {
                let message: Value = serde_json::from_str(line).unwrap();
                let files = message["filenames"].as_array().into_iter().flatten();
                artifacts.extend(files.map(|file| file.as_str().unwrap().to_owned()));
            } else {
                text.extend([line, "\n"]);
            }
        }
        let files = fs::read_dir(records.path()).unwrap();
        let lines: String = files.map(|f| fs::read_to_string(f.unwrap().path()).unwrap()).collect();
        let run = Run {
            succeeded: output.status.success(),
            output: text,
            sites: Sites::default(),
            facade_failure: None,
            records: lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        };
        (run, artifacts)
    }

    /// Holds the findings to the source's comments, each of which is `// finds KIND`.
    pub(crate) fn assert_marked_findings(&self, run: &Run) {
        let mut marked = BTreeSet::new();
        for bytes in self.files().values() {
            marked.extend(String::from_utf8_lossy(bytes).lines().filter_map(|line| {
                Some((line.split_once("// finds ")?.1.to_owned(), line.trim().to_owned()))
            }));
        }
        let found = BTreeSet::from_iter(run.findings(self));
        let differing: Vec<_> = marked.symmetric_difference(&found).collect();
        assert!(differing.is_empty(), "marked or found, but not both: {differing:#?}");
    }

    /// Holds the sites to the source's comments: `// checked`, or `// skipped: PART OF THE REASON`.
    /// A line with neither must have no site.
    pub(crate) fn assert_marked_sites(&self, run: &Run) {
        let mut marks = BTreeMap::new();
        for (path, bytes) in self.files() {
            for (line, text) in (1..).zip(String::from_utf8_lossy(&bytes).lines()) {
                let reason = text.split_once("// skipped: ").map(|(_, reason)| reason.to_owned());
                if reason.is_some() || text.ends_with("// checked") {
                    marks.insert((path.clone(), line), reason);
                }
            }
        }
        let mut unseen = marks.clone();
        let mut wrong = Vec::new();
        for site in run.sites.sites.iter().filter(|s| !s.path.starts_with(self.path("target"))) {
            let place = (site.path.clone(), site.written_line);
            unseen.remove(&place);
            match (marks.get(&place), &site.skipped) {
                (Some(None), None) => {}
                (Some(Some(part)), Some(reason)) if reason.contains(part) => {}
                _ => wrong.push(site),
            }
        }
        let skipped = &run.sites.skipped_units;
        assert!(
            wrong.is_empty() && unseen.is_empty(),
            "{wrong:#?}\nno site at {unseen:#?}\n{skipped:#?}"
        );
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn expect_success(self) -> Self {
        assert!(self.succeeded, "{}", self.output);
        self
    }

    pub(crate) fn records<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.records.iter().filter(move |record| record["record"] == kind)
    }

    /// The lines that the program marked as its results.
    pub(crate) fn results(&self) -> Vec<&str> {
        self.output.lines().filter(|line| line.starts_with("= ")).collect()
    }

    /// Each finding's kind, with the line of `project`'s source that it names.
    pub(crate) fn findings(&self, project: &Project) -> Vec<(String, String)> {
        let finding = |found: &Value| (text(&found["kind"]), project.line_of(found));
        self.records("finding").map(finding).collect()
    }

    /// Holds the checked sites to those that the runtime reached, file, line and column. The calls
    /// of containers are not listed, so their lines must say `// reached`.
    pub(crate) fn assert_each_checked_site_was_reached(&self, project: &Project) {
        let place = |r: &Value| format!("{}:{}:{}", text(&r["file"]), r["line"], r["column"]);
        let in_project =
            self.records("site").filter(|site| !text(&site["file"]).starts_with("/rustc/"));
        let (containers, renamed): (Vec<_>, Vec<_>) =
            in_project.partition(|site| project.line_of(site).ends_with("// reached"));
        let reached: BTreeSet<String> = renamed.into_iter().map(place).collect();
        let checked = self.sites.sites.iter().filter(|site| site.skipped.is_none());
        let checked = checked.map(|site| format!("{}:{}:{}", site.file, site.line, site.column));
        let checked = checked.collect();
        let differing: Vec<_> = reached.symmetric_difference(&checked).collect();
        assert!(differing.is_empty(), "listed or reached, but not both: {differing:#?}");

        let containers: BTreeSet<String> = containers.iter().map(|r| project.line_of(r)).collect();
        for bytes in project.files().values() {
            for line in String::from_utf8_lossy(bytes).lines() {
                assert!(
                    !line.ends_with("// reached") || containers.contains(line.trim()),
                    "{line}"
                );
            }
        }
    }
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
