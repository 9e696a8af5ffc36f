//! One earlier tree: exported, given today's inputs, and configured.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ordcheck_files::{canonical, normalized, read_text, remove_tree, write_atomically};
use walkdir::WalkDir;

use super::copy::{Files, are_alike, copy_file, outside_name};
use super::place::Place;
use super::relocate::relocate;
use super::{Project, Source, builds, settings};
use crate::perf::gate::{Input, InputChange, InputState, TreeRunner};
use crate::perf::measure::LARGEST_TEXT;
use crate::report::{Mode, Progress};
use crate::run::cases::{self, Case};
use crate::run::config::Config;

pub(crate) struct EarlierTree {
    pub source: Source,
    pub runner: TreeRunner,
    /// For each of today's cases, the same case in this tree, if it has that generator and variant.
    pub cases: Vec<Option<Case>>,
    /// How today's cases differ from those that the tree came with.
    pub changes: Vec<InputChange>,
    /// Files outside the project whose past is unknown, so that it runs with today's.
    pub shared: Vec<PathBuf>,
    /// Its submodules whose commits are not on this machine.
    missing: Vec<PathBuf>,
    /// Comes last, since the runner's files are in it.
    _place: Place,
}

impl EarlierTree {
    /// Sets `source` up for `today`'s cases, beside the `in_use` trees that are open already.
    pub(crate) fn open(
        project: &Project<'_>,
        source: Source,
        in_use: usize,
        today: &[(Case, Input)],
    ) -> Result<Self> {
        let builds = builds::folder_for(project, &source, in_use)?;
        let place = Place::new(&project.top, &builds)?;
        let top = place.of(&project.top);
        let missing = fill(project, &source, &top)?;
        settings::bring(project, &place)?;
        let (mut shared, mut replaced) = (Vec::new(), Vec::new());
        for file in project.outside_files() {
            let copy = top.join(outside_name(&file));
            // A program may need its neighbours, so it stays where it is unless it has changed.
            if !copy.is_file() {
                shared.push(file);
            } else if !are_alike(&file, &copy) {
                replaced.push((file, copy));
            }
        }
        let mut config = configure(project, &top, &replaced)?;
        config.variables = settings::variables(project, &config.root, &top, &builds)?;

        let changes = input_changes(project, &config, today)?;
        for (case, input) in today {
            bring_input(project, &top, case, input)?;
        }
        let own = own_cases(&config);
        let cases =
            today.iter().map(|(case, _)| counterpart(project, &config, &own, case)).collect();
        // A build may include an input.
        let brought =
            today.iter().filter(|(case, _)| changes.iter().any(|it| it.case == case.name));
        let brought: Vec<_> = brought.map(|(case, input)| (&case.name, &input.digest)).collect();
        builds::date(&top, &builds, &format!("{top:?} {brought:?} {missing:?}"))?;
        let runner = TreeRunner::new(&config, top, Some(builds.join("build")), project.cargo_args)?;
        Ok(EarlierTree { source, runner, cases, changes, shared, missing, _place: place })
    }

    /// Builds its own form of today's case number `case`, and returns the workspace's folder.
    pub(crate) fn build(&self, case: usize, mode: Mode, progress: Progress<'_>) -> Result<PathBuf> {
        let case = self.cases[case].as_ref().context("they do not have this case")?;
        let workspace = self.runner.build(case, mode, progress).map_err(|error| {
            let Some(path) = self.missing.first() else { return error };
            error.context(format!("its submodule `{}` was never fetched here", path.display()))
        })?;
        // Finding no manifest in the tree, cargo looks upward.
        ensure!(workspace.starts_with(&self.runner.top), "it has no cargo workspace of its own");
        Ok(workspace)
    }
}

/// How today's cases differ from those that the earlier `config` came with.
fn input_changes(
    project: &Project<'_>,
    config: &Config,
    today: &[(Case, Input)],
) -> Result<Vec<InputChange>> {
    let (mut own, mut changes) = (own_cases(config), Vec::new());
    for (case, input) in today {
        let change = match own.extract_if(.., |own| own.name == case.name).next() {
            None if input.files.iter().any(|file| !file.starts_with(&project.top)) => continue,
            None => InputState::New,
            Some(own) if Input::read(&config.root, &own)?.digest == input.digest => continue,
            Some(_) => InputState::Changed,
        };
        changes.push(change.of(&case.name));
    }
    changes.extend(own.iter().map(|own| InputState::Removed.of(&own.name)));
    Ok(changes)
}

