//! The saved figures: a TOML file with one figure on each line.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::cost::{Cost, Part, PartKind, Parts, Span};
use super::digest::Digest;
use super::platform::Platform;
use crate::report::Mode;
use crate::support::{Diagnostic, Excerpt, write_atomically};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 256 << 20;
const HEADING: &str =
    "# Written by `cargo ordcheck gate --save`. Two numbers are the least and the most seen.\n";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Baseline {
    version: u32,
    pub platform: Platform,
    #[serde(rename = "generator")]
    pub generators: BTreeMap<String, SavedGenerator>,
    /// The last line, without which a file that was cut short could still be valid TOML.
    end: End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct End {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGenerator {
    /// A digest of the project's files, which names the copy that is kept for timing.
    pub sources: Option<Digest>,
    #[serde(rename = "case")]
    pub cases: BTreeMap<String, SavedCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCase {
    pub input: Digest,
    /// Of the `plain` run.
    pub output: Option<Digest>,
    #[serde(rename = "mode")]
    pub modes: BTreeMap<Mode, Figures>,
}

/// What is kept of a [`Cost`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Figures {
    instructions: Option<Range>,
    check_work: Option<Range>,
    memory_kib: Option<Range>,
    cpu_microseconds: Option<Range>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    statistics: BTreeMap<String, Range>,
    #[serde(rename = "by", skip_serializing_if = "BTreeMap::is_empty")]
    parts: BTreeMap<PartKind, BTreeMap<String, u64>>,
}

/// One number, or the least and the most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a count, or the least and the most of several")]
enum Range {
    Exact(u64),
    Between([u64; 2]),
}

impl Range {
    fn of(span: Span, unit: u64) -> Self {
        // TOML's integers are signed.
        let [low, high] = [span.low, span.high].map(|value| (value / unit).min(i64::MAX as u64));
        if low == high { Range::Exact(low) } else { Range::Between([low, high]) }
    }

    fn span(self, unit: u64) -> Span {
        let [a, b] = match self {
            Range::Exact(value) => [value; 2],
            Range::Between(ends) => ends,
        };
        Span { low: a.min(b).saturating_mul(unit), high: a.max(b).saturating_mul(unit), runs: 0 }
    }
}

impl Figures {
    /// Times differ from save to save, so they are kept only if `with_times`.
    pub(super) fn of(cost: &Cost, with_times: bool) -> Self {
        let parts = cost
            .parts
            .iter()
            .filter(|(kind, parts)| !parts.is_empty() && (with_times || **kind != PartKind::Phase));
        Figures {
            instructions: cost.instructions.map(|span| Range::of(span, 1)),
            check_work: cost.check_work.map(|span| Range::of(span, 1)),
            memory_kib: cost.memory.map(|span| Range::of(span, 1024)),
            cpu_microseconds: cost.cpu_time.filter(|_| with_times).map(|span| Range::of(span, 1)),
            statistics: cost
                .statistics
                .iter()
                .map(|(name, &span)| (name.clone(), Range::of(span, 1)))
                .collect(),
            parts: parts.map(|(&kind, parts)| (kind, notable(parts))).collect(),
        }
    }

    pub(super) fn cost(&self) -> Cost {
        let part = |(name, &amount): (&String, &u64)| (name.clone(), Part { amount, place: None });
        Cost {
            instructions: self.instructions.map(|range| range.span(1)),
            check_work: self.check_work.map(|range| range.span(1)),
            memory: self.memory_kib.map(|range| range.span(1024)),
            cpu_time: self.cpu_microseconds.map(|range| range.span(1)),
            statistics: self
                .statistics
                .iter()
                .map(|(name, range)| (name.clone(), range.span(1)))
                .collect(),
            parts: self
                .parts
                .iter()
                .map(|(&kind, parts)| (kind, parts.iter().map(part).collect()))
                .collect(),
            ..Cost::default()
        }
    }
}

/// The parts that hold at least 1% of their kind, to three digits so that a diff shows real change.
/// One that is left out can seem to have grown by at most that, which is within the tolerance.
fn notable(parts: &Parts) -> BTreeMap<String, u64> {
    let least = (parts.values().map(|part| part.amount).sum::<u64>() / 100).max(1);
    let round = |amount: u64| {
        let unit = 10u64.pow(amount.ilog10().saturating_sub(2));
        (amount + unit / 2) / unit * unit
    };
    let kept = parts.iter().filter(|(_, part)| part.amount >= least);
    kept.map(|(name, part)| (name.clone(), round(part.amount))).collect()
}

impl Baseline {
    pub(super) fn new(platform: Platform) -> Self {
        Baseline { version: VERSION, platform, generators: BTreeMap::new(), end: End {} }
    }

    /// Reads the file at `path`. `renew` is the command that writes a new one.
    pub(super) fn load(path: &Path, renew: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let help = format!(
                    "save one with `{renew}`, or compare with a revision by `--against REV`"
                );
                Err(Diagnostic::new(format!("there is no baseline at `{}`", path.display()))
                    .help(help))?
            }
            read => {
                read.with_context(|| format!("cannot read the baseline `{}`", path.display()))?
            }
        };
        let help = format!("restore it from version control, or replace it with `{renew}`");
        Ok(Baseline::parse(path, &bytes).map_err(|damage| damage.help(help))?)
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let damaged = |why: &str| {
            Diagnostic::new(format!("the baseline `{}` is damaged: {why}", path.display()))
        };
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(damaged("it is larger than 256 MiB"));
        }
        let text = std::str::from_utf8(bytes).map_err(|_| damaged("it is not UTF-8 text"))?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let located = |error: toml::de::Error| match (error.message(), error.span()) {
            ("missing field `end`", _) => damaged("its last line, `[end]`, is missing"),
            (why, Some(span)) if !text.is_empty() => {
                damaged(why).at(Excerpt { path: path.to_owned(), text: text.into(), span })
            }
            (why, _) => damaged(why),
        };

        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = toml::from_str(text).map_err(located)?;
        if version != VERSION {
            let path = path.display();
            return Err(Diagnostic::new(format!(
                "the baseline `{path}` has version {version}, and this ordcheck reads version {VERSION}"
            )));
        }
        toml::from_str(text).map_err(located)
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        write_atomically(path, format!("{HEADING}{}", toml::to_string(self)?).as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::gate::cost::charge;

    const STORED: &str = include_str!("../../tests/fixtures/formats/baseline-v1.toml");

    fn parse(text: impl AsRef<[u8]>) -> Result<Baseline, Diagnostic> {
        Baseline::parse(Path::new("b.toml"), text.as_ref())
    }

    #[test]
    fn a_file_of_version_1_is_read_and_written_back_alike() {
        let baseline = parse(STORED).unwrap();
        let cost = baseline.generators["demo"].cases["demo::large"].modes[&Mode::Cached].cost();
        assert_eq!(
            cost.instructions.map(|span| (span.low, span.high)),
            Some((41_000_200, 41_000_950))
        );
        assert_eq!(cost.memory.unwrap().low, 2400 * 1024);
        assert_eq!(
            cost.parts[&PartKind::Line]["src/main.rs: table.checked().binary_search(&key)"].amount,
            30_100_000
        );

        let folder = tempfile::tempdir().unwrap();
        baseline.save(&folder.path().join("b.toml")).unwrap();
        assert_eq!(std::fs::read_to_string(folder.path().join("b.toml")).unwrap(), STORED);
    }

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        assert_eq!(
            parse(format!("\u{feff}{}", STORED.replace('\n', "\r\n"))).unwrap(),
            parse(STORED).unwrap()
        );
    }

    #[test]
    fn a_file_cut_short_anywhere_is_refused() {
        for length in 0..STORED.trim_end().len() {
            assert!(parse(&STORED[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn damage_is_named_with_its_place() {
        let error = |from: &str, to: &str| parse(STORED.replace(from, to)).unwrap_err().to_string();
        assert!(error("version = 1", "version = 2").contains("has version 2"));
        assert!(error("check-work = 90000", "check-work = -1").starts_with("b.toml:"));
        assert!(error("0123456789abcdef", "../../../../../x").contains("hexadecimal"));
        assert!(error("[end]", "<<<<<<< HEAD\n[end]").contains("damaged"));
    }

    #[test]
    fn small_parts_are_dropped_and_the_rest_rounded() {
        let mut parts = Parts::new();
        for (name, amount) in [("a", 1_234_567), ("b", 12), ("c", 0)] {
            charge(&mut parts, name.into(), amount, None);
        }
        assert_eq!(notable(&parts), BTreeMap::from([("a".into(), 1_230_000)]));
    }

    proptest! {
        #![proptest_config(crate::gate::seeded_cases())]

        #[test]
        fn damaged_input_is_refused_or_read_in_order(at in 0..STORED.len(), cut in 0..9usize, junk in "[ -~\n]{0,3}") {
            let mut text = STORED.to_owned();
            text.replace_range(at..(at + cut).min(STORED.len()), &junk);
            let generators = parse(text).map(|baseline| baseline.generators).unwrap_or_default();
            for figures in generators.values().flat_map(|g| g.cases.values()).flat_map(|case| case.modes.values()) {
                prop_assert!(figures.cost().instructions.is_none_or(|span| span.low <= span.high));
            }
        }
    }
}
