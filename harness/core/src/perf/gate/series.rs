//! What `profile` needs of the gate's settings to judge growth as the gate does.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::earlier::Project;
use super::inputs::place_in_series;
use super::{GateKeys, Growth, Input, Size};
use crate::perf::measure::Count;
use crate::run::cases::Case;
use crate::run::config::Config;

/// A case's place among others that differ from it only in size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeriesMember {
    pub name: String,
    pub size: u64,
    /// The order in `gate.growth`, if one is stated.
    pub growth: Option<String>,
}

/// The place of each of `cases`, given the statistics of a run of each.
pub(crate) fn series_members(
    config: &Config,
    cases: &[Case],
    statistics: &[&[Count]],
) -> Result<Vec<Option<SeriesMember>>> {
    let keys: GateKeys = config.command_keys()?;
    let inputs = cases.iter().map(|case| Input::read(&config.root, case));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let member = |index: usize| {
        let case = &cases[index];
        let budgets = keys.budgets(&case.generator.name);
        let siblings =
            cases.iter().zip(&inputs).filter(|it| it.0.generator.name == case.generator.name);
        let (name, mut size) =
            place_in_series(&budgets.size, case, &inputs[index], siblings.map(|it| it.1));
        if let Size::Statistic(key) = &budgets.size {
            size = statistics[index].iter().find(|it| it.key() == *key).map(|it| it.value);
        }
        let growth = match budgets.growth {
            Growth::Off => return None,
            Growth::Unstated => None,
            Growth::Stated(order) => Some(order.to_string()),
        };
        Some(SeriesMember { name, size: size.filter(|&size| size > 0)?, growth })
    };
    Ok((0..cases.len()).map(member).collect())
}

/// The folder that holds the whole project, whose lines are the user's own.
pub(crate) fn project_folder(config: &Config) -> PathBuf {
    Project::around(config, &[], PathBuf::new()).top
}
