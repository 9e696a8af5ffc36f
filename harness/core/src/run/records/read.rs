//! Parses files of JSON lines.

use std::collections::HashMap;
use std::collections::btree_map::Entry;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::model::{Caller, Hasher, Loop, Observation, Records, SiteCounts, Table};
use crate::report::{BrokenLaw, Finding, Kind, Place, Severity};

const VERSION: u32 = 1;
/// The library clips the elements that it prints, so real lines are a few KiB.
const LONGEST_LINE: u64 = 4 << 20;
/// A process's file has only a few lines for each call site.
const LARGEST_FILE: u64 = 1 << 30;
/// Different faults in one run. Each new one is compared with all that are known.
const MOST_FAULTS: usize = 10_000;

#[derive(Deserialize)]
struct Header {
    version: u32,
    record: String,
}

#[derive(Deserialize)]
struct Fault {
    #[serde(flatten)]
    seen: Observation,
    severity: Severity,
    message: String,
    help: Option<String>,
    #[serde(flatten)]
    broken: Option<BrokenLaw>,
    /// Whether the process has met it before, as a test that is being shrunk does.
    #[serde(default)]
    repeated: bool,
}

#[derive(Deserialize)]
struct WithId<T> {
    site: String,
    #[serde(flatten)]
    rest: T,
}

impl Records {
    /// Reads every `ordcheck-*.jsonl` in `folder`.
    pub(crate) fn read(folder: &Path) -> Result<Records> {
        Records::read_chosen(folder, |_| true)
    }

    /// Reads only the files that have grown since their `lengths` were noted, and notes them anew.
    pub(crate) fn read_grown(
        folder: &Path,
        lengths: &mut HashMap<PathBuf, u64>,
    ) -> Result<Records> {
        Records::read_chosen(folder, |path| {
            let length = fs::metadata(path).map_or(0, |found| found.len());
            lengths.insert(path.to_owned(), length) != Some(length)
        })
    }

    fn read_chosen(folder: &Path, mut is_chosen: impl FnMut(&Path) -> bool) -> Result<Records> {
        let unreadable = |path: &Path| format!("cannot read the records in `{}`", path.display());
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).with_context(|| unreadable(folder))? {
            let entry = entry.with_context(|| unreadable(folder))?;
            let name = entry.file_name();
            if name
                .to_str()
                .is_some_and(|name| name.starts_with("ordcheck-") && name.ends_with(".jsonl"))
            {
                paths.push(entry.path());
            }
        }
        paths.sort();
        let mut records = Records::default();
        for path in paths.into_iter().filter(|path| is_chosen(path)) {
            records.absorb_file(&path).with_context(|| unreadable(&path))?;
        }
        Ok(records)
    }

    fn absorb_file(&mut self, path: &Path) -> Result<()> {
        let found = fs::metadata(path)?;
        ensure!(found.is_file(), "it is not a file");
        ensure!(found.len() <= LARGEST_FILE, "it is larger than {} GiB", LARGEST_FILE >> 30);
        self.absorb(BufReader::new(File::open(path)?))
    }

    /// Adds one file. A last line that was cut short is left out, as after a kill.
    pub(super) fn absorb(&mut self, mut file: impl BufRead) -> Result<()> {
        let mut ended = false;
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
            ensure!(
                length < LONGEST_LINE,
                "line {number} is longer than {} MiB",
                LONGEST_LINE >> 20
            );
            if length == 0 {
                break;
            }
            match self.absorb_line(&line) {
                Ok(is_end) => ended |= is_end,
                Err(_) if !line.ends_with(b"\n") => ended = false,
                Err(error) => return Err(error.context(format!("line {number}"))),
            }
        }
        self.started += 1;
        self.ended += usize::from(ended);
        Ok(())
    }

    /// Says whether the line is the end record.
    fn absorb_line(&mut self, line: &[u8]) -> Result<bool> {
        if line.trim_ascii().is_empty() {
            return Ok(false);
        }
        let Header { version, record } = serde_json::from_slice(line)?;
        if version != VERSION {
            bail!(
                "the record has version {version}, and this harness reads version {VERSION}: update it"
            );
        }
        match record.as_str() {
            "finding" => self.add_fault(serde_json::from_slice(line)?)?,
            "site" => self.add_counts(serde_json::from_slice(line)?),
            "tie" => {
                // The library writes a second record when it finds a better example.
                let seen: Observation = serde_json::from_slice(line)?;
                self.unpromised.insert(seen.site.id.clone(), seen);
            }
            "folder" => {
                let WithId { site, rest: Caller { place, callers } } =
                    serde_json::from_slice(line)?;
                let place = place.unwrap_or_default();
                let seen = Observation::new(Kind::DirOrder, site.clone(), place, "read_dir");
                self.unpromised.insert(site, Observation { callers, ..seen });
            }
            "table" => {
                self.add_table(serde_json::from_slice(line)?);
                // Only a type's first record has a fingerprint, and none of std's hasher has.
                self.hashers.extend(serde_json::from_slice::<Hasher>(line));
            }
            "loop" => {
                let traced: Loop = serde_json::from_slice(line)?;
                self.loops.insert(traced.id.clone(), traced);
            }
            _ => {}
        }
        Ok(record == "end")
    }

    fn add_table(&mut self, WithId { site, rest: more }: WithId<Table>) {
        let new = || Observation::new(Kind::HashOrder, site.clone(), Place::default(), "loop");
        let seen = self.unpromised.entry(site.clone()).or_insert_with(new);
        let table = seen.table.get_or_insert_with(|| more.clone());
        table.looped |= more.looped;
        table.fixed &= more.fixed;
        table.addresses |= more.addresses;
    }

    fn add_fault(&mut self, fault: Fault) -> Result<()> {
        let Fault { seen, severity, message, help, broken, repeated } = fault;
        let finding = Finding { severity, help, broken, ..seen.finding(message) };
        // Several of the user's lines may lead to one site of a dependency, whose path is absolute.
        let is_the_users = Path::new(&seen.site.place.file).is_relative();
        let is_same = |known: &Finding| {
            known.line == finding.line
                && known.identity() == finding.identity()
                && (is_the_users || known.callers == finding.callers)
        };
        match self.findings.iter().position(is_same) {
            Some(index) if repeated => self.findings[index] = finding,
            Some(_) => {}
            None => {
                let has_room = self.findings.len() < MOST_FAULTS;
                ensure!(has_room, "there are more than {MOST_FAULTS} faults");
                self.findings.push(finding);
            }
        }
        Ok(())
    }

    fn add_counts(&mut self, more: SiteCounts) {
        match self.sites.entry(more.site.id.clone()) {
            Entry::Vacant(entry) => drop(entry.insert(more)),
            Entry::Occupied(entry) => {
                let sum = entry.into_mut();
                sum.calls = sum.calls.saturating_add(more.calls);
                sum.total_len = sum.total_len.saturating_add(more.total_len);
                sum.max_len = sum.max_len.max(more.max_len);
                sum.audits = sum.audits.saturating_add(more.audits);
                sum.work = sum.work.saturating_add(more.work);
                sum.sampled |= more.sampled;
                sum.dropped_checks.extend(more.dropped_checks);
            }
        }
    }
}
