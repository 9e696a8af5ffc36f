//! A run's cost counts only if its answer is right.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::compare;
use crate::gate::judge::{Key, Tree};
use crate::plan::Case;
use crate::report::{Finding, Kind, Mode, Severity};
use crate::run::{Run, RunOptions, Runner};

/// The first run of each case, mode and tree, which all later ones must repeat.
#[derive(Default)]
pub(super) struct Answers(BTreeMap<Key, Run>);

impl Answers {
    pub(super) fn repeats_first(&self, key: Key, run: &Run) -> bool {
        self.0.get(&key).is_some_and(|first| first.agrees_with(run))
    }

    pub(super) fn keep(&mut self, key: Key, run: Run) {
        self.0.entry(key).or_insert(run);
    }

    /// What is wrong with `run`. An earlier tree need not match today's goldens.
    pub(super) fn findings(
        &self,
        runner: &Runner,
        case: &Case,
        key: Key,
        run: &Run,
    ) -> Result<Vec<Finding>> {
        if self.repeats_first(key, run) {
            return Ok(Vec::new());
        }
        let mut findings = runner.findings(case, run);
        if !run.ended_well(case) || findings.iter().any(is_fatal) {
            return Ok(findings);
        }
        let difference =
            |kind, message: String, [left, right]: [(&str, &Run); 2]| -> Result<Finding> {
                let diff = compare::diff((left.0, &left.1.output), (right.0, &right.1.output))?;
                let help = Some("`cargo ordcheck compare` looks for the cause".to_owned());
                let finding = case.generator.origin.place(
                    "name",
                    Finding { diff: Some(diff), help, ..Finding::error(kind, message) },
                );
                Ok(runner.attribute(finding, case, run))
            };
        let differs_from_itself = |first: &Run, second: &Run| {
            let message = format!(
                "`{}` gives other output each time, so its cost cannot be compared",
                case.generator.name
            );
            difference(Kind::Nondeterministic, message, [("one run", first), ("another", second)])
        };
        match (self.0.get(&key), self.0.get(&Key { mode: Mode::Plain, ..key })) {
            (Some(first), _) => findings.push(differs_from_itself(first, run)?),
            (None, _) if key.tree != Tree::Today => {}
            (None, None) => findings.extend(compare::check_golden(runner, case, run)?),
            (None, Some(plain)) if plain.agrees_with(run) => {}
            (None, Some(plain)) => {
                let again = runner.run(case, &RunOptions::new(Mode::Plain))?;
                findings.push(if again.agrees_with(plain) {
                    let kind = if key.mode == Mode::Shuffle {
                        Kind::TieDependence
                    } else {
                        Kind::SideEffect
                    };
                    let message = format!(
                        "`{}` gives other output in `{}` than in `plain`",
                        case.generator.name, key.mode
                    );
                    difference(kind, message, [("plain", plain), (key.mode.name(), run)])?
                } else {
                    differs_from_itself(plain, &again)?
                });
            }
        }
        Ok(findings)
    }
}

pub(super) fn is_fatal(finding: &Finding) -> bool {
    finding.severity == Severity::Error && finding.allowed_because.is_none()
}
