//! What the runs showed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::perf::gate::judge::{GatedCase, Key};

/// The costs of all cases, and whatever got in the way of measuring them.
#[derive(Default)]
pub(in crate::perf::gate) struct Measured {
    pub gated_cases: Vec<GatedCase>,
    /// Whether one of today's runs had a finding that fails the gate.
    pub has_wrong_run: bool,
    /// The workspace's folder, for everything that has been built.
    pub workspaces: BTreeMap<Key, PathBuf>,
    /// Why the earlier tree could not run a case.
    pub earlier_failures: Vec<(Key, String)>,
    /// Why callgrind could not count a run.
    pub uncounted: Vec<(Key, String)>,
    /// The commits that were set up as earlier trees.
    pub commits: Vec<String>,
    /// Files outside the project whose past is unknown, so that the earlier trees ran with today's.
    pub shared: Vec<PathBuf>,
}
