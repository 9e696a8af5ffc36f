//! Tells a generator's input from a file of results, where a command takes either by its path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::run::Common;
use crate::run::cases;

/// The names of a configuration's cases, by the real path of their input.
pub(crate) struct CasesByInput(BTreeMap<PathBuf, Vec<String>>);

impl CasesByInput {
    /// Empty if there is no usable configuration, since files of results need none.
    pub(crate) fn find(common: &Common<'_>) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        if let Ok(config) = common.config() {
            for case in cases::select(&config, &[]).unwrap_or_default() {
                let input =
                    case.input.and_then(|input| config.root.join(input).canonicalize().ok());
                if let Some(input) = input {
                    names.entry(input).or_default().push(case.name);
                }
            }
        }
        Self(names)
    }

    /// The names of the cases whose input is `path`.
    pub(crate) fn reading(&self, path: &Path) -> Vec<String> {
        path.canonicalize().ok().and_then(|path| self.0.get(&path)).cloned().unwrap_or_default()
    }
}
