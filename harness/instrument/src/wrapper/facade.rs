//! Gives a unit the facades in place of `std` and `alloc`, and tells when they may have broken it.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::Result;

use super::invocation::Arguments;
use super::messages::Message;
use crate::plan::Plan;
use crate::runtime_build::Toolchain;
use crate::sysroot;

/// Errors that the facades can cause without naming a container: a failed assertion on a type, a
/// second panic handler, and types that nest too deeply.
const SUSPECT_CODES: [&str; 4] = ["E0080", "E0152", "E0275", "E0320"];

const SUSPECT_WORDS: [&str; 12] = [
    "HashMap",
    "HashSet",
    "hash_map",
    "hash_set",
    "RandomState",
    "BTree",
    "BinaryHeap",
    "ordcheck",
    "`std`",
    "`alloc`",
    "linking with",
    "recursion limit",
];

/// The flags that make rustc or rustdoc load the facades, or why this build cannot have them.
pub(super) fn flags(
    arguments: &Arguments,
    rustc: &OsStr,
    plan: &Plan,
    home: &Path,
) -> Result<Vec<String>> {
    let builds_std = arguments.values("--extern").any(|value| value.starts_with("noprelude"));
    anyhow::ensure!(
        !builds_std && arguments.value("--sysroot").is_none(),
        "the build has a standard library of its own"
    );
    let current_dir = std::env::current_dir()?;
    let toolchain = Toolchain::new(rustc, &current_dir, plan, home);
    Ok(sysroot::prepare(&toolchain, arguments.platform())?.flags())
}

/// Whether the unit might compile with the real standard library. Without any message, rustc crashed.
pub(super) fn may_have_caused(errors: &[Message]) -> bool {
    let is_suspect = |error: &Message| {
        let text = error.rendered.as_ref().unwrap_or(&error.message);
        SUSPECT_CODES.contains(&error.code())
            || SUSPECT_WORDS.iter().any(|word| text.contains(word))
    };
    errors.is_empty() || errors.iter().any(is_suspect)
}
