//! Inputs made from seeds.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ordcheck_files::{relative_to, slashed, write_atomically_with};

use super::session::Session;
use crate::report::{Diagnostic, Event, suggest};
use crate::run::Setting;
use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::config::Generator;
use crate::run::last_lines;
use crate::run::output::{Blob, Part};
use crate::run::process::Ending;
use crate::run::process::map_in_parallel;

const MOST_INPUTS: u32 = 1_000_000;

/// Makes `count` inputs for each generator that was asked for, and returns their cases.
pub(super) fn cases(session: &Session<'_>, count: u32) -> Result<Vec<Case>> {
    if !(1..=MOST_INPUTS).contains(&count) {
        return Err(
            Diagnostic::new(format!("`--random` takes a number from 1 to {MOST_INPUTS}")).into()
        );
    }
    // The seeds are fresh, so that each run explores, and short enough to type.
    let first =
        session.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let seeds: Vec<u64> = (0..count).map(|step| first.wrapping_add(step.into())).collect();
    session.reporter.note(format!("random inputs came from `--random {count} --seed {first}`"));

    let mut cases = Vec::new();
    for (generator, maker) in makers(session)? {
        session.programs.build(&maker, maker.baseline(), session.reporter.progress)?;
        (session.reporter.progress)(Event::Status(&format!(
            "making inputs for {}",
            generator.name
        )));
        let inputs = map_in_parallel(&seeds, session.options.jobs(), |&seed| {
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
    let (config, names) = (session.config, &session.options.names);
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
    let run = session.programs.run(&case, &Setting::new(maker.baseline()))?;
    if run.exit.ending != Ending::Exited(0) {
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
    let path = session.runner.scratch().path().join("random").join(&generator.name).join(name);
    let empty = Blob::from_bytes(Vec::new());
    run.output
        .parts
        .get(&Part::Stdout)
        .unwrap_or(&empty)
        .save(&path)
        .with_context(|| format!("cannot write `{}`", path.display()))?;
    Ok(relative_to(&session.config.root, &path))
}

/// The name of the file of a case's random input.
pub(super) fn file_name(case: &Case) -> Option<String> {
    Some(case.input.as_ref()?.file_name()?.to_string_lossy().into_owned())
}

/// Copies a case's random input to a lasting folder, and returns its path for the report.
pub(super) fn keep(config: &Config, case: &Case) -> Result<String> {
    let (input, name) = case.input.as_ref().zip(file_name(case)).context("there is no input")?;
    let kept = config.work_dir.join("random").join(&case.generator.name).join(name);
    let copy =
        |file: &mut File| std::io::copy(&mut File::open(config.root.join(input))?, file).map(drop);
    write_atomically_with(&kept, copy)?;
    Ok(slashed(&relative_to(&config.root, &kept)))
}
