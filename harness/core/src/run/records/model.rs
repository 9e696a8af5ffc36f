//! What the records of one run say.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::report::{Element, Finding, Kind, PartlyChecked, Place, Related};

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
    /// The loops over the hash tables that the run traced, by id.
    pub loops: BTreeMap<String, Loop>,
    pub hashers: BTreeSet<Hasher>,
    /// What each site did, by site id.
    pub sites: BTreeMap<String, SiteCounts>,
}

impl Records {
    /// Whether any process linked the checks and started them.
    pub(crate) fn exist(&self) -> bool {
        self.started > 0
    }

    /// Whether a checked call or an unpromised order was reached, or may have been before a crash.
    /// A container in a dependency starts the records too, and is neither.
    pub(crate) fn reached_a_check(&self) -> bool {
        self.ended < self.started
            || !self.sites.is_empty()
            || !self.findings.is_empty()
            || self.unpromised.values().any(Observation::is_reached)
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
    /// For a hash order, the site is a type of table, and has no place.
    #[serde(skip)]
    pub table: Option<Table>,
}

/// A type of hash table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Table {
    #[serde(rename = "type")]
    pub name: String,
    /// Whether a loop went over two entries or more.
    pub looped: bool,
    /// Whether its hasher gives the same hashes in every run.
    pub fixed: bool,
    /// Whether its keys hash addresses, which move all the same.
    pub addresses: bool,
}

/// The keys of a hasher that is not std's. See `Hashers`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Hasher {
    pub hasher: String,
    pub fingerprint: String,
    pub bypassed: bool,
}

/// One line that loops over the tables which one place made.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Loop {
    #[serde(rename = "site")]
    pub id: String,
    /// The id of the tables' type.
    pub table: String,
    pub operation: String,
    pub can_be_sorted: bool,
    #[serde(default)]
    pub addresses: bool,
    #[serde(flatten)]
    pub caller: Caller,
    pub made: Option<Caller>,
}

/// A line of source, and the lines that led to it. Without line tables neither may be known.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Caller {
    #[serde(flatten)]
    pub place: Option<Place>,
    pub callers: Vec<Place>,
}

impl Table {
    /// Whether plain cargo's build gives another order in each run.
    pub(crate) fn is_random(&self) -> bool {
        !self.fixed || self.addresses
    }

    /// The type without the paths of its parts, such as `HashMap<String, u32>`.
    pub(crate) fn short_name(&self) -> String {
        let mut parts: Vec<&str> = self.name.split("::").collect();
        let last = parts.pop().unwrap_or_default();
        let is_in_a_name = |c: char| c.is_alphanumeric() || c == '_';
        parts.iter().map(|part| part.trim_end_matches(is_in_a_name)).chain([last]).collect()
    }
}

fn tie_dependence() -> Kind {
    Kind::TieDependence
}

impl Observation {
    /// An order of this `kind`, which no elements show.
    pub(crate) fn new(kind: Kind, id: String, place: Place, operation: &str) -> Self {
        let site = Site { id, place, operation: operation.to_owned() };
        let (witness, elements, thread, callers, table) = Default::default();
        Observation { kind, site, witness, elements, thread, callers, table }
    }

    /// False for a table that no loop went over. Its order can still show when it is dropped.
    pub(crate) fn is_reached(&self) -> bool {
        self.table.as_ref().is_none_or(|table| table.looped)
    }

    /// The call itself, if it is reported at the caller of the function that holds it. That is so
    /// in `Index::index`, and in any other function with `#[track_caller]`.
    fn call_within(&self) -> Option<Related> {
        let Site { place: reported, operation, .. } = &self.site;
        let is_reported =
            |it: &Place| it.line == reported.line && it.file.ends_with(&reported.file);
        let outer = self.callers.iter().position(is_reported)?;
        let root = self.callers[outer].file.strip_suffix(&reported.file)?;
        let inner = self.callers[..outer].iter().find(|frame| frame.file.starts_with(root))?;
        let file = inner.file[root.len()..].to_owned();
        let message = format!("the `{operation}` itself is");
        Some(Related { place: Place { file, ..*inner }, message })
    }

    /// The site, as a list of suspects names it.
    pub(crate) fn label(&self) -> String {
        match &self.table {
            Some(table) => format!("each `{}`", table.short_name()),
            None => self.site.place.to_string(),
        }
    }

    /// An error at this site, with these elements as its proof.
    pub(crate) fn finding(&self, message: String) -> Finding {
        let finding = Finding::error(self.kind, message);
        Finding {
            operation: Some(self.site.operation.clone()),
            witness: self.witness.clone(),
            elements: self.elements.clone(),
            thread: self.thread.clone(),
            callers: self.callers.clone(),
            related: Vec::from_iter(self.call_within()),
            ..if self.site.place.file.is_empty() { finding } else { finding.at(&self.site.place) }
        }
    }
}
