//! Ends our children if we are killed, which no handler of ours would live to do.
//!
//! The watchdog is a second copy of this program. It reads from a pipe which children are running.
//! However we end, the pipe closes, and it ends those that are left.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use libc::{SIGKILL, SIGSTOP, pid_t};

use super::family::{Family, kill};

const NAME: &str = "ordcheck-watchdog";

/// Whether this program calls [`run_if_watchdog`]. A unit test's binary does not.
static CAN_BE_WATCHDOG: AtomicBool = AtomicBool::new(false);

static PIPE: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let program = std::env::current_exe().ok()?;
    let mut command = Command::new(program);
    // In a group of its own, it outlives a signal to all of ours.
    command.arg0(NAME).process_group(0).current_dir("/");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().ok()?.stdin.take()
});

/// Starts the watchdog, unless it runs already.
pub(super) fn start() {
    if CAN_BE_WATCHDOG.load(Ordering::Relaxed) {
        LazyLock::force(&PIPE);
    }
}

/// For a process whose parent watches over it already.
pub(crate) fn without_watchdog() {
    CAN_BE_WATCHDOG.store(false, Ordering::Relaxed);
}

/// Until this is dropped, the watchdog ends a child if we die. Drop it before the child is reaped,
/// after which its id may pass to another process.
pub(super) struct Guard(pid_t);

impl Guard {
    pub(super) fn new(child: pid_t) -> Self {
        tell(child);
        Guard(child)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        tell(-self.0);
    }
}

/// An id says that the child has started, and its negative that it has ended.
fn tell(message: pid_t) {
    if CAN_BE_WATCHDOG.load(Ordering::Relaxed)
        && let Some(mut pipe) = PIPE.as_ref()
    {
        // The command can do its job without a watchdog.
        let _ = pipe.write_all(format!("{message}\n").as_bytes());
    }
}

/// Does the watchdog's work and exits, if this process was started as one.
pub(crate) fn run_if_watchdog() {
    if std::env::args_os().next().is_none_or(|name| name != NAME) {
        return CAN_BE_WATCHDOG.store(true, Ordering::Relaxed);
    }
    let mut running = BTreeSet::new();
    for message in io::stdin().lines().map_while(|line| line.ok()?.parse::<pid_t>().ok()) {
        match message {
            2.. => running.insert(message),
            _ => running.remove(&-message),
        };
    }
    for child in running {
        // Once stopped, they start no process that the last listing would miss.
        for signal in [SIGSTOP, SIGKILL] {
            let family = Family::below(child);
            kill(-child, signal);
            kill(child, signal);
            family.signal(signal);
        }
    }
    std::process::exit(0);
}
