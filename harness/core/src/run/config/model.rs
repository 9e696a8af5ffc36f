//! The configuration, as the file spells it. `docs/reference.md` describes each key.

use crate::report::Finding;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ordcheck_files::suffixed;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Origin, Pattern, Rewrite, Template, TimeLimit};
use crate::report::Allows;

use crate::report::{Mode, shell_command};

/// The name under which the configuration is looked for.
pub(crate) const FILE_NAME: &str = "ordcheck.toml";

/// A checked configuration.
#[derive(Clone, Debug)]
pub struct Config {
    /// The folder that its paths are relative to: absolute, and free of links.
    pub(crate) root: PathBuf,
    pub path: PathBuf,
    /// The path as the user gave it, if it was not found by looking upward.
    pub(crate) named_as: Option<PathBuf>,
    /// The folder for scratch files, locks and kept results: `target/ordcheck` under the root.
    pub(crate) work_dir: PathBuf,
    /// Variables for cargo and for every generator. They keep an earlier tree apart from today's.
    pub(crate) variables: Vec<(&'static str, PathBuf)>,
    /// The generators, in the file's order.
    pub(crate) generators: Vec<Arc<Generator>>,
    pub(crate) allows: Allows,

    /// How long one command may spend on finding and proving causes.
    pub(crate) bisect_budget: Duration,
    /// The top-level table, for errors.
    pub(crate) origin: Origin,
}

impl Config {
    /// The name of the file beside this one that lists what `bless` wrote.
    pub(crate) fn golden_list(&self) -> PathBuf {
        suffixed(Path::new(self.path.file_stem().unwrap_or_default()), "-goldens.toml")
    }

    /// The shell command that runs `verb` with `args` on this configuration.
    pub(crate) fn command_line(
        &self,
        verb: &str,
        args: impl IntoIterator<Item = impl Into<String>>,
    ) -> String {
        let mut words = ["cargo", "ordcheck", verb].map(String::from).to_vec();
        if let Some(path) = &self.named_as {
            words.extend(["--config".to_owned(), path.display().to_string()]);
        }
        words.extend(args.into_iter().map(Into::into));
        shell_command(words)
    }
}

/// Which packages get checks without asking for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Instrument {
    /// None: the package uses the library.
    None,
    /// The workspace and its path dependencies.
    Workspace,
    /// Every dependency too.
    Deps,
}

/// One `[[generator]]`, with the top-level defaults filled in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Generator {
    pub name: String,
    pub package: Option<String>,
    pub manifest_path: Option<PathBuf>,
    pub bin: Option<String>,
    pub example: Option<String>,
    #[serde(default)]
    pub build_script: bool,
    #[serde(default)]
    pub features: Vec<String>,
    pub default_features: Option<bool>,
    pub(super) profile: Option<String>,
    pub instrument: Option<Instrument>,
    expect_checks: Option<bool>,
    pub command: Option<Vec<Template>>,
    pub prepare: Option<Vec<String>>,
    #[serde(default)]
    pub args: Vec<Template>,
    pub inputs: Option<Vec<String>>,
    #[serde(default)]
    pub env: BTreeMap<String, Template>,
    pub cwd: Option<Template>,
    pub stdin: Option<Template>,
    pub(super) timeout: Option<TimeLimit>,
    #[serde(default)]
    pub status: i32,
    pub stderr: Option<bool>,
    #[serde(default)]
    pub normalize: Vec<Rewrite>,
    #[serde(default)]
    pub ignore: Vec<Pattern>,
    pub golden: Option<Template>,
    pub digest_over: Option<u64>,
    pub(super) modes: Option<Vec<Mode>>,
    pub(super) seeds: Option<NonZeroU32>,
    pub(super) repeat: Option<NonZeroU32>,
    #[serde(default, rename = "override")]
    pub overrides: BTreeMap<Mode, Override>,
    #[serde(default, rename = "variant")]
    pub variants: BTreeMap<String, Variant>,
    #[serde(default)]
    pub per_input: BTreeMap<String, PerInput>,
    pub random: Option<Random>,
    /// Left for [`Config::command_keys`].
    #[serde(rename = "gate")]
    _gate: Option<IgnoredAny>,
    /// Its table, for errors.
    #[serde(skip)]
    pub origin: Origin,
}

impl Generator {
    /// Places `finding` at this generator's table, unless it has a place already.
    pub(crate) fn place(&self, finding: Finding) -> Finding {
        if finding.file.is_some() { finding } else { self.origin.place("name", finding) }
    }

    /// Whether it runs its package in `mode`, and not a `command`.
    pub(crate) fn runs_package(&self, mode: Mode) -> bool {
        self.package.is_some() && self.overrides.get(&mode).is_none_or(|it| it.command.is_none())
    }

    /// The cargo profile of both builds.
    pub(crate) fn profile(&self) -> &str {
        self.profile.as_deref().unwrap_or("release")
    }

