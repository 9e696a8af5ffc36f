//! Does a checked mode cost more than its budget against `plain`?

use super::judgement::Judge;
use super::limit::Limit;
use super::subject::Key;
use crate::gate::report::Question;
use crate::report::Mode;

pub(super) fn ask(judge: &mut Judge<'_>, checked: Key) {
    let subject = &judge.subjects[checked.case];
    let plain = Key::today(subject.overhead_against, Mode::Plain);
    let Some(&budget) = subject.budgets.overhead.get(&checked.mode) else { return };
    if plain == checked || judge.subjects[plain.case].is_rejected {
        return;
    }
    if let Some(comparison) = judge.speed(checked, plain, |metric| Limit::new(metric, budget)) {
        judge.record(Question::Overhead, [checked, plain], 1.0, comparison);
    }
}
