//! Runs `reginfo`'s own benchmark, which needs a build without checks, for its table of targets.

use anyhow::{Context, Result};
use std::process::{Command, Stdio};

/// What a filter must be a part of to choose this benchmark.
pub(crate) const NAME: &str = "reginfo/";

/// The table as Markdown, with one target to a line and a miss in bold.
pub(crate) fn measure(mut cargo: Command) -> Result<String> {
    // That benchmark only starts optimized programs, so it need not be optimized itself.
    cargo.args(["bench", "--profile", "dev", "--package", "reginfo", "--bench", "modes"]);
    cargo.args(["--", "--rounds", "5"]);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    let text = String::from_utf8(output.stdout)?;
    let table = text.rfind("| reginfo on ").map(|start| text[start..].to_owned());
    table.with_context(|| format!("reginfo's benchmark failed ({})", output.status))
}
