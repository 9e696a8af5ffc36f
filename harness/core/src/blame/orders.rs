//! The kinds of order that a seed shuffles. A new kind is one more entry in [`ORDERS`].

use super::diagnosis::{Diagnosis, Stop};
use super::proof::Claim;
use super::{hash_findings, loops};
use crate::report::{Finding, Kind};
use crate::run::records::{Observation, Table};

/// An order that nobody promised.
pub(super) struct Order {
    /// The kind that its records and its findings have.
    pub kind: Kind,
    /// The finding for a site, given what changed, such as "the output".
    pub finding: fn(&Observation, &str) -> Finding,
    /// Whether a build without checks picks this order at random at a site. Blaming that site then
    /// also explains why `plain` differs from the other modes.
    pub is_random_in_plain: fn(&Observation) -> bool,
    pub follow_up: Option<FollowUp>,
}

/// A second search, made once the sites are known and before the claim is proved.
///
/// It may make runs, and edit the findings. If it finds a narrower cause, it puts a run that lacks
/// only that cause in `without`. One proof then confirms the sites and the narrower cause together.
pub(super) type FollowUp = fn(&mut Diagnosis<'_>, &mut Claim) -> Result<(), Stop>;

pub(super) const ORDERS: &[Order] = &[
    Order {
        kind: Kind::TieDependence,
        finding: tie,
        is_random_in_plain: |_| false,
        follow_up: None,
    },
    Order {
        kind: Kind::HashOrder,
        finding: hash_findings::of_table,
        is_random_in_plain: |seen| seen.table.as_ref().is_some_and(Table::is_random),
        follow_up: Some(loops::name_them),
    },
    Order { kind: Kind::DirOrder, finding: folder, is_random_in_plain: |_| false, follow_up: None },
];

fn folder(seen: &Observation, what: &str) -> Finding {
    seen.finding(format!("{what} depends on the order in which this call lists a folder"))
        .note("that order differs between file systems, and between two copies of one folder")
        .help("collect the entries and sort them by `path()`; walkdir has `sort_by_file_name`")
}

fn tie(seen: &Observation, what: &str) -> Finding {
    let operation = &seen.site.operation;
    let help = if operation.contains("search") {
        "any of the equal elements may be found: use `partition_point` for the first or the last"
    } else if operation.contains("sort") {
        "add a last key that tells the elements apart, or use a stable sort on input in a fixed order"
    } else {
        "add a last key that tells the elements apart, such as a name or a sequence number"
    };
    seen.finding(format!("{what} depends on the order of ties in this `{operation}`")).help(help)
}
