//! The environment of every child: what it does not inherit, and how a setting reaches it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use ordcheck_files::write_atomically;

use super::{Selection, Setting, SortedLoops};

/// A child that cannot write a record removes this file, which it can do even on a full disk.
const INTACT: &str = "intact";

/// Our own variables that a child must not see.
static WITHHELD: LazyLock<Vec<OsString>> = LazyLock::new(|| {
    let is_our_wrapper = |value: &OsStr| {
        Path::new(value).file_stem().is_some_and(|stem| stem == "cargo-ordcheck")
            || env::current_exe().is_ok_and(|exe| exe == value)
    };
    let is_withheld = |name: &str, value: &OsStr| {
        // Whoever hides values from a log means ours too.
        if name == "ORDCHECK_VALUES" {
            return !value.eq_ignore_ascii_case("hide");
        }
        // Under `cargo run` and `cargo test` the `CARGO_` ones describe our own package. They would
        // make a child's output, and what cargo rebuilds, depend on who started us.
        ["ORDCHECK_", "CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|start| name.starts_with(start))
            || (matches!(name, "RUSTC_WRAPPER" | "RUSTC_WORKSPACE_WRAPPER")
                && is_our_wrapper(value))
    };
    let withheld =
        env::vars_os().filter(|(name, value)| is_withheld(&name.to_string_lossy(), value));
    withheld.map(|(name, _)| name).collect()
});

/// A command that inherits neither the caller's `ORDCHECK_*` variables nor our rustc wrapper.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in WITHHELD.iter() {
        command.env_remove(name);
    }
    command
}

/// A [`command`] for the cargo that started us, or else for the one on the `PATH`.
pub(crate) fn cargo() -> Command {
    cargo_at(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// A [`command`] for the cargo at `path`.
pub(crate) fn cargo_at(path: impl AsRef<OsStr>) -> Command {
    let mut cargo = command(path);
    // A library that is compiled with this finds its setting even if its environment was cleared.
    cargo.env("ORDCHECK_HARNESS", "1");
    cargo
}

/// Makes `command` run with `setting`, and leave its records in the empty folder `records`.
pub(crate) fn apply(command: &mut Command, setting: &Setting, records: &Path) -> Result<()> {
    File::create(records.join(INTACT))
        .with_context(|| format!("cannot write in `{}`", records.display()))?;
    // With `log`, one run shows every faulty site, and the program still gives its result.
    if !command.get_envs().any(|(name, value)| name == "ORDCHECK_ON_FAULT" && value.is_some()) {
        command.env("ORDCHECK_ON_FAULT", "log");
    }
    command.env("ORDCHECK_MODE", setting.mode.library_mode()).env("ORDCHECK_REPORT_DIR", records);
    if let Some(seed) = setting.seed {
        command.env("ORDCHECK_SHUFFLE_SEED", seed.to_string());
        command.env("ORDCHECK_SITES", sites_value(&setting.sites, records)?);
    }
    let SortedLoops { tables, except } = &setting.sorted;
    if !tables.is_empty() {
        let terms = tables.iter().cloned().chain(except.iter().map(|id| format!("-{id}")));
        command.env("ORDCHECK_LOOPS", list(&Vec::from_iter(terms), &records.join("loops.txt"))?);
    }
    Ok(())
}

/// Fails if the run that was given the folder `records` has lost any record.
pub(crate) fn verify_records(records: &Path) -> Result<()> {
    ensure!(
        records.join(INTACT).exists(),
        "a record could not be written in `{}`, so a fault may have gone unreported: \
         the disk may be full, or the program out of file descriptors",
        records.display()
    );
    Ok(())
}

/// Turns the checks off for a build. Cargo runs build scripts, which may link the library.
pub(crate) fn without_checks(command: &mut Command) -> &mut Command {
    command.env("ORDCHECK_MODE", "off")
}

/// The value of `ORDCHECK_SITES`.
fn sites_value(sites: &Selection, folder: &Path) -> Result<OsString> {
    let terms: Vec<String> = match sites {
        Selection::Only(ids) if ids.is_empty() => vec!["none".to_owned()],
        Selection::Only(ids) => ids.clone(),
        Selection::AllBut(ids) => {
            ["all".to_owned()].into_iter().chain(ids.iter().map(|id| format!("-{id}"))).collect()
        }
    };
    list(&terms, &folder.join("sites.txt"))
}

/// A variable's value that lists `terms`. If they do not fit in one, they go to the file `path`.
fn list(terms: &[String], path: &Path) -> Result<OsString> {
    // Windows allows 32,767 characters, and Linux 128 KiB.
    const LONGEST: usize = 30_000;

    let listed = terms.join(",");
    if listed.len() <= LONGEST && !terms.iter().any(|term| term.contains(',')) {
        return Ok(listed.into());
    }
    write_atomically(path, terms.join("\n").as_bytes())?;
    Ok([OsStr::new("@"), path.as_os_str()].into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::Selection::{AllBut, Only};
    use super::*;

    #[test]
    fn sites_go_in_a_file_if_they_are_many_or_hold_a_comma() {
        let folder = tempfile::tempdir().unwrap();
        let value = |sites| sites_value(&sites, folder.path()).unwrap().into_string().unwrap();
        let file =
            |sites| std::fs::read_to_string(value(sites).strip_prefix('@').unwrap()).unwrap();
        assert_eq!(
            [value(Only(vec![])), value(AllBut(vec!["a.rs".into()]))],
            ["none", "all,-a.rs"]
        );
        assert_eq!(file(AllBut(vec!["a,b.rs".into()])), "all\n-a,b.rs");
        let many = vec!["0123456789abcdef".to_owned(); 2000];
        assert_eq!(file(Only(many.clone())), many.join("\n"));
    }
}
