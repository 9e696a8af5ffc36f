//! When a hot site of a tree or heap audits all of it.

use crate::check::{Answers, Pairs};
use crate::site::{Depth, Visit};

/// The comparisons that a sample saves up for each level of the tree. Each is tuned to cost about
/// 5% of the calls between two samples, by the drop-in rows of the speed benchmark.
#[derive(Clone, Copy)]
pub(crate) enum Saving {
    /// std compares several keys at each level.
    Search = 12,
    /// std compares one, or stops early.
    Sift = 3,
    /// std hashes one key, whatever the size.
    #[cfg(ordcheck_runtime)]
    Probe = 1,
}

/// Whether this call audits all `len` elements.
///
/// A B-tree cannot be entered at a position, so a site that has spent its allowance does not sweep
/// windows. It saves up what they would cost, and audits everything once that is paid for.
pub(crate) fn is_whole(visit: &Visit, len: usize, saving: Saving) -> bool {
    /// Both ways and every trait, for each neighbour and for the query.
    const WORK_PER_ELEMENT: usize = 2 * (2 + Answers::WORK);

    if visit.depth != Depth::Sample {
        return visit.depth == Depth::Whole;
    }
    let all_pairs = if len <= Pairs::SMALL { len * len * WORK_PER_ELEMENT / 4 } else { 0 };
    let work = len.saturating_mul(WORK_PER_ELEMENT).saturating_add(all_pairs);
    let levels = len.max(2).ilog2() as usize;
    visit.window(work, levels * saving as usize).end == work
}
