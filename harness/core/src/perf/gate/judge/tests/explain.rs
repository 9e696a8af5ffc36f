//! What a failure is blamed on.

use super::simulation::parts;
use crate::perf::gate::cost::Cost;
use crate::perf::gate::cost::PartKind::{self, Function, Line, Phase, Site};
use crate::perf::gate::judge::explain::causes;
use crate::perf::gate::report::Metric;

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
fn an_edited_line_shares_its_file_and_half_of_its_words_with_its_old_self() {
    let is_edit = |old: &str, new: &str| inherited(&[(old, 500.0)], new, &[]).is_some();
    assert!(is_edit("f: a(b, c, d)", "f: a(b, x, y, z)"));
    assert!(!is_edit("f: a(b, c, d, e)", "f: a(b, x, y, z)"));
    assert!(is_edit("f: a(b, c, d, e, g)", "f: a(b, c, x, y, z)"));
    assert!(!is_edit("f: a(b, c)", "f: a(x, y)"));
    assert!(!is_edit("f: a(b)", "g: a(b)"));
    assert!(!is_edit("f: one_two", "f: one_three"));
    assert!(!is_edit("f: }", "f: a(b)"));
}

#[test]
fn a_line_that_is_gone_goes_to_the_one_most_like_it() {
    let before = [("f: a(b, c, d)", 500.0)];
    assert_eq!(inherited(&before, "f: a(b, c, x)", &[("f: a(b, x, y)", 1.0)]), Some(500));
    assert_eq!(inherited(&before, "f: a(b, x, y)", &[("f: a(b, c, x)", 1.0)]), None);
    assert_eq!(inherited(&before, "f: a(b, c, x, y, z)", &[("f: a(b, c)", 1.0)]), None);
    assert_eq!(inherited(&before, "f: a(b, c, d, x)", &[("f: a(b, c)", 1.0)]), Some(500));
    assert_eq!(inherited(&before, "f: a(b, c, x)", &before), None, "that line is still there");

    let before = [("f: a(b, c)", 500.0), ("f: a(b, d)", 900.0), ("f: a(b, d);", 1.0)];
    assert_eq!(inherited(&before, "f: a(b, x)", &before[2..]), Some(900), "the dearest goes first");
}

#[test]
fn a_line_of_under_a_thousandth_is_not_traced() {
    let old = |amount: f64| inherited(&[("f: a(b)", amount), ("g: c", 500_700.0)], "f: a(x)", &[]);
    assert_eq!([old(499.0), old(500.0)], [None, Some(500)]);
}
