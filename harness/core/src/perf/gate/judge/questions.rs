//! Asks the three questions of every case.

use super::case::{GatedCase, Key, Past, Tree};
use super::judgement::{Judge, Judgement};
use super::{growth, overhead, regression};

/// Judges `gated_cases`. If `is_saving`, also wants enough runs to know how steady each figure is.
pub(in crate::perf::gate) fn judge(gated_cases: &[GatedCase], is_saving: bool) -> Judgement {
    let mut judge = Judge { gated_cases, found: Judgement::default() };
    let cases = || (0..gated_cases.len()).filter(|&case| !gated_cases[case].is_rejected);
    let keys = |case: usize| {
        gated_cases[case].budgets.modes.iter().map(move |&mode| Key::today(case, mode))
    };
    let is_saved = |key: Key| is_saving && gated_cases[key.case].budgets.regression;

    // Every output is verified before any slow run is spent on its cost.
    for key in cases().flat_map(keys) {
        judge.want_measurements(key, if is_saved(key) { 3 } else { 1 });
        if gated_cases[key.case].past == Past::Revision {
            judge.want_measurements(Key { tree: Tree::Earlier, ..key }, 1);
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
