//! Counts read back for one backend.

use std::cmp::Reverse;

use super::{Definition, Definitions};

/// How often each of a backend's [`Definitions`] was used.
#[derive(Clone, Debug)]
pub struct Usage {
    definitions: Definitions,
    counts: Vec<u64>,
    records: u64,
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

    /// The index of every definition, the most used first. Ties keep their order.
    pub fn hottest_first(&self) -> Vec<usize> {
        let mut indexes: Vec<usize> = (0..self.counts.len()).collect();
        indexes.sort_by_key(|&index| Reverse(self.counts[index]));
        indexes
    }
}
