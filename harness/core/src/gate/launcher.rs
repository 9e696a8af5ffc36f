//! Measures a program's peak memory from a small process in between.
//!
//! Linux starts a child's peak at the size of its parent, so a child of the harness would never
//! seem smaller than the harness, and would seem to grow with it.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::process::{self, Ending, Supervision};

/// The hidden flag of `cargo ordcheck gate` that calls [`launch`].
pub const LAUNCH_FLAG: &str = "launch-and-record";

/// What a launched program used.
#[derive(Clone, Copy, Debug)]
pub(super) struct Usage {
    pub cpu_microseconds: u64,
    /// In bytes, where the platform tells.
    pub peak_memory: Option<u64>,
}

/// The words that run a command through [`launch`].
pub(super) fn command_prefix(record: &Path) -> Result<Vec<OsString>> {
    let ourselves = env::current_exe().context("cannot find this program's own path")?;
    let flag = format!("--{LAUNCH_FLAG}");
    Ok(vec![
        ourselves.into(),
        "ordcheck".into(),
        "gate".into(),
        flag.into(),
        record.into(),
        "--".into(),
    ])
}

/// Runs `words` with our own streams and environment, writes what it used to `record`, and ends as
/// it ended.
pub fn launch(record: &Path, words: &[OsString]) -> Result<ExitCode> {
    let (program, arguments) = words.split_first().context("there is no program to run")?;
    let mut command = std::process::Command::new(program);
    process::start_lean(command.args(arguments));
    let exit =
        process::run(&mut command, Supervision { foreground: true, ..Supervision::default() })?;
    let memory = exit.peak_memory.map(|bytes| bytes.to_string()).unwrap_or_default();
    fs::write(record, format!("{} {memory}", exit.cpu.unwrap_or(exit.wall).as_micros()))?;
    match exit.ending {
        Ending::Exited(status) => std::process::exit(status),
        Ending::Signalled(signal) => signal_hook::low_level::emulate_default_handler(signal)?,
        Ending::TimedOut | Ending::Flooded => {}
    }
    Ok(ExitCode::FAILURE)
}

impl Usage {
    pub(super) fn read(record: &Path) -> Option<Usage> {
        let text = fs::read_to_string(record).ok()?;
        let (time, memory) = text.split_once(' ')?;
        Some(Usage { cpu_microseconds: time.parse().ok()?, peak_memory: memory.parse().ok() })
    }
}
