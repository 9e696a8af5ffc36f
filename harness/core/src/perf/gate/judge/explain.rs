//! Finds the lines, functions, call sites and phases that made a cost grow.

use std::collections::{BTreeMap, BTreeSet};

use crate::perf::gate::cost::{Cost, PartKind, Parts};
use crate::perf::gate::report::{Cause, Metric};

const MOST_OF_A_KIND: usize = 5;

/// The parts of `after` that exceed `allowed` times their amount in `before`. The best guess at
/// the cause comes first.
pub(super) fn causes(failed: &Metric, after: &Cost, before: &Cost, allowed: f64) -> Vec<Cause> {
    use PartKind::{Function, Line, Phase, Site};
    let kinds: &[PartKind] = match failed {
        Metric::Instructions => &[Line, Function, Site, Phase],
        Metric::Memory => &[Phase],
        Metric::CheckWork => &[Site, Phase],
        _ => &[Site, Phase, Line, Function],
    };
    let nothing = Parts::new();
    let of_kind = |&kind: &PartKind| match (after.parts.get(&kind), before.parts.get(&kind)) {
        (Some(after), Some(before)) => grown(kind, after, before, allowed),
        // `plain` has no sites, but unknown lines or phases are not lines or phases of no cost.
        (Some(after), None) if kind == Site => grown(kind, after, &nothing, allowed),
        _ => Vec::new(),
    };
    kinds.iter().flat_map(of_kind).collect()
}

fn grown(kind: PartKind, after: &Parts, before: &Parts, allowed: f64) -> Vec<Cause> {
    let total = |parts: &Parts| parts.values().map(|part| part.amount as f64).sum::<f64>();
    let (scale, least) = match kind {
        // Phases were timed at different moments, when the machine may have had another speed.
        // Their shares of the run can still be compared.
        PartKind::Phase if after.len() > 1 => (total(after) / total(before).max(1.0), 0.03),
        PartKind::Phase | PartKind::Site => (allowed, 0.03),
        PartKind::Line | PartKind::Function => (allowed, 0.003),
    };
    let edited = match kind {
        PartKind::Line | PartKind::Site => edited_lines(after, before),
        PartKind::Function | PartKind::Phase => BTreeMap::new(),
    };
    let mut causes: Vec<(f64, Cause)> = after
        .iter()
        .map(|(name, part)| {
            let before =
                before.get(name).map(|part| part.amount).or(edited.get(name.as_str()).copied());
            let excess = part.amount as f64 - before.unwrap_or(0) as f64 * scale;
            (
                excess,
                Cause {
                    kind,
                    name: name.clone(),
                    place: part.place.clone(),
                    before,
                    after: part.amount,
                },
            )
        })
        .collect();
    causes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let greatest = causes.first().map_or(0.0, |(excess, _)| *excess);
    let threshold = (total(after) * least).max(greatest / 20.0);
    let notable = causes.into_iter().take(MOST_OF_A_KIND).filter(|(excess, _)| *excess > threshold);
    notable.map(|(_, cause)| cause).collect()
}

/// The old amounts of lines that were edited, by their new names. Without them, a hot line in which
/// a variable was renamed would seem to have grown from nothing, and take the blame.
fn edited_lines<'a>(after: &'a Parts, before: &Parts) -> BTreeMap<&'a str, u64> {
    let least = before.values().map(|part| part.amount / 1000).fold(0, u64::saturating_add);
    let mut gone: Vec<_> = before
        .iter()
        .filter(|(name, part)| part.amount >= least && !after.contains_key(*name))
        .collect();
    gone.sort_by_key(|(_, part)| std::cmp::Reverse(part.amount));
    let mut edited = BTreeMap::new();
    for (old, part) in gone {
        let new = after
            .iter()
            .filter(|(name, _)| !before.contains_key(*name) && !edited.contains_key(name.as_str()));
        let alike = new.filter_map(|(name, new)| Some((likeness(old, name)?, new.amount, name)));
        if let Some((_, _, name)) = alike.max() {
            edited.insert(name.as_str(), part.amount);
        }
    }
    edited
}

/// The percentage of their words that two lines share. `None` unless they are in one file, and
/// one has at least half of the other's words.
fn likeness(old: &str, new: &str) -> Option<usize> {
    let ((old_file, old), (new_file, new)) = (old.split_once(": ")?, new.split_once(": ")?);
    if old_file != new_file {
        return None;
    }
    let [old, new] = [old, new].map(|text| {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect::<BTreeSet<_>>()
    });
    let shared = old.intersection(&new).count();
    (shared > 0 && shared * 2 >= old.len().min(new.len()))
        .then(|| shared * 100 / old.union(&new).count())
}
