//! The `[gate]` table and a generator's `gate.*` keys.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::perf::growth::Order;
use crate::report::{Mode, suggest};
use crate::run::config::{Config, TimeLimit};

/// All the gate's keys in `ordcheck.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct GateKeys {
    pub gate: GateConfig,
    pub generator: Vec<GeneratorKeys>,
}

#[derive(Debug, Deserialize)]
pub(super) struct GeneratorKeys {
    pub name: String,
    #[serde(default)]
    pub gate: GateConfig,
}

impl GateKeys {
    pub(super) fn budgets(&self, generator: &str) -> Budgets {
        let own = self.generator.iter().find(|own| own.name == generator);
        Budgets::resolve(&self.gate, own.map_or(&self.gate, |own| &own.gate))
    }
}

/// Fails if one of the gate's keys is misspelt or has a senseless value.
pub fn check_keys(config: &Config) -> anyhow::Result<()> {
    Ok(config.command_keys::<GateKeys>().map(drop)?)
}

/// The gate's settings. A generator's keys override those of the `[gate]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct GateConfig {
    pub(super) baseline: Option<PathBuf>,
    skip: Option<bool>,
    modes: Option<Vec<Mode>>,
    evidence: Option<Evidence>,
    overhead: BTreeMap<Mode, Positive>,
    overhead_against: Option<String>,
    regression: Option<bool>,
    tolerance: Tolerances,
    statistics: Option<Vec<String>>,
    growth: Option<Growth>,
    size: Option<Size>,
    time_limit: Option<TimeLimit>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tolerances {
    instructions: Option<Percent>,
    time: Option<Percent>,
    memory: Option<Percent>,
    counts: Option<Percent>,
}

/// How speed is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Evidence {
    /// Instructions where they can be counted and compared, and otherwise time.
    #[default]
    Auto,
    /// Instructions alone. Valgrind must be installed.
    Instructions,
    /// Paired timing alone.
    Time,
}

impl Evidence {
    /// The names that users type.
    pub const NAMES: [&str; 3] = ["auto", "instructions", "time"];
}

impl TryFrom<String> for Evidence {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.as_str() {
            "auto" => Ok(Evidence::Auto),
            "instructions" => Ok(Evidence::Instructions),
            "time" => Ok(Evidence::Time),
            _ => Err(format!("unknown evidence `{text}`: {}", suggest(&text, Evidence::NAMES))),
        }
    }
}

/// How work may grow with an input's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Growth {
    /// `n log n`, judged only where the inputs look like one series.
    #[default]
    Unstated,
    Stated(Order),
    Off,
}

impl TryFrom<String> for Growth {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.as_str() {
            "off" => Ok(Growth::Off),
            order => order.parse().map(Growth::Stated),
        }
    }
}

/// What `n` is for an input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Size {
    /// The number in the input if several inputs hold just a number, and otherwise its bytes.
    #[default]
    Auto,
    Bytes,
    Lines,
    /// The last number in the case's name.
    Name,
    /// One of the probe's statistics.
    Statistic(String),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number > 0.0 && number.is_finite() {
            Ok(Positive(number))
        } else {
            Err(format!("expected a number above zero, found {number}"))
        }
    }
}

/// A share, written `"2.5%"`. A bare number is refused, since 0.5 could mean 0.5% or 50%.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Percent(f64);

impl TryFrom<toml::Value> for Percent {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let number = value.as_str().and_then(|text| text.strip_suffix('%')?.trim().parse().ok());
        match number.filter(|number: &f64| *number >= 0.0 && number.is_finite()) {
            Some(number) => Ok(Percent(number / 100.0)),
            None => Err(format!("expected a percentage such as \"2.5%\", found {value}")),
        }
    }
}

/// One generator's settings, with every default filled in.
#[derive(Clone, Debug)]
pub(super) struct Budgets {
    pub skip: bool,
    /// In the order of [`Mode::ALL`], and always starting with `plain`.
    pub modes: Vec<Mode>,
    pub evidence: Evidence,
    /// The budgets that were stated.
    pub overhead: BTreeMap<Mode, f64>,
    pub overhead_against: Option<String>,
    /// Whether it is compared with the baseline or a revision at all.
    pub regression: bool,
    /// The next four are the greatest ratios of today's figure to the earlier one.
    pub instructions: f64,
    pub time: f64,
    pub memory: f64,
    pub counts: f64,
    /// The statistics that are costs; `None` for all.
    pub statistics: Option<Vec<String>>,
    pub growth: Growth,
    pub size: Size,
    /// Seconds that one comparison may spend on timing.
    pub time_limit: f64,
}

