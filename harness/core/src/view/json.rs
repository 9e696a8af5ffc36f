//! The report as JSON.

use anyhow::{Context, Result};
use serde::Serialize;

use crate::report::Report;

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    report: &'a Report,
    exit_status: u8,
}

/// The whole report, with the exit status that follows from it.
pub fn json(report: &Report) -> Result<String> {
    let document = Document { report, exit_status: report.exit_status() as u8 };
    let text = serde_json::to_string_pretty(&document);
    Ok(text.context("cannot write the report as JSON")? + "\n")
}
