//! Opens the parsers to the fuzzers in `fuzz/`, and hands back what they read as plain data.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::config::{Config, Template};
use crate::records::Records;

pub use crate::compare::rewrite_digest;
pub use crate::gate::read_callgrind;
pub use crate::profile::resave_profile;

/// The findings, ties and calls in a folder of records.
pub fn read_records(folder: &Path) -> Result<Value> {
    let records = Records::read(folder)?;
    let ties: Vec<_> = records.ties.values().map(|tie| tie.blame("the output")).collect();
    Ok(json!({ "findings": records.findings, "ties": ties, "calls": records.calls() }))
}

/// Everything in a configuration, or its error as a terminal shows it.
pub fn load_config(path: &Path) -> Result<String, String> {
    let shown = |error| crate::view::unstyled(&crate::view::error(&error));
    Config::load(path).map(|config| format!("{config:?}")).map_err(shown)
}

/// `text` with each placeholder replaced by its own name in braces, between two NULs.
pub fn expand_template(text: &str) -> Result<String, String> {
    let template = Template::try_from(text.to_owned())?;
    let expanded = template.expand(|placeholder| format!("\0{placeholder}\0").into());
    Ok(expanded.to_string_lossy().into_owned())
}
