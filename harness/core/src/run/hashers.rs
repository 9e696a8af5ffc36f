//! Tells a program which of its hashers are fixed, which no single process can know.
//!
//! A program's own hasher may hold random keys or fixed ones. Each run records a fingerprint of
//! those keys, and later runs get the earlier fingerprints: a hasher that repeats one is fixed and
//! keeps its order, and any other is replaced by a steady hash.

use std::collections::{BTreeMap, BTreeSet};

use super::records::Records;

/// The fingerprints of each type of hasher in one program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hashers(BTreeMap<String, BTreeSet<String>>);

impl Hashers {
    pub(crate) fn variable(&self) -> Option<(&'static str, String)> {
        let pairs = self.0.iter().flat_map(|(hasher, fingerprints)| {
            fingerprints.iter().map(move |fingerprint| format!("{hasher}:{fingerprint}"))
        });
        (!self.0.is_empty()).then(|| ("ORDCHECK_HASHERS", Vec::from_iter(pairs).join(",")))
    }

    /// Takes in the hashers that are new in `records`.
    pub(crate) fn learn(&mut self, records: &Records) {
        /// A random hasher has another fingerprint in each process, and a variable is limited.
        const MOST: usize = 64;

        let new =
            Vec::from_iter(records.hashers.iter().filter(|it| !self.0.contains_key(&it.hasher)));
        for seen in new {
            let fingerprints = self.0.entry(seen.hasher.clone()).or_default();
            fingerprints.extend((fingerprints.len() < MOST).then(|| seen.fingerprint.clone()));
        }
    }

    /// Whether a run that was given these may have kept a random hasher, and so cannot be repeated.
    pub(crate) fn were_too_few_for(&self, records: &Records) -> bool {
        records.hashers.iter().any(|seen| !seen.bypassed && !self.0.contains_key(&seen.hasher))
    }
}
