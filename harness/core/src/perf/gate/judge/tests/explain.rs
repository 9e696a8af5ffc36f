//! What a failure is blamed on.

use super::simulation::parts;
use crate::perf::gate::judge::explain::causes;
use crate::perf::gate::{Cost, Figures, Metric, Span};
use crate::perf::measure::PartKind::{self, Function, Line, Phase, Site};

type Amounts<'a> = &'a [(&'a str, f64)];

fn cost(kinds: &[PartKind], amounts: Amounts<'_>) -> Cost {
    Cost { parts: kinds.iter().map(|&kind| (kind, parts(amounts))).collect(), ..Cost::default() }
}

fn blamed(kind: PartKind, before: Amounts<'_>, after: Amounts<'_>, allowed: f64) -> Vec<String> {
    let found =
        causes(&Metric::Instructions, &cost(&[kind], after), &cost(&[kind], before), allowed);
    found.into_iter().map(|cause| cause.name).collect()
}

/// The old amount that `new`, a line that is not in `before`, is held against.
fn inherited(before: Amounts<'_>, new: &str, beside: Amounts<'_>) -> Option<u64> {
    let after = [&[(new, 1e9)], beside].concat();
    causes(&Metric::Instructions, &cost(&[Line], &after), &cost(&[Line], before), 1.0)[0].before
}

#[test]
fn each_figure_is_explained_by_the_parts_that_bear_on_it() {
    let kinds = |metric: Metric, known_before: &[PartKind]| {
        let after = cost(&[Line, Function, Site, Phase], &[("a", 900.0)]);
        let found = causes(&metric, &after, &cost(known_before, &[("a", 100.0)]), 1.0);
        found.iter().map(|cause| cause.kind).collect::<Vec<_>>()
    };
    let all = [Line, Function, Site, Phase];
    assert_eq!(kinds(Metric::Instructions, &all), all);
    assert_eq!(kinds(Metric::CpuTime, &all), [Site, Phase, Line, Function]);
    assert_eq!(kinds(Metric::CheckWork, &all), [Site, Phase]);
    assert_eq!(kinds(Metric::Memory, &all), [Phase]);
    assert_eq!(kinds(Metric::Instructions, &[]), [Site]);
}

#[test]
fn growth_within_what_is_allowed_is_not_blamed() {
    let (before, after) = ([("a", 1000.0), ("b", 100.0)], [("a", 3000.0), ("b", 900.0)]);
    for kind in [Line, Function, Site] {
        assert_eq!(blamed(kind, &before, &after, 1.0), ["a", "b"]);
        assert_eq!(blamed(kind, &before, &after, 3.0), ["b"]);
    }
}

#[test]
fn phases_are_compared_by_their_shares() {
    let before = [("a", 1000.0), ("b", 100.0)];
    assert_eq!(blamed(Phase, &before, &[("a", 3000.0), ("b", 300.0)], 1.0), [""; 0]);
    assert_eq!(blamed(Phase, &before, &[("a", 3000.0), ("b", 900.0)], 1.0), ["b"]);
}

#[test]
fn growth_that_is_small_beside_the_whole_or_the_greatest_is_not_blamed() {
    let count =
        |kind, new: f64| blamed(kind, &[("a", 1e5)], &[("a", 1e5), ("new", new)], 1.0).len();
    assert_eq!([count(Line, 290.0), count(Line, 310.0)], [0, 1]);
    assert_eq!([count(Site, 3000.0), count(Site, 3200.0)], [0, 1]);
    assert_eq!(blamed(Line, &[], &[("a", 100.0), ("b", 101.0), ("c", 2000.0)], 1.0), ["c", "b"]);
    let many = ["a", "b", "c", "d", "e", "f"].map(|name| (name, 100.0));
    assert_eq!(blamed(Line, &[], &many, 1.0).len(), 5);
}

#[test]
fn a_renamed_hot_line_does_not_take_the_blame_for_a_new_one() {
    for scan in [30.0, 120.0, 5000.0] {
        let after = [("f: work(renamed)", 101.0), ("f: scan()", scan)];
        assert_eq!(blamed(Line, &[("f: work(x)", 100.0)], &after, 1.02), ["f: scan()"]);
    }
}

#[test]
fn a_new_line_is_held_only_against_one_that_is_gone_from_its_file() {
    let before = [("f: a", 500.0)];
    assert_eq!(inherited(&before, "f: b", &[]), Some(500));
    assert_eq!([inherited(&before, "g: b", &[]), inherited(&before, "f: b", &before)], [None; 2]);
}

#[test]
fn what_a_baseline_dropped_or_rounded_is_not_taken_for_growth() {
    let untouched = [("f: hot", 100_499.0), ("f: a", 990.0), ("f: b", 980.0), ("f: c", 970.0)];
    let before = [&untouched[..], &[("f: grown", 900.0)]].concat();
    let instructions = Some(Span::with(None, before.iter().map(|it| it.1 as u64).sum()));
    let saved = Figures::of(&Cost { instructions, ..cost(&[Line], &before) }, false).cost();
    let after = cost(&[Line], &[&untouched[..], &[("f: grown", 3000.0)]].concat());
    let [only] = &causes(&Metric::Instructions, &after, &saved, 1.0)[..] else { panic!() };
    assert_eq!((&*only.name, &*only.figure_before()), ("f: grown", "under 1,043"));
}

#[test]
fn a_line_has_not_grown_by_what_was_charged_to_a_derive() {
    let before = [("a: #[derive(Eq)]", 500.0), ("f: compare()", 500.0), ("f: work()", 500.0)];
    let after = [("f: compare()", 1000.0), ("f: work()", 1500.0)];
    assert_eq!(blamed(Line, &before, &after, 1.0), ["f: work()"]);
}
