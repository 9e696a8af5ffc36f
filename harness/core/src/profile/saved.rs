//! Saved profiles, and the other files that can stand for one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{CaseProfile, RunProfile, llvm};
use crate::support::{slashed, write_atomically};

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
    let mut attempt = || {
        let text = read_text(path)?;
        let shape = serde_json::from_str::<Shape>(&text);
        let run = match shape {
            Ok(Shape { version: Some(version), profile, tree })
                if profile.is_some() || tree.is_some() =>
            {
                ensure!(
                    version == VERSION,
                    "it has format version {version}, and this release reads {VERSION}"
                );
                if profile.is_some() {
                    return Ok(serde_json::from_str::<Saved<_>>(&text)?.profile.cases);
                }
                RunProfile::from_snapshot(serde_json::from_str(&text)?)
            }
            _ => {
                let printed = llvm::read(&text);
                let name = path.display();
                notes.extend(printed.warnings.iter().map(|warning| format!("`{name}`: {warning}")));
                let mut run = RunProfile::default();
                printed.add_to(&mut run);
                match shape {
                    _ if !run.is_empty() => run,
                    Err(error) if text.trim_start().starts_with('{') => bail!(error),
                    _ => bail!(
                        "it is neither a file from `cargo ordcheck profile --save` \
                         nor a text with LLVM's timing or statistics tables"
                    ),
                }
            }
        };
        Ok(vec![CaseProfile { name: slashed(path), runs: vec![run] }])
    };
    attempt().with_context(|| format!("cannot read `{}` as a profile", path.display()))
}

fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path)?;
    let mut size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        size = file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64;
    }
    ensure!(size <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    Ok(match bytes.as_slice() {
        // Windows PowerShell's `2>` writes UTF-16.
        [0xFF, 0xFE, rest @ ..] => {
            let units = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    })
}
