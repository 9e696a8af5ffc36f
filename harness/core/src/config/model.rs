//! The configuration, as the file spells it. `docs/configuration.md` describes each key.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::{Allows, Origin, Pattern, Rewrite, Template, TimeLimit};
use crate::gate::GateConfig;
use crate::report::Mode;
use crate::support::shell_command;

/// The name under which the configuration is looked for.
pub(crate) const FILE_NAME: &str = "ordcheck.toml";

/// A checked configuration.
#[derive(Clone, Debug)]
pub struct Config {
    /// The folder that its paths are relative to: absolute, and free of links.
    pub(crate) root: PathBuf,
    /// The file.
    pub path: PathBuf,
    /// The path as the user gave it, if it was not found by looking upward.
    pub(crate) named_as: Option<PathBuf>,
    /// The folder for scratch files, locks and kept results: `target/ordcheck` under the root.
    pub(crate) work_dir: PathBuf,
    /// The generators, in the file's order.
    pub(crate) generators: Vec<Arc<Generator>>,
    /// The known findings.
    pub(crate) allows: Allows,
    /// The `[gate]` table.
    pub(crate) gate: GateConfig,
    /// How long one command may spend on finding the sites to blame.
    pub(crate) bisect_budget: Duration,
    /// The top-level table, for errors.
    pub(crate) origin: Origin,
}

impl Config {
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
    /// Its name, fit for a file name.
    pub name: String,
    /// The cargo package, unless it has a `command`.
    pub package: Option<String>,
    /// The manifest of the package's workspace, if cargo would not find it from the root.
    pub manifest_path: Option<PathBuf>,
    /// The package's binary.
    pub bin: Option<String>,
    /// The package's example.
    pub example: Option<String>,
    /// Whether the package's build script is the generator.
    #[serde(default)]
    pub build_script: bool,
    /// Features to turn on.
    #[serde(default)]
    pub features: Vec<String>,
    /// Whether default features stay on.
    pub default_features: Option<bool>,
    pub(super) profile: Option<String>,
    /// What to instrument; by default the workspace, unless the package uses the library.
    pub instrument: Option<Instrument>,
    expect_checks: Option<bool>,
    /// The program and its first arguments, unless it is a `package`.
    pub command: Option<Vec<Template>>,
    /// A command that runs once before the first run, such as `make`.
    pub prepare: Option<Vec<String>>,
    /// Arguments.
    #[serde(default)]
    pub args: Vec<Template>,
    /// Patterns for the inputs; one that starts with `!` leaves its matches out.
    pub inputs: Option<Vec<String>>,
    /// Variables to set.
    #[serde(default)]
    pub env: BTreeMap<String, Template>,
    /// The working folder.
    pub cwd: Option<Template>,
    /// The file to read as standard input.
    pub stdin: Option<Template>,
    pub(super) timeout: Option<TimeLimit>,
    /// The exit status that it must give.
    #[serde(default)]
    pub status: i32,
    /// Whether stderr counts as output.
    #[serde(default)]
    pub stderr: bool,
    /// Rewrites of the output, in order.
    #[serde(default)]
    pub normalize: Vec<Rewrite>,
    /// Files under `{out}` that do not count.
    #[serde(default)]
    pub ignore: Vec<Pattern>,
    /// The folder of the goldens, or a template for each one's path.
    pub golden: Option<Template>,
    /// The size in bytes above which a golden is stored as a digest.
    pub digest_over: Option<u64>,
    pub(super) modes: Option<Vec<Mode>>,
    pub(super) seeds: Option<NonZeroU32>,
    pub(super) repeat: Option<NonZeroU32>,
    /// What differs in one mode.
    #[serde(default, rename = "override")]
    pub overrides: BTreeMap<Mode, Override>,
    /// Sets of flags, each of which runs on every input.
    #[serde(default, rename = "variant")]
    pub variants: BTreeMap<String, Variant>,
    /// What differs for the inputs that match a pattern.
    #[serde(default)]
    pub per_input: BTreeMap<String, PerInput>,
    /// How to make an input from a seed.
    pub random: Option<Random>,
    /// The generator's `gate.*` keys.
    #[serde(default)]
    pub gate: GateConfig,
    /// Its table, for errors.
    #[serde(skip)]
    pub origin: Origin,
}

impl Generator {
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

    /// Refuses so many `seeds` that `shuffle` could not keep the runs of one case.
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
            stderr: false,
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
    /// Replaces `command`.
    pub command: Option<Vec<Template>>,
    /// Replaces `args`.
    pub args: Option<Vec<Template>>,
    /// Adds to `env`.
    pub env: BTreeMap<String, Template>,
}

/// `variant.NAME`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Variant {
    /// Follows `args`.
    pub args: Vec<Template>,
    /// Adds to `env`.
    pub env: BTreeMap<String, Template>,
    /// Replaces `golden`.
    pub golden: Option<Template>,
}

/// `per-input."PATTERN"`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PerInput {
    /// Follows `args` and the variant's.
    pub args: Vec<Template>,
    /// Adds to `env`.
    pub env: BTreeMap<String, Template>,
    /// Replaces `status`.
    pub status: Option<i32>,
    /// Replaces `stderr`.
    pub stderr: Option<bool>,
    /// Replaces `timeout`.
    pub timeout: Option<TimeLimit>,
}

/// `random`: a program that prints an input, given `{seed}`. With no `command`, `package`, `bin` or
/// `example`, it is the generator's own executable.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Random {
    /// The program and its first arguments.
    pub command: Option<Vec<Template>>,
    /// The package; by default the generator's.
    pub package: Option<String>,
    /// Its binary.
    pub bin: Option<String>,
    /// Its example.
    pub example: Option<String>,
    /// Arguments.
    pub args: Vec<Template>,
    /// The extension of the files; by default that of the first pattern in `inputs`.
    pub extension: Option<String>,
}
