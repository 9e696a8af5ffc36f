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

pub use atomic::{write_atomically, write_atomically_with};
pub use error::{Diagnostic, Excerpt, Interrupted};
pub use lock::{FileLock, locked};
pub use parallel::{default_jobs, map_in_parallel};
pub(crate) use paths::suffixed;
pub use paths::{canonical, normalized, relative_to, remove_tree, slashed};
pub use progress::{Event, Progress, silent};
#[allow(unused_imports)]
pub(crate) use read::{read_text, read_text_lossy};
pub use scratch::Scratch;
pub(crate) use text::listed;
pub use text::{shell_command, short_hash, suggest};
