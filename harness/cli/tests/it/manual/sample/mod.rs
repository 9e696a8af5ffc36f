//! The project that the manual's commands run in. It has every name and file that they mention.

use std::fs;
use std::process::Command;

use super::script::Script;
use crate::support::{Installed, Outcome, Project};

const MANIFEST: &str = "\
[package]
name = \"tables\"
edition = \"2024\"
default-run = \"tables\"
";
const MATRIX_ENTRY: &str = "\n[[test]]\nname = \"ordcheck\"\nharness = false\n";
const MATRIX: &str = include_str!("../../../../../core/templates/init/test-through-command.rs");

const CONFIG: &str = r#"
[[generator]]
name = "tables"
package = "tables"
args = ["{input}"]
inputs = ["inputs/*.json"]
golden = "golden"
random.command = ["echo", "{seed}"]
seeds = 1
# The quickest gate, and one that noise cannot fail.
gate.modes = ["plain"]
gate.evidence = "time"
gate.tolerance.time = "1000%"
"#;

const NEXTEST_CONFIG: &str = "\
[profile.ci]
fail-fast = false
junit.path = \"junit.xml\"    # in target/nextest/ci/
";
const COVERAGE: &str = include_str!("../../../../../probe/tests/fixtures/formats/coverage-v1.json");
const TIMINGS: &str = include_str!("../../../../../core/tests/fixtures/llvm/llc-time-passes.txt");

const CRATE: [(&str, &str); 5] = [
    ("src/main.rs", include_str!("tables.rs")),
    ("src/bin/tool.rs", "fn main() {}"),
    ("inputs/arm.json", "sub add"),
    ("inputs/big.json", "sub mul add"),
    ("input.txt", ""),
];
const SET_UP: [(&str, &str); 10] = [
    ("ordcheck.toml", CONFIG),
    ("tests/ordcheck.rs", MATRIX),
    (".config/nextest.toml", NEXTEST_CONFIG),
    ("golden/tables/inputs/arm.json.stdout", "add sub\n"),
    ("golden/tables/inputs/big.json.stdout", "add mul sub\n"),
    ("shard1/coverage-1-0.json", COVERAGE),
    ("shard2/coverage-2-0.json", COVERAGE),
    ("old.txt", TIMINGS),
    ("new.txt", TIMINGS),
    ("home/.zfunc/_cargo-ordcheck", ""),
];

pub(super) struct Sample {
    pub(super) project: Project,
    /// Without a source, `init` adds no dependency on the harness, which takes minutes to build.
    installed: Installed,
}

impl Sample {
    pub(super) fn new() -> Self {
        let sample = Self { project: Project::new(), installed: Installed::without_source() };
        sample.reset(true);
        sample
    }

    /// A script that runs `init` gets the bare crate, as its reader would have.
    pub(super) fn reset_for(&self, script: &Script) {
        let has = |text| script.commands.iter().any(|command| command.contains(text));
        self.reset(!has("cargo ordcheck init"));
        if has("--against") {
            let commit = "git init -qb main && git add . ':!target' && \
                          git -c user.name=n -c user.email=n@example.org commit -qm sample";
            Outcome::of(&mut self.project.shell(commit)).exits(0);
        }
    }

    pub(super) fn shell(&self, command: &str) -> Command {
        let command = command.replace("~/", "home/");
        let mut shell = self.project.shell(&command);
        if command.ends_with("| source") {
            shell = self.project.command("fish");
            shell.args(["--no-config", "-c", &command]);
        }
        self.installed.put_on_path(&mut shell);
        shell
    }

    /// A file that is right already is left alone, so that nothing is rebuilt.
    fn reset(&self, is_set_up: bool) {
        let manifest = MANIFEST.to_owned() + if is_set_up { MATRIX_ENTRY } else { "" };
        let mut wanted = Vec::from(CRATE);
        wanted.push(("Cargo.toml", &manifest));
        wanted.extend(SET_UP.into_iter().filter(|_| is_set_up));

        for file in self.project.files("") {
            if !file.starts_with("target/") && wanted.iter().all(|(name, _)| *name != file) {
                fs::remove_file(self.project.path(file)).unwrap();
            }
        }
        for (name, text) in wanted {
            if !fs::read(self.project.path(name)).is_ok_and(|found| found == text.as_bytes()) {
                self.project.write(name, text);
            }
        }
    }
}
