//! What the records of one run say. `docs/formats.md` describes each field.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::report::{Element, Finding, Kind, PartlyChecked, Place};

/// The records of every process in one run, merged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    /// How many copies of the library reached a check.
    pub started: usize,
    /// How many of those wrote their counts before they ended.
    pub ended: usize,
    /// Each fault once.
    pub findings: Vec<Finding>,
    /// The sites that reached an order that nobody promised, such as a tie, by site id.
    pub unpromised: BTreeMap<String, Observation>,
    /// What each site did, by site id.
    pub sites: BTreeMap<String, SiteCounts>,
}

impl Records {
    pub(crate) fn reached_a_check(&self) -> bool {
        self.started > 0
    }

    /// Whether there are records, and none is missing. If not, counts are unknown rather than zero.
    pub(crate) fn is_complete(&self) -> bool {
        self.started > 0 && self.started == self.ended
    }

    /// The number of checked calls, if it is known.
    pub(crate) fn calls(&self) -> Option<u64> {
        self.total(|site| site.calls)
    }

    /// The number of comparisons that audits made, if it is known.
    pub(crate) fn work(&self) -> Option<u64> {
        self.total(|site| site.work)
    }

    /// The sites at which some check was not made.
    pub(crate) fn partly_checked(&self) -> impl Iterator<Item = PartlyChecked> {
        let sites = self.sites.values().filter(|it| it.sampled || !it.dropped_checks.is_empty());
        sites.map(|counts| PartlyChecked {
            place: counts.site.place.clone(),
            operation: counts.site.operation.clone(),
            sampled: counts.sampled,
            dropped_checks: counts.dropped_checks.clone(),
        })
    }

    fn total(&self, count: impl Fn(&SiteCounts) -> u64) -> Option<u64> {
        self.is_complete().then(|| self.sites.values().map(count).fold(0, u64::saturating_add))
    }
}

/// A call of a checked method.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Site {
    /// The id that `ORDCHECK_SITES` takes.
    #[serde(rename = "site")]
    pub id: String,
    #[serde(flatten)]
    pub place: Place,
    /// The method's name.
    pub operation: String,
}

/// What one site did, over all threads and processes.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct SiteCounts {
    #[serde(flatten)]
    pub site: Site,
    pub calls: u64,
    #[serde(default)]
    pub total_len: u64,
    #[serde(default)]
    pub max_len: u64,
    #[serde(default)]
    pub audits: u64,
    /// Comparisons made by audits.
    #[serde(default)]
    pub work: u64,
    /// Whether some call got less than a whole audit.
    #[serde(default)]
    pub sampled: bool,
    /// The user's code that the checks stopped calling, since it panicked.
    #[serde(default)]
    pub dropped_checks: BTreeSet<String>,
}

/// What a check saw at a site: a fault, or an unpromised order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Observation {
    /// For an order, the kind of finding that it leads to if a result depends on it.
    #[serde(default = "tie_dependence")]
    pub kind: Kind,
    #[serde(flatten)]
    pub site: Site,
    pub witness: Option<String>,
    #[serde(default)]
    pub elements: Vec<Element>,
    pub thread: Option<String>,
    #[serde(default)]
    pub callers: Vec<Place>,
}

fn tie_dependence() -> Kind {
    Kind::TieDependence
}

impl Observation {
    /// An error at this site, with these elements as its proof.
    pub(crate) fn finding(&self, message: String) -> Finding {
        Finding {
            operation: Some(self.site.operation.clone()),
            witness: self.witness.clone(),
            elements: self.elements.clone(),
            thread: self.thread.clone(),
            callers: self.callers.clone(),
            ..Finding::error(self.kind, message).at(&self.site.place)
        }
    }
}
