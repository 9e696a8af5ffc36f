//! Counts read back for one backend.

use std::cmp::Reverse;
use std::path::Path;

use super::stored::CoverageFile;
use super::{Definition, Definitions};
use crate::Error;

/// How often each of a backend's [`Definitions`] was used.
#[derive(Clone, Debug)]
pub struct Usage {
    definitions: Definitions,
    counts: Vec<u64>,
    records: u64,
}

impl Definitions {
    /// Reads this backend's counts from a merged profile, or from a single record.
    ///
    /// Counts are matched by name, so definitions may move, but none may be added, removed or edited.
    ///
    /// Other backends in the file are ignored. If this one is absent, every count is zero and so
    /// is [`Usage::records`].
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if the counts were made from other definitions. Also if the file is
    /// unreadable, cut short, malformed, of another version or over 256 MiB.
    pub fn read_profile(&self, path: impl AsRef<Path>) -> Result<Usage, Error> {
        let path = path.as_ref();
        let mut sum = self.to_stored(std::iter::repeat(0));
        for stored in CoverageFile::read(path)?.backends {
            if stored.backend == self.backend() {
                sum.absorb(&stored, path)?;
            }
        }
        let counts = sum.definitions.iter().map(|definition| definition.count).collect();
        Ok(Usage::new(self.clone(), counts, sum.records))
    }
}

impl Usage {
    pub(super) fn new(definitions: Definitions, counts: Vec<u64>, records: u64) -> Self {
        Self { definitions, counts, records }
    }

    /// One count for each definition, in their order.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// How many records were merged into the counts.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The definitions that nothing used, in their order.
    pub fn unused(&self) -> impl Iterator<Item = &Definition> {
        let counted = self.definitions.iter().zip(&self.counts);
        counted.filter(|&(_, &count)| count == 0).map(|(definition, _)| definition)
    }

    /// The index of every definition, the most used first. Ties keep their order. Whether two
    /// definitions may change places is for the generator to decide.
    pub fn hottest_first(&self) -> Vec<usize> {
        let mut indexes: Vec<usize> = (0..self.counts.len()).collect();
        indexes.sort_by_key(|&index| Reverse(self.counts[index]));
        indexes
    }
}
