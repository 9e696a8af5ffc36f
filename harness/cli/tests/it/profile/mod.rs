//! `cargo ordcheck profile`.

mod changes;
mod llvm_tables;
mod package;

use crate::support::checkout;

/// A file from the harness's fixtures.
fn fixture(name: &str) -> String {
    std::fs::read_to_string(checkout().join("harness/core/tests/fixtures").join(name)).unwrap()
}

/// The cells of the first table row in `text` that starts with `start`.
#[track_caller]
fn row<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let line = text.lines().find(|line| line.trim_start().starts_with(start));
    let line = line.unwrap_or_else(|| panic!("no row starts with {start:?} in\n{text}"));
    line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
}
