//! Each view of one report that holds everything, in friendly text and in hostile text.

use crate::report::{CommandReport, Section};
use std::fs;

use proptest::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

use super::*;
use crate::report::{
    BuildReport, CaseReport, Cell, Detail, Diagnostic, Diff, DiffLine, Element, Excerpt, FileDiff,
    Finding, Hunk, Kind, LineTag, Mode, Occurrence, Place, Report, Severity, UnusedAllow, Verdict,
};

const SOURCE: &str = "\u{feff}fn main() {\r\n    let é = table.binary_search(&7);\r\n}\r\n";
const HOSTILE: &str = "<script>alert(1)</script> & \"'`|*_[a](b) $(x) %0A,:\x1b[31m\0\x07\u{9b}\u{202e}\u{ffff}\r\n::error::x ]]>";

fn cell(mode: Mode, verdict: Verdict) -> Cell {
    Cell {
        mode,
        verdict,
        runs: 1,
        seconds: 0.25,
        cpu_seconds: None,
        cost: Some(1.04),
        checks: mode.runs_checks().then_some(12_345),
        check_work: None,
        seeds: Vec::new(),
    }
}

fn case(name: &str, under_full: Verdict) -> CaseReport {
    CaseReport {
        name: name.to_owned(),
        generator: "tables".to_owned(),
        cells: vec![cell(Mode::Plain, Verdict::Pass), cell(Mode::Full, under_full)],
        ..CaseReport::default()
    }
}

fn diff(name: &str, removed: &str, added: &str) -> Diff {
    let line = |tag, text: &str| DiffLine { tag, text: text.to_owned() };
    let lines = vec![
        line(LineTag::Context, "head"),
        line(LineTag::Removed, removed),
        line(LineTag::Added, added),
    ];
    let file = FileDiff {
        name: name.to_owned(),
        summary: "first differs at line 2".to_owned(),
        hunks: vec![Hunk { left_line: 1, right_line: 1, lines }],
        truncated: false,
    };
    Diff {
        left: "plain".to_owned(),
        right: "full".to_owned(),
        files: vec![file],
        ..Diff::default()
    }
}

fn unsorted(case: &str) -> Finding {
    let place = Place { file: "main.rs".to_owned(), line: 2, column: 19 };
    Finding {
        witness: Some("30 > 20   (elements 4 and 5 of 10)".to_owned()),
        help: Some("sort it first".to_owned()),
        reproduce: Some("cargo ordcheck compare tables --mode full".to_owned()),
        occurrences: vec![Occurrence {
            position: 0,
            case: case.to_owned(),
            mode: Mode::Full,
            seed: None,
        }],
        ..Finding::error(Kind::Unsorted, "this slice is not sorted").at(&place)
    }
}

fn empty_report() -> Report {
    Report { command: "compare".to_owned(), ..Report::default() }
}

fn failing_report() -> (TempDir, Report) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("main.rs"), SOURCE).unwrap();
    let mut report = Report { root: folder.path().to_owned(), ..empty_report() };
    report.cases =
        vec![case("tables::a", Verdict::Pass), case("tables::宽", Verdict::Fail(Kind::Unsorted))];
    let diff = Some(diff("stdout", "r1 r2 r3", "r1 r9 r3"));
    report.findings.push(Finding { diff, ..unsorted("tables::宽") });
    (folder, report)
}

/// A report with `text` wherever a user's text can be.
fn report_saying(text: &str) -> (TempDir, Report) {
    let (folder, mut report) = failing_report();
    let owned = || text.to_owned();
    fs::write(folder.path().join("main.rs"), format!("\n{:18}{text}\n{text}", "")).unwrap();
    report.cases.push(CaseReport { generator: owned(), ..case(text, Verdict::Fail(Kind::Crash)) });
    report.builds.push(BuildReport { generator: owned(), verified: false, proof: owned() });
    report.findings.push(Finding {
        kind: Kind::Crash,
        file: Some(owned()),
        message: owned(),
        witness: Some(owned()),
        notes: vec![owned()],
        help: Some(owned()),
        thread: Some(owned()),
        diff: Some(Diff { left: owned(), saved: Some(text.into()), ..diff(text, text, "x") }),
        stderr: Some(owned()),
        reproduce: Some(owned()),
        ..unsorted(text)
    });
    report.notes.push(owned());
    report.problems.push(owned());
    (folder, report)
}

fn plain_terminal(report: &Report, detail: Detail) -> String {
    unstyled(&terminal(report, detail))
}

