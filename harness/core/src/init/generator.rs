//! Chooses the first generator, and writes the configuration that names it.

use anyhow::{Result, bail};
use askama::Template;
use cargo_metadata::{Metadata, Package, Target};
use toml_edit::{Array, Table, value};

use super::Options;
use super::ordering::{self, Calls};
use crate::report::{Diagnostic, suggest};

/// The example that is written for a workspace with no binary, build script or macro.
pub(super) const STARTER: &str = "ordcheck_generator";

/// A program that could be a generator.
pub(super) struct Generator<'a> {
    pub(super) package: &'a Package,
    /// `None` for the starter example.
    pub(super) binary: Option<&'a Target>,
}

impl Generator<'_> {
    /// The lines of its `[[generator]]` table that say what to build.
    fn keys(&self) -> String {
        let package = self.package.name.as_str();
        let mut table = Table::new();
        table["name"] = value(self.binary.map_or(package, |binary| &binary.name));
        table["package"] = value(package);
        match self.binary {
            None => {
                table["example"] = value(STARTER);
                // It calls std, whether or not the package uses the library.
                table["instrument"] = value("workspace");
                // An example is built with every dev-dependency, which now includes the harness.
                table["profile"] = value("dev");
            }
            Some(binary) => {
                if binary.name != package || binaries(self.package).count() > 1 {
                    table["bin"] = value(&binary.name);
                }
                if !binary.required_features.is_empty() {
                    table["features"] = value(Array::from_iter(&binary.required_features));
                }
            }
        }
        table.to_string().trim_end().to_owned()
    }
}

fn binaries(package: &Package) -> impl Iterator<Item = Generator<'_>> {
    let targets = package.targets.iter().filter(|target| target.is_bin());
    targets.map(move |binary| Generator { package, binary: Some(binary) })
}

/// The likeliest generator, and the workspace's other binaries.
///
/// Only one is switched on, because `cargo test` will run it, and a binary may be a server or a
/// release script.
pub(super) fn choose<'a>(
    metadata: &'a Metadata,
    options: &Options,
) -> Result<(Generator<'a>, Vec<Generator<'a>>)> {
    let mut packages = metadata.workspace_packages();
    if let Some(name) = &options.package {
        let choices = suggest(name, packages.iter().map(|package| package.name.as_str()));
        packages.retain(|package| package.name == name);
        if packages.is_empty() {
            bail!(Diagnostic::new(format!("the workspace has no package `{name}`")).help(choices));
        }
    }
    let defaults = &metadata.workspace_default_members;
    packages.sort_by_key(|package| {
        let is_default = defaults.is_available() && defaults.contains(&package.id);
        let uses_library = package.dependencies.iter().any(|used| used.name == "ordcheck");
        (!is_default, !uses_library, package.name == "xtask")
    });
    let Some(&first_package) = packages.first() else { bail!("the workspace has no package") };

    let mut all: Vec<Generator<'_>> = packages.iter().flat_map(|one| binaries(one)).collect();
    let names: Vec<&str> = all.iter().filter_map(|one| Some(&*one.binary?.name)).collect();
    let position = |wanted: &str| names.iter().position(|name| *name == wanted);
    let index = match (&options.bin, all.first()) {
        (Some(name), _) => position(name).ok_or_else(|| {
            Diagnostic::new(format!("there is no binary `{name}`"))
                .help(suggest(name, names.clone()))
        })?,
        (None, Some(Generator { package, .. })) => {
            position(package.default_run.as_ref().unwrap_or(&package.name)).unwrap_or(0)
        }
        (None, None) => {
            return Ok((Generator { package: first_package, binary: None }, all));
        }
    };
    Ok((all.remove(index), all))
}

/// The members that have a generator of the build: a build script, or procedural macros.
pub(super) fn in_the_build(metadata: &Metadata) -> Vec<&Package> {
    let is_generator = |target: &Target| target.is_custom_build() || target.is_proc_macro();
    let mut packages = metadata.workspace_packages();
    packages.retain(|package| package.targets.iter().any(is_generator));
    packages
}

/// The words of the command that checks those `packages`.
pub(super) fn build_command(packages: &[&Package]) -> Vec<&'static str> {
    // A macro is checked where it is used, which may be only in tests and examples.
    let has_macros = packages.iter().flat_map(|it| &it.targets).any(Target::is_proc_macro);
    let words = ["ordcheck", "build", "--workspace"].into_iter();
    words.chain(has_macros.then_some("--all-targets")).collect()
}

#[derive(Template)]
#[template(path = "init/ordcheck.toml", escape = "none")]
struct Configuration<'a> {
    generator: &'a Generator<'a>,
    others: &'a [Generator<'a>],
    has_inputs: bool,
    calls: Calls,
}

/// The text of `ordcheck.toml`. A folder called `inputs` beside it is taken at its word.
pub(super) fn configuration(
    metadata: &Metadata,
    generator: &Generator<'_>,
    others: &[Generator<'_>],
) -> Result<String> {
    let mut inputs =
        metadata.workspace_root.join("inputs").read_dir().into_iter().flatten().flatten();
    let has_inputs = generator.binary.is_some()
        && inputs.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    // A run that reaches no check is an error, which would fail the tests of a new crate.
    let calls = if generator.binary.is_none() { Calls::Local } else { ordering::calls(metadata) };
    Ok(Configuration { generator, others, has_inputs, calls }.render()?)
}
