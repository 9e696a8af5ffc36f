//! How a child is watched, and how it ended.

use std::fmt;
use std::io::Write;
use std::time::Duration;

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
    pub timeout: Option<Duration>,
    /// Leaves the child in our process group, so that it may read the terminal. What it
    /// leaves running when it exits is then not ended.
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
    pub ending: Ending,
    pub wall: Duration,
    /// User and system time, with that of the children it waited for, where the platform tells.
    pub cpu: Option<Duration>,
    /// Peak resident memory in bytes, as the system reports it.
    pub peak_memory: Option<u64>,
}
