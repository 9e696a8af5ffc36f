//! Tests of `reginfo`, mostly through its command.

mod bad_input;
mod oracles;
mod random;
mod rust_tables;
mod specification;

use std::path::{Path, PathBuf};
use std::process::Command;

/// The command under `cached`, whatever the tests run under: `full` is too slow for AMDGPU in a
/// build that is not optimised throughout.
fn reginfo() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reginfo"));
    command
        .env("ORDCHECK_MODE", "cached")
        .env_remove("ORDCHECK_SHUFFLE_SEED")
        .env_remove("ORDCHECK_REPORT_DIR");
    command
}

fn input(backend: &str) -> PathBuf {
    Path::new("inputs").join(backend).with_extension("json")
}

/// Standard output and standard error of a command that must succeed.
fn succeed(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?} failed: {stderr}");
    (stdout, stderr)
}
