//! Takes from a baseline what can still be compared, and puts today's costs into a new one.

use std::collections::{BTreeMap, BTreeSet};

use super::platform::{FOR_COUNTS, FOR_INSTRUCTIONS, FOR_MEMORY, FOR_TIME};
use super::{
    Baseline, Evidence, Figures, GateReport, GatedCase, Input, InputState, Past, Platform,
    SavedCase, SavedGenerator, Tree,
};
use crate::perf::measure::PartKind;
use crate::run::cases::Case;

/// Gives each case the baseline's figures that still apply to it, and reports the rest.
pub(super) fn apply(
    baseline: &Baseline,
    here: &Platform,
    today: &[(Case, Input)],
    gated_cases: &mut [GatedCase],
    report: &mut GateReport,
) {
    let [counts, memory, instructions, time] = [FOR_COUNTS, FOR_MEMORY, FOR_INSTRUCTIONS, FOR_TIME]
        .map(|fields| here.difference(&baseline.platform, fields));
    for ((case, input), gated) in
        today.iter().zip(gated_cases).filter(|(_, gated)| gated.budgets.regression)
    {
        let generator = baseline.generators.get(&case.generator.name);
        let saved = generator.and_then(|generator| generator.cases.get(&case.name));
        let Some(saved) = saved.filter(|saved| saved.input == input.digest) else {
            let change = if saved.is_some() { InputState::Changed } else { InputState::New };
            report.inputs.push(change.of(&case.name));
            continue;
        };
        gated.past = Past::Baseline;
        for &mode in &gated.budgets.modes {
            let Some(mut cost) = saved.modes.get(&mode).map(Figures::cost) else {
                let figures = format!("`{}` in `{mode}`", case.generator.name);
                report.leave_out(figures, "the baseline does not have that mode");
                continue;
            };
            let has_counts = cost.check_work.is_some() || !cost.statistics.is_empty();
            if let Some(reason) = counts.as_ref().filter(|_| has_counts) {
                (cost.check_work, cost.statistics) = (None, BTreeMap::new());
                report.leave_out("check work and statistics", reason);
            }
            cost.output = saved.output.clone();
            cost.miscounts_exec = generator.is_some_and(|generator| generator.miscounts_exec);
            if cfg!(unix) && cost.memory.is_none() {
                report.leave_out("peak memory", "the baseline has none");
            }
            if let Some(reason) = memory.as_ref().filter(|_| cost.memory.is_some()) {
                cost.memory = None;
                report.leave_out("peak memory", reason);
            }
            let is_counted = gated.budgets.evidence != Evidence::Time;
            if is_counted && cost.instructions.is_some() != gated.counts_instructions {
                let reason = match cost.instructions {
                    Some(_) => "valgrind was not found",
                    None => "the baseline has none",
                };
                report.leave_out("instruction counts", reason);
            } else if let Some(reason) = instructions.as_ref().filter(|_| gated.counts_instructions)
            {
                cost.instructions = None;
                cost.parts.retain(|kind, _| matches!(kind, PartKind::Site | PartKind::Phase));
                report.leave_out("instruction counts", reason);
            }
            if let Some(reason) = time.as_ref().filter(|_| cost.cpu_time.is_some()) {
                cost.cpu_time = None;
                if cost.instructions.is_none() || !gated.counts_instructions {
                    report.leave_out("the saved times", reason);
                }
            }
            gated.costs.insert((Tree::Saved, mode), cost);
        }
    }
    let names: BTreeSet<_> = today.iter().map(|(case, _)| &case.name).collect();
    let saved = baseline.generators.values().flat_map(|generator| generator.cases.keys());
    let gone = saved.filter(|name| !names.contains(name));
    report.inputs.extend(gone.map(|name| InputState::Removed.of(name)));
}

