//! Supervision with std alone: no process groups, CPU time or peak memory.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;

use super::{Ending, Exit, Supervision, check_interrupt};

const TICK: Duration = Duration::from_millis(2);
/// How long pipes may stay silent and open after the child has exited.
const GRACE: Duration = Duration::from_secs(1);

pub(super) fn prepare(_: &mut Command, _foreground: bool) {}

/// There is no watchdog here.
pub(crate) fn run_if_watchdog() {}

pub(crate) fn without_watchdog() {}

/// Here a program's first argument is always its path.
pub(crate) fn set_program_name(_: &mut Command, _: &OsStr) {}

/// Peak memory is not measured here, so there is nothing to prepare.
pub fn start_lean(_: &mut Command) {}

/// There is none here, since the child would lose its terminal or the order of its two streams.
pub(super) fn stand_in(_: &impl IsTerminal) -> Option<(File, File)> {
    None
}

pub(super) fn streams_are_one() -> bool {
    false
}

pub(super) fn supervise(
    mut child: Child,
    started: Instant,
    how: Supervision<'_>,
) -> io::Result<Exit> {
    let ending = match watch(&mut child, started, how) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(Ending::Flooded),
        other => other,
    };
    let wall = started.elapsed();
    let _ = child.kill();
    child.wait()?;
    Ok(Exit { ending: ending?, wall, cpu: None, peak_memory: None })
}

fn watch(child: &mut Child, started: Instant, how: Supervision<'_>) -> io::Result<Ending> {
    let (sender, chunks) = mpsc::sync_channel(4);
    forward(child.stdout.take(), 0, sender.clone());
    forward(child.stderr.take(), 1, sender);
    let mut sinks = [how.stdout, how.stderr];
    let mut last_heard = Instant::now();
    loop {
        let closed = match chunks.recv_timeout(TICK) {
            Ok((stream, bytes)) => {
                if let Some(sink) = &mut sinks[stream] {
                    sink.write_all(&bytes)?;
                }
                last_heard = Instant::now();
                false
            }
            Err(reason) => reason == RecvTimeoutError::Disconnected,
        };
        match child.try_wait()? {
            Some(status) if closed || last_heard.elapsed() > GRACE => {
                return Ok(Ending::Exited(status.code().unwrap_or(-1)));
            }
            _ if how.timeout.is_some_and(|limit| started.elapsed() > limit) => {
                return Ok(Ending::TimedOut);
            }
            _ if check_interrupt().is_err() => return Ok(Ending::Signalled(SIGINT)),
            _ if closed => thread::sleep(TICK),
            _ => {}
        }
    }
}

/// The thread is never joined, since a grandchild can hold the pipe open for ever.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    to: SyncSender<(usize, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if to.send((stream, buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Stdio;

    use super::*;

    fn run(script: &str, timeout: Duration) -> (Ending, Vec<u8>, Vec<u8>) {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut command = Command::new("sh");
        command.args(["-c", script]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let how = Supervision {
            stdout: Some(&mut stdout),
            stderr: Some(&mut stderr),
            timeout: Some(timeout),
            foreground: true,
        };
        let exit = supervise(command.spawn().unwrap(), Instant::now(), how).unwrap();
        (exit.ending, stdout, stderr)
    }

    #[test]
    fn both_streams_are_drained_and_the_deadline_is_kept() {
        let (ending, stdout, stderr) =
            run("head -c 1000000 /dev/zero >&2; echo out; exit 3", Duration::from_secs(600));
        assert_eq!(
            (ending, &stdout[..], stderr.len()),
            (Ending::Exited(3), &b"out\n"[..], 1_000_000)
        );
        assert_eq!(run("exec sleep 600", Duration::from_millis(10)).0, Ending::TimedOut);
    }
}
