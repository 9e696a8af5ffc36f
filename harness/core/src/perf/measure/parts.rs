//! A cost divided among lines, functions, call sites or phases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::report::Place;

/// A way to divide a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PartKind {
    /// Instructions by line of the project's own source, library calls included.
    Line,
    /// Instructions by symbol, callees excluded.
    Function,
    /// Checked calls and their audits' comparisons, by call site.
    Site,
    /// Microseconds by phase.
    Phase,
}

/// A share of a cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CostPart {
    pub amount: u64,
    /// Where it is in today's source. A baseline keeps no places.
    pub place: Option<Place>,
}

/// Parts by name. A line is named by its file and text, so that it is recognised after it moves.
pub(crate) type Parts = BTreeMap<String, CostPart>;

/// Adds `amount` to the part `name`. Of two places with one name, the costlier stands for both.
pub(crate) fn charge(parts: &mut Parts, name: String, amount: u64, place: Option<Place>) {
    let part = parts.entry(name).or_insert(CostPart { amount: 0, place: None });
    if amount > part.amount {
        part.place = place;
    }
    part.amount = part.amount.saturating_add(amount);
}
