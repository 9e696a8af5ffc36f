//! Calls cargo, and sets up an instrumented build.

mod command;
mod lock_file;
mod settings;
mod workspace;

pub(crate) use command::{Cargo, LINE_TABLES, Messages};
pub(crate) use lock_file::KeptLockFile;
pub use settings::is_for_cargo;
pub(crate) use settings::{build_dir_flag, forced_variables, is_release};
pub(crate) use workspace::Workspace;
