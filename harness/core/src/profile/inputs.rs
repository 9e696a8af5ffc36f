//! Tells a generator's input from a file of results, where a command takes either by its path.

use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::plan;

/// The cases of a configuration, each with the real path of its input.
pub(crate) struct CasesByInput(Vec<(PathBuf, String)>);

impl CasesByInput {
    /// Empty if there is no usable configuration, since files of results need none.
    pub(crate) fn find(config: Option<&Path>) -> Self {
        let list = |config: Config| {
            let cases = plan::cases(&config, &[]).unwrap_or_default().into_iter();
            let with_input = |case: plan::Case| {
                Some((config.root.join(case.input?).canonicalize().ok()?, case.name))
            };
            cases.filter_map(with_input).collect()
        };
        Self(Config::find(config).map(list).unwrap_or_default())
    }

    /// The names of the cases whose input is `path`.
    pub(crate) fn reading(&self, path: &Path) -> Vec<String> {
        let path = path.canonicalize().ok();
        let cases = self.0.iter().filter(|(input, _)| Some(input) == path.as_ref());
        cases.map(|(_, name)| name.clone()).collect()
    }
}