/// Replaces, in `baseline`, every generator that has a case in `today`.
pub(super) fn update(
    baseline: &mut Baseline,
    today: &[(Case, Input)],
    gated_cases: &[GatedCase],
    sources: Option<&String>,
) {
    let mut renewed: BTreeMap<String, SavedGenerator> = BTreeMap::new();
    let is_kept = |gated: &GatedCase| gated.budgets.regression && !gated.is_rejected;
    for ((case, input), gated) in today.iter().zip(gated_cases).filter(|(_, it)| is_kept(it)) {
        let is_timed = gated.budgets.evidence != Evidence::Instructions;
        let measured = gated.costs.iter().filter(|((tree, _), _)| *tree == Tree::Today);
        let modes =
            measured.map(|(&(_, mode), cost)| (mode, Figures::of(cost, is_timed))).collect();
        let generator = renewed.entry(case.generator.name.clone()).or_default();
        generator.sources = sources.filter(|_| is_timed).cloned();
        let (input, output) = (input.digest.clone(), gated.output(Tree::Today).cloned());
        generator.cases.insert(case.name.clone(), SavedCase { input, output, modes });
    }
    baseline.generators.extend(renewed);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perf::gate::config::Budgets;
    use crate::perf::gate::cost::{Cost, Span};
    use crate::report::Mode;
    use crate::run::config::Config;

    /// Which of check work, memory, instructions and time outlast a `change` of platform, and
    /// what is said of the rest.
    fn recalled(change: fn(&mut Platform), has_valgrind: bool) -> ([bool; 4], Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ordcheck.toml");
        std::fs::write(&path, "[[generator]]\nname = 'g'\ncommand = ['g']").unwrap();
        let config = Config::load(&path).unwrap();
        let case = crate::run::cases::select(&config, &[]).unwrap().remove(0);
        let cases = [(case.clone(), Input::read(&config.root, &case).unwrap())];

        let some = Some(Span::with(None, 4096));
        let cost = Cost {
            check_work: some,
            memory: some,
            instructions: some,
            cpu_time: some,
            ..Cost::default()
        };
        let mut gated_cases = [GatedCase::new(0, "g", Budgets::parse("modes = []"))];
        gated_cases[0].costs.insert((Tree::Today, Mode::Plain), cost);
        gated_cases[0].counts_instructions = has_valgrind;
        let (mut baseline, mut here) = (Baseline::new(Platform::default()), Platform::default());
        update(&mut baseline, &cases, &gated_cases, None);

        change(&mut here);
        let mut report = GateReport::default();
        apply(&baseline, &here, &cases, &mut gated_cases, &mut report);
        let cost = &gated_cases[0].costs[&(Tree::Saved, Mode::Plain)];
        let kept = [cost.check_work, cost.memory, cost.instructions, cost.cpu_time];
        (
            kept.map(|span| span.is_some()),
            report.left_out.into_iter().map(|it| it.figures).collect(),
        )
    }

    #[test]
    fn each_figure_is_left_out_on_a_platform_that_could_change_it() {
        let told = |change| {
            let (kept, left_out) = recalled(change, true);
            (kept, left_out.len())
        };
        assert_eq!(told(|_| {}), ([true; 4], 0));
        assert_eq!(told(|here| here.target.push('x')), ([false; 4], 4));
        assert_eq!(told(|here| here.toolchain.push('x')), ([true, false, false, false], 3));
        assert_eq!(told(|here| here.libc.push('x')), ([true, false, false, false], 3));
        assert_eq!(told(|here| here.rustflags.push('x')), ([true, true, false, false], 2));
        assert_eq!(told(|here| here.valgrind.push('x')), ([true, true, false, true], 1));
        assert_eq!(told(|here| here.cpu_features.push('x')), ([true, true, false, true], 1));
        assert_eq!(told(|here| here.cpu.push('x')), ([true, true, true, false], 0));
    }

    #[test]
    fn without_valgrind_the_saved_times_are_missed_too() {
        let (_, left_out) = recalled(|here| here.cpu.push('x'), false);
        assert_eq!(left_out, ["instruction counts", "the saved times"]);
    }
}
