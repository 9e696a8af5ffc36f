//! Whole commands, simulated: a call is faulty if `/*!*/` stands before its method.

use std::fs;

use tempfile::TempDir;

use super::{Extent, FILE_NAME, KnownFile};
use crate::report::{
    Allows, ExitStatus, Finding, Kind, Place, Related, Report, Reporter, Severity, UserLine, silent,
};

const FAULT: &str = "/*!*/";
const LIB: &str = "src/lib.rs";

struct Project(TempDir);

/// One command.
#[derive(Clone)]
struct Run {
    extent: Extent,
    accepts: bool,
    kind: Kind,
    /// The lines that it does not reach.
    skips: &'static [u32],
    is_sampled: bool,
}

fn check() -> Run {
    let (extent, kind) = (Extent::of("test"), Kind::Unsorted);
    Run { extent, accepts: false, kind, skips: &[], is_sampled: false }
}

fn accept() -> Run {
    Run { accepts: true, ..check() }
}

impl Project {
    fn new(source: &str) -> Self {
        let project = Project(tempfile::tempdir().unwrap());
        project.write(LIB, source);
        project
    }

    fn accepted(source: &str) -> Self {
        let project = Project::new(source);
        assert_eq!(project.run(accept()).exit_status(), ExitStatus::Success);
        project
    }

    fn write(&self, file: &str, text: &str) {
        ordcheck_files::write_atomically(&self.0.path().join(file), text.as_bytes()).unwrap();
    }

    fn known(&self) -> String {
        fs::read_to_string(self.0.path().join(FILE_NAME)).unwrap()
    }

    /// Each `search` in `file`, with whether it is faulty.
    fn sites(&self, file: &str) -> Vec<(Place, bool)> {
        let text = fs::read_to_string(self.0.path().join(file)).unwrap();
        let sites = text.lines().zip(1..).flat_map(|(text, line)| {
            text.match_indices("search").map(move |(offset, _)| {
                let place = Place { file: file.to_owned(), line, column: offset as u32 + 1 };
                (place, text[..offset].ends_with(FAULT))
            })
        });
        sites.collect()
    }

    fn finding(&self, kind: Kind, place: &Place) -> Finding {
        let (path, operation) = (Some(self.0.path().join(&place.file)), Some("search".to_owned()));
        Finding { path, operation, ..Finding::error(kind, "").at(place) }
    }

