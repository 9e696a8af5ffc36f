//! Builds a package without checks and with them, and proves which is which.

mod builder;
mod cargo;
mod lock_file;
mod program;
mod proof;
mod script;
mod workspace;

pub(crate) use builder::link_into;
pub(crate) use builder::{BuildOptions, Builder};
pub(crate) use cargo::{LINE_TABLES, Messages, workspace_members};
pub(crate) use lock_file::KeptLockFile;
pub(crate) use program::Program;
