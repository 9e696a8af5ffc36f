//! Turns failed checks into `regression` findings: one for each cause, however many cases show it.

use std::collections::BTreeSet;

use super::wording::times;
use super::{Check, GrownPart, Metric, Question, Series, Verdict};
use crate::perf::measure::PartKind;
use crate::report::{Finding, Kind, Occurrence};

/// The failed checks, grouped by what they blame. The worst of each group is first.
pub(super) fn failures(checks: &[Check]) -> Vec<Vec<&Check>> {
    let mut failed: Vec<&Check> =
        checks.iter().filter(|check| check.comparison.verdict == Verdict::Fail).collect();
    let excess = |check: &Check| check.comparison.after - check.comparison.before;
    failed.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
    let blame = |check: &Check| {
        let cause = check.causes.first().map(|cause| cause.name.clone());
        let scope =
            cause.unwrap_or_else(|| check.case.split("::").next().unwrap_or_default().to_owned());
        (check.question, check.comparison.metric.clone(), scope)
    };
    let mut groups: Vec<Vec<&Check>> = Vec::new();
    for check in failed {
        match groups.iter_mut().find(|group| blame(group[0]) == blame(check)) {
            Some(group) => group.push(check),
            None => groups.push(vec![check]),
        }
    }
    groups
}

pub(super) fn headline(check: &Check) -> String {
    let Check { case, mode, compared_with, comparison, .. } = check;
    let (ratio, metric) = (times(comparison.ratio), comparison.metric.name());
    let excess = match (&check.series, check.question) {
        (Some(Series { order, .. }), _) => {
            format!("growth is steeper than {order}, at {ratio} `{compared_with}`")
        }
        (_, Question::Overhead) => format!("an overhead of {ratio} `{compared_with}`"),
        _ => format!("{ratio} {compared_with}"),
    };
    format!("{metric} of `{case}` in `{mode}`: {excess}")
}

/// The finding for one group of [`failures`]. `renew` is the command that accepts a regression.
pub(super) fn finding(group: &[&Check], renew: Option<&str>) -> Finding {
    let check = group[0];
    let comparison = &check.comparison;
    let metric = &comparison.metric;
    let mut finding = Finding::error(Kind::Regression, headline(check));
    let blamed = check.causes.iter().find(|cause| cause.place.is_some() && explains(cause, check));
    if let Some(place) = blamed.and_then(|cause| cause.place.as_ref()) {
        finding = finding.at(place);
    }
    let (before, after) = (metric.figure(comparison.before), metric.figure(comparison.after));
    finding.witness =
        Some(format!("from {before} to {after}, where the limit is {}", times(comparison.limit)));

    let mut told = BTreeSet::new();
    for cause in check.causes.iter().filter(|cause| told.insert(cause.kind)) {
        let (kind, name, unit) = (cause.kind.name(), cause.label(), cause.kind.unit());
        let (before, after) = (cause.figure_before(), cause.kind.figure(cause.after));
        finding.notes.push(format!("{kind} `{name}` grew most: {unit} from {before} to {after}"));
    }
    finding.notes.push(format!("evidence: {}", comparison.method()));
    if blamed.is_none() && metric.is_paired() {
        finding = finding.note("instruction counts, which need valgrind, would name the line");
    }
    finding.help = help(check, renew);
    for Check { case, mode, .. } in group.iter().map(|&check| check.clone()) {
        finding.occurrences.push(Occurrence { position: 0, case, mode, seed: None });
    }
    finding
}

/// Whether `cause` is large enough to be pointed at. Time and check work have no common unit, so a
/// site is blamed for time only if its work, at a generous price, could account for much of it.
fn explains(cause: &GrownPart, check: &Check) -> bool {
    const SECONDS_FOR_A_COMPARISON: f64 = 100e-9;
    const INSTRUCTIONS_FOR_A_COMPARISON: f64 = 300.0;
    let grown = cause.after.saturating_sub(cause.before.unwrap_or(0)) as f64;
    let excess = check.comparison.after - check.comparison.before;
    let price = match check.comparison.metric {
        _ if cause.kind != PartKind::Site => return true,
        Metric::Instructions => INSTRUCTIONS_FOR_A_COMPARISON,
        Metric::CpuTime | Metric::WallTime | Metric::SavedTime => SECONDS_FOR_A_COMPARISON,
        _ => return true,
    };
    grown * price > excess / 4.0
}

