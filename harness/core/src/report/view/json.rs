//! The report as JSON.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};

use crate::report::Report;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    own: BTreeMap<&'static str, Value>,
    exit_status: u8,
}

/// The whole report, with the exit status that follows from it.
pub fn json(report: &Report) -> Result<String> {
    let write = || {
        // Version 1 of the format has this field in every report.
        let mut own = BTreeMap::from([("blessed", json!([]))]);
        own.extend(report.own.as_ref().map(|own| own.json()).transpose()?);
        let exit_status = report.exit_status() as u8;
        serde_json::to_string_pretty(&Document { version: 1, report, own, exit_status })
    };
    Ok(write().context("cannot write the report as JSON")? + "\n")
}