    /// How long one run may take.
    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.map_or(Duration::from_secs(600), |limit| limit.0)
    }

    /// Its modes, in the order of [`Mode::ALL`]. There is at least one.
    pub(crate) fn modes(&self) -> Vec<Mode> {
        let listed = |mode: &Mode| self.modes.as_ref().is_none_or(|modes| modes.contains(mode));
        Mode::ALL.into_iter().filter(listed).collect()
    }

    /// The mode that the others are compared with: the first that does not shuffle.
    pub(crate) fn baseline(&self) -> Mode {
        self.modes().into_iter().find(|&mode| mode != Mode::Shuffle).unwrap_or(Mode::Cached)
    }

    /// How many seeds `shuffle` tries.
    pub(crate) fn seeds(&self) -> u32 {
        self.seeds.map_or(3, u32::from)
    }

    /// How often each mode and seed runs.
    pub(crate) fn repeat(&self) -> u32 {
        self.repeat.map_or(1, u32::from)
    }

    /// Refuses too many `seeds`, since all the runs of a case are held in memory together.
    pub(crate) fn verify_runs(&self, seeds: u32) -> Result<(), String> {
        const MOST: u64 = 100_000;
        if u64::from(seeds) * u64::from(self.repeat()) > MOST {
            return Err(format!("the number of seeds times `repeat` can be at most {MOST}"));
        }
        Ok(())
    }

    /// Whether a package whose checked runs reach no check has failed to do its job.
    pub(crate) fn expects_checks(&self) -> bool {
        self.expect_checks.unwrap_or(true)
    }

    /// The generator that prints this one's random inputs, if it has any.
    pub(crate) fn input_maker(&self) -> Option<Generator> {
        let random = self.random.clone()?;
        let mut maker = self.clone();
        if random.command.is_some() || random.package.is_some() {
            (maker.package, maker.bin, maker.example) = (random.package, None, None);
            (maker.features, maker.default_features, maker.modes) = (Vec::new(), None, None);
        }
        if random.bin.is_some() || random.example.is_some() {
            (maker.bin, maker.example) = (random.bin, random.example);
        }
        maker.origin.table += ".random";
        Some(Generator {
            command: random.command,
            args: random.args,
            build_script: false,
            env: BTreeMap::new(),
            cwd: None,
            stdin: None,
            status: 0,
            stderr: None,
            normalize: Vec::new(),
            overrides: BTreeMap::new(),
            variants: BTreeMap::new(),
            ..maker
        })
    }

    /// Every string that may hold placeholders, with its key.
    pub(crate) fn templates(&self) -> Vec<(String, &Template)> {
        type Env = BTreeMap<String, Template>;
        fn call<'a>(
            prefix: &str,
            args: &'a [Template],
            env: &'a Env,
        ) -> Vec<(String, &'a Template)> {
            let variables = env.iter().map(|(name, value)| (format!("{prefix}env.{name}"), value));
            list(format!("{prefix}args"), args).chain(variables).collect()
        }
        fn list(key: String, items: &[Template]) -> impl Iterator<Item = (String, &Template)> {
            items.iter().enumerate().map(move |(index, item)| (format!("{key}.{index}"), item))
        }

        let mut all = call("", &self.args, &self.env);
        all.extend(list("command".to_owned(), self.command.as_deref().unwrap_or_default()));
        for (key, value) in [("cwd", &self.cwd), ("stdin", &self.stdin), ("golden", &self.golden)] {
            all.extend(value.iter().map(|value| (key.to_owned(), value)));
        }
        for (mode, changes) in &self.overrides {
            let prefix = format!("override.{mode}.");
            all.extend(call(&prefix, changes.args.as_deref().unwrap_or_default(), &changes.env));
            all.extend(list(prefix + "command", changes.command.as_deref().unwrap_or_default()));
        }
        for (name, variant) in &self.variants {
            all.extend(call(&format!("variant.{name}."), &variant.args, &variant.env));
            all.extend(
                variant.golden.iter().map(|golden| (format!("variant.{name}.golden"), golden)),
            );
        }
        for (pattern, changes) in &self.per_input {
            all.extend(call(&format!("per-input.{pattern}."), &changes.args, &changes.env));
        }
        all
    }
}

/// `override.MODE`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Override {
    pub command: Option<Vec<Template>>,
    pub args: Option<Vec<Template>>,
    pub env: BTreeMap<String, Template>,
}

/// `variant.NAME`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Variant {
    pub args: Vec<Template>,
    pub env: BTreeMap<String, Template>,
    pub golden: Option<Template>,
}

/// `per-input."PATTERN"`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PerInput {
    pub args: Vec<Template>,
    pub env: BTreeMap<String, Template>,
    pub status: Option<i32>,
    pub stderr: Option<bool>,
    pub timeout: Option<TimeLimit>,
}

/// `random`: a program that prints an input, given `{seed}`. With no `command`, `package`, `bin` or
/// `example`, it is the generator's own executable.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Random {
    pub command: Option<Vec<Template>>,
    pub package: Option<String>,
    pub bin: Option<String>,
    pub example: Option<String>,
    pub args: Vec<Template>,
    pub extension: Option<String>,
}