    fn run_with(&self, run: &Run, work: impl FnOnce(&Reporter<'_>)) -> Report {
        let root = self.0.path();
        let allows = Allows { root: root.to_owned(), entries: Vec::new() };
        let reporter = Reporter::new("test", &allows, false, &silent);
        reporter.know(KnownFile::in_folder(root).unwrap(), run.accepts);
        reporter.runs(run.extent.clone());
        for (place, is_faulty) in
            self.sites(LIB).iter().filter(|it| !run.skips.contains(&it.0.line))
        {
            reporter.reached(root, place, "search", !run.is_sampled);
            is_faulty.then(|| reporter.add(self.finding(run.kind, place)));
        }
        work(&reporter);
        reporter.finish()
    }

    fn settled(&self, run: Run, work: impl FnOnce(&Reporter<'_>)) -> Report {
        let mut report = self.run_with(&run, work);
        report.settle_known();
        report
    }

    fn run(&self, run: Run) -> Report {
        self.settled(run, |_| {})
    }

    /// The lines of the new findings, and the number of fixed ones, once the source is `source`.
    fn after(&self, source: &str) -> (Vec<u32>, usize) {
        self.write(LIB, source);
        let report = self.run(check());
        (report.findings.iter().filter_map(|finding| finding.line).collect(), report.fixed.len())
    }
}

const ONE: &str = "fn f() {\nlet a = v./*!*/search(|x| x.cmp(&1));\nuse_it(a);\n}";

#[test]
fn a_finding_stays_known_when_it_is_moved_and_reformatted() {
    let project = Project::accepted(ONE);
    let before = project.known();
    let moved = "// New.\r\nfn e() {}\r\npub fn f() {\r\n    let a = v // Why.\r\n        \
                 ./*!*/search(|x| {\r\n x.cmp(&1)\r\n },);\r\n    use_it(a);\r\n}";
    assert_eq!(project.after(moved), (vec![], 0));
    project.write(LIB, &format!("\n\n{ONE}"));
    project.run(accept());
    assert_eq!(project.known(), before);
}

#[test]
fn only_the_new_fault_fails() {
    let project = Project::accepted(ONE);
    let twin = "let b = v./*!*/search(|x| x.cmp(&1));\n";
    for (source, expected) in [
        (ONE.replace("let a", "w./*!*/search(0);\nlet a"), (vec![2], 0)),
        (ONE.replace(";\nuse", "; w./*!*/search(0);\nuse"), (vec![2], 0)),
        (ONE.replace("let a", &format!("{twin}let a")), (vec![2], 0)),
        (ONE.replace("use_it", &format!("{twin}use_it")), (vec![3], 0)),
        (ONE.replace("let a", &format!("{}let a", twin.replace(FAULT, ""))), (vec![], 0)),
        (ONE.replace(FAULT, "").replace("let a", &format!("{twin}let a")), (vec![2], 1)),
        (ONE.replace("&1", "&2"), (vec![2], 1)),
        (ONE.replace("v.", "w."), (vec![2], 1)),
        (format!("{}\n{ONE}", ONE.replace("fn f", "fn g")), (vec![2], 0)),
    ] {
        assert_eq!(project.after(&source), expected, "{source}");
    }
    project.write(LIB, ONE);
    assert_eq!(project.run(Run { kind: Kind::Comparator, ..check() }).findings.len(), 1);
}

#[test]
fn a_fixed_finding_is_listed_until_it_is_dropped_and_then_fails_again() {
    for fixed in [ONE.replace(FAULT, ""), String::new()] {
        let project = Project::accepted(ONE);
        assert_eq!(project.after(&fixed), (vec![], 1));
        assert_eq!(project.run(accept()).fixed.len(), 1);
        assert_eq!([project.after(&fixed), project.after(ONE)], [(vec![], 0), (vec![2], 0)]);
    }
}

#[test]
fn a_run_drops_nothing_that_it_could_not_have_found() {
    let shuffled = || Run { extent: Extent::of("test").shuffled(&[1, 2, 3]), ..accept() };
    let with = |extent| Run { extent, ..shuffled() };
    for (kind, partial) in [
        (Kind::Unsorted, with(Extent::of("test").only(Some("name")))),
        (Kind::Unsorted, with(Extent::of("test").given(["--release"]))),
        (Kind::Unsorted, with(Extent::of("compare"))),
        (Kind::Unsorted, Run { skips: &[2], ..shuffled() }),
        (Kind::Unsorted, Run { is_sampled: true, ..shuffled() }),
        (Kind::HashOrder, accept()),
        (Kind::TieDependence, with(Extent::of("test").shuffled(&[1, 2]))),
        (Kind::TieDependence, with(Extent::of("test").shuffled(&[3]))),
    ] {
        let project = Project::new(ONE);
        project.run(Run { kind, ..shuffled() });
        let before = project.known();
        project.write(LIB, &ONE.replace(FAULT, ""));
        assert!(project.run(partial).fixed.is_empty());
        assert_eq!(project.known(), before);
        assert_eq!(project.run(shuffled()).fixed.len(), 1);
    }
}

#[test]
fn what_two_commands_found_stays_until_neither_finds_it() {
    let project = Project::accepted(ONE);
    let compare = || Run { extent: Extent::of("compare"), ..accept() };
    project.run(compare());
    project.write(LIB, &ONE.replace(FAULT, ""));
    assert_eq!([accept(), compare()].map(|run| project.run(run).fixed.len()), [0, 1]);
}

#[test]
fn accepting_hides_no_failure_and_a_run_that_failed_drops_nothing() {
    let project = Project::accepted(ONE);
    let before = project.known();
    project.write(LIB, "");
    let undecided = Finding { undecided: true, ..Finding::error(Kind::TieDependence, "") };
    for finding in [Finding::error(Kind::Crash, ""), Finding::error(Kind::Timeout, ""), undecided] {
        let report = project.settled(accept(), |reporter| _ = reporter.add(finding));
        assert_eq!(report.exit_status(), ExitStatus::Failure);
    }
    let mut report = Report { failed: true, ..project.run_with(&accept(), |_| {}) };
    report.settle_known();
    assert_eq!(report.exit_status(), ExitStatus::Failure);

    project.write(LIB, "fn g() { v./*!*/search() }");
    let report = project.settled(accept(), |reporter| reporter.problem("a record was lost"));
    assert_eq!((report.exit_status(), report.findings.len()), (ExitStatus::Unable, 1));
    assert_eq!(project.known(), before);
}

#[test]
fn a_known_warning_that_becomes_an_error_fails() {
    let project = Project::new("fn f() { v.search() }");
    let error = project.finding(Kind::HashOrder, &project.sites(LIB)[0].0);
    let warning = Finding { severity: Severity::Warning, ..error.clone() };
    let new =
        |run, it: &Finding| project.settled(run, |all| _ = all.add(it.clone())).findings.len();
    let runs = [(accept(), &warning), (check(), &warning), (check(), &error), (accept(), &error)];
    assert_eq!(runs.map(|(run, finding)| new(run, finding)), [0, 0, 1, 0]);
    assert_eq!([&warning, &error].map(|finding| new(check(), finding)), [0, 0]);
}

#[test]
fn a_finding_in_a_dependency_outlives_its_release_and_belongs_to_each_user_line() {
    let project = Project::new("fn f() {\ntools::a(search);\ntools::b(search);\n}");
    let in_release = |version: &str, source: &str, user_line: Option<usize>| {
        let folder = format!("vendor/tools-{version}");
        project.write(&format!("{folder}/Cargo.toml"), "package.name = 'tools'");
        project.write(&format!("{folder}/{LIB}"), source);
        let (place, _) = project.sites(&format!("{folder}/{LIB}")).pop().unwrap();
        let user_line = user_line.map(|index| UserLine {
            place: project.sites(LIB).swap_remove(index).0,
            path: project.0.path().join(LIB),
        });
        Finding { user_line, ..project.finding(Kind::Unsorted, &place) }
    };
    let new = |run, finding| project.settled(run, |all| _ = all.add(finding)).findings.len();
    for user_line in [None, Some(0)] {
        new(accept(), in_release("1.0.0", "fn a() { v.search(1) }", user_line));
        let patched = in_release("1.0.1", "\nfn a() {\nlet w = v; w.search(1) }", user_line);
        assert_eq!(new(check(), patched), 0);
    }
    assert_eq!(new(check(), in_release("1.0.1", "fn a() { v.search(1) }", Some(1))), 1);
    assert_eq!(new(check(), in_release("1.0.1", "fn b() { v.search(1) }", None)), 1);
}

#[test]
fn an_impl_at_fault_is_known_whichever_calls_it_breaks_until_it_is_edited() {
    let source = "impl Ord for A { fn cmp() { a < b } }\nfn f() {\na.search();\nb.search();\n}";
    let project = Project::new(source);
    let counts = |run, sites: &[usize]| {
        let report = project.settled(run, |reporter| {
            for &site in sites {
                let place = Place { file: LIB.to_owned(), line: 1, column: 1 };
                reporter.add(Finding {
                    impls: vec![(project.0.path().join(LIB), 1)],
                    related: vec![Related { place, message: String::new() }],
                    ..project.finding(Kind::Comparator, &project.sites(LIB)[site].0)
                });
            }
        });
        [report.findings.len(), report.known.len(), report.fixed.len()]
    };
    assert_eq!([counts(accept(), &[1]), counts(check(), &[0, 1])], [[0, 1, 0]; 2]);
    project.write(LIB, &source.replace('<', "<="));
    assert_eq!(counts(check(), &[0, 1]), [1, 0, 1]);
}

#[test]
fn the_file_is_sorted_and_keeps_its_comments_its_line_ends_and_edits_made_meanwhile() {
    let project = Project::accepted(ONE);
    let edited = project.known().replace("[[finding]]", "# Harmless.\n[[finding]]") + "# End.\n";
    project
        .write(LIB, &format!("fn z() {{ v./*!*/search() }}\n{ONE}\nfn a() {{ v./*!*/search() }}"));
    project.settled(accept(), |_| project.write(FILE_NAME, &edited.replace('\n', "\r\n")));
    let known = project.known();
    let order = ["version = 1\r\n", "\"a\"", "# Harmless.", "\"f\"", "\"z\"", "# End."];
    assert!(order.map(|text| known.find(text).unwrap()).is_sorted(), "{known}");
}

#[test]
fn a_file_that_cannot_be_read_is_refused_at_its_line_and_left_alone() {
    let project = Project::accepted(ONE);
    let good = project.known();
    for (text, why) in [
        (
            good.replace("version = 1", "version = 2\nnew = 1"),
            ":3:11: this ordcheck reads version 1",
        ),
        (good.replace("[[finding]]", "<<<<<<< HEAD\n[[finding]]"), "merge conflict"),
        (good.replace("unsorted", "unsroted"), ":6:8: "),
    ] {
        project.write(FILE_NAME, &good);
        let report = project.settled(accept(), |_| project.write(FILE_NAME, &text));
        assert!(report.problems[0].contains(why), "{:?}", report.problems);
        assert_eq!(project.known(), text);
    }
}
