//! Puts the judge's answers, and everything that got in their way, into the report.

use std::collections::BTreeSet;

use super::Options;
use crate::gate::config::Evidence;
use crate::gate::earlier::Source;
use crate::gate::findings;
use crate::gate::inputs::Input;
use crate::gate::judge::{Judgement, Key, Subject, Tree};
use crate::gate::measure::Bench;
use crate::gate::report::{Change, Check, GateReport, Question, Verdict};
use crate::plan::Case;
use crate::records::locate_source;
use crate::report::{BuildReport, Finding, Report};
use crate::view::plural;

pub(super) fn conclude(
    report: &mut Report,
    gate: &mut GateReport,
    judgement: Judgement,
    bench: &Bench<'_>,
    cases: &[(Case, Input)],
    options: &Options,
) {
    gate.checks = judgement.checks;
    for mut finding in bench.findings.iter().cloned() {
        let case = finding.occurrences.first().map(|occurrence| occurrence.case.clone());
        finding.reproduce = Some(bench.today.runner.config().command_line("compare", case));
        report.add(finding);
    }
    for group in findings::failures(&gate.checks) {
        report.add(located(&group, bench, cases, gate, options));
    }
    for (figures, reason) in judgement.unjudged {
        gate.leave_out(figures, reason);
    }
    let changed = bench.subjects.iter().filter(|subject| subject.has_other_output());
    gate.other_output = changed.map(|subject| subject.name.clone()).collect();
    for (key, why) in &bench.uncounted {
        gate.leave_out(format!("the instructions of `{}`", bench.subjects[key.case].name), why);
    }
    explain_obstacles(report, gate, bench, &judgement.untimed, options);
    describe_builds(report, bench, cases);

    if !bench.has_wrong_run() {
        explain_gaps(gate, &bench.subjects);
    }
    report.undecided = !gate.undecided.is_empty()
        || gate.checks.iter().any(|check| check.comparison.verdict == Verdict::Undecided);
}

/// With no wrong run to fail the gate, what it did not measure must not look like a pass.
fn explain_gaps(gate: &mut GateReport, subjects: &[Subject]) {
    for subject in subjects.iter().filter(|subject| subject.is_rejected) {
        gate.leave_out(format!("`{}`", subject.name), "it fails, and a failed run has no cost");
    }
    let was_compared = gate.checks.iter().any(|check| check.question == Question::Regression);
    if subjects.iter().all(|subject| subject.is_rejected) {
        gate.undecided.push("No case ran well, so nothing was measured.".to_owned());
    } else if let Some(against) = gate.against.as_ref().filter(|_| !was_compared) {
        gate.undecided
            .push(format!("Of today's cases, nothing could be compared with `{against}`."));
    }
}

/// The finding for a group of failed checks, at its line or else at its generator's table.
fn located(
    group: &[&Check],
    bench: &Bench<'_>,
    cases: &[(Case, Input)],
    gate: &GateReport,
    options: &Options,
) -> Finding {
    let (config, check) = (bench.today.runner.config(), group[0]);
    let index = cases
        .iter()
        .position(|(case, _)| case.name == check.case)
        .expect("every check is of a case");
    let generator = &cases[index].0.generator;
    let mut finding = findings::finding(group, gate.renew.as_deref());
    let workspace =
        bench.workspaces.get(&Key::today(index, check.mode)).map(|folder| folder.as_path());
    match &finding.file {
        Some(file) => {
            finding.path = locate_source(file, workspace.into_iter().chain(config.root.ancestors()))
        }
        None => finding = generator.origin.place("name", finding),
    }
    let name = if check.question == Question::Growth { &generator.name } else { &check.case };
    let against = options.against.iter().flat_map(|revision| ["--against", revision]);
    let timed = (options.evidence == Some(Evidence::Time))
        .then_some(["--evidence", "time"])
        .into_iter()
        .flatten();
    finding.reproduce =
        Some(options.command_line(config, [name.as_str()].into_iter().chain(against).chain(timed)));
    config.allows.apply(finding)
}

fn explain_obstacles(
    report: &mut Report,
    gate: &mut GateReport,
    bench: &Bench<'_>,
    untimed: &[Key],
    options: &Options,
) {
    for file in bench.earlier.iter().flat_map(|tree| &tree.shared) {
        gate.leave_out(
            format!("any change to `{}`", file.display()),
            "it is outside the project, so the earlier sources ran with today's",
        );
    }
    if let Some(revision) = &options.against {
        for (key, why) in &bench.obstacles {
            let case = &bench.subjects[key.case].name;
            // An input that the revision never had may well be one that it cannot take.
            if gate
                .inputs
                .iter()
                .any(|input| input.case == *case && input.change != Change::Removed)
            {
                gate.leave_out(
                    format!("`{case}`"),
                    format!("`{revision}` fails on that input: {why}"),
                );
            } else {
                report
                    .problems
                    .push(format!("the revision `{revision}` cannot run `{case}`: {why}"));
            }
        }
        return;
    }
    let cases: BTreeSet<usize> = untimed.iter().map(|key| key.case).collect();
    if let Some((_, why)) = bench.obstacles.iter().find(|(key, _)| cases.contains(&key.case)) {
        gate.undecided.push(format!(
            "The time of {} was not compared. A saved time is too noisy for that, and the sources from which \
             the baseline was saved cannot be run: {why}. Use `--against REV`, or renew the baseline.",
            plural(cases.len(), "case"),
        ));
    }
    for tree in &bench.earlier {
        if let Source::Commit(commit) = &tree.source {
            report.notes.push(format!(
                "times are paired with commit {commit:.10}, which last changed the baseline"
            ));
        }
    }
}

/// Says how each generator's modes are known, and refuses a package whose checks never ran.
fn describe_builds(report: &mut Report, bench: &Bench<'_>, cases: &[(Case, Input)]) {
    let mut seen = BTreeSet::new();
    for generator in cases
        .iter()
        .map(|(case, _)| &case.generator)
        .filter(|generator| seen.insert(&generator.name))
    {
        let own = || {
            bench
                .subjects
                .iter()
                .zip(cases)
                .filter(|(_, (case, _))| case.generator.name == generator.name)
                .map(|(subject, _)| subject)
        };
        let checked = |subject: &'_ Subject| {
            let costs = subject
                .costs
                .iter()
                .filter(|((tree, mode), _)| *tree == Tree::Today && mode.runs_checks());
            costs.map(|(_, cost)| cost.reached_a_check).max()
        };
        let (name, verified) = (generator.name.clone(), generator.package.is_some());
        if verified
            && !own().any(|subject| subject.is_rejected)
            && own().filter_map(checked).max() == Some(false)
        {
            report.problems.push(format!(
                "the checked runs of `{name}` reached no check, so their cost proves nothing; \
                 to gate it without checks, set `gate.modes = [\"plain\"]`"
            ));
        }
        if !verified {
            let proof = "a command gets its mode in the environment, and may ignore it".to_owned();
            report.builds.push(BuildReport { generator: name, verified, proof });
        }
    }
}
