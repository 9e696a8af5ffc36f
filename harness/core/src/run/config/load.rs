//! Finds the file and reads it.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use ordcheck_files::{canonical, read_text};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::source::Source;
use super::{Config, FILE_NAME, Generator, Origin, TimeLimit, explain, validate};
use crate::report::{Allow, Allows, Diagnostic, Mode};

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
    /// Left for [`Config::command_keys`].
    #[serde(rename = "gate")]
    _gate: Option<IgnoredAny>,
}

/// The version is read first, since a later one may have keys that this one would call misspelt.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Config {
    /// The nearest `ordcheck.toml` in or above `folder`.
    pub(crate) fn find_above(folder: &Path) -> Option<PathBuf> {
        folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
    }

    /// Reads the file again as `T`, in which a command declares the keys that only it knows.
    pub(crate) fn command_keys<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let source = &self.origin.source;
        toml::from_str(&source.text).map_err(|error| explain::explain(&error, source))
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

    pub(crate) fn parse(path: PathBuf, text: &str) -> Result<Config, Diagnostic> {
        let root = path.parent().unwrap_or(&path).to_owned();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = Arc::new(Source::new(path.clone(), text.as_str().into())?);
        let origin = |table: String| Origin { source: Arc::clone(&source), table };
        let explained = |error| explain::explain(&error, &source);

        let Versioned { version } = toml::from_str(&text).map_err(explained)?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            let why = format!(
                "this ordcheck reads version {VERSION} of the configuration, not {version}"
            );
            return Err(origin(String::new()).error("version", why).help("update cargo-ordcheck"));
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
            variables: Vec::new(),
            generators: document.generator.into_iter().map(Arc::new).collect(),

            bisect_budget: document.bisect_budget.map_or(Duration::from_secs(600), |limit| limit.0),
            origin: origin(String::new()),
        })
    }
}
