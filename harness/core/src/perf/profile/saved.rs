//! Saved profiles, and the other files that can stand for one.

use std::collections::BTreeSet;
use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ordcheck_files::{read_text_lossy, slashed, write_atomically};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::llvm;
use crate::perf::gate::SeriesMember;
use crate::perf::measure::Measurement;

/// One generator on one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseProfile {
    pub name: String,
    /// One run for each mode.
    pub runs: Vec<Measurement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<SeriesMember>,
    /// The folder from which its lines' files are named, if it was run just now.
    #[serde(skip)]
    pub workspace: PathBuf,
}

const VERSION: u32 = 1;

/// Room for the timing tables of some ten thousand compilations.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// A subset of the JSON report, so that a report can be read as a profile too.
#[derive(Serialize, Deserialize)]
struct Saved<C> {
    version: u32,
    profile: Cases<C>,
}

#[derive(Serialize, Deserialize)]
struct Cases<C> {
    cases: C,
}

/// Enough of a JSON file to tell whose it is.
#[derive(Deserialize)]
struct Shape {
    version: Option<u32>,
    profile: Option<IgnoredAny>,
    tree: Option<IgnoredAny>,
}

pub(super) fn save(path: &Path, cases: &[CaseProfile]) -> Result<()> {
    let saved = Saved { version: VERSION, profile: Cases { cases } };
    write_atomically(path, (serde_json::to_string_pretty(&saved)? + "\n").as_bytes())
}

/// Reads a saved profile, the JSON report of one, the probe's JSON, or LLVM's tables.
pub(super) fn load(path: &Path, notes: &mut Vec<String>) -> Result<Vec<CaseProfile>> {
    let cases = read_text_lossy(path, MAX_BYTES).and_then(|text| parse(path, &text, notes));
    cases.with_context(|| format!("cannot read `{}` as a profile", path.display()))
}

fn parse(path: &Path, text: &str, notes: &mut Vec<String>) -> Result<Vec<CaseProfile>> {
    ensure!(!text.trim().is_empty(), "it is empty; LLVM's tools print their tables on stderr");
    let run = match serde_json::from_str::<Shape>(text) {
        Ok(Shape { version: Some(version), profile, tree })
            if profile.is_some() || tree.is_some() =>
        {
            let why = format!("it has format version {version}, and this release reads {VERSION}");
            ensure!(version == VERSION, why);
            if profile.is_some() {
                return checked(serde_json::from_str::<Saved<_>>(text)?.profile.cases);
            }
            Measurement::from_snapshot(serde_json::from_str(text)?)
        }
        shape => {
            let mut printed = llvm::read(text);
            let (warnings, mut run) = (take(&mut printed.warnings), Measurement::default());
            printed.add_to(&mut run);
            match (shape, warnings.first()) {
                _ if !run.is_empty() => {}
                (_, Some(warning)) => bail!("{warning}"),
                (Err(error), _) if text.trim_start().starts_with('{') => bail!(error),
                _ => bail!(
                    "it is neither a file from `cargo ordcheck profile --save` \
                     nor a text with LLVM's timing or statistics tables"
                ),
            }
            notes.extend(warnings.iter().map(|warning| format!("`{}`: {warning}", path.display())));
            run
        }
    };
    Ok(vec![CaseProfile { name: slashed(path), runs: vec![run], ..CaseProfile::default() }])
}

/// Tables have a column for each run, so a case may have no more runs than there are modes.
fn checked(cases: Vec<CaseProfile>) -> Result<Vec<CaseProfile>> {
    for CaseProfile { name, runs, .. } in &cases {
        let mut seen = BTreeSet::new();
        if let Some(again) = runs.iter().find(|run| !seen.insert(run.mode)) {
            bail!("`{name}` has two runs under `{}`", again.label());
        }
    }
    ensure!(cases.iter().any(|case| !case.runs.is_empty()), "it holds no run");
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::perf::profile::{ProfileReport, comparison};
    use crate::report::{CommandReport, Detail};

    const STORED: &str = include_str!("../../../tests/fixtures/formats/profile-v1.json");

    fn read(text: &str) -> Result<Vec<CaseProfile>, String> {
        parse(Path::new("p.json"), text, &mut Vec::new()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_of_version_1_is_read_and_written_back_alike() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.json");
        save(&path, &read(STORED).unwrap()).unwrap();
        let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(value(&std::fs::read_to_string(path).unwrap()), value(STORED));
    }

    #[test]
    fn a_profile_with_no_run_or_with_two_of_one_mode_is_refused() {
        let twice = STORED.replace(r#""runs": ["#, r#""runs": [{"mode": "full"},"#);
        assert_eq!(read(&twice).unwrap_err(), "`toy` has two runs under `full`");
        let empty = r#"{"version": 1, "profile": {"cases": []}}"#;
        assert_eq!(read(empty).unwrap_err(), "it holds no run");
    }

    #[test]
    fn deep_nesting_is_refused_or_in_an_unknown_field_passed_over() {
        let deep = "[".repeat(50_000) + &"]".repeat(50_000);
        for key in ["profile", "tree"] {
            assert!(read(&format!(r#"{{"version": 1, "{key}": {deep}}}"#)).is_err());
        }
        assert_eq!(read(&STORED.replacen('{', &format!(r#"{{"new": {deep},"#), 1)), read(STORED));
    }

    #[test]
    fn a_log_that_cannot_be_searched_says_why() {
        assert!(read("\r\n").unwrap_err().starts_with("it is empty"));
        let error = read(&format!("text{}", "\n".repeat(5_000_001))).unwrap_err();
        assert!(error.contains("too many to search"));
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn damaged_input_is_refused_or_can_be_shown(at in 0..STORED.len(), cut in 0..4usize, junk in "[-0-9e,\"]{0,4}") {
            let mut text = STORED.to_owned();
            text.replace_range(at..(at + cut).min(STORED.len()), &junk);
            if let Ok(cases) = read(&text) {
                let changes = comparison::compare(&read(STORED).unwrap(), &cases, &mut Vec::new()).unwrap();
                for comparisons in [vec![], changes] {
                    let report = ProfileReport { cases: cases.clone(), comparisons, ..ProfileReport::default() };
                    prop_assert_eq!(report.sections(Detail::All).len(), 1);
                }
            }
        }
    }
}
