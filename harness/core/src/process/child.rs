//! Starts a child and sees it to its end.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Context, Result, bail};

use super::{DeferredSignals, check_interrupt, platform};

/// Where one of a child's streams goes. A sink that fails with `FileTooLarge` ends the child as
/// [`Ending::Flooded`].
pub type Sink<'a> = &'a mut (dyn Write + Send);

/// How to watch over a child.
#[derive(Default)]
pub struct Supervision<'a> {
    /// Receives stdout. With `None` the stream goes wherever the `Command` says.
    pub stdout: Option<Sink<'a>>,
    /// Receives stderr, likewise.
    pub stderr: Option<Sink<'a>>,
    /// How long the child may run.
    pub timeout: Option<Duration>,
    /// Leaves the child in our process group, so that it may read the terminal. Only the child
    /// itself can then be ended, not what it started.
    pub foreground: bool,
}

/// How a child ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// We ended it, because its time was up.
    TimedOut,
    /// We ended it, because it wrote more than can be kept.
    Flooded,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Exited(status) => write!(f, "exited with status {status}"),
            Ending::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was ended by {name}"),
                None => write!(f, "was ended by signal {signal}"),
            },
            Ending::TimedOut => f.write_str("ran out of time"),
            Ending::Flooded => f.write_str("wrote more output than can be compared"),
        }
    }
}

/// How a child ended, and what it cost.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// How it ended.
    pub ending: Ending,
    /// Wall time.
    pub wall: Duration,
    /// User and system time, with that of the children it waited for, where the platform tells.
    pub cpu: Option<Duration>,
    /// Peak resident memory in bytes, as the system reports it.
    pub peak_memory: Option<u64>,
}

/// Variables of ours that a child must not see.
static WITHHELD: LazyLock<Vec<OsString>> = LazyLock::new(|| {
    let is_our_wrapper = |value: &OsStr| {
        Path::new(value).file_stem().is_some_and(|stem| stem == "cargo-ordcheck")
            || env::current_exe().is_ok_and(|exe| exe == value)
    };
    let withheld = |name: &str, value: &OsStr| {
        // Cargo sets these for us under `cargo run` and `cargo test`. They describe our package, and
        // would make a child's output, and cargo's own idea of freshness, depend on who called.
        const OUR_PACKAGE: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];
        name.starts_with("ORDCHECK_")
            || OUR_PACKAGE.iter().any(|prefix| name.starts_with(prefix))
            || (matches!(name, "RUSTC_WRAPPER" | "RUSTC_WORKSPACE_WRAPPER")
                && is_our_wrapper(value))
    };
    let variables = env::vars_os().filter(|(name, value)| withheld(&name.to_string_lossy(), value));
    variables.map(|(name, _)| name).collect()
});

/// A command that inherits neither the caller's `ORDCHECK_*` variables nor our rustc wrapper.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in WITHHELD.iter() {
        command.env_remove(name);
    }
    command
}

/// A [`command`] for the cargo that started us, or else the one on the path.
pub(crate) fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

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
    if !supervision.foreground {
        platform::isolate(command);
    }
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
    // A file just written stays busy while another thread's half-started child shares its descriptor.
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
