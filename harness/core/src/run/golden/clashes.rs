//! Refuses a golden that lies on an input or on another golden, however their paths are spelt.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ordcheck_files::{normalized, resolved, slashed, suffixed};

use super::layout::{FILES, Location, STDERR, STDOUT};
use crate::report::{Diagnostic, Mode};
use crate::run::cases::Case;
use crate::run::config::Config;

/// Where a write to `path` would land. A link at its very end is replaced, and not followed.
pub(crate) fn real_place(config: &Config, path: &Path) -> PathBuf {
    let path = config.root.join(path);
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolved(folder).join(name),
        None => resolved(&path),
    }
}

/// The places at which a write would change what is read through `path`.
pub(crate) fn real_sources(config: &Config, path: &Path) -> [PathBuf; 2] {
    let place = real_place(config, path);
    [if place.is_symlink() { resolved(&place) } else { place.clone() }, place]
}

/// Refuses goldens that two cases would share, or that `bless` would write over an input.
pub(crate) fn verify(config: &Config, cases: &[Case]) -> Result<()> {
    let mut goldens = Vec::new();
    for case in cases {
        goldens.extend(Location::of(config, case)?.map(|location| (case, location)));
    }
    // Only a template can name an input.
    let mut inputs = HashSet::new();
    if goldens.iter().any(|(_, location)| location.named.is_some()) {
        let read = cases.iter().flat_map(|case| case.input.clone().into_iter().chain(case.stdin()));
        for input in read.chain([config.path.clone(), config.golden_list()]) {
            let sources = real_sources(config, &input);
            inputs.extend(sources.iter().flat_map(|it| it.ancestors()).map(Path::to_owned));
        }
    }

    let mut owners: HashMap<PathBuf, &Case> = HashMap::new();
    let mut stems = Vec::new();
    for (case, location) in &goldens {
        let stem = real_place(config, &location.stem);
        let parts = [STDOUT, STDERR, FILES].map(|suffix| suffixed(&stem, suffix));
        for part in parts.into_iter().chain(location.named.is_some().then(|| stem.clone())) {
            if location.named.is_some() && inputs.contains(&part) {
                return Err(is_an_input(case, location).into());
            }
            if let Some(other) = owners.insert(part, case) {
                return Err(is_shared(other, case, location).into());
            }
        }
        stems.push(stem);
    }
    for ((case, location), stem) in goldens.iter().zip(&stems) {
        for folder in stem.ancestors().skip(1) {
            let below = stem.strip_prefix(folder).unwrap_or(stem);
            let holds_it = |other: &&&Case| {
                let is_ignored =
                    |path| other.generator.ignore.iter().any(|it| it.matches_path_or_name(path));
                other.uses_out() && !below.ancestors().any(is_ignored)
            };
            if let Some(other) = owners.get(folder).filter(holds_it) {
                return Err(is_shared(other, case, location).into());
            }
        }
    }
    Ok(())
}

/// Refuses a golden that is also the program of some case, or a file among its arguments.
pub(crate) fn verify_unread(config: &Config, cases: &[Case]) -> Result<()> {
    let mut words = HashSet::new();
    for case in cases {
        let value = |placeholder| case.value(placeholder);
        let cwd = case.generator.cwd.as_ref().map(|cwd| PathBuf::from(cwd.expand(value)));
        for word in Mode::ALL.into_iter().flat_map(|mode| case.words(mode)) {
            let word = word.expand(value).to_string_lossy().into_owned();
            let path =
                word.split_once('=').filter(|_| word.starts_with('-')).map_or(&*word, |it| it.1);
            words.insert(normalized(&cwd.clone().unwrap_or_default().join(path)));
        }
    }
    let files = words.iter().filter(|word| config.root.join(word).is_file());
    let read: HashSet<PathBuf> = files.flat_map(|file| real_sources(config, file)).collect();
    for case in cases {
        if let Some(location) = Location::of(config, case)?
            && location.named.as_ref().is_some_and(|it| read.contains(&real_place(config, it)))
        {
            return Err(is_an_input(case, &location).into());
        }
    }
    Ok(())
}

fn shown(location: &Location) -> String {
    slashed(location.named.as_ref().unwrap_or(&location.stem))
}

fn is_an_input(case: &Case, location: &Location) -> Diagnostic {
    let (name, path) = (&case.name, shown(location));
    let message = format!("the golden of `{name}` would be `{path}`, which is or holds an input");
    case.generator.origin.error("golden", message).help(
        "keep goldens in a folder of their own, or leave them out of `inputs` with `\"!PATTERN\"`",
    )
}

fn is_shared(other: &Case, case: &Case, location: &Location) -> Diagnostic {
    let message = format!(
        "`{}` and `{}` would share the golden `{}`",
        other.name,
        case.name,
        shown(location)
    );
    let help = "tell them apart with `{input}`, `{dir}` or `{variant}`, or name just a folder";
    case.generator.origin.error("golden", message).help(help)
}
