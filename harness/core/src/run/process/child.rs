//! Starts a child and sees it to its end.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{DeferredSignals, Ending, Exit, Supervision, check_interrupt, platform};

/// Runs `command` to its end. Nothing in its process group outlives this call.
///
/// Fails with `Interrupted` on Ctrl-C, and with an `io::Error` if the program cannot be started.
pub fn run(command: &mut Command, supervision: Supervision<'_>) -> Result<Exit> {
    let _deferred = DeferredSignals::begin();
    check_interrupt()?;
    if supervision.stdout.is_some() {
        command.stdout(Stdio::piped());
    }
    if supervision.stderr.is_some() {
        command.stderr(Stdio::piped());
    }
    platform::prepare(command, supervision.foreground);
    let program = command.get_program().display().to_string();
    let started = Instant::now();
    let child = spawn(command).with_context(|| format!("cannot run `{program}`"))?;
    let exit = platform::supervise(child, started, supervision);
    check_interrupt()?;
    exit.with_context(|| format!("cannot keep the output of `{program}`"))
}

/// The stdout of a query. If the program fails, what it wrote to stderr is the error.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>> {
    let (mut stdout, mut stderr) = (Vec::new(), Tail::default());
    let how = Supervision {
        stdout: Some(&mut stdout),
        stderr: Some(&mut stderr),
        ..Supervision::default()
    };
    let ending = run(command, how)?.ending;
    if ending != Ending::Exited(0) {
        match anstream::adapter::strip_str(&stderr.text()).to_string().trim() {
            "" => bail!("`{}` {ending}", command.get_program().display()),
            said => bail!("{}", said.trim_start_matches("error: ")),
        }
    }
    Ok(stdout)
}

fn spawn(command: &mut Command) -> io::Result<Child> {
    // A program that was just written counts as busy while any descriptor to it is open. Another
    // thread's child holds a copy of each of our descriptors between its fork and its exec.
    for _ in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            other => return other,
        }
    }
    command.spawn()
}

/// A sink that keeps only the end of what it is given.
#[derive(Debug, Default)]
pub(crate) struct Tail(Vec<u8>);

impl Tail {
    const KEPT: usize = 64 << 10;

    /// The last 64 KiB, as text.
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.0[self.0.len().saturating_sub(Self::KEPT)..]).into_owned()
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > 4 * Self::KEPT {
            self.0.drain(..self.0.len() - Self::KEPT);
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
