//! From measurements to the report and its exit status. Nothing is spawned.

use std::fs;

use tempfile::TempDir;

use super::Options;
use super::conclusion::Conclusion;
use super::select::{gated_cases, select};
use crate::perf::gate::collect::Measured;
use crate::perf::gate::{
    Check, Evidence, GateReport, GrownPart, Input, InputChange, InputState, Judgement, Key, Metric,
    Question, Tree, Verdict,
};
use crate::perf::measure::PartKind;
use crate::report::ExitStatus::{self, Failure, Success, Unable, Undecided};
use crate::report::{Mode, Place, Report};
use crate::run::Common;
use crate::run::cases::Case;
use crate::run::config::Config;

/// The cases `tool::a`, `tool::b` and `script`, with nothing measured yet.
struct Session {
    folder: TempDir,
    config: Config,
    options: Options,
    cases: Vec<(Case, Input)>,
    measured: Measured,
    judgement: Judgement,
    gate: GateReport,
}

impl Session {
    fn new(more: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(
            "[[generator]]\nname = 'tool'\npackage = 'tool'\nvariant = {{ a = {{}}, b = {{}} }}\n{more}\n\
             [[generator]]\nname = 'script'\ncommand = ['script']"
        );
        fs::write(folder.path().join("ordcheck.toml"), text).unwrap();
        let found = Config::load(&folder.path().join("ordcheck.toml"));
        let (config, options) = (found.unwrap(), Options::default());
        let keys = config.command_keys().unwrap();
        let cases = select(&config, &keys, &options).unwrap();
        let gated_cases = gated_cases(&keys, &options, &cases, false).unwrap();
        let measured = Measured { gated_cases, ..Measured::default() };
        let (judgement, gate) = Default::default();
        Session { folder, config, options, cases, measured, judgement, gate }
    }

    fn check(mut self, question: Question, verdict: Verdict) -> Self {
        let mut check = Check { question, ..Check::failed("tool::b", Metric::Instructions) };
        check.comparison.verdict = verdict;
        self.judgement.checks.push(check);
        self
    }

    fn conclude(&mut self) -> Report {
        let Session { config, options, cases, measured, judgement, gate, .. } = self;
        let reporter = Common::default().reporter("gate", config);
        let conclusion = Conclusion { config, options, cases, measured };
        conclusion.report(std::mem::take(judgement), &reporter, gate)
    }

    fn status(&mut self) -> ExitStatus {
        self.conclude().exit_status()
    }

    fn left_out(&self) -> Vec<&str> {
        self.gate.left_out.iter().map(|it| &*it.figures).collect()
    }
}

fn earlier(case: usize) -> Key {
    Key { case, mode: Mode::Plain, tree: Tree::Earlier }
}

#[test]
fn the_exit_status_is_that_of_the_worst_verdict_that_is_not_allowed() {
    let status = |more: &str, verdicts: &[Verdict]| {
        let add = |session: Session, &verdict| session.check(Question::Overhead, verdict);
        verdicts.iter().fold(Session::new(more), add).status()
    };
    assert_eq!(status("", &[Verdict::Pass]), Success);
    assert_eq!(status("", &[Verdict::Pass, Verdict::Undecided]), Undecided);
    assert_eq!(status("", &[Verdict::Undecided, Verdict::Fail]), Failure);
    let allow = "[[allow]]\nkind = 'regression'\nfile = 'ordcheck.toml'\nreason = 'known'";
    assert_eq!(status(allow, &[Verdict::Fail]), Success);
}

#[test]
fn a_baseline_with_which_nothing_was_compared_is_no_pass() {
    for (question, status) in [(Question::Overhead, Undecided), (Question::Regression, Success)] {
        let mut session = Session::new("").check(question, Verdict::Pass);
        session.gate.against = Some("baseline.toml".into());
        assert_eq!(session.status(), status);
    }
}

#[test]
fn a_case_whose_failure_is_allowed_is_left_out() {
    for (rejected, status) in [(1, Success), (3, Undecided)] {
        let mut session = Session::new("");
        session.measured.gated_cases[..rejected].iter_mut().for_each(|it| it.is_rejected = true);
        assert_eq!((session.status(), session.left_out().len()), (status, rejected));
    }
}

#[test]
fn a_failure_is_reproduced_on_its_case_or_its_series_with_the_same_evidence() {
    let command = |question: Question, options: Options| {
        let mut session = Session { options, ..Session::new("").check(question, Verdict::Fail) };
        session.conclude().findings()[0].reproduce.clone().unwrap()
    };
    let timed = Options {
        against: Some("main".into()),
        evidence: Some(Evidence::Time),
        ..Options::default()
    };
    assert!(
        command(Question::Regression, timed).ends_with(" tool::b --against main --evidence time")
    );
    assert!(command(Question::Growth, Options::default()).ends_with(" tool"));
}

