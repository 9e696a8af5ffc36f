//! Small tools that several stages share.

mod atomic;
mod error;
mod progress;
mod text;

pub use atomic::{write_atomically, write_atomically_with};
pub use error::{Diagnostic, Excerpt, Interrupted};
pub use progress::{Event, Progress, silent};
pub use text::{shell_command, slashed, suggest};
