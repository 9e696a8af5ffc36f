//! End-to-end tests: each makes a throwaway project and runs the real binary in it.
//!
//! Most generators here are `sh` scripts, so the tests are for Unix.
#![cfg(unix)]

mod adoption;
mod codegen;
mod command_line;
mod compare;
mod coverage;
mod cpp;
mod gate;
mod init;
mod instrumented;
#[cfg(target_os = "linux")]
mod interruptions;
mod manual;
mod profile;
mod reports;
mod reproducible;
mod support;
mod terminal;
mod trials;
