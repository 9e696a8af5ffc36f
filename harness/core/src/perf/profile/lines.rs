//! The hot lines of each run, which a second run under callgrind finds, and how they grow.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::{CaseProfile, Lines, Measurement};
use crate::perf::gate::{project_folder, series_members};
use crate::perf::growth::{INSTRUCTIONS_PER_COMPARISON, LineSeries, SizedRun, warm_up_work};
use crate::perf::measure::{Sources, count_instructions, valgrind_version};
use crate::report::{Event, Mode, Place, Reporter, listed, silent};
use crate::run::cases::Case;
use crate::run::generator::Runner;
use crate::run::process::{Ending, default_jobs, map_in_parallel};

/// Callgrind makes a run about 50 times as long, so a longer one is counted only on request.
const LONGEST_SECONDS: f64 = 2.0;

/// A run that ended well: its case's index, and its own among that case's.
pub(super) type RunIndex = (usize, usize);

/// Adds the lines of the `finished` runs of `profiles`, which has an entry for each of `cases`.
pub(super) fn add_lines(
    runner: &Runner,
    cases: &[Case],
    profiles: &mut [CaseProfile],
    finished: Vec<RunIndex>,
    (wanted, reporter): (Lines, &Reporter<'_>),
) -> Result<()> {
    if wanted == Lines::Never {
        return Ok(());
    }
    if valgrind_version().is_none() {
        let why = "hot lines need valgrind, and there is none on the `PATH`";
        ensure!(wanted != Lines::Always, why);
        reporter.note(why.to_owned());
        return Ok(());
    }
    let is_short = |&(case, run): &RunIndex| {
        let process = profiles[case].runs[run].process.unwrap_or_default();
        let seconds = process.cpu_seconds.unwrap_or(process.wall_seconds);
        wanted == Lines::Always || seconds <= LONGEST_SECONDS
    };
    let (short, long): (Vec<_>, Vec<_>) = finished.into_iter().partition(is_short);
    let mode = |(case, run): RunIndex| profiles[case].runs[run].mode.unwrap_or(Mode::Plain);
    let label = |index: RunIndex| format!("{} under {}", cases[index.0].name, mode(index));
    if !long.is_empty() {
        reporter.note(format!(
            "hot lines are left out of runs of over {LONGEST_SECONDS} s, which take some 50 times as \
             long to count; `--lines always` counts {}",
            listed(long.iter().map(|&index| label(index)))
        ));
    }

    let (top, progress) = (project_folder(&runner.config), reporter.progress);
    progress(Event::Planned(short.len() as u64));
    let counted = map_in_parallel(&short, default_jobs(), |&index| {
        let (case, mode) = (&cases[index.0], mode(index));
        progress(Event::Started(&format!("the lines of {}", label(index))));
        let program = runner.build(&case.generator, mode, &silent)?;
        let workspace = program.map_or(runner.config.root.clone(), |it| it.workspace_root.clone());
        let (run, instructions) = count_instructions(runner, case, mode)?;
        let lines = match run.exit.ending {
            Ending::Exited(status) if status == case.status => {
                instructions.lines(&mut Sources::new(&top, &workspace))
            }
            ending => Err(anyhow::anyhow!("under valgrind it {ending}")),
        };
        progress(Event::Advanced(1));
        let lines = lines.map_err(|why| format!("{}: no hot lines, since {why:#}", label(index)));
        Ok((workspace, lines))
    })?;
    for (&(case, run), (workspace, lines)) in short.iter().zip(counted) {
        profiles[case].workspace = workspace;
        profiles[case].runs[run].counted = lines.map_err(|why| reporter.note(why)).ok();
    }
    drop_cold_lines(profiles);

    let statistics =
        profiles.iter().map(|it| it.runs.first().map_or(&[][..], |run| &run.statistics));
    let members = series_members(&runner.config, cases, &Vec::from_iter(statistics))?;
    profiles.iter_mut().zip(members).for_each(|(profile, member)| profile.series = member);
    Ok(())
}

/// Keeps the lines that hold a thousandth of some run, and their callers. Growth needs them in every run.
fn drop_cold_lines(profiles: &mut [CaseProfile]) {
    let runs = profiles.iter_mut().flat_map(|profile| &mut profile.runs);
    let all: Vec<_> = runs.filter_map(|run| run.counted.as_mut()).collect();
    let mut warm = BTreeSet::new();
    for counted in &all {
        let lines =
            counted.lines.iter().filter(|it| it.instructions >= counted.instructions / 1000);
        let callers = counted.frames.iter().map(|frame| &frame.line);
        warm.extend(lines.chain(callers).map(|line| line.place()));
    }
    all.into_iter().for_each(|counted| counted.lines.retain(|line| warm.contains(&line.place())));
}

/// The growth of the hot lines of each series among `profiles`, in each mode.
pub(super) fn growth(profiles: &[CaseProfile]) -> Vec<LineSeries> {
    let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (profile, member) in profiles.iter().filter_map(|it| Some((it, it.series.as_ref()?))) {
        for run in &profile.runs {
            let (Some(mode), Some(counted)) = (run.mode, &run.counted) else { continue };
            let lines = counted.parts(Place::to_string);
            let entry =
                (&profile.name, member.size, counted.instructions, lines, warm_up(run, mode));
            all.entry((&member.name, mode, &member.growth)).or_default().push(entry);
        }
    }
    let series = all.iter().filter_map(|(&(name, mode, growth), runs)| {
        let runs = runs.iter().map(|&(case, size, instructions, ref lines, warm_up)| SizedRun {
            case,
            size,
            instructions,
            lines,
            warm_up,
        });
        LineSeries::new(name, mode, runs.collect(), growth.as_ref().and_then(|it| it.parse().ok()))
    });
    series.collect()
}

fn warm_up(run: &Measurement, mode: Mode) -> f64 {
    let work = run.sites.iter().map(|site| site.calls.saturating_add(site.work));
    warm_up_work(mode, work) * INSTRUCTIONS_PER_COMPARISON
}
