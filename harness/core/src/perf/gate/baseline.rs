//! The saved figures: a TOML file with one figure on each line.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use ordcheck_files::{read_text, write_atomically};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::cost::SAVED_PARTS;
use super::{Cost, Platform, Span};
use crate::perf::measure::{CostPart, PartKind, Parts};
use crate::report::{Diagnostic, Excerpt, Mode};

const VERSION: u32 = 2;
/// Room for some 10,000 cases in two modes each.
const LARGEST_FILE: u64 = 64 << 20;
/// TOML's integers are signed.
const LARGEST_FIGURE: u64 = i64::MAX as u64;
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
    #[serde(default, deserialize_with = "folder_name")]
    pub sources: Option<String>,
    /// Whether it was saved in version 1. That lost a process's instructions at `exec`, and counted
    /// them twice after a spawn that failed.
    #[serde(default, rename = "miscounts-exec", skip_serializing_if = "std::ops::Not::not")]
    pub miscounts_exec: bool,
    #[serde(rename = "case")]
    pub cases: BTreeMap<String, SavedCase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCase {
    /// A digest of the input.
    pub input: String,
    /// A digest of the `plain` run's output.
    pub output: Option<String>,
    #[serde(rename = "mode")]
    pub modes: BTreeMap<Mode, Figures>,
}

/// Refuses a digest that could lead out of the folder in which it names a copy.
fn folder_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let is_digest = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_digest { Ok(Some(text)) } else { Err(D::Error::custom("expected 16 hexadecimal digits")) }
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
        let [low, high] = [span.low, span.high].map(|value| (value / unit).min(LARGEST_FIGURE));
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
        let mut parts = cost.parts.clone();
        parts.retain(|&kind, parts| !parts.is_empty() && (with_times || kind != PartKind::Phase));
        Figures {
            instructions: cost.instructions.map(|span| Range::of(span, 1)),
            check_work: cost.check_work.map(|span| Range::of(span, 1)),
            memory_kib: cost.memory.map(|span| Range::of(span, 1024)),
            cpu_microseconds: cost.cpu_time.filter(|_| with_times).map(|span| Range::of(span, 1)),
            statistics: map_values(&cost.statistics, |&span| Range::of(span, 1)),
            parts: map_values(&parts, notable),
        }
    }

    pub(super) fn cost(&self) -> Cost {
        let part = |&amount: &u64| CostPart { amount, ..CostPart::default() };
        Cost {
            instructions: self.instructions.map(|range| range.span(1)),
            check_work: self.check_work.map(|range| range.span(1)),
            memory: self.memory_kib.map(|range| range.span(1024)),
            cpu_time: self.cpu_microseconds.map(|range| range.span(1)),
            statistics: map_values(&self.statistics, |range| range.span(1)),
            parts: map_values(&self.parts, |parts| map_values(parts, part)),
            is_rounded: true,
            ..Cost::default()
        }
    }
}

fn map_values<K: Clone + Ord, V, W>(map: &BTreeMap<K, V>, f: impl Fn(&V) -> W) -> BTreeMap<K, W> {
    map.iter().map(|(key, value)| (key.clone(), f(value))).collect()
}

/// The parts that hold at least 1% of their kind, to three digits so that a diff shows real change.
fn notable(parts: &Parts) -> BTreeMap<String, u64> {
    let sum = parts.values().map(|part| part.amount).fold(0, u64::saturating_add);
    let least = (sum / SAVED_PARTS).max(1);
    let round = |amount: u64| {
        let unit = 10u64.pow(amount.ilog10().saturating_sub(2));
        amount.saturating_add(unit / 2).min(LARGEST_FIGURE) / unit * unit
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
        let (help, shown) = (
            format!("restore it from version control, or replace it with `{renew}`"),
            path.display(),
        );
        if !path.try_exists().unwrap_or(true) {
            let help =
                format!("save one with `{renew}`, or compare with a revision by `--against REV`");
            bail!(Diagnostic::new(format!("there is no baseline at `{shown}`")).help(help));
        }
        let unreadable =
            |why| Diagnostic::new(format!("cannot read the baseline `{shown}`: {why:#}"));
        let text = read_text(path, LARGEST_FILE).map_err(unreadable);
        Ok(text.and_then(|text| Baseline::parse(path, &text)).map_err(|error| error.help(help))?)
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Diagnostic> {
        let name = format!("the baseline `{}`", path.display());
        let damaged = |why: &str| Diagnostic::new(format!("{name} is damaged: {why}"));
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
        let baseline = toml::from_str::<Baseline>(text);
        // Another version may have keys that this one would call damage.
        let version = match &baseline {
            Ok(baseline) => baseline.version,
            Err(_) => toml::from_str::<Versioned>(text).map_err(located)?.version,
        };
        if !(1..=VERSION).contains(&version) {
            let why =
                format!("{name} has version {version}, and this ordcheck reads 1 to {VERSION}");
            return Err(Diagnostic::new(why));
        }
        let mut baseline = baseline.map_err(located)?;
        baseline.generators.values_mut().for_each(|it| it.miscounts_exec |= version == 1);
        Ok(Baseline { version: VERSION, ..baseline })
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        let text = format!("{HEADING}{}", toml::to_string(self)?);
        let why = "the baseline would be larger than 64 MiB, and so could not be read";
        ensure!(text.len() as u64 <= LARGEST_FILE, "{why}; gate fewer inputs");
        write_atomically(path, text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::perf::measure::charge;

    const STORED: &str = include_str!("../../../tests/fixtures/formats/baseline-v2.toml");

    fn parse(text: impl AsRef<str>) -> Result<Baseline, Diagnostic> {
        Baseline::parse(Path::new("b.toml"), text.as_ref())
    }

    #[test]
    fn a_file_of_version_1_keeps_its_figures_and_stays_marked_when_it_is_saved_again() {
        let old = parse(include_str!("../../../tests/fixtures/formats/baseline-v1.toml")).unwrap();
        let mut expected = parse(STORED).unwrap();
        expected.generators.get_mut("demo").unwrap().miscounts_exec = true;
        assert_eq!(old, expected);
        assert_eq!(parse(toml::to_string(&old).unwrap()).unwrap(), expected);
    }

    #[test]
    fn a_file_of_version_2_is_read_and_written_back_alike() {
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
    fn a_file_is_read_as_windows_saves_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), utf16] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(Baseline::load(file.path(), "").unwrap(), parse(STORED).unwrap());
        }
    }

    #[test]
    fn a_huge_or_deeply_nested_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(LARGEST_FILE + 1).unwrap();
        let error = Baseline::load(file.path(), "").unwrap_err().to_string();
        assert!(error.contains("larger than 64 MiB"), "{error}");
        for deep in [format!("a = {}", "[".repeat(10_000)), format!("[{}a]", "a.".repeat(10_000))] {
            let error = parse(format!("version = 1\n{deep}")).unwrap_err().to_string();
            assert!(error.contains("recurs"), "{error}");
        }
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
        assert!(error("version = 2", "version = 3").contains("has version 3"));
        assert!(error("version = 2", "version = 3\nnew = 1").contains("has version 3"));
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
        for name in ["a", "b"] {
            charge(&mut parts, name.into(), u64::MAX, None);
        }
        assert_eq!(notable(&parts)["b"], 9_200_000_000_000_000_000);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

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