impl Budgets {
    /// Lays a generator's `own` keys over the `[gate]` table.
    pub(super) fn resolve(table: &GateConfig, own: &GateConfig) -> Self {
        let stated = table.overhead.iter().chain(&own.overhead);
        let overhead: BTreeMap<_, _> = stated.map(|(&mode, budget)| (mode, budget.0)).collect();

        let budgeted = || overhead.keys().copied().chain([Mode::Cached]).collect();
        let listed = own.modes.clone().or(table.modes.clone()).unwrap_or_else(budgeted);
        let is_measured = |mode: &Mode| *mode == Mode::Plain || listed.contains(mode);
        let time_limit = own.time_limit.or(table.time_limit);

        let ratio = |pick: fn(&Tolerances) -> Option<Percent>, default: f64| {
            1.0 + pick(&own.tolerance).or(pick(&table.tolerance)).map_or(default, |share| share.0)
        };
        Budgets {
            skip: own.skip.or(table.skip).unwrap_or(false),
            modes: Mode::ALL.into_iter().filter(is_measured).collect(),
            evidence: own.evidence.or(table.evidence).unwrap_or_default(),
            overhead,
            overhead_against: own.overhead_against.clone().or(table.overhead_against.clone()),
            regression: own.regression.or(table.regression).unwrap_or(true),
            // About half of the smallest regression that must be caught (3% and 15%), so that a
            // false alarm and a miss are equally far away.
            instructions: ratio(|tolerance| tolerance.instructions, 0.015),
            time: ratio(|tolerance| tolerance.time, 0.07),
            memory: ratio(|tolerance| tolerance.memory, 0.25),
            counts: ratio(|tolerance| tolerance.counts, 0.10),
            statistics: own.statistics.as_ref().or(table.statistics.as_ref()).cloned(),
            growth: own.growth.or(table.growth).unwrap_or_default(),
            size: own.size.as_ref().or(table.size.as_ref()).cloned().unwrap_or_default(),
            time_limit: time_limit.map_or(30.0, |limit| limit.0.as_secs_f64()),
        }
    }
}

#[cfg(test)]
impl Budgets {
    pub(super) fn parse(own: &str) -> Self {
        Budgets::resolve(&GateConfig::default(), &toml::from_str(own).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_only_plain_and_cached_are_measured() {
        let budgets = Budgets::parse("");
        assert_eq!(budgets.modes, [Mode::Plain, Mode::Cached]);
    }

    #[test]
    fn a_budget_for_a_mode_has_it_measured() {
        assert_eq!(
            Budgets::parse("overhead.full = 30").modes,
            [Mode::Plain, Mode::Cached, Mode::Full]
        );
        assert_eq!(Budgets::parse("modes = ['full']").modes, [Mode::Plain, Mode::Full]);
    }

    #[test]
    fn a_generator_overrides_the_table_key_by_key() {
        let table =
            "overhead = { cached = 3, full = 9 }\ntolerance = { time = '50%', memory = '100%' }";
        let own = "overhead.cached = 1.5\ntolerance.time = '25 %'\nsize.statistic = 'a.B'";
        let budgets =
            Budgets::resolve(&toml::from_str(table).unwrap(), &toml::from_str(own).unwrap());
        assert_eq!(budgets.overhead, BTreeMap::from([(Mode::Cached, 1.5), (Mode::Full, 9.0)]));
        assert_eq!((budgets.time, budgets.memory), (1.25, 2.0));
        assert_eq!(budgets.size, Size::Statistic("a.B".into()));
    }

    #[test]
    fn senseless_values_are_refused() {
        for (text, expected) in [
            ("overhead.cached = 0", "above zero"),
            ("overhead.cached = nan", "above zero"),
            ("overhead.cahced = 2", "cahced"),
            ("tolerance.time = 0.05", "a percentage"),
            ("tolerance.time = '-5%'", "a percentage"),
            ("evidence = 'tiem'", "did you mean `time`"),
            ("growth = 'fast'", "n log n"),
        ] {
            let error = toml::from_str::<GateConfig>(text).unwrap_err();
            assert!(error.message().contains(expected), "{text}: {error}");
        }
    }
}
