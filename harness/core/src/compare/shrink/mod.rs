//! Finds the smallest input that still shows a finding. It works on a copy, and keeps the result
//! in the work folder.

mod text;
mod trial;

use std::collections::HashSet;
use std::fs;
use std::time::Instant;

use anyhow::{Context, Result};
use ordcheck_files::{relative_to, slashed, write_atomically};

use super::session::Session;
use crate::report::{Event, Finding, Report, plural};
use crate::run::cases::Case;
use crate::run::output::short_hash;
pub(super) use trial::Evidence;
use trial::{Stop, Trial};

const LARGEST_INPUT: u64 = 64 << 20;

/// Shrinks the input of each finding in `report`. `evidence` has an entry for each of `cases`.
pub(super) fn findings(
    session: &Session<'_>,
    cases: &[Case],
    evidence: &[Vec<Evidence>],
    report: &mut Report,
) -> Result<()> {
    let started = Instant::now();
    // A panic whose message quotes the input is another finding for each input.
    let mut done = HashSet::new();
    for finding in &mut report.findings {
        let Some(position) = finding.occurrences.first().map(|it| it.position) else { continue };
        let shown = evidence[position].iter().find(|it| it.is_of(finding));
        if let Some(shown) = shown
            && done.insert((finding.kind, finding.place(), finding.user_line.clone()))
        {
            shrink(session, &cases[position], shown, started, finding)?;
        }
    }
    report.seconds += started.elapsed().as_secs_f64();
    Ok(())
}

/// Adds the result to `finding`, or else the reason why there is none.
fn shrink(
    session: &Session<'_>,
    case: &Case,
    evidence: &Evidence,
    started: Instant,
    finding: &mut Finding,
) -> Result<()> {
    let config = session.config;
    let mut refuse = |why: &str| {
        finding.notes.push(format!("the input was not shrunk, since {why}"));
        Ok(())
    };
    let Some(input) = &case.input else { return refuse("the generator has no `inputs`") };
    let path = config.root.join(input);
    if !evidence.can_be_repeated() {
        return refuse("no single run can show this finding again in good time");
    } else if !fs::metadata(&path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_INPUT) {
        return refuse(&format!("it is not a file of at most {} MiB", LARGEST_INPUT >> 20));
    }
    let whole = fs::read(&path).with_context(|| format!("cannot read `{}`", path.display()))?;
    if whole.contains(&0) {
        return refuse("it is not text");
    }

    (session.reporter.progress)(Event::Status(&format!("shrinking the input of `{}`", case.name)));
    let (name, folder) =
        (input.file_name().unwrap_or_default(), session.runner.scratch().folder()?);
    let copy = folder.path().join(name);
    let mut trial = Trial::new(session, case, &copy, evidence, started);
    let mut smallest = None;
    let result = trial.start(&whole).and_then(|is_shown| match is_shown {
        true => text::shrink(smallest.insert(whole.clone()), |text| trial.shows(text)),
        false => Ok(()),
    });
    let is_finished = match result {
        Err(Stop::Error(error)) => return Err(error),
        result => result.is_ok(),
    };
    let smallest = match smallest {
        Some(smallest) => smallest,
        None if is_finished => {
            return refuse("a copy of it in another folder does not show the finding");
        }
        None => return refuse("the `bisect-budget` is spent"),
    };

    // The folder is named after the text, so no other text is ever written over.
    let digest = short_hash(&smallest.escape_ascii().to_string());
    let kept = config.work_dir.join("shrunk").join(&case.generator.name).join(digest).join(name);
    write_atomically(&kept, &smallest)?;
    let kept = slashed(&relative_to(&config.root, &kept));
    finding.notes.push(described(&whole, &smallest, is_finished, &kept));
    finding.smallest_input = Some(kept);
    Ok(())
}

fn described(whole: &[u8], smallest: &[u8], is_finished: bool, kept: &str) -> String {
    const LONGEST_QUOTED: usize = 200;

    let [before, after] = [whole, smallest].map(|it| plural(text::lines(it).len(), "line"));
    let limit = if is_finished { "" } else { " before the search reached its limit" };
    let quoted = (smallest.len() <= LONGEST_QUOTED)
        .then(|| format!(": {:?}", String::from_utf8_lossy(smallest)));
    format!(
        "the input shrank from {before} to {after}{limit}, kept as `{kept}`{}",
        quoted.unwrap_or_default()
    )
}
