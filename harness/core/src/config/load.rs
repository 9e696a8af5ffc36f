//! Finds the file and reads it.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::source::Source;
use super::{Allow, Allows, Config, FILE_NAME, Generator, Origin, TimeLimit, explain, validate};
use crate::gate::GateConfig;
use crate::report::Mode;
use crate::support::{Diagnostic, canonical, read_text};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 4 << 20;
const MOST_GENERATORS: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    profile: Option<String>,
    modes: Option<Vec<Mode>>,
    seeds: Option<NonZeroU32>,
    timeout: Option<TimeLimit>,
    bisect_budget: Option<TimeLimit>,
    #[serde(default)]
    generator: Vec<Generator>,
    #[serde(default)]
    allow: Vec<Allow>,
    #[serde(default)]
    gate: GateConfig,
}

/// Read first, since a later version may have keys that this one would call misspelt.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Config {
    /// Loads `explicit`, or else the nearest `ordcheck.toml` in or above the current folder.
    pub fn find(explicit: Option<&Path>) -> Result<Config> {
        if let Some(path) = explicit {
            return Config::load(path);
        }
        let here = std::env::current_dir().context("cannot find the current folder")?;
        Config::find_above(&here)?.ok_or_else(|| {
            Diagnostic::new(format!(
                "there is no `{FILE_NAME}` in `{}` or above it",
                here.display()
            ))
            .help("run `cargo ordcheck init` to write one, or name one with `--config`")
            .into()
        })
    }

    /// Loads the nearest `ordcheck.toml` in or above `folder`, if there is one.
    pub(crate) fn find_above(folder: &Path) -> Result<Option<Config>> {
        let found =
            folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file());
        found.map(|path| Ok(Config { named_as: None, ..Config::load(&path)? })).transpose()
    }

    /// Loads the file at `path`, or the `ordcheck.toml` in that folder.
    pub fn load(path: &Path) -> Result<Config> {
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
        let unreadable = || format!("cannot read `{}`", file.display());
        let text = read_text(&file, LARGEST_FILE).with_context(unreadable)?;
        let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty());
        let root = canonical(folder.unwrap_or(Path::new("."))).with_context(unreadable)?;
        let config = Config::parse(root.join(file.file_name().unwrap_or_default()), &text)?;
        Ok(Config { named_as: Some(path.to_owned()), ..config })
    }

    pub(super) fn parse(path: PathBuf, text: &str) -> Result<Config, Diagnostic> {
        let root = path.parent().unwrap_or(&path).to_owned();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = Arc::new(Source::new(path.clone(), text.as_str().into())?);
        let origin = |table: String| Origin { source: Arc::clone(&source), table };
        let explained = |error| explain::explain(&error, &source);

        let Versioned { version } = toml::from_str(&text).map_err(explained)?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            let message = format!(
                "this ordcheck reads version {VERSION} of the configuration, not {version}"
            );
            return Err(origin(String::new())
                .error("version", message)
                .help("update cargo-ordcheck"));
        }
        let mut document: Document = toml::from_str(&text).map_err(explained)?;
        if document.generator.len() > MOST_GENERATORS {
            let message = format!("there can be at most {MOST_GENERATORS} generators");
            let error = origin(format!("generator.{MOST_GENERATORS}")).error("", message);
            return Err(error.help("give one generator many `inputs`, or split the file"));
        }
        for (index, generator) in document.generator.iter_mut().enumerate() {
            generator.origin = origin(format!("generator.{index}"));
            generator.profile = generator.profile.take().or_else(|| document.profile.clone());
            generator.modes = generator.modes.take().or_else(|| document.modes.clone());
            generator.seeds = generator.seeds.or(document.seeds);
            generator.timeout = generator.timeout.or(document.timeout);
        }
        validate::generators(&document.generator)?;
        let (mut line, mut counted) = (1, 0);
        for (index, allow) in document.allow.iter_mut().enumerate() {
            let origin = origin(format!("allow.{index}"));
            let start = origin.excerpt("").span.start;
            line += text.get(counted..start).map_or(0, |between| between.matches('\n').count());
            (allow.config_line, counted) = (line as u32, start);
            validate::allow(allow, &origin)?;
        }
        Ok(Config {
            allows: Allows { root: root.clone(), entries: document.allow },
            work_dir: root.join("target").join("ordcheck"),
            root,
            path,
            named_as: None,
            generators: document.generator.into_iter().map(Arc::new).collect(),
            gate: document.gate,
            bisect_budget: document.bisect_budget.map_or(Duration::from_secs(600), |limit| limit.0),
            origin: origin(String::new()),
        })
    }
}