/// Writes the files of `source` into `top`, and returns the submodules that could not be had.
fn fill(project: &Project<'_>, source: &Source, top: &Path) -> Result<Vec<PathBuf>> {
    let mut missing = Vec::new();
    match source {
        Source::Commit(commit) => missing = project.repository()?.export(commit, top)?,
        Source::Copy(digest) => {
            Files::under(&project.kept(digest), vec![PathBuf::new()], &[])?.keep(top)?;
        }
    }
    let entries = WalkDir::new(top).into_iter().flatten();
    let manifests = entries.filter(|it| it.file_type().is_file() && it.file_name() == "Cargo.toml");
    for manifest in Vec::from_iter(manifests) {
        let relative = manifest.path().strip_prefix(top)?;
        relocate(relative, &project.top, top)?;
        // An ignored lock file still decides today's versions, and should decide these too.
        let lock = manifest.path().with_extension("lock");
        let todays = project.top.join(relative).with_extension("lock");
        if !lock.exists() && todays.is_file() {
            copy_file(&todays, &lock)?;
        }
    }
    Ok(missing)
}

/// The tree's own configuration, or today's if it has none that can be read. A path that is spelt
/// from the root must lead into the tree, or both sides would run today's files. So must
/// each path in `replaced`, to its copy.
fn configure(project: &Project<'_>, top: &Path, replaced: &[(PathBuf, PathBuf)]) -> Result<Config> {
    let path = top.join(project.config.path.strip_prefix(&project.top)?);
    let load = |from: &Path| {
        let folder = |path: &Path| format!("{}/", path.display());
        let mut text = read_text(from, LARGEST_TEXT)?.replace(&folder(&project.top), &folder(top));
        for (file, copy) in replaced {
            for quote in ['"', '\''] {
                let quoted = |path: &Path| format!("{quote}{}{quote}", path.display());
                text = text.replace(&quoted(file), &quoted(copy));
            }
        }
        write_atomically(&path, text.as_bytes())?;
        Config::load(&path)
    };
    ensure!(lies_within(&path, top), "`{}` leads out of the tree", path.display());
    load(&path).or_else(|_| load(&project.config.path)).context("cannot configure it")
}

/// The cases of every generator whose inputs can be listed.
fn own_cases(config: &Config) -> Vec<Case> {
    let listed = config.generators.iter().flat_map(|one| cases::of_generator(config, one));
    listed.flatten().collect()
}

/// Whether writing to `path` stays under `top`, whatever links its folders are.
fn lies_within(path: &Path, top: &Path) -> bool {
    let nearest = path.ancestors().skip(1).find_map(|folder| canonical(folder).ok());
    nearest.is_some_and(|real| real.starts_with(top))
}

/// Replaces the tree's input for `case` by today's.
fn bring_input(project: &Project<'_>, top: &Path, case: &Case, input: &Input) -> Result<()> {
    let moved = |path: &Path| {
        Some(top.join(path.strip_prefix(&project.top).ok()?)).filter(|path| lies_within(path, top))
    };
    let config_folder = moved(&project.config.root).unwrap_or_else(|| top.to_owned());
    let folder =
        case.input.as_ref().and_then(|input| moved(&normalized(&project.config.root.join(input))));
    if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
        if config_folder.starts_with(&folder) {
            // The input is the project itself, so today's would bring today's program with it.
            return Ok(());
        }
        remove_tree(&folder)?;
    }
    input.files.iter().try_for_each(|from| moved(from).map_or(Ok(()), |to| copy_file(from, &to)))
}

fn counterpart(project: &Project<'_>, config: &Config, own: &[Case], today: &Case) -> Option<Case> {
    if let Some(same) = own.iter().find(|own| own.name == today.name) {
        return Some(same.clone());
    }
    // Its patterns do not match this input, which may even lie outside the project.
    let generator =
        config.generators.iter().find(|generator| generator.name == today.generator.name)?;
    let input = normalized(&project.config.root.join(today.input.as_ref()?));
    let same_variant = Case::each_variant(generator, Some((&input, &input)), &[])
        .into_iter()
        .find(|case| case.variant == today.variant)?;
    Some(Case { name: today.name.clone(), ..same_variant })
}
