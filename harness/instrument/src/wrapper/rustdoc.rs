//! The rustdoc wrapper. Doctests must agree with their library on what a `HashMap` is.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::invocation::Arguments;
use super::{compile, doctests, facade};
use crate::plan::{Plan, RUSTDOC_WRAPPER, Scope};

/// Runs the user's rustdoc, and returns its exit status.
pub(super) fn run(words: &[OsString], plan: &Plan, home: &Path, target_dir: &Path) -> i32 {
    // rustdoc starts this program too, with rustc in place of the first flag.
    if words.first().is_some_and(|word| Path::new(word).file_stem().is_some_and(|it| it == "rustc"))
    {
        return doctests::build(words, plan, home).unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            compile::FAILURE
        });
    }
    let mut command = Command::new(&plan.rustdoc);
    command.args(words);
    let is_ours = |arguments: &Arguments| {
        let mut folders =
            arguments.values("-L").filter_map(|path| path.strip_prefix("dependency="));
        folders.any(|folder| Path::new(folder).starts_with(target_dir))
    };
    if let Some(arguments) = Arguments::read(words).filter(|words| plan.facade && is_ours(words)) {
        // If there are none, the library was built without them too.
        let flags = facade::flags(&arguments, plan.rustc.as_ref(), plan, home).unwrap_or_default();
        let is_checked = !flags.is_empty()
            && plan.scope != Scope::Containers
            && arguments.0.iter().any(|word| word == "--test");
        if let Some(name) = arguments.value("--crate-name").filter(|_| is_checked) {
            let wrapper = home.join(RUSTDOC_WRAPPER).with_extension(EXE_EXTENSION);
            doctests::attach(&mut command, &wrapper, name);
        }
        command.args(flags);
    }
    compile::status_of(command)
}
