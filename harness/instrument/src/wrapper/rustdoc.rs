//! The rustdoc wrapper. Doctests must agree with their library on what a `HashMap` is.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::invocation::Arguments;
use super::{compile, facade};
use crate::plan::Plan;

/// Runs the user's rustdoc, and returns its exit status.
pub(super) fn run(words: &[OsString], plan: &Plan, home: &Path, target_dir: &Path) -> i32 {
    let mut command = Command::new(&plan.rustdoc);
    command.args(words);
    let is_ours = |arguments: &Arguments| {
        let mut folders =
            arguments.values("-L").filter_map(|path| path.strip_prefix("dependency="));
        folders.any(|folder| Path::new(folder).starts_with(target_dir))
    };
    if let Some(arguments) = Arguments::read(words).filter(|words| plan.facade && is_ours(words)) {
        // If there are none, the library was built without them too.
        command
            .args(facade::flags(&arguments, plan.rustc.as_ref(), plan, home).unwrap_or_default());
    }
    compile::status_of(command)
}
