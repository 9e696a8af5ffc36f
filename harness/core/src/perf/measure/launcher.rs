//! Measures a program's peak memory from a small process in between.
//!
//! Linux starts a child's peak at the size of its parent, so a child of the harness would never
//! seem smaller than the harness, and would seem to grow with it.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::report::Mode;
use crate::run::cases::Case;
use crate::run::generator::{Extras, Leftovers, Runner};
use crate::run::process::{self, Ending, Exit, Supervision};
use crate::run::{Run, Setting};

/// The hidden flag of `cargo ordcheck gate` that calls [`launch`].
pub const LAUNCH_FLAG: &str = "launch-and-record";

/// What a launched program used.
#[derive(Serialize, Deserialize)]
struct Usage {
    wall: Duration,
    cpu: Option<Duration>,
    peak_memory: Option<u64>,
}

/// Runs `case` through [`launch`], so that the times and the memory in its `exit` are its own.
pub(super) fn run_launched(
    runner: &Runner,
    case: &Case,
    mode: Mode,
    extras: Extras,
) -> Result<(Run, Leftovers)> {
    let (folder, setting) = (runner.scratch().folder()?, Setting::new(mode));
    let record = folder.path().join("usage");
    let extras = Extras { prefix: command_prefix(&record)?, ..extras };
    let (mut run, leftovers) = runner.run_with(case, &setting, &extras)?;
    let usage = fs::read(&record).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    match (usage, run.exit.ending) {
        (Some(Usage { wall, cpu, peak_memory }), ending) => {
            run.exit = Exit { ending, wall, cpu, peak_memory };
        }
        (None, Ending::Exited(_)) => {
            // The program could not be started. Without the launcher, the error points at its cause.
            runner.run(case, &setting)?;
            bail!("cannot measure `{}`: {}", case.name, run.stderr_tail.trim());
        }
        // The launcher was ended with its program, whose cost it never collected.
        (None, _) => (run.exit.cpu, run.exit.peak_memory) = (None, None),
    }
    Ok((run, leftovers))
}

/// The words that run a command through [`launch`].
fn command_prefix(record: &Path) -> Result<Vec<OsString>> {
    let ourselves = env::current_exe().context("cannot find this program's own path")?;
    let flag = format!("--{LAUNCH_FLAG}");
    let words = [ourselves.as_path(), "ordcheck".as_ref(), "gate".as_ref(), flag.as_ref(), record];
    Ok(words.into_iter().map(OsString::from).chain(["--".into()]).collect())
}

/// Runs `words` with our own streams and environment, writes what it used to `record`, and ends as
/// it ended.
pub fn launch(record: &Path, words: &[OsString]) -> Result<ExitCode> {
    let (program, arguments) = words.split_first().context("there is no program to run")?;
    let mut command = std::process::Command::new(program);
    process::without_watchdog();
    process::start_lean(command.args(arguments));
    let exit =
        process::run(&mut command, Supervision { foreground: true, ..Supervision::default() })?;
    let usage = Usage { wall: exit.wall, cpu: exit.cpu, peak_memory: exit.peak_memory };
    ordcheck_files::write_atomically(record, &serde_json::to_vec(&usage)?)?;
    match exit.ending {
        Ending::Exited(status) => std::process::exit(status),
        Ending::Signalled(signal) => signal_hook::low_level::emulate_default_handler(signal)?,
        Ending::TimedOut | Ending::Flooded => {}
    }
    Ok(ExitCode::FAILURE)
}
