//! Lists the cases, and picks them by name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use globset::{Glob, GlobSet};
use ordcheck_files::slashed;

use super::Case;
use super::inputs::Inputs;
use crate::report::{Diagnostic, suggest};
use crate::run::config::{Config, Generator, Pattern, PerInput, Placeholder};

/// The cases that any of `names` picks, or all if there are none. Each name must pick something.
///
/// A name is a case or the start of one (`GENERATOR`, `GENERATOR::INPUT`); failing that, a glob or
/// any part of a case's name.
pub(crate) fn select(config: &Config, names: &[String]) -> Result<Vec<Case>> {
    if config.generators.is_empty() {
        let why =
            format!("`{}` has no generator, so there is nothing to run", config.path.display());
        let help = "add a `[[generator]]` with a `name`, and a `package` or a `command`; \
                    for build scripts and macros, run `cargo ordcheck build` instead";
        bail!(Diagnostic::new(why).help(help));
    }
    // Another generator's broken pattern is no reason to refuse the one that was named.
    let generator_of = |name: &String| {
        let start = name.split("::").next().unwrap_or(name);
        config.generators.iter().position(|generator| generator.name == start)
    };
    let only: Option<BTreeSet<usize>> = names.iter().map(generator_of).collect();
    let mut all = Vec::new();
    for (index, generator) in config.generators.iter().enumerate() {
        if only.as_ref().is_none_or(|only| only.is_empty() || only.contains(&index)) {
            all.extend(of_generator(config, generator)?);
        }
    }
    let mut picked = vec![names.is_empty(); all.len()];
    for name in names {
        let matching = matching(&all, name);
        if matching.is_empty() {
            let generators = config.generators.iter().map(|generator| generator.name.as_str());
            let help = match name.contains("::") {
                true => suggest(name, all.iter().map(|case| case.name.as_str())),
                false => suggest(name, generators),
            };
            bail!(Diagnostic::new(format!("no generator or input is named `{name}`")).help(help));
        }
        matching.into_iter().for_each(|index| picked[index] = true);
    }
    let cases: Vec<Case> =
        all.into_iter().zip(picked).filter_map(|(case, picked)| picked.then_some(case)).collect();
    if cases.is_empty() {
        let error = Diagnostic::new("no generator has `inputs`, so nothing ran");
        bail!(error.help("pass `--random N`"));
    }
    Ok(cases)
}

fn matching(cases: &[Case], name: &str) -> Vec<usize> {
    let those = |test: &dyn Fn(&str) -> bool| {
        (0..cases.len()).filter(|&index| test(&cases[index].name)).collect::<Vec<_>>()
    };
    let exact = those(&|case| {
        case.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    });
    if !exact.is_empty() {
        return exact;
    }
    let glob = Glob::new(&format!("*{name}")).and_then(|glob| GlobSet::new([glob])).ok();
    those(&|case| case.contains(name) || glob.as_ref().is_some_and(|glob| glob.is_match(case)))
}

/// Every case of `generator`. One that has only random inputs has none.
pub(crate) fn of_generator(config: &Config, generator: &Arc<Generator>) -> Result<Vec<Case>> {
    let inputs = match generator.inputs {
        Some(_) => Inputs::new(config, generator)?.all()?,
        None => BTreeSet::new(),
    };
    let per_input = per_input(generator);
    let is_used = |pattern: &Pattern| inputs.iter().any(|it| pattern.matches_path_or_name(it));
    if let Some((text, ..)) = per_input.iter().find(|(_, pattern, _)| !is_used(pattern)) {
        let names: Vec<String> = inputs.iter().map(|input| slashed(input)).collect();
        let message = format!("`{text}` matches no input of `{}`", generator.name);
        let error = generator.origin.error(&format!("per-input.{text}"), message);
        bail!(error.help(suggest(text, names.iter().map(String::as_str))));
    }
    if inputs.is_empty() {
        let uses = |placeholder| {
            generator.templates().iter().any(|(_, template)| template.uses(placeholder))
        };
        let needs_input = Placeholder::OF_INPUT.into_iter().any(uses);
        return Ok(if needs_input { Vec::new() } else { Case::each_variant(generator, None, &[]) });
    }
    Ok(inputs.iter().flat_map(|input| on_input(generator, input, &per_input)).collect())
}

/// The case with exactly this name, found without listing the other inputs where that can be done.
pub(crate) fn named(config: &Config, name: &str) -> Result<Option<Case>> {
    let (start, rest) = name.split_once("::").unwrap_or((name, ""));
    let Some(generator) = config.generators.iter().find(|generator| generator.name == start) else {
        return Ok(None);
    };
    let before_variant = rest.rsplit_once("::").map_or("", |(input, _)| input);
    let input = PathBuf::from(if generator.variants.is_empty() { rest } else { before_variant });
    let is_plain = !name.contains('\\') && Inputs::new(config, generator)?.contains(&input);
    let cases = if is_plain {
        on_input(generator, &input, &per_input(generator))
    } else {
        of_generator(config, generator)?
    };
    Ok(cases.into_iter().find(|case| case.name == name))
}

type Changes<'a> = (&'a str, Pattern, &'a PerInput);

/// The `per-input` tables, in the file's order.
fn per_input(generator: &Generator) -> Vec<Changes<'_>> {
    let tables = generator.per_input.iter();
    let mut tables: Vec<_> = tables
        .filter_map(|(text, changes)| Some((text.as_str(), Pattern::new(text).ok()?, changes)))
        .collect();
    tables.sort_by_cached_key(|(text, ..)| {
        generator.origin.excerpt(&format!("per-input.{text}")).span.start
    });
    tables
}

fn on_input(generator: &Arc<Generator>, input: &Path, per_input: &[Changes<'_>]) -> Vec<Case> {
    let matching = per_input.iter().filter(|(_, pattern, _)| pattern.matches_path_or_name(input));
    let changes: Vec<&PerInput> = matching.map(|&(.., changes)| changes).collect();
    Case::each_variant(generator, Some((input, input)), &changes)
}
