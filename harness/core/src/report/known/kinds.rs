//! How the kinds of finding differ in what shows them.

use crate::report::Kind;

/// Whether a finding of this kind is at the line to fix.
pub(super) fn is_about_code(kind: Kind) -> bool {
    is_an_order(kind)
        || matches!(
            kind,
            Kind::Unsorted | Kind::Comparator | Kind::InconsistentTraits | Kind::MutatedKey
        )
}

/// Whether only a shuffle shows a finding of this kind.
pub(super) fn is_an_order(kind: Kind) -> bool {
    matches!(kind, Kind::TieDependence | Kind::HashOrder | Kind::DirOrder)
}