#[test]
fn a_failure_is_placed_in_its_workspace_or_else_at_its_generator() {
    let mut session = Session::new("").check(Question::Overhead, Verdict::Fail);
    let finding = session.conclude().findings()[0].clone();
    assert_eq!((finding.file.as_deref(), finding.line), (Some("ordcheck.toml"), Some(2)));

    let mut session = session.check(Question::Overhead, Verdict::Fail);
    let workspace = session.folder.path().join("workspace");
    ordcheck_files::write_atomically(&workspace.join("a.rs"), b"").unwrap();
    session.measured.workspaces.insert(Key::today(1, Mode::Cached), workspace.clone());
    let place = Some(Place { file: "a.rs".into(), line: 1, column: 0 });
    let cause = GrownPart {
        kind: PartKind::Line,
        name: "a".into(),
        place,
        before: None,
        before_under: None,
        after: 1,
    };
    session.judgement.checks[0].causes.push(cause);
    assert_eq!(session.conclude().findings()[0].path, Some(workspace.join("a.rs")));
}

#[test]
fn a_revision_must_run_every_input_that_it_had() {
    for (case, change, status) in [
        ("tool::a", InputState::New, Success),
        ("tool::a", InputState::Changed, Success),
        ("tool::a", InputState::Removed, Unable),
        ("tool::b", InputState::New, Unable),
    ] {
        let mut session = Session::new("");
        session.options.against = Some("main".into());
        session.measured.earlier_failures.push((earlier(0), "it fails".into()));
        session.gate.inputs.push(InputChange { case: case.into(), change });
        assert_eq!(session.status(), status, "{case} {change:?}");
        assert_eq!(session.left_out() == ["`tool::a`"], status == Success);
    }
}

#[test]
fn a_time_that_needed_the_lost_sources_is_undecided() {
    for (untimed, status) in [(vec![], Success), (vec![Key::today(0, Mode::Plain)], Undecided)] {
        let mut session = Session::new("");
        session.measured.earlier_failures.push((earlier(0), "they are gone".into()));
        session.judgement.untimed = untimed;
        assert_eq!(session.status(), status);
    }
}

#[test]
fn whatever_was_not_measured_is_named() {
    let mut session = Session::new("");
    session.judgement.unjudged.push(("growth".into(), "why".into()));
    session.measured.uncounted.push((earlier(2), "why".into()));
    session.measured.shared.push("outside".into());
    session.measured.commits.push("0123456789abcdef".into());
    let report = session.conclude();
    assert_eq!(
        session.left_out(),
        ["growth", "the instructions of `script`", "any change to `outside`"]
    );
    assert!(report.notes[0].contains("commit 0123456789,"));
    let builds: Vec<_> = report.builds.iter().map(|it| (&*it.generator, it.verified)).collect();
    assert_eq!(builds, [("script", false)]);
}

#[test]
fn a_package_whose_checked_runs_reach_no_check_proves_nothing() {
    let status = |mut session: Session, runs: &[(usize, Tree, Mode, bool)]| {
        for &(case, tree, mode, reached) in runs {
            let costs = &mut session.measured.gated_cases[case].costs;
            costs.entry((tree, mode)).or_default().reached_a_check = reached;
        }
        session.status()
    };
    let idle = (0, Tree::Today, Mode::Cached, false);
    for (runs, expected) in [
        (&[idle][..], Unable),
        (&[idle, (1, Tree::Today, Mode::Full, true)], Success),
        (&[idle, (1, Tree::Earlier, Mode::Cached, true)], Unable),
        (&[idle, (2, Tree::Today, Mode::Cached, true)], Unable),
        (&[(0, Tree::Today, Mode::Plain, false)], Success),
        (&[(2, Tree::Today, Mode::Cached, false)], Success),
    ] {
        assert_eq!(status(Session::new(""), runs), expected, "{runs:?}");
    }
    assert_eq!(status(Session::new("expect-checks = false"), &[idle]), Success);
    let mut session = Session::new("");
    session.measured.gated_cases[1].is_rejected = true;
    assert_eq!(status(session, &[idle]), Success, "the case that failed may have reached one");
}

#[test]
fn an_input_is_sized_by_its_number_its_bytes_or_its_lines() {
    let sizes = |size: &str, texts: &[&str]| {
        let session = Session::new("");
        let root = session.folder.path();
        for (name, text) in ["a.in", "b.in", "c.in"].into_iter().zip(texts) {
            fs::write(root.join(name), text).unwrap();
        }
        let generator = "[[generator]]\nname = 'g'\ncommand = ['g', '{input}']\ninputs = ['*.in']";
        fs::write(root.join("ordcheck.toml"), format!("{generator}\ngate.size = '{size}'"))
            .unwrap();
        let config = Config::load(&root.join("ordcheck.toml")).unwrap();
        let keys = config.command_keys().unwrap();
        let cases = select(&config, &keys, &session.options).unwrap();
        let gated_cases = gated_cases(&keys, &session.options, &cases, false).unwrap();
        [0, 1].map(|index| gated_cases[index].size.unwrap())
    };
    assert_eq!(sizes("auto", &["\u{feff}1000\r\n", "2000"]), [1000, 2000]);
    assert_eq!(sizes("auto", &["1000", "2000", "unrelated"]), [1000, 2000]);
    assert_eq!(sizes("auto", &["1000", "a\nb"]), [4, 3]);
    assert_eq!(sizes("lines", &["a\r\nb\r\n", "a\nb\nc"]), [2, 3]);
}
