//! Findings and errors, laid out as rustc lays out its own.

use std::fmt::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::Style;

use super::style::{BOLD, style_of};
use crate::report::view::facts::{self, Role};
use crate::report::view::{changes, source, visible};
use crate::report::{
    Diagnostic, Diff, Excerpt, Finding, LineTag, Related, Report, Severity, Tone, plural,
};

const INDENT: &str = "    ";

/// One finding: its source line, its proof, what the program said and how its output changed.
pub(in crate::report::view) fn finding(finding: &Finding, root: &Path) -> String {
    let level = match finding.severity {
        _ if finding.allowed_because.is_some() => Level::NOTE.with_name("allowed"),
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(visible::line(&finding.message)).id(finding.kind.to_string());
    let mut group = Group::with_title(title);
    if let Some(file) = finding.file.as_deref().map(visible::line) {
        group = match source::quote(finding, root, 0) {
            Some(mut quoted) => group.element(
                Snippet::source(quoted.lines.remove(0))
                    .line_start(quoted.first_line)
                    .path(file)
                    .annotation(AnnotationKind::Primary.span(quoted.marked)),
            ),
            None => group.element(Origin::path(facts::location(finding).unwrap_or_default())),
        };
    }
    let mut facts = facts::facts(finding);
    for (Related { place, message }, (path, _)) in finding.related.iter().zip(&finding.impls) {
        let at_impl =
            Finding { path: Some(path.clone()), ..Finding::error(finding.kind, "").at(place) };
        if let Some(mut quoted) = source::quote(&at_impl, root, 0) {
            let label = format!("{} here", visible::line(message));
            group = group.element(
                Snippet::source(quoted.lines.remove(0))
                    .line_start(quoted.first_line)
                    .path(visible::line(&place.file))
                    .annotation(AnnotationKind::Context.span(quoted.marked).label(label)),
            );
            facts.retain(|fact| !fact.text.starts_with(message));
        }
    }
    let facts = facts.into_iter().map(|fact| match fact.role {
        Role::Proof => Level::NOTE.no_name().message(fact.text),
        role => Level::NOTE.with_name(role.label()).message(fact.text),
    });
    let mut text = render(group.elements(facts));
    if let Some(stderr) = finding.stderr.as_deref().filter(|stderr| !stderr.trim().is_empty()) {
        let muted = style_of(Tone::Muted);
        let _ = writeln!(text, "\n{INDENT}{BOLD}stderr:{BOLD:#}");
        for line in visible::lines(stderr).lines() {
            let _ = writeln!(text, "{INDENT}{muted}|{muted:#} {line}");
        }
    }
    if let Some(difference) = &finding.diff {
        text.push('\n');
        let _ = write_diff(&mut text, difference);
    }
    text
}

fn write_diff(text: &mut String, diff: &Diff) -> std::fmt::Result {
    let [removed, added, muted] = [Tone::Bad, Tone::Good, Tone::Muted].map(style_of);
    writeln!(text, "{INDENT}{removed}--- {}{removed:#}", visible::line(&diff.left))?;
    writeln!(text, "{INDENT}{added}+++ {}{added:#}", visible::line(&diff.right))?;
    for file in &diff.files {
        let (name, summary) = (visible::line(&file.name), visible::line(&file.summary));
        writeln!(text, "{INDENT}{BOLD}{name}{BOLD:#}: {summary}")?;
        for hunk in &file.hunks {
            let (left, right) = (hunk.left_line, hunk.right_line);
            writeln!(text, "{INDENT}{muted}@@ -{left} +{right} @@{muted:#}")?;
            for line in changes::lines_of(hunk) {
                let style = match line.tag {
                    LineTag::Context => Style::new(),
                    LineTag::Removed => removed,
                    LineTag::Added => added,
                };
                write!(text, "{INDENT}{style}{}{}", line.tag.sign(), line.before)?;
                if !line.changed.is_empty() {
                    let emphasis = style.invert();
                    write!(text, "{emphasis}{}{emphasis:#}{style}", line.changed)?;
                }
                writeln!(text, "{}{style:#}", line.after)?;
            }
        }
        if file.truncated {
            writeln!(text, "{INDENT}{muted}…{muted:#}")?;
        }
    }
    if diff.more_files > 0 {
        writeln!(text, "{INDENT}and {}", plural(diff.more_files, "more file"))?;
    }
    if let Some(folder) = &diff.saved {
        let folder = folder.to_string_lossy();
        writeln!(text, "{INDENT}both outputs are in {}", visible::line(&folder))?;
    }
    Ok(())
}

/// The parts of the job that could not be done, as errors.
pub fn problems(report: &Report) -> String {
    report.problems.iter().map(|problem| render(titled(problem))).collect()
}

/// An error that ended the command, with its causes, its place in a file and its help.
pub fn error(error: &anyhow::Error) -> String {
    let diagnostic = error.downcast_ref::<Diagnostic>();
    let whole = diagnostic.map(Diagnostic::to_string);
    let messages = error.chain().map(|cause| match (cause.to_string(), diagnostic) {
        (text, Some(diagnostic)) if Some(&text) == whole.as_ref() => diagnostic.message.clone(),
        (text, _) => text,
    });
    let message = messages.collect::<Vec<_>>().join(": ");
    let excerpt = diagnostic.and_then(|diagnostic| diagnostic.excerpt.as_ref());
    let help = diagnostic.and_then(|diagnostic| diagnostic.help.as_deref());
    let group = titled(&message).elements(excerpt.and_then(snippet));
    render(group.elements(help.map(|help| Level::HELP.message(visible::lines(help)))))
}

fn titled(message: &str) -> Group<'static> {
    Group::with_title(Level::ERROR.primary_title(visible::lines(message)))
}

/// The line on which the excerpt starts, named from the working folder if it is inside it.
fn snippet(excerpt: &Excerpt) -> Option<Snippet<'static, annotate_snippets::Annotation<'static>>> {
    let (number, column) = excerpt.line_and_column();
    let line = excerpt.text.split('\n').nth(number as usize - 1)?;
    let line = visible::source_line(line.trim_end_matches('\r'));
    let marked = excerpt.text.get(excerpt.span.clone()).map_or(0, |text| text.chars().count());
    let offset = |chars| line.char_indices().nth(chars).map_or(line.len(), |(offset, _)| offset);
    let span = offset(column as usize - 1)..offset(column as usize - 1 + marked);
    let here = std::env::current_dir().unwrap_or_default();
    let path = excerpt.path.strip_prefix(here).unwrap_or(&excerpt.path).to_string_lossy();
    let snippet = Snippet::source(line).line_start(number as usize);
    let snippet = snippet.path(visible::line(&path).into_owned());
    Some(snippet.annotation(AnnotationKind::Primary.span(span)))
}

fn render(group: Group<'_>) -> String {
    Renderer::styled().render(&[group]) + "\n"
}
