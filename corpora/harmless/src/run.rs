//! Runs a program, and measures it.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::build::Executable;

/// What one run of a program left behind.
#[derive(Debug)]
pub struct Run {
    /// Whether it exited with status 0.
    pub passed: bool,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// Wall time.
    pub time: Duration,
    /// The most resident memory, in bytes.
    pub memory: u64,
}

impl Executable {
    /// Runs it with no other variables than these. One that hangs is killed after two minutes.
    pub fn run(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Run {
        let [stdout, stderr] = ["out", "err"].map(|stream| self.0.with_extension(stream));
        let mut command = Command::new("timeout");
        command.args(["--signal=KILL", "120"]).arg(&self.0).args(arguments);
        command.env_clear().envs(variables.iter().copied());
        command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        let start = Instant::now();
        let (status, usage) = wait_with_usage(command);
        Run {
            passed: status == 0,
            time: start.elapsed(),
            memory: usage.ru_maxrss as u64 * 1024,
            stdout: fs::read_to_string(stdout).unwrap(),
            stderr: fs::read_to_string(stderr).unwrap(),
        }
    }
}

#[allow(unsafe_code, clippy::zombie_processes, reason = "std's `wait` does not give the usage")]
fn wait_with_usage(mut command: Command) -> (i32, libc::rusage) {
    let child = command.spawn().unwrap().id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` is integers, for which zero is valid, and the call writes only to the two.
    unsafe {
        let mut usage = std::mem::zeroed();
        assert_eq!(libc::wait4(child, &mut status, 0, &mut usage), child);
        (status, usage)
    }
}