fn help(check: &Check, renew: Option<&str>) -> Option<String> {
    const SCAN: &str = "look for a scan inside a loop";
    const ORDER: &str = r#"`gate.growth = "n^2"`, or `"off"` for unrelated inputs"#;
    const PROFILE: &str = "`cargo ordcheck profile` shows what each check costs";
    Some(match (&check.series, check.question) {
        (Some(it), _) if it.is_stated => format!("{SCAN}, or state a steeper `gate.growth`"),
        (Some(_), _) => format!("{SCAN}; or state the order, as in {ORDER}"),
        (_, Question::Overhead) => {
            format!("{PROFILE}; the budget is `gate.overhead.{}`", check.mode)
        }
        _ => format!("if this cost is intended, accept it with `{}`", renew?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::report::Place;

    fn cause(kind: PartKind, line: Option<u32>, before: u64, after: u64) -> GrownPart {
        let place = line.map(|line| Place { file: "a.rs".into(), line, column: 0 });
        GrownPart {
            kind,
            name: "work".into(),
            place,
            before: Some(before),
            before_under: None,
            after,
        }
    }

    #[test]
    fn failures_with_one_cause_or_else_one_generator_are_one_finding() {
        let check = |case: &str, metric: Metric, before: f64, after: f64| {
            let mut check = Check::failed(case, metric);
            (check.comparison.before, check.comparison.after) = (before, after);
            check
        };
        let causes = vec![cause(PartKind::Line, None, 0, 1)];
        let mut checks = [
            check("a::small", Metric::Instructions, 1.0, 9.0),
            check("a::large", Metric::Instructions, 20.0, 50.0),
            check("a::largest", Metric::Instructions, 100.0, 120.0),
            check("a::memory", Metric::Memory, 1.0, 7.0),
            check("b::other", Metric::Instructions, 1.0, 6.0),
            Check { causes: causes.clone(), ..check("a::line", Metric::Instructions, 1.0, 5.0) },
            Check { causes, ..check("b::line", Metric::Instructions, 1.0, 4.0) },
            check("a::open", Metric::Instructions, 1.0, 3.0),
        ];
        checks[7].comparison.verdict = Verdict::Undecided;
        let names = |group: &Vec<&Check>| {
            let cases = finding(group, None).occurrences.into_iter().map(|it| it.case);
            cases.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            failures(&checks).iter().map(names).collect::<Vec<_>>(),
            ["a::large a::largest a::small", "a::memory", "b::other", "a::line b::line"]
        );
    }

    #[test]
    fn each_question_has_its_own_message_and_help() {
        let told = |question: Question, is_stated: Option<bool>| {
            let series = |is_stated| Series {
                order: "n".into(),
                is_stated,
                exponent: None,
                unrelated: None,
                points: vec![],
            };
            let series = is_stated.map(series);
            let check = Check { question, series, ..Check::failed("a", Metric::Instructions) };
            let finding = finding(&[&check], Some("renew"));
            format!("{}; {}", finding.message, finding.help.unwrap())
        };
        for (text, message, help) in [
            (told(Question::Regression, None), "`cached`: 3.00× before", "accept it with `renew`"),
            (told(Question::Overhead, None), "an overhead of 3.00×", "`gate.overhead.cached`"),
            (told(Question::Growth, Some(true)), "steeper than n,", "state a steeper"),
            (told(Question::Growth, Some(false)), "steeper than n,", "for unrelated inputs"),
        ] {
            assert!(text.contains(message) && text.contains(help), "{text}");
        }
    }

    #[test]
    fn a_call_site_is_pointed_at_only_if_it_could_account_for_a_quarter_of_the_excess() {
        let line = |metric: Metric, excess: f64, grown: u64| {
            let mut check = Check::failed("a", metric);
            (check.comparison.before, check.comparison.after) = (5.0 * excess, 6.0 * excess);
            check.causes = vec![
                cause(PartKind::Function, None, 0, 9),
                cause(PartKind::Site, Some(1), 70, 70 + grown),
                cause(PartKind::Line, Some(2), 0, 1),
            ];
            finding(&[&check], None).line.unwrap()
        };
        assert_eq!([10, 11].map(|grown| line(Metric::Instructions, 12_000.0, grown)), [2, 1]);
        let excess = 4.0 * 1024.0 * 100e-9;
        assert_eq!([1024, 1025].map(|grown| line(Metric::CpuTime, excess, grown)), [2, 1]);
        assert_eq!(line(Metric::CheckWork, 1e9, 1), 1);
    }

    #[test]
    fn the_notes_name_the_first_cause_of_each_kind_and_the_evidence() {
        let notes = |metric: Metric, causes: &[GrownPart]| {
            finding(&[&Check { causes: causes.to_vec(), ..Check::failed("a", metric) }], None).notes
        };
        let lines = [1, 2].map(|line| cause(PartKind::Line, Some(line), 10, 20));
        assert_eq!(
            notes(Metric::Instructions, &lines),
            [
                "line `a.rs:1` grew most: instructions from 10 to 20",
                "evidence: callgrind, 2 runs: 3.00×"
            ]
        );
        let suggests_valgrind =
            |metric, causes| notes(metric, causes).concat().contains("valgrind");
        assert!(suggests_valgrind(Metric::CpuTime, &[]));
        assert!(
            !suggests_valgrind(Metric::CpuTime, &lines) && !suggests_valgrind(Metric::Memory, &[])
        );
    }
}
