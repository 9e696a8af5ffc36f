//! Counts instructions with valgrind's callgrind tool.

mod charge;
mod debug_info;
mod profile;
mod run;

pub(super) use run::{command_prefix, complaint, padding, read_counts};
