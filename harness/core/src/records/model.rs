//! What the records of one run say.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::report::{Element, Finding, Kind, Place};
use crate::support::normalized;

/// The records of every process in one run, merged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    /// How many copies of the library reached a check.
    pub started: usize,
    /// How many of those wrote their counts before they ended.
    pub ended: usize,
    /// Each fault once, with no `path` yet.
    pub findings: Vec<Finding>,
    /// The sites that saw a tie under a seed, by site id.
    pub ties: BTreeMap<String, Tie>,
    /// What each site did, by site id.
    pub sites: BTreeMap<String, SiteCounts>,
}

impl Records {
    /// Whether any check was reached.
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

    fn total(&self, count: impl Fn(&SiteCounts) -> u64) -> Option<u64> {
        self.is_complete().then(|| self.sites.values().map(count).fold(0, u64::saturating_add))
    }
}

/// A call of a checked operation.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Site {
    /// The id that `ORDCHECK_SITES` takes.
    #[serde(rename = "site")]
    pub id: String,
    /// Where the call is.
    #[serde(flatten)]
    pub place: Place,
    /// The method's name.
    pub operation: String,
}

/// What one site did, over all threads and processes.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct SiteCounts {
    /// The site.
    #[serde(flatten)]
    pub site: Site,
    /// How often it was called.
    pub calls: u64,
    /// The sum of the lengths over all calls.
    #[serde(default)]
    pub total_len: u64,
    /// The greatest length that was sampled.
    #[serde(default)]
    pub max_len: u64,
    /// How many calls were audited.
    #[serde(default)]
    pub audits: u64,
    /// Comparisons made by audits.
    #[serde(default)]
    pub work: u64,
}

/// Two elements that a site found equal.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Tie {
    /// The site.
    #[serde(flatten)]
    pub site: Site,
    /// The comparison that was observed.
    pub witness: Option<String>,
    /// The elements.
    #[serde(default)]
    pub elements: Vec<Element>,
    /// The thread's name.
    pub thread: Option<String>,
    /// The backtrace, innermost first.
    #[serde(default)]
    pub callers: Vec<Place>,
}

impl Tie {
    /// A finding of `kind` at this site, with these elements as its proof.
    pub(super) fn finding(&self, kind: Kind, message: String) -> Finding {
        Finding {
            operation: Some(self.site.operation.clone()),
            witness: self.witness.clone(),
            elements: self.elements.clone(),
            thread: self.thread.clone(),
            callers: self.callers.clone(),
            ..Finding::error(kind, message).at(&self.site.place)
        }
    }

    /// The finding that blames this site for a change in `what`, such as "the output".
    pub(crate) fn blame(&self, what: &str) -> Finding {
        let operation = &self.site.operation;
        let help = if operation.contains("search") {
            "any of the equal elements may be found: use `partition_point` for the first or the last"
        } else if operation.contains("sort") {
            "add a last key that tells the elements apart, or use a stable sort on input in a fixed order"
        } else {
            "add a last key that tells the elements apart, such as a name or a sequence number"
        };
        let message = format!("{what} depends on the order of ties in this `{operation}`");
        Finding { help: Some(help.to_owned()), ..self.finding(Kind::TieDependence, message) }
    }
}

/// Finds `file`, as the compiler spelt it, under the first of `roots` that has it.
pub(crate) fn locate_source<'a>(
    file: &str,
    roots: impl IntoIterator<Item = &'a Path>,
) -> Option<PathBuf> {
    roots.into_iter().map(|root| normalized(&root.join(file))).find(|path| path.is_file())
}
