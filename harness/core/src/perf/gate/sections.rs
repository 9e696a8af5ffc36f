//! The gate's report as tables and charts, which every view renders.

use std::collections::BTreeSet;

use super::findings::{failures, headline};
use super::report::LeftOut;
use super::wording::times;
use super::{Check, GateReport, GrownPart, InputState, Metric, Question, Verdict};
use crate::perf::change;
use crate::perf::growth::line_section;
use crate::report::{
    BarChart, Column, CommandReport, Detail, Mode, Section, Table, Text, Tone, count, plural,
};

/// The findings name every failure; the worst few also get their tables and charts.
const MOST_EXPLAINED: usize = 6;

const USUAL_LINES: usize = 5;

const FLOORS: &str = "A limit is wider than its tolerance where the figure is so small that the \
                      start of a process could move it that far.";

const LESS_NOISE: &str = "Allow more samples with `--time-limit`, install valgrind, or widen the \
    budget or `gate.tolerance`.";

impl CommandReport for GateReport {
    fn json(&self) -> serde_json::Result<(&'static str, serde_json::Value)> {
        Ok(("gate", serde_json::to_value(self)?))
    }

    /// What was decided and on what evidence, then what explains each failure.
    fn sections(&self, detail: Detail) -> Vec<Section> {
        if detail == Detail::Least {
            return Vec::new();
        }
        let mut sections = vec![self.evidence()];
        let against = self.against.as_deref().unwrap_or_default();
        for (question, title) in [
            (Question::Overhead, "Overhead".to_owned()),
            (Question::Regression, format!("Change since {against}")),
            (Question::Growth, "Growth".to_owned()),
        ] {
            let asked = self.checks.iter().filter(|check| check.question == question);
            let checks: Vec<_> = asked.filter(|check| is_shown(check)).collect();
            if !checks.is_empty() {
                let section = Section::new(title).table(table(question, checks));
                let has_floors = question == Question::Regression;
                sections.push(if has_floors { section.paragraph(FLOORS) } else { section });
            }
        }
        // The tables of every mode would bury the one with a steep line.
        let is_all = detail == Detail::All;
        let shown = self.lines.iter().filter(|series| {
            is_all
                || series.flagged().next().is_some()
                || (series.is_judged && series.mode == Mode::Plain)
        });
        sections.extend(
            shown.map(|it| line_section(it, if is_all { usize::MAX } else { USUAL_LINES })),
        );
        let failures = failures(&self.checks);
        sections.extend(failures.iter().take(MOST_EXPLAINED).map(|group| explanation(group[0])));
        sections.extend(self.not_compared());
        sections.extend(self.undecided());
        sections
    }
}

impl GateReport {
    fn evidence(&self) -> Section {
        let source = |check: &Check| match (&check.comparison.metric, &self.valgrind) {
            (Metric::Instructions, Some(version)) => {
                format!("instruction counts from callgrind {version}")
            }
            (metric, None) if metric.is_paired() => {
                format!("{} (valgrind was not found)", metric.source())
            }
            (metric, _) => metric.source().to_owned(),
        };
        let sources =
            Vec::from_iter(self.checks.iter().map(source).collect::<BTreeSet<_>>()).join("; ");
        let [passed, failed, open] =
            [Verdict::Pass, Verdict::Fail, Verdict::Undecided].map(|verdict| {
                self.checks.iter().filter(|it| it.comparison.verdict == verdict).count()
            });
        let failed = failed + self.lines.iter().flat_map(|series| series.flagged()).count();
        let mut section = Section::new("Performance gate").paragraph(match &*sources {
            "" => "No cost was compared.".to_owned(),
            _ => format!(
                "{passed} within limits, {failed} over, {open} undecided. Evidence: {sources}."
            ),
        });
        if let Some(path) = &self.saved {
            section = section.paragraph(format!("Saved the baseline `{path}`."));
        }
        section
    }

    fn not_compared(&self) -> Option<Section> {
        if self.inputs.is_empty() && self.left_out.is_empty() && self.other_output.is_empty() {
            return None;
        }
        let mut inputs = Table::new([Column::text("case"), Column::text("input")]);
        for input in &self.inputs {
            let change = match input.change {
                InputState::New => "new",
                InputState::Removed => "removed",
                InputState::Changed => "changed",
            };
            inputs.row([Text::from(input.case.as_str()), Text::toned(change, Tone::Warning)]);
        }
        let mut section = Section::new("Differences in what is measured").table(inputs);
        if let Some(first) = self.other_output.first() {
            let more = match self.other_output.len() - 1 {
                0 => String::new(),
                others => format!(" and of {}", plural(others, "other case")),
            };
            section = section.paragraph(format!(
                "The output of `{first}`{more} is not what it was in `{}`, so the costs may be those \
                 of other work. With a `golden`, an unintended change fails.",
                self.against.as_deref().unwrap_or_default()
            ));
        }
        for LeftOut { figures, reason } in &self.left_out {
            section = section.paragraph(format!("Left out: {figures}, because {reason}."));
        }
        Some(match self.renew.as_ref().filter(|_| self.is_stale || !self.other_output.is_empty()) {
            Some(renew) => section.paragraph(format!("Renew the baseline with `{renew}`.")),
            None => section,
        })
    }

