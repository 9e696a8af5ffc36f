//! `cargo ordcheck init`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, ValueHint};
use ordcheck_files::{canonical, relative_to};
use ordcheck_harness::init::{self, Action, GitReference, Source};

use crate::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck init                    Set up the workspace around the current folder
  cargo ordcheck init -p tables          With the binary of `tables` as the first generator
  cargo ordcheck init --git URL          Take ordcheck from a git repository, here and in CI
  cargo ordcheck init --no-dependency    Leave the dependencies as they are

No file is overwritten, and a manifest only gains lines. By default `ordcheck-harness` comes from
where the workspace gets `ordcheck`, or else from where this program was installed from, but never
from a folder that only this machine has.";

const SOURCE: &str = "Source of ordcheck-harness";

/// Write ordcheck.toml, the nextest test file and a CI workflow
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Init {
    /// The package of the first generator; it also gets the test file
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The binary of the first generator
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Path to Cargo.toml
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    manifest_path: Option<PathBuf>,
    /// Write no GitHub workflow
    #[arg(long)]
    no_workflow: bool,
    /// Say what would be written, and write nothing
    #[arg(short = 'n', long)]
    dry_run: bool,
    /// A git repository of ordcheck
    #[arg(long, value_name = "URL", group = "source", help_heading = SOURCE)]
    git: Option<String>,
    /// The commit or tag to take from it
    #[arg(long, value_name = "REV", requires = "git", help_heading = SOURCE)]
    rev: Option<String>,
    /// A checkout of ordcheck
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(group = "source", help_heading = SOURCE)]
    path: Option<PathBuf>,
    /// This version, from crates.io
    #[arg(long, group = "source", help_heading = SOURCE)]
    crates_io: bool,
    /// None: the test file calls the installed `cargo ordcheck`
    #[arg(long, help_heading = SOURCE)]
    no_dependency: bool,
}

impl Init {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        let outcome = init::init(&init::Options {
            source: self.source()?,
            manifest_path: self.manifest_path,
            package: self.package,
            bin: self.bin,
            no_dependency: self.no_dependency,
            no_workflow: self.no_workflow,
            dry_run: self.dry_run,
        })?;
        for change in &outcome.changes {
            let path = relative_to(&outcome.root, &change.path);
            let path = path.display();
            match change.action {
                Action::Created => terminal.status("Creating", path),
                Action::Extended => terminal.status("Adding", format_args!("the test to {path}")),
                Action::Kept => terminal.status("Keeping", format_args!("{path}, which exists")),
            }
        }
        outcome.warnings.iter().for_each(|warning| terminal.warning(warning));
        if self.dry_run {
            terminal.warning("nothing was written, because of `--dry-run`");
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(command) = &outcome.build_command {
            let checks = "`cargo test` now checks the build scripts and macros";
            terminal.status("Finished", format_args!("{checks}, with `{command}`"));
        }
        if outcome.tests_programs {
            terminal
                .status("Finished", "`cargo test` now runs the generator that ordcheck.toml names");
            terminal.status(
                "Next",
                "give it any arguments and inputs there, then run `cargo ordcheck compare`",
            );
        }
        Ok(ExitCode::SUCCESS)
    }

    fn source(&self) -> anyhow::Result<Option<Source>> {
        if let Some(path) = &self.path {
            let top =
                canonical(path).with_context(|| format!("cannot find `{}`", path.display()))?;
            return Ok(Some(Source::Checkout(top)));
        }
        let reference = self.rev.clone().map(|name| GitReference { key: "rev".to_owned(), name });
        let git = self.git.clone().map(|url| Source::Git { url, reference });
        Ok(git.or(self.crates_io.then_some(Source::Registry)))
    }
}
