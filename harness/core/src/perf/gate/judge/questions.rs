//! Asks the three questions of every case.

use super::judgement::{Judge, Judgement};
use super::subject::{Key, Past, Subject, Tree};
use super::{growth, overhead, regression};

/// Judges `subjects`. If `is_saving`, also wants enough runs to know how steady each figure is.
pub(in crate::perf::gate) fn judge(subjects: &[Subject], is_saving: bool) -> Judgement {
    let mut judge = Judge { subjects, found: Judgement::default() };
    let cases = || (0..subjects.len()).filter(|&case| !subjects[case].is_rejected);
    let keys =
        |case: usize| subjects[case].budgets.modes.iter().map(move |&mode| Key::today(case, mode));
    let is_saved = |key: Key| is_saving && subjects[key.case].budgets.regression;

    // Every output is verified before any slow run is spent on its cost.
    for key in cases().flat_map(keys) {
        judge.want_census(key, if is_saved(key) { 3 } else { 1 });
        if subjects[key.case].past == Past::Revision {
            judge.want_census(Key { tree: Tree::Earlier, ..key }, 1);
        }
    }
    if !judge.found.wants.is_empty() {
        return judge.found;
    }
    for key in cases().flat_map(keys) {
        if is_saved(key) {
            judge.want_instructions_to_save(key);
        }
        overhead::ask(&mut judge, key);
        regression::ask(&mut judge, key);
    }
    growth::ask(&mut judge);
    judge.found
}