#[track_caller]
fn assert_printable(text: &str) {
    let acts =
        |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || "\u{202e}\u{ffff}".contains(c);
    assert_eq!(text.chars().find(|&c| acts(c)), None, "{text}");
}

#[test]
fn the_terminal_shows_the_source_the_proof_the_diff_and_the_matrix() {
    let (_folder, report) = failing_report();
    let expected = "\
error[unsorted]: this slice is not sorted
 --> main.rs:2:19
  |
2 |     let é = table.binary_search(&7);
  |                   ^^^^^^^^^^^^^
  |
  = 30 > 20   (elements 4 and 5 of 10)
  = note: seen in `tables::宽` (full)
  = help: sort it first
  = reproduce: cargo ordcheck compare tables --mode full

    --- plain
    +++ full
    stdout: first differs at line 2
    @@ -1 +1 @@
     head
    -r1 r2 r3
    +r1 r9 r3

Wall time of one run, and cost against plain
  case        plain         full  checks  verdict
  tables::a   250ms  250ms 1.04×  12,345  ok
  tables::宽  250ms     unsorted  12,345  unsorted

ordcheck compare failed: 1 of 2 cases ok, 1 error
";
    assert_eq!(plain_terminal(&report, Detail::Usual), expected);
}

#[test]
fn a_place_that_the_file_no_longer_has_is_named_but_not_quoted() {
    let (_folder, mut report) = failing_report();
    for (line, column) in [(99, 1), (2, 99), (0, 1)] {
        (report.findings[0].line, report.findings[0].column) = (Some(line), Some(column));
        let text = plain_terminal(&report, Detail::Least);
        assert!(text.contains(&format!("--> main.rs:{line}:{column}\n")), "{text}");
        assert!(!text.contains('^'), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_huge_source_file_is_named_but_not_quoted() {
    let (folder, report) = failing_report();
    let source = fs::File::options().write(true).open(folder.path().join("main.rs")).unwrap();
    source.set_len((64 << 20) + 1).unwrap();
    let text = plain_terminal(&report, Detail::Least);
    assert!(text.contains("--> main.rs:2:19\n") && !text.contains('^'), "{text}");
}

#[test]
fn quiet_says_nothing_about_a_run_that_passed() {
    let mut report = empty_report();
    report.cases.push(case("tables::a", Verdict::Pass));
    assert_eq!(terminal(&report, Detail::Least), "");
}

#[test]
fn a_long_matrix_keeps_its_failures_and_sums_the_rest() {
    let (_folder, mut report) = failing_report();
    report.cases.extend((0..999).map(|n| case(&format!("tables::n{n}"), Verdict::Pass)));
    let text = plain_terminal(&report, Detail::Usual);
    let total = text.lines().find(|line| line.contains("(1,000 passing cases)")).expect(&text);
    assert!(total.contains("4m10s 1.00×") && total.contains("12,345,000"), "{total}");
    assert!(text.contains("  tables::宽  ") && !text.contains("tables::n7"), "{text}");
    assert!(plain_terminal(&report, Detail::All).contains("tables::n998"));
}

#[test]
fn many_findings_of_one_kind_do_not_bury_another_kind() {
    let (_folder, mut report) = failing_report();
    let missing = |n| Finding::error(Kind::GoldenMissing, format!("no golden {n}"));
    report.findings.splice(0..0, (0..25).map(missing));
    let text = plain_terminal(&report, Detail::Usual);
    assert_eq!(text.matches("error[golden-missing]").count(), 20);
    assert!(text.contains("5 more `golden-missing` findings") && text.contains("error[unsorted]"));
}

#[test]
fn only_the_part_of_a_line_that_changed_is_emphasised() {
    let changed = |removed, added| {
        let lines = changes::lines_of(&diff("stdout", removed, added).files[0].hunks[0]);
        lines.into_iter().skip(1).map(|line| line.changed).collect::<Vec<_>>()
    };
    assert_eq!(changed("r1 r2 r3", "r1 r9 r3"), ["2", "9"]);
    assert_eq!(changed("aa", "aaa"), ["", "a"]);
    assert_eq!(changed("a b", "a\u{a0}b"), [" ", "\\u{a0}"]);
    assert_eq!(changed("this", "another"), ["", ""]);
}

#[test]
fn an_error_points_into_its_file_and_keeps_its_context() {
    let excerpt =
        Excerpt { path: "ordcheck.toml".into(), text: "a = 1\r\nnmae = 2\r\n".into(), span: 7..11 };
    let diagnostic = Diagnostic::new("unknown key `nmae`").at(excerpt).help("did you mean `name`?");
    let failure = anyhow::Error::new(diagnostic).context("cannot load");
    let expected = "\
error: cannot load: unknown key `nmae`
 --> ordcheck.toml:2:1
  |
2 | nmae = 2
  | ^^^^
  |
  = help: did you mean `name`?
";
    assert_eq!(unstyled(&error(&failure)), expected);
}

/// Checks that `now` has all that `promised` has. Objects may have gained fields.
fn assert_keeps(promised: &Value, now: &Value, at: &str) {
    match (promised, now) {
        (Value::Object(promised), Value::Object(now)) => {
            for (key, value) in promised {
                let at = format!("{at}.{key}");
                assert_keeps(value, now.get(key).expect(&at), &at);
            }
        }
        (Value::Array(promised), Value::Array(now)) if promised.len() == now.len() => {
            promised.iter().zip(now).for_each(|(promised, now)| assert_keeps(promised, now, at));
        }
        _ => assert_eq!(promised, now, "{at}"),
    }
}

#[derive(Debug)]
struct Blessed;

impl CommandReport for Blessed {
    fn json(&self) -> serde_json::Result<(&'static str, Value)> {
        let file = r#"[{"path": "golden/tables/output.stdout", "change": "updated"}]"#;
        Ok(("blessed", file.parse()?))
    }

    fn sections(&self, _: Detail) -> Vec<Section> {
        Vec::new()
    }
}

#[test]
fn json_keeps_every_field_of_its_first_version() {
    let (_folder, mut report) = failing_report();
    report.cases.remove(0);
    let finding = &mut report.findings[0];
    finding.operation = Some("binary_search".into());
    finding.elements.push(Element { index: Some(4), text: Some("30".into()) });
    finding.callers.push(Place { file: "lib.rs".into(), line: 3, column: 5 });
    let (kind, file) = (Kind::TieDependence, "src".into());
    report.unused_allows.push(UnusedAllow { kind, file, line: None, config_line: 9 });
    let proof = "plain: no checks compiled in".into();
    report.builds.push(BuildReport { generator: "tables".into(), verified: true, proof });
    report.own = Some(Box::new(Blessed));

    let fixture = include_str!("../../../tests/fixtures/formats/report-v1.json");
    let [promised, now] = [fixture, &json(&report).unwrap()].map(|text| text.parse().unwrap());
    assert_keeps(&promised, &now, "report");
}

#[test]
fn junit_fails_exactly_when_the_command_does() {
    type Change = fn(&mut Report);
    fn warning() -> Finding {
        Finding { severity: Severity::Warning, ..unsorted("tables::a") }
    }
    let changes: [(Change, &str); 7] = [
        (|_| (), r#"failures="0" errors="0""#),
        (|report| report.findings.push(warning()), r#"failures="0" errors="0""#),
        (
            |report| (report.findings, report.deny_warnings) = (vec![warning()], true),
            r#"failures="1" errors="0""#,
        ),
        (|report| report.findings.push(unsorted("other")), r#"failures="1" errors="0""#),
        (|report| report.failed = true, r#"failures="1" errors="0""#),
        (|report| report.undecided = true, r#"failures="0" errors="1""#),
        (|report| report.problems.push("no check ran".into()), r#"failures="0" errors="1""#),
    ];
    for (change, counts) in changes {
        let mut report = empty_report();
        report.cases.push(case("tables::a", Verdict::Pass));
        change(&mut report);
        let xml = junit(&report).unwrap();
        assert!(xml.lines().nth(1).unwrap().contains(counts), "{counts} in {xml}");
    }
}

#[test]
fn junit_shows_a_finding_in_the_cell_that_it_failed() {
    let (_folder, report) = failing_report();
    let xml = junit(&report).unwrap();
    let (_, failed) = xml.split_once(r#"name="tables::宽::full""#).expect(&xml);
    assert!(failed.contains(r#"type="unsorted""#) && failed.contains("30 &gt; 20"), "{xml}");
    assert_eq!(xml.matches("<testcase").count(), 4, "{xml}");
}

#[test]
fn annotations_name_files_from_the_top_of_the_repository() {
    let (folder, mut report) = failing_report();
    report.root = folder.path().join("a,b");
    fs::create_dir(&report.root).unwrap();
    let text = annotations(&report, Some(folder.path()));
    let start = "::error file=a%2Cb/main.rs,line=2,col=19,title=ordcheck unsorted::\
                 this slice is not sorted%0A30 > 20";
    assert!(text.starts_with(start), "{text}");

    report.findings[0].path = Some("/elsewhere/main.rs".into());
    let text = annotations(&report, Some(folder.path()));
    assert!(!text.contains("file=") && text.contains("%0Aat main.rs:2:19"), "{text}");
}

#[test]
fn no_kind_takes_all_ten_annotations_of_a_level() {
    let (_folder, mut report) = failing_report();
    let first = report.findings.remove(0);
    for (kind, severity) in [
        (Kind::Unsorted, Severity::Error),
        (Kind::Crash, Severity::Error),
        (Kind::Comparator, Severity::Warning),
    ] {
        report.findings.extend(vec![Finding { kind, severity, ..first.clone() }; 12]);
    }
    let text = annotations(&report, None);
    let count = |kind| text.matches(&format!("title=ordcheck {kind}::")).count();
    assert_eq!(["unsorted", "crash", "comparator"].map(count), [5, 5, 10]);
}

#[test]
fn the_step_summary_is_appended_and_stays_within_githubs_limit() {
    let (folder, mut report) = failing_report();
    report.findings = vec![report.findings[0].clone(); 40];
    let path = folder.path().join("summary.md");
    let earlier = "x".repeat((1 << 20) - 3000);
    fs::write(&path, &earlier).unwrap();
    append_step_summary(&report, &path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let added = text.strip_prefix(&earlier).unwrap();
    assert!(added.len() <= 3000 && added.contains("does not fit"), "{added}");
    assert!(added.starts_with("## ordcheck compare failed") && added.contains("binary_search"));
    assert_eq!(added.matches("<pre>").count(), added.matches("</pre>").count());
}

#[test]
fn hostile_text_stays_text() {
    let (_folder, report) = report_saying(HOSTILE);

    let styled = terminal(&report, Detail::All) + &problems(&report);
    let colour = regex::Regex::new("\x1b\\[(0|1|2|7|32|33|9[1-6])m").unwrap();
    assert_printable(&colour.replace_all(&styled, ""));
    assert!(
        unstyled(&styled).contains(r"\u{1b}[31m\u{0}\u{7}\u{9b}\u{202e}\u{ffff}\r\n::error::x")
    );

    let summary = markdown::summary(&report, usize::MAX);
    for document in [&html(&report).unwrap(), &junit(&report).unwrap(), &summary] {
        assert_printable(document);
        assert!(document.contains("alert(1)"), "{document}");
        assert!(!document.contains("<script") && !document.contains("]]>"), "{document}");
    }
    let row = summary.lines().rfind(|line| line.starts_with('|')).unwrap();
    assert!(row.contains(r#"&amp; "'\`\|\*\_\[a\](b) \$(x)"#), "{row}");

    let commands = annotations(&report, None);
    assert_printable(&commands);
    assert_eq!(commands.lines().count(), 3, "{commands}");
    assert!(commands.contains("%250A%2C%3A"), "{commands}");

    let parsed: serde_json::Value = serde_json::from_str(&json(&report).unwrap()).unwrap();
    assert_eq!(parsed["findings"][1]["message"], HOSTILE);
    assert_eq!(parsed["exit_status"], 2);
}

#[test]
fn the_runner_is_told_to_ignore_commands_in_a_generators_output() {
    for command in ["  ::add-mask::x\n", "a ##[error]b\n"] {
        let shielded = shield_from_runner(command);
        let token = shielded.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
        assert!(shielded.ends_with(&format!("\n{command}::{token}::\n")), "{shielded}");
    }
    assert_eq!(shield_from_runner("tables::a ok\n"), "tables::a ok\n");
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn no_text_or_column_breaks_a_view(text in "(?s)(.|[\0-~]){0,30}", column in 0..60u32, cut in 0..40usize) {
        let (_folder, mut report) = report_saying(&text);
        report.findings[0].column = Some(column);
        let excerpt = Excerpt { path: "a".into(), text: text.as_str().into(), span: cut..column as usize };
        let failure = Diagnostic::new(&text).at(excerpt).help(&text).into();
        assert_printable(&unstyled(&(terminal(&report, Detail::All) + &error(&failure))));
        assert_printable(&html(&report).unwrap());
        assert_printable(&junit(&report).unwrap());
        assert_printable(&markdown::summary(&report, usize::MAX));
        prop_assert_eq!(annotations(&report, None).lines().count(), 3);
    }
}
