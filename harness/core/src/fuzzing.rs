//! Opens the parsers to the fuzzers in `fuzz/`, and hands back what they read as plain data.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::report::view;
use crate::run::config::{Config, Template};
use crate::run::golden::digest;
use crate::run::records::Records;

pub use crate::perf::profile::resave_profile;
pub use crate::perf::read_callgrind;

/// The digest file in `text`, as `bless` would write it. `None` if it is some other file.
pub fn rewrite_digest(text: &[u8]) -> Option<Result<String, &'static str>> {
    Some(digest::parse(text)?.map(|blob| digest::format(&blob)))
}

/// The findings, ties and calls in a folder of records.
pub fn read_records(folder: &Path) -> Result<Value> {
    let records = Records::read(folder)?;
    let ties: Vec<_> =
        records.unpromised.values().map(|seen| seen.finding(String::new())).collect();
    Ok(json!({ "findings": records.findings, "ties": ties, "calls": records.calls() }))
}

/// Everything in a configuration, or its error as a terminal shows it.
pub fn load_config(path: &Path) -> Result<String, String> {
    let shown = |error| view::unstyled(&view::error(&error));
    Config::load(path).map(|config| format!("{config:?}")).map_err(shown)
}

/// `text` with each placeholder replaced by its own name in braces, between two NULs.
pub fn expand_template(text: &str) -> Result<String, String> {
    let template = Template::try_from(text.to_owned())?;
    let expanded = template.expand(|placeholder| format!("\0{placeholder}\0").into());
    Ok(expanded.to_string_lossy().into_owned())
}
