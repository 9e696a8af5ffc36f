//! Which cases the gate measures, and with what budgets.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::perf::gate::inputs::place_in_series;
use crate::perf::gate::{Budgets, Evidence, GateKeys, GatedCase, Input};
use crate::report::{Diagnostic, suggest};
use crate::run::cases::{self, Case};
use crate::run::config::Config;

/// What the command line asks of the gate.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Generators or cases; all if empty.
    pub names: Vec<String>,
    /// A git revision to compare with, instead of the baseline.
    pub against: Option<String>,
    /// Whether to write the baseline instead of reading it.
    pub save: bool,
    /// Replaces the configured baseline; relative to the current folder.
    pub baseline: Option<PathBuf>,
    /// Replaces each generator's `evidence`.
    pub evidence: Option<Evidence>,
    /// Replaces each generator's `time-limit`.
    pub time_limit: Option<Duration>,
}

impl Options {
    /// This gate's command line, with `more` for its own names and action.
    pub(super) fn command_line(&self, config: &Config, more: &[&str]) -> String {
        let path = self.baseline.iter().map(|path| path.display().to_string());
        let baseline = path.flat_map(|path| ["--baseline".to_owned(), path]);
        config.command_line("gate", more.iter().map(ToString::to_string).chain(baseline))
    }
}

pub(super) fn budgets_of(keys: &GateKeys, generator: &str, options: &Options) -> Budgets {
    let mut budgets = keys.budgets(generator);
    budgets.evidence = options.evidence.unwrap_or(budgets.evidence);
    budgets.time_limit = options.time_limit.map_or(budgets.time_limit, |limit| limit.as_secs_f64());
    budgets
}

/// The cases that `options` names, with those that their budgets refer to. A baseline is renewed a
/// generator at a time, so `--save` takes in all of a generator's cases.
pub(super) fn select(
    config: &Config,
    keys: &GateKeys,
    options: &Options,
) -> Result<Vec<(Case, Input)>> {
    if let Some(index) = keys.generator.iter().position(|own| own.gate.baseline.is_some()) {
        let origin = &config.generators[index].origin;
        let error = origin.error("gate.baseline", "all generators share one baseline");
        bail!(error.help("set `baseline` in the `[gate]` table"));
    }
    let mut cases = cases::select(config, &options.names)?;
    cases.retain(|case| !budgets_of(keys, &case.generator.name, options).skip);
    let mut next = 0;
    while let Some(case) = cases.get(next).cloned() {
        let is_first_of_generator =
            next == 0 || cases[next - 1].generator.name != case.generator.name;
        let mut needed = Vec::new();
        if options.save && !options.names.is_empty() && is_first_of_generator {
            needed = cases::of_generator(config, &case.generator)?;
        }
        if let Some(name) = budgets_of(keys, &case.generator.name, options).overhead_against {
            needed.push(reference_case(config, &case, &name)?);
        }
        needed.retain(|other| cases.iter().all(|known| known.name != other.name));
        cases.extend(needed);
        next += 1;
    }
    if cases.is_empty() {
        let error = Diagnostic::new("every generator is skipped, so there is nothing to measure");
        bail!(error.help("see `gate.skip`"));
    }
    let with_input = |case| Input::read(&config.root, &case).map(|input| (case, input));
    cases.into_iter().map(with_input).collect()
}

fn is_reference(other: &Case, case: &Case, generator: &str) -> bool {
    other.generator.name == generator
        && other.input == case.input
        && (other.variant.is_none() || other.variant == case.variant)
}

/// The case of the generator `name` that has the input of `case`.
fn reference_case(config: &Config, case: &Case, name: &str) -> Result<Case> {
    let error = |message: String| case.generator.origin.error("gate.overhead-against", message);
    let Some(generator) = config.generators.iter().find(|generator| generator.name == name) else {
        let names = config.generators.iter().map(|generator| generator.name.as_str());
        bail!(error(format!("there is no generator `{name}`")).help(suggest(name, names)));
    };
    let mut its_cases = cases::of_generator(config, generator)?.into_iter();
    let missing = error(format!("`{name}` does not run on the input of `{}`", case.name));
    Ok(its_cases.find(|other| is_reference(other, case, name)).ok_or(missing)?)
}

pub(super) fn gated_cases(
    keys: &GateKeys,
    options: &Options,
    cases: &[(Case, Input)],
    has_valgrind: bool,
) -> Result<Vec<GatedCase>> {
    let gated = |(index, (case, input)): (usize, &(Case, Input))| {
        let budgets = budgets_of(keys, &case.generator.name, options);
        if budgets.evidence == Evidence::Instructions && !has_valgrind {
            let why = "instructions were asked for, but there is no valgrind on the `PATH`";
            bail!(Diagnostic::new(why).help("install valgrind, or pass `--evidence time`"));
        }
        let siblings =
            cases.iter().filter(|(other, _)| other.generator.name == case.generator.name);
        let (series, size) =
            place_in_series(&budgets.size, case, input, siblings.map(|(_, input)| input));
        let position = |name| cases.iter().position(|(other, _)| is_reference(other, case, name));
        let reference = budgets.overhead_against.as_deref().and_then(position);
        Ok(GatedCase {
            counts_instructions: has_valgrind && budgets.evidence != Evidence::Time,
            overhead_against: reference.unwrap_or(index),
            series,
            size,
            ..GatedCase::new(index, &case.name, budgets)
        })
    };
    cases.iter().enumerate().map(gated).collect()
}
