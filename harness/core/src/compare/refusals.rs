//! The message of a refused input. Nobody asked for it to be compared, so no golden holds it, and
//! one that holds a time or a process id is no fault.

use std::sync::Arc;

use anyhow::Result;

use super::session::Session;
use crate::report::Mode;
use crate::run::Run;
use crate::run::cases::Case;
use crate::run::output::Part;

/// `run`, without the message if `case` is refused.
pub(super) fn without_message(case: &Case, run: &Arc<Run>) -> Arc<Run> {
    let mut run = Arc::clone(run);
    if case.has_refusal() {
        Arc::make_mut(&mut Arc::make_mut(&mut run).output).parts.remove(&Part::Stderr);
    }
    run
}

/// Whether the messages of `runs` differ because they vary from run to run.
pub(super) fn message_varies(
    session: &Session<'_>,
    case: &Case,
    runs: &[Arc<Run>],
) -> Result<bool> {
    let differ =
        |a: &Run, b: &Run| a.output.parts.get(&Part::Stderr) != b.output.parts.get(&Part::Stderr);
    if !case.has_refusal() || !runs.iter().any(|run| differ(&runs[0], run)) {
        return Ok(false);
    }
    // What varies only without the checks may be an order, whose cause is worth finding.
    let is_plain = |run: &Arc<Run>| run.setting.mode == Mode::Plain;
    let has_only_plain = runs.iter().all(is_plain);
    for run in runs.iter().filter(|run| has_only_plain || !is_plain(run)) {
        if !run.was_cut_short() && differ(run, &session.programs.run(case, &run.setting)?) {
            session.reporter.note(format!(
                "the message with which `{}` is refused varies from run to run, so it was not \
                 compared: remove what varies with `normalize`, or set `stderr = false`",
                case.name
            ));
            return Ok(true);
        }
    }
    Ok(false)
}
