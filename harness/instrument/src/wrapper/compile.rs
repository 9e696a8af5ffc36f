//! Runs rustc, through the user's wrappers.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::invocation::{Arguments, Invocation};
use super::messages::Message;

/// Windows limits a command line to 32,767 characters; other systems allow more.
const LONGEST_COMMAND: usize = 30_000;
pub(super) const FAILURE: i32 = 101;

pub(super) fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(words.first().map_or("rustc".as_ref(), OsString::as_os_str));
    // A procedural macro links the runtime too, and is under test only where it is watched.
    command
        .args(words.iter().skip(1))
        .env("ORDCHECK_MODE", "off")
        .env_remove("ORDCHECK_SHUFFLE_SEED")
        .env_remove("ORDCHECK_REPORT_DIR");
    command
}

/// Runs a command as it is, and returns its exit status.
pub(super) fn unchanged(words: &[OsString]) -> i32 {
    status_of(command(words))
}

pub(super) fn status_of(mut command: Command) -> i32 {
    match command.status() {
        Ok(status) => status.code().unwrap_or(FAILURE),
        Err(error) => {
            eprintln!("error: cannot run `{}`: {error}", command.get_program().display());
            FAILURE
        }
    }
}

pub(super) fn rustc(
    unit: &Invocation,
    input: &Path,
    arguments: Arguments,
    scratch: &Path,
) -> Result<Command> {
    let mut command = command(&unit.programs);
    let is_a_question = arguments.value("--out-dir").map(Path::new) != Some(&unit.out_dir);
    if let Some(watch) = unit.watch.as_ref().filter(|_| !is_a_question) {
        watch.attach(&mut command, unit.without_output(input, arguments.clone()))?;
    }
    let mut words = arguments.0;
    // Some wrappers expect cargo's order: the crate's name, then its file.
    words.insert(2, input.display().to_string());
    if words.iter().map(|word| word.len() + 3).sum::<usize>() > LONGEST_COMMAND {
        let file = scratch.join("arguments");
        fs::create_dir_all(scratch)?;
        fs::write(&file, words.join("\n"))?;
        words = vec![format!("@{}", file.display())];
    }
    command.args(words);
    Ok(command)
}

/// Hands each line of rustc's stderr to `on_line` as it comes, and returns whether rustc succeeded.
pub(super) fn stream(mut command: Command, mut on_line: impl FnMut(&str, Message)) -> Result<bool> {
    let mut child = command
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run `{}`", command.get_program().display()))?;
    let stderr = BufReader::new(child.stderr.take().expect("stderr is piped"));
    for line in stderr.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        on_line(&line, Message::parse(&line));
    }
    Ok(child.wait()?.success())
}

/// Runs a question. Returns the errors, or `None` if rustc succeeded.
pub(super) fn errors_of(mut command: Command) -> Result<Option<Vec<Message>>> {
    let mut errors = Vec::new();
    command.stdout(Stdio::null());
    let succeeded = stream(command, |_, message| {
        errors.extend(Some(message).filter(Message::is_error));
    })?;
    Ok((!succeeded).then_some(errors))
}

/// Shows a line to cargo.
pub(super) fn forward(line: &str) {
    // If cargo has gone, nobody is left to tell.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
