//! Small tools that several stages share.

mod atomic;
mod error;
mod lock;
mod parallel;
mod paths;
mod progress;
mod read;
mod scratch;
mod text;

pub use atomic::write_atomically;
pub(crate) use atomic::write_atomically_with;
pub use error::Interrupted;
pub(crate) use error::{Diagnostic, Excerpt};
pub use lock::FileLock;
pub(crate) use lock::locked;
pub(crate) use parallel::{default_jobs, map_in_parallel};
pub use paths::canonical;
pub(crate) use paths::{normalized, relative_to, remove_tree, slashed, suffixed};
pub use progress::{Event, Progress, silent};
pub(crate) use read::{read_text, read_text_lossy};
pub(crate) use scratch::Scratch;
pub(crate) use text::{listed, shell_command, short_hash, suggest};
