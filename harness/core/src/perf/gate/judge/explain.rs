//! Finds the lines, functions, call sites and phases that made a cost grow.

use crate::perf::change::{Change, changes};
use crate::perf::gate::{Cost, GrownPart, Metric};
use crate::perf::measure::{PartKind, Parts};

const MOST_OF_A_KIND: usize = 5;

/// The parts of `after` that exceed `allowed` times their amount in `before`. The best guess at
/// the cause comes first.
pub(super) fn causes(failed: &Metric, after: &Cost, before: &Cost, allowed: f64) -> Vec<GrownPart> {
    use PartKind::{Function, Line, Phase, Site};
    let kinds: &[PartKind] = match failed {
        Metric::Instructions => &[Line, Function, Site, Phase],
        Metric::Memory => &[Phase],
        Metric::CheckWork => &[Site, Phase],
        _ => &[Site, Phase, Line, Function],
    };
    let none = Parts::new();
    let of_kind = |&kind: &PartKind| {
        // `plain` really has no sites. Where other parts are missing, they were not measured.
        let old = before.parts.get(&kind).or((kind == Site).then_some(&none))?;
        let error = Error::of(before, kind);
        Some(grown(kind, after.parts.get(&kind)?, old, error, allowed))
    };
    kinds.iter().filter_map(of_kind).flatten().collect()
}

/// By how much the parts of a cost may be too small, which must not be taken for growth.
#[derive(Clone, Copy)]
struct Error {
    /// The factor for a part that is there.
    rounding: f64,
    /// The most that a part which is not there may have cost.
    unrecorded: u64,
    /// What a baseline of version 1 charged to generated code, and now goes to its callers.
    derived: f64,
}

impl Error {
    fn of(cost: &Cost, kind: PartKind) -> Self {
        let rounding = if cost.is_rounded { 1.005 } else { 1.0 };
        let parts =
            cost.parts.get(&kind).filter(|_| kind == PartKind::Line).into_iter().flat_map(amounts);
        let is_generated = |name: &str| {
            let (file, text) = name.split_once(": ").unwrap_or_default();
            text.starts_with("#[derive(") || (file.contains("/build/") && file.contains("/out/"))
        };
        let derived = parts.filter(|(name, _)| is_generated(name)).map(|it| it.1).sum();
        Error { rounding, unrecorded: cost.most_unrecorded(kind), derived }
    }
}

fn grown(
    kind: PartKind,
    after: &Parts,
    before: &Parts,
    error: Error,
    allowed: f64,
) -> Vec<GrownPart> {
    let total = |parts: &Parts| amounts(parts).map(|(_, amount)| amount).sum::<f64>();
    let (allowed, least_share) = match kind {
        // The two sides were timed at different moments, when the machine may have had another
        // speed. The phases' shares of the run can still be compared.
        PartKind::Phase if after.len() > 1 => (total(after) / total(before).max(1.0), 0.03),
        PartKind::Phase | PartKind::Site => (allowed, 0.03),
        PartKind::Line | PartKind::Function => (allowed, 0.003),
    };
    let mut changes = changes(amounts(before), amounts(after));
    if matches!(kind, PartKind::Line | PartKind::Site) {
        pair_edited_lines(&mut changes);
    }
    let excess = |change: &Change<&str>| {
        let most = change.before.map_or(error.unrecorded as f64, |it| it * error.rounding);
        change.after.unwrap_or(0.0) - (most + error.derived) * allowed
    };
    changes.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
    let least = (total(after) * least_share).max(changes.first().map_or(0.0, excess) / 20.0);
    let notable = changes.into_iter().take(MOST_OF_A_KIND).filter(|it| excess(it) > least);
    let part = |Change { key, before, .. }: Change<&str>| GrownPart {
        kind,
        name: key.to_owned(),
        place: after[key].place.clone(),
        before: before.map(|amount| amount as u64),
        before_under: (before.is_none() && error.unrecorded > 0).then_some(error.unrecorded),
        after: after[key].amount,
    };
    notable.map(part).collect()
}

fn amounts(parts: &Parts) -> impl Iterator<Item = (&str, f64)> {
    parts.iter().map(|(name, part)| (name.as_str(), part.amount as f64))
}

/// Holds each line that is gone against the new line in its file that costs most nearly the same.
/// Otherwise a hot line in which a variable was renamed would seem to have grown from nothing.
fn pair_edited_lines(changes: &mut [Change<&str>]) {
    let gone = changes.iter().filter(|change| change.after.is_none());
    let gone: Vec<(&str, f64)> =
        gone.filter_map(|it| Some((it.key.split_once(": ")?.0, it.before?))).collect();
    for (file, amount) in gone {
        let is_new_there = |it: &&mut Change<&str>| {
            it.before.is_none() && it.key.split_once(": ").is_some_and(|(its, _)| its == file)
        };
        let distance = |it: &Change<&str>| (it.after.unwrap_or(0.0).max(1.0) / amount).ln().abs();
        let new_lines = changes.iter_mut().filter(is_new_there);
        if let Some(edited) = new_lines.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            edited.before = Some(amount);
        }
    }
}
