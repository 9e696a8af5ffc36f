//! Inputs made from seeds.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::judge::Judged;
use super::session::Session;
use crate::config::Generator;
use crate::plan::Case;
use crate::report::Report;
use crate::run::{Blob, Part, RunOptions, last_lines};
use crate::support::{
    Diagnostic, Event, map_in_parallel, relative_to, slashed, suggest, write_atomically_with,
};

const MOST_INPUTS: u32 = 1_000_000;

/// Makes `count` inputs for each generator that was asked for, and returns their cases.
pub(super) fn cases(session: &Session<'_>, count: u32, report: &mut Report) -> Result<Vec<Case>> {
    if !(1..=MOST_INPUTS).contains(&count) {
        return Err(
            Diagnostic::new(format!("`--random` takes a number from 1 to {MOST_INPUTS}")).into()
        );
    }
    // Fresh seeds, so that each run explores; few enough digits to type.
    let first =
        session.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let seeds: Vec<u64> = (0..count).map(|step| first.wrapping_add(step.into())).collect();
    report.notes.push(format!("random inputs came from `--random {count} --seed {first}`"));

    let mut cases = Vec::new();
    for (generator, maker) in makers(session)? {
        session.runner.build(&maker, maker.baseline(), session.progress)?;
        (session.progress)(Event::Status(&format!("making inputs for {}", generator.name)));
        let inputs = map_in_parallel(&seeds, session.jobs(), |&seed| {
            make(session, generator, &maker, seed)
        })?;
        for (input, &seed) in inputs.iter().zip(&seeds) {
            let variants = Case::each_variant(
                generator,
                Some((input, Path::new(&format!("random-{seed}")))),
                &[],
            );
            cases.extend(variants.into_iter().map(|case| Case { random_seed: Some(seed), ..case }));
        }
    }
    Ok(cases)
}

fn makers<'a>(session: &Session<'a>) -> Result<Vec<(&'a Arc<Generator>, Arc<Generator>)>> {
    let (config, names) = (session.config(), &session.options.names);
    let help = "add a line such as `random.command = [\"./make-input\", \"{seed}\"]`";
    for name in names {
        let Some(generator) = config.generators.iter().find(|generator| generator.name == *name)
        else {
            let known = config.generators.iter().map(|generator| generator.name.as_str());
            return Err(Diagnostic::new(format!("no generator is named `{name}`"))
                .help(suggest(name, known))
                .into());
        };
        if generator.random.is_none() {
            return Err(generator
                .origin
                .error("name", format!("`{name}` cannot make random inputs"))
                .help(help)
                .into());
        }
    }
    let asked = config
        .generators
        .iter()
        .filter(|generator| names.is_empty() || names.contains(&generator.name));
    let makers: Vec<_> = asked
        .filter_map(|generator| Some((generator, Arc::new(generator.input_maker()?))))
        .collect();
    if makers.is_empty() {
        return Err(config
            .origin
            .error("generator.0.name", "no generator can make random inputs")
            .help(help)
            .into());
    }
    Ok(makers)
}

/// Makes one input in the scratch folder, and returns its path from the configuration's folder.
fn make(
    session: &Session<'_>,
    generator: &Generator,
    maker: &Arc<Generator>,
    seed: u64,
) -> Result<PathBuf> {
    let case = Case { random_seed: Some(seed), ..Case::each_variant(maker, None, &[]).remove(0) };
    let run = session.target.run(&case, &RunOptions::new(maker.baseline()))?;
    if !run.ended_well(&case) {
        let mut error = generator.origin.error(
            "random",
            format!("the maker of random inputs {} on seed {seed}", run.exit.ending),
        );
        error.help = last_lines(&run.stderr_tail).map(|said| format!("it said: {said}"));
        return Err(error.into());
    }
    let of_inputs = generator
        .inputs
        .iter()
        .flatten()
        .find_map(|pattern| Path::new(pattern).extension()?.to_str());
    let given = generator.random.as_ref().and_then(|random| random.extension.as_deref());
    let extension =
        given.or(of_inputs.filter(|it| it.chars().all(char::is_alphanumeric))).unwrap_or("txt");
    let name = format!("random-{seed}.{}", extension.trim_start_matches('.'));
    let path = session.runner.scratch().join("random").join(&generator.name).join(name);
    let empty = Blob::from_bytes(Vec::new());
    run.output
        .parts
        .get(&Part::Stdout)
        .unwrap_or(&empty)
        .save(&path)
        .with_context(|| format!("cannot write `{}`", path.display()))?;
    Ok(relative_to(&session.config().root, &path))
}

/// Copies the random inputs that failed to a lasting folder, and says so in their findings.
pub(super) fn keep_failures(
    session: &Session<'_>,
    cases: &[Case],
    judged: &mut [Judged],
) -> Result<()> {
    let config = session.config();
    for (case, judged) in cases.iter().zip(judged) {
        let Some(input) = case.input.as_ref().filter(|_| case.random_seed.is_some()) else {
            continue;
        };
        let name = input.file_name().unwrap_or_default();
        judged.row.input = Some(name.to_string_lossy().into_owned());
        if judged.row.verdict().is_failure() {
            let kept = config.work_dir.join("random").join(&case.generator.name).join(name);
            write_atomically_with(&kept, |file| {
                std::io::copy(&mut File::open(config.root.join(input))?, file).map(drop)
            })?;
            let kept = slashed(&relative_to(&config.root, &kept));
            for finding in &mut judged.findings {
                finding.notes.push(format!("the input is kept as `{kept}`"));
            }
            judged.row.input = Some(kept);
        }
    }
    Ok(())
}