    fn undecided(&self) -> Option<Section> {
        let open =
            self.checks.iter().filter(|check| check.comparison.verdict == Verdict::Undecided);
        let sentence = |Check { case, mode, compared_with, comparison, .. }: &Check| {
            let what = format!("the {} of `{case}` in `{mode}`", comparison.metric.name());
            let (limit, method) = (times(comparison.limit), comparison.method());
            format!(
                "Noise hides whether {what}, against {compared_with}, is within {limit} ({method})."
            )
        };
        let mut section = open.map(sentence).fold(Section::new("Undecided"), Section::paragraph);
        if !section.blocks.is_empty() {
            section = section.paragraph(LESS_NOISE);
        }
        let section = self.undecided.iter().fold(section, Section::paragraph);
        (!section.blocks.is_empty()).then_some(section)
    }
}

/// Counts that did not move would bury the rest.
fn is_shown(check: &Check) -> bool {
    let comparison = &check.comparison;
    let is_a_count = matches!(comparison.metric, Metric::CheckWork | Metric::Statistic(_));
    !is_a_count || comparison.verdict != Verdict::Pass || comparison.after != comparison.before
}

fn table(question: Question, mut checks: Vec<&Check>) -> Table {
    let [before, after] = match question {
        Question::Overhead => ["plain", "checked"],
        Question::Regression => ["before", "after"],
        Question::Growth => ["smaller", "largest"],
    };
    let words = ["case", "mode", "evidence"].map(Column::text);
    let numbers = [before, after, "ratio", "limit"].map(Column::number);
    let mut table = Table::new(words.into_iter().chain(numbers).chain([Column::text("verdict")]));
    // A view may cut a long table short.
    checks.sort_by_key(|check| check.comparison.verdict == Verdict::Pass);
    for check in checks {
        let comparison = &check.comparison;
        let metric = &comparison.metric;
        let verdict = match comparison.verdict {
            Verdict::Pass => Text::toned("ok", Tone::Good),
            Verdict::Fail => Text::toned("over", Tone::Bad),
            Verdict::Undecided => Text::toned("undecided", Tone::Warning),
        };
        let mut ratio = times(comparison.ratio);
        if metric.is_paired() {
            ratio += &format!(" ±{:.1}%", 50.0 * (comparison.high / comparison.low).ln());
        }
        let names = [&*check.case, check.mode.name(), metric.name()].map(Text::from);
        let (before, after) = (metric.figure(comparison.before), metric.figure(comparison.after));
        let figures = [before, after, ratio, times(comparison.limit)].map(Text::from);
        table.row(names.into_iter().chain(figures).chain([verdict]));
    }
    table
}

fn explanation(check: &Check) -> Section {
    let metric = &check.comparison.metric;
    let mut whole = BarChart::new(metric.name());
    if let Some(series) = &check.series {
        for point in &series.points {
            let tone = if point.case == check.case { Tone::Bad } else { Tone::Plain };
            let figure = Text::toned(metric.figure(point.work), tone);
            whole.bar(format!("n = {}", count(point.size)), point.work, figure);
        }
    } else {
        let (before, after) = (check.comparison.before, check.comparison.after);
        let today =
            if check.question == Question::Overhead { check.mode.name() } else { "this tree" };
        whole.bar(&check.compared_with, before, metric.figure(before));
        whole.bar(today, after, Text::toned(metric.figure(after), Tone::Bad));
    }
    let aspect = match check.question {
        Question::Overhead => " with checks",
        Question::Regression => "",
        Question::Growth => " with size",
    };
    let mut section =
        Section::new(format!("What grew in {}: {}{aspect}", check.case, metric.name()))
            .paragraph(format!("The {}.", headline(check)));
    if let Some(exponent) = check.series.as_ref().and_then(|series| series.exponent) {
        section = section.paragraph(format!("At the largest sizes it grows as n^{exponent:.2}."));
    }
    if let Some(case) = check.series.as_ref().and_then(|series| series.unrelated.as_ref()) {
        section =
            section.paragraph(format!("`{case}` is off the others' curve, and was left out."));
    }
    section = section.chart(whole);

    let words = ["kind", "name", "measure"].map(Column::text);
    let mut parts =
        Table::new(words.into_iter().chain(["before", "after", "change"].map(Column::number)));
    for part in &check.causes {
        let names = [part.kind.name(), &part.label(), part.kind.unit()].map(Text::from);
        let mut figures = part.change().cells(|it| part.kind.figure(it as u64), true);
        if part.before_under.is_some() {
            figures[0] = part.figure_before().into();
            figures[2] = Text::toned("more", Tone::Bad);
        }
        parts.row(names.into_iter().chain(figures));
    }
    let Some(kind) = check.causes.first().map(|part| part.kind) else { return section };
    let leading = check.causes.iter().filter(|part| part.kind == kind).map(GrownPart::change);
    let caption = format!("{} by {}", kind.unit(), kind.name());
    section.table(parts).chart(change::chart(caption, leading, |it| kind.figure(it as u64)))
}
