//! What only nextest needs. Its results are read from its JUnit file.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};
use ordcheck_files::{read_text, write_atomically};
use quick_junit::{Report, TestCaseStatus};
use toml::{Table, Value};

use super::results::TestResults;
use crate::run::process::{self, Ending, Supervision};
use crate::run::{Test, environment};

/// The exit status with which nextest says that it ran the tests, and that some failed.
pub(super) const TESTS_FAILED: i32 = 100;

/// The statuses with which it has run whatever tests there are: that one, success and "no tests".
pub(super) const HAS_RUN: [i32; 3] = [TESTS_FAILED, 0, 4];

pub(super) fn is_installed() -> Result<bool> {
    let mut command = environment::cargo();
    command
        .args(["nextest", "--version"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Ok(process::run(&mut command, Supervision::default())?.ending == Ending::Exited(0))
}

/// The user's flags that choose nextest's configuration.
#[derive(Debug, Default)]
pub(super) struct Flags {
    pub profile: Option<String>,
    pub config_file: Option<PathBuf>,
    /// Each as `TOOL:PATH`.
    pub tool_configs: Vec<String>,
}

/// Nextest's configuration, as far as it decides the JUnit file.
pub(super) struct Settings {
    root: PathBuf,
    profile: String,
    /// The repository's file, and then those of tools. An earlier one wins.
    files: Vec<Table>,
}

/// The JUnit file of one run, and the flag, if any, that makes nextest write it.
pub(super) struct Junit {
    pub flag: Option<String>,
    path: PathBuf,
    /// Whether a flaky test may have failed the run, though the file says that it passed.
    hides_flaky_failures: bool,
}

impl Settings {
    /// A file that cannot be read is left for nextest to report.
    pub(super) fn load(root: &Path, flags: &Flags) -> Self {
        const LARGEST_FILE: u64 = 4 << 20;

        let own = flags.config_file.clone().unwrap_or_else(|| root.join(".config/nextest.toml"));
        let tools = flags.tool_configs.iter().filter_map(|it| Some(it.split_once(':')?.1.into()));
        let read = |path: PathBuf| read_text(&path, LARGEST_FILE).ok()?.parse().ok();
        let files = [own].into_iter().chain(tools).map(|path| read(path).unwrap_or_default());
        let profile = flags.profile.clone().or_else(|| std::env::var("NEXTEST_PROFILE").ok());
        let profile = profile.unwrap_or_else(|| "default".to_owned());
        Settings { root: root.to_owned(), profile, files: files.collect() }
    }

    /// The file that the user has asked for, or else one in `folder`.
    pub(super) fn junit_for_user(&self, folder: &Path) -> Result<Junit> {
        let Some(path) = self.junit_path() else {
            return self.redirect(Table::new(), "default", "--tool-config-file=ordcheck:", folder);
        };
        let store = self.text(&["store", "dir"]).unwrap_or("target/nextest");
        Ok(self.junit(None, self.root.join(store).join(&self.profile).join(path)))
    }

    /// A file in `folder`. Only a copy of the repository's configuration can overrule its own path.
    pub(super) fn junit_in(&self, folder: &Path) -> Result<Junit> {
        self.redirect(self.files[0].clone(), &self.profile, "--config-file=", folder)
    }

    fn redirect(
        &self,
        mut config: Table,
        profile: &str,
        flag: &str,
        folder: &Path,
    ) -> Result<Junit> {
        let (file, junit) = (folder.join("nextest.toml"), folder.join("junit.xml"));
        let text = |path: &Path| Value::from(path.to_string_lossy().into_owned());
        set(&mut config, &["store", "dir"], text(folder));
        set(&mut config, &["profile", profile, "junit", "path"], text(&junit));
        write_atomically(&file, config.to_string().as_bytes())?;
        Ok(self.junit(Some(format!("{flag}{}", file.display())), junit))
    }

    fn junit(&self, flag: Option<String>, path: PathBuf) -> Junit {
        // The key may stand in any profile, and in any of its overrides.
        let hides = |file: &Table| file.to_string().contains("flaky-fail-status = \"success\"");
        Junit { flag, path, hides_flaky_failures: self.files.iter().any(hides) }
    }

    fn junit_path(&self) -> Option<&str> {
        // Nextest refuses a circle of profiles, but only after we have looked.
        const LONGEST_CHAIN: usize = 100;

        let parent = |profile: &&str| self.text(&["profile", profile, "inherits"]);
        let chain = std::iter::successors(Some(&*self.profile), parent).take(LONGEST_CHAIN);
        chain.chain(["default"]).find_map(|it| self.text(&["profile", it, "junit", "path"]))
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        self.files.iter().find_map(|file| {
            keys[1..].iter().try_fold(file.get(keys[0])?, |table, key| table.get(key))?.as_str()
        })
    }
}

fn set(table: &mut Table, keys: &[&str], value: Value) {
    if let [key] = keys {
        table.insert((*key).to_owned(), value);
    } else if let Value::Table(inner) = table.entry(keys[0]).or_insert(Table::new().into()) {
        set(inner, &keys[1..], value);
    }
}

impl Junit {
    /// The results of a run that had this `ending`. Unless tests failed, the file may be an old one.
    pub(super) fn results(&self, ending: Ending) -> Result<TestResults> {
        if ending != Ending::Exited(TESTS_FAILED) {
            return Ok(TestResults::default());
        }
        let read = || anyhow::Ok(Report::deserialize(BufReader::new(File::open(&self.path)?))?);
        let report = read().with_context(|| {
            format!("cannot read nextest's results in `{}`", self.path.display())
        })?;
        let cases = report.test_suites.iter().flat_map(|suite| &suite.test_cases);
        let failed = cases.filter(|case| match &case.status {
            TestCaseStatus::NonSuccess { .. } => true,
            TestCaseStatus::Success { flaky_runs } => {
                self.hides_flaky_failures && !flaky_runs.is_empty()
            }
            TestCaseStatus::Skipped { .. } => false,
        });
        Ok(TestResults::of_failures(failed.map(|case| Test {
            binary: case.classname.as_deref().unwrap_or_default().to_owned(),
            name: Some(case.name.as_str().to_owned()),
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(root: &Path, profile: &str, text: &str) -> Settings {
        write_atomically(&root.join(".config/nextest.toml"), text.as_bytes()).unwrap();
        Settings::load(root, &Flags { profile: Some(profile.to_owned()), ..Flags::default() })
    }

    #[test]
    fn the_users_file_is_found_through_profiles_and_a_silent_run_has_its_own() {
        let root = tempfile::tempdir().unwrap();
        let (root, scratch) = (root.path(), &root.path().join("scratch"));
        let text = "store.dir = 'out'\nprofile.a.junit.path = 'j.xml'\nprofile.b.inherits = 'a'";
        let inheriting = settings(root, "b", text);
        assert_eq!(inheriting.junit_for_user(scratch).unwrap().path, root.join("out/b/j.xml"));
        let without = settings(root, "default", text).junit_for_user(scratch).unwrap();
        assert!(without.path.starts_with(scratch));

        let silent = inheriting.junit_in(scratch).unwrap();
        let copy = std::fs::read_to_string(scratch.join("nextest.toml")).unwrap();
        let copy = settings(root, "b", &copy);
        assert_eq!(copy.junit_for_user(root).unwrap().path, silent.path);
        assert_eq!(copy.text(&["profile", "b", "inherits"]), Some("a"));
    }

    #[test]
    fn every_kind_of_failure_is_read_and_a_flaky_one_if_it_may_be_hidden() {
        let root = tempfile::tempdir().unwrap();
        let xml = r#"<testsuites name="run"><testsuite name="a">
            <testcase name="passes" classname="a"/>
            <testcase name="fails" classname="a"><failure type="test failure"/></testcase>
            <testcase name="leaks" classname="a"><error type="leak"/></testcase>
            <testcase name="flaky" classname="a"><flakyFailure type="test failure"/></testcase>
            </testsuite></testsuites>"#;
        write_atomically(&root.path().join("junit.xml"), xml.as_bytes()).unwrap();
        let failed = |text| {
            let junit = settings(root.path(), "default", text).junit_in(root.path()).unwrap();
            junit.results(Ending::Exited(TESTS_FAILED)).unwrap().failures.unwrap().names.join(" ")
        };
        assert_eq!(failed(""), "fails leaks");
        assert_eq!(failed("profile.a.junit.flaky-fail-status='success'"), "fails flaky leaks");
    }
}
