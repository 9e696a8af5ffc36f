//! What every view says about a finding, beyond its message and its source line.

use super::visible;
use crate::report::plural;
use crate::report::{Element, Finding, Mode, Occurrence, Place};

const MOST_CALLERS: usize = 3;
const MOST_CASES: usize = 3;

/// What a fact is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Proof,
    Note,
    Help,
    Reproduce,
}

impl Role {
    pub(super) fn label(self) -> &'static str {
        match self {
            Role::Proof => "proof",
            Role::Note => "note",
            Role::Help => "help",
            Role::Reproduce => "reproduce",
        }
    }
}

/// One line, safe to print.
pub(super) struct Fact {
    pub(super) role: Role,
    pub(super) text: String,
}

/// The proof first, and the command that reproduces the finding last.
pub(super) fn facts(finding: &Finding) -> Vec<Fact> {
    let proof = finding.witness.clone().or_else(|| elements(&finding.elements));
    let partners = finding.together_with.iter();
    let notes = (finding.related.iter().map(|it| format!("{} at {}", it.message, it.place)))
        .chain(finding.notes.iter().cloned())
        .chain(partners.map(|place| format!("matters only together with {place}")))
        .chain(callers(finding).map(|place| format!("called from {place}")))
        .chain(thread(finding))
        .chain(occurrences(&finding.occurrences))
        .chain(finding.allowed_because.iter().map(|reason| format!("allowed: {reason}")));
    (proof.map(|text| (Role::Proof, text)).into_iter())
        .chain(notes.map(|text| (Role::Note, text)))
        .chain(finding.help.clone().map(|text| (Role::Help, text)))
        .chain(
            finding.reproduce.as_deref().map(visible::command).map(|text| (Role::Reproduce, text)),
        )
        .map(|(role, text)| Fact { role, text: visible::line(&text).into_owned() })
        .collect()
}

/// `FILE[:LINE[:COLUMN]]`, safe to print.
pub(super) fn location(finding: &Finding) -> Option<String> {
    let text = finding.place().map(|place| place.to_string()).or_else(|| finding.file.clone())?;
    Some(visible::line(&text).into_owned())
}

fn elements(elements: &[Element]) -> Option<String> {
    let described = elements.iter().filter_map(|element| match (&element.text, element.index) {
        (Some(text), Some(index)) => Some(format!("{text} (element {index})")),
        (Some(text), None) => Some(text.clone()),
        (None, index) => index.map(|index| format!("element {index}")),
    });
    described.reduce(|all, next| format!("{all}, {next}"))
}

/// The frames above the finding's own, without std's. In a dependency they start at the user's line.
pub(super) fn callers(finding: &Finding) -> impl Iterator<Item = &Place> {
    let users = finding.user_line.as_ref().map(|it| &it.place);
    let (file, line) = match users {
        Some(place) => (Some(&place.file), Some(place.line)),
        None => (finding.file.as_ref(), finding.line),
    };
    let is_shown = |place: &Place| {
        Some(place.line) == line && file.is_some_and(|file| place.file.ends_with(file))
    };
    let above = finding.callers.iter().rposition(is_shown).map_or(0, |index| index + 1);
    let frames = finding.callers[above..].iter();
    users
        .into_iter()
        .chain(frames.filter(|place| !place.file.starts_with("/rustc/")))
        .take(MOST_CALLERS)
}

fn thread(finding: &Finding) -> Option<String> {
    let name = finding.thread.as_deref().filter(|name| *name != "main")?;
    Some(format!("in the test or thread `{name}`"))
}

/// "seen in `a` (cached, full), `b` (shuffle with seed 2) and 4 more cases"
fn occurrences(occurrences: &[Occurrence]) -> Option<String> {
    let mut seen = std::collections::HashSet::new();
    let names = occurrences.iter().map(|run| run.case.as_str());
    let cases: Vec<&str> = names.filter(|case| seen.insert(*case)).collect();
    let described = cases.iter().take(MOST_CASES).map(|&case| {
        let runs = || occurrences.iter().filter(|run| run.case == case);
        let modes = Mode::ALL.into_iter().filter_map(|mode| {
            let seed = runs().find(|run| run.mode == mode)?.seed;
            Some(seed.map_or(mode.to_string(), |seed| format!("{mode} with seed {seed}")))
        });
        format!("`{case}` ({})", modes.collect::<Vec<_>>().join(", "))
    });
    let listed = described.reduce(|all, next| format!("{all}, {next}"))?;
    Some(match cases.len().saturating_sub(MOST_CASES) {
        0 => format!("seen in {listed}"),
        more => format!("seen in {listed} and {}", plural(more, "more case")),
    })
}
