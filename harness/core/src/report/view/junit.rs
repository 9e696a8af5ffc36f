//! The report as JUnit XML, which holds a failure exactly when the exit status is not 0.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use anyhow::{Context, Result};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{facts, outline, terminal, unstyled, visible};
use crate::report::{CaseReport, ExitStatus, Kind, Report, Verdict};

/// A suite for each generator, with a test for each case and mode, and one more suite for
/// whatever belongs to no cell of the matrix.
pub fn junit(report: &Report) -> Result<String> {
    let mut writer = Writer::new(report);
    let mut suites: BTreeMap<&str, TestSuite> = BTreeMap::new();
    for case in &report.cases {
        let suite = suites.entry(&case.generator);
        let suite = suite.or_insert_with(|| TestSuite::new(visible::line(&case.generator)));
        for cell in &case.cells {
            let mut test = writer.cell(case, cell.mode.name(), cell.verdict);
            test.set_time(seconds(cell.seconds * f64::from(cell.runs)));
            suite.add_test_case(test);
        }
        suite.add_test_cases(case.golden.map(|verdict| writer.cell(case, "golden", verdict)));
    }
    let mut document = quick_junit::Report::new("ordcheck");
    document.set_time(seconds(report.seconds)).add_test_suites(suites.into_values());
    let rest = writer.rest(document.failures > 0);
    document.add_test_suites((rest.tests > 0).then_some(rest));
    document.to_string().context("cannot write the report as JUnit XML")
}

fn seconds(value: f64) -> Duration {
    Duration::try_from_secs_f64(value).unwrap_or_default()
}

struct Writer<'a> {
    report: &'a Report,
    /// For each case and kind, the findings that showed in it.
    causes: HashMap<(&'a str, Kind), Vec<usize>>,
    /// Each finding as text, once some test has shown it.
    shown: HashMap<usize, String>,
}

impl<'a> Writer<'a> {
    fn new(report: &'a Report) -> Self {
        let mut causes: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, finding) in report.findings.iter().enumerate() {
            for run in &finding.occurrences {
                let known = causes.entry((run.case.as_str(), finding.kind)).or_default();
                if known.last() != Some(&index) {
                    known.push(index);
                }
            }
        }
        Self { report, causes, shown: HashMap::new() }
    }

    fn cell(&mut self, case: &'a CaseReport, column: &str, verdict: Verdict) -> TestCase {
        let status = match verdict {
            Verdict::Pass | Verdict::Allowed | Verdict::Known => TestCaseStatus::success(),
            Verdict::Skipped => TestCaseStatus::skipped(),
            Verdict::Fail(kind) => {
                let causes = self.causes.get(&(&case.name, kind)).cloned();
                self.failure(kind, &causes.unwrap_or_default())
            }
        };
        let mut test = TestCase::new(format!("{}::{column}", visible::line(&case.name)), status);
        test.set_classname(visible::line(&case.generator));
        test
    }

    fn failure(&mut self, kind: Kind, causes: &[usize]) -> TestCaseStatus {
        let first = causes.first().map(|&index| &self.report.findings[index].message);
        let texts: Vec<String> = causes.iter().map(|&index| self.show(index)).collect();
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(kind.to_string()).set_description(texts.join("\n"));
        status.set_message(visible::line(first.unwrap_or(&kind.to_string())));
        status
    }

    fn show(&mut self, index: usize) -> String {
        let Report { findings, root, .. } = self.report;
        let render = || unstyled(&terminal::finding(&findings[index], root));
        self.shown.entry(index).or_insert_with(render).clone()
    }

    /// The findings that no cell has shown, the problems, and the result of the command itself.
    fn rest(mut self, a_cell_failed: bool) -> TestSuite {
        let report = self.report;
        let mut tests = Vec::new();
        for (index, finding) in report.findings.iter().enumerate() {
            if self.shown.contains_key(&index) {
                continue;
            }
            let place = facts::location(finding).map(|place| format!(" at {place}"));
            let name = format!("{}{}", finding.kind, place.unwrap_or_default());
            let mut test = TestCase::new(name, TestCaseStatus::success());
            if report.is_fatal(finding) {
                test.status = self.failure(finding.kind, &[index]);
            } else {
                test.set_system_out(self.show(index));
            }
            tests.push(test);
        }
        let is_explained = a_cell_failed || report.findings.iter().any(|one| report.is_fatal(one));
        let whole = match report.exit_status() {
            ExitStatus::Success => report.cases.is_empty().then(TestCaseStatus::success),
            ExitStatus::Failure if is_explained => None,
            ExitStatus::Failure => Some(self.whole_command(NonSuccessKind::Failure)),
            _ => Some(self.whole_command(NonSuccessKind::Error)),
        };
        tests.extend(whole.map(|status| TestCase::new(&report.command, status)));

        let name = format!("ordcheck {}", report.command);
        let mut suite = TestSuite::new(&name);
        for mut test in tests {
            test.set_classname(&name);
            suite.add_test_case(test);
        }
        suite
    }

    fn whole_command(&self, kind: NonSuccessKind) -> TestCaseStatus {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(outline::status(self.report).text);
        status.set_description(unstyled(&terminal::problems(self.report)));
        status
    }
}
