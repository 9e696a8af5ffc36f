//! Which compiler a build will use.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::files;

/// What `rustc -vV` prints. Asking takes as long as a small test suite, so the answer is kept in
/// `folder` wherever the compiler's own file is known, and a change to it would show.
pub(crate) fn version(rustc: &Path, current_dir: &Path, folder: &Path) -> Result<String> {
    let path = folder.join("rustc-version.json");
    let stamp = (rustc == Path::new("rustc")).then(stamp_under_rustup).flatten();
    if let Some((kept, version)) = files::read_json::<(u64, String)>(&path)
        && Some(kept) == stamp
    {
        return Ok(version);
    }
    let version = ask(rustc, current_dir)?;
    if let Some(stamp) = stamp {
        files::write_json(&path, &(stamp, &version))?;
    }
    Ok(version)
}

/// rustup pins the toolchain for all that its cargo starts, and keeps rustc beside that cargo.
fn stamp_under_rustup() -> Option<u64> {
    let cargo = PathBuf::from(env::var_os("CARGO")?);
    let toolchains = PathBuf::from(env::var_os("RUSTUP_HOME")?).join("toolchains");
    let rustc = cargo.with_file_name("rustc").with_extension(env::consts::EXE_EXTENSION);
    let file = rustc.metadata().ok().filter(|_| rustc.starts_with(toolchains))?;
    // The path may lead to another `rustc` than rustup's.
    let choice = (env::var_os("RUSTUP_TOOLCHAIN")?, env::var_os("PATH"));
    Some(files::hash_of((choice, &rustc, file.len(), file.modified().ok()?)))
}

fn ask(rustc: &Path, current_dir: &Path) -> Result<String> {
    let output = Command::new(rustc).arg("-vV").current_dir(current_dir).output();
    let output = output.with_context(|| format!("cannot run `{}`", rustc.display()))?;
    let cause = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{} -vV` failed: {}", rustc.display(), cause.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
