//! Decides on every file first, and only then writes them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Edition, Metadata, Package};
use ordcheck_files::{canonical, remove_file, write_atomically, write_new};

use super::generator::{self, STARTER};
use super::install::Install;
use super::lints::{self, Level};
use super::workflow::Workflow;
use super::{Options, Source, manifest};
use crate::run::cargo::{Cargo, Workspace};

const TEST: &str = include_str!("../../templates/init/test.rs");
const TEST_THROUGH_COMMAND: &str = include_str!("../../templates/init/test-through-command.rs");
const EXAMPLE: &str = include_str!("../../templates/init/example.rs");

const BUILD_TEST: &str = include_str!("../../templates/init/build-test.rs");
const BUILD_CONFIGURATION: &str = include_str!("../../templates/init/build.toml");
const BUILD_TEST_NAME: &str = "ordcheck_build";

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

const INSTEAD: &str = "so the test calls the installed `cargo ordcheck` instead";
/// The test target's name, and the one to use if the package has a test of that name already.
const TEST_NAMES: [&str; 2] = ["ordcheck", "ordcheck_matrix"];

/// What `init` did.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The workspace's folder.
    pub root: PathBuf,
    /// Each file that it looked at.
    pub changes: Vec<Change>,
    /// What the user still has to see to.
    pub warnings: Vec<String>,
    /// Whether a test runs the generators that `ordcheck.toml` names.
    pub tests_programs: bool,
    /// The command that a test runs, if the workspace has build scripts or macros.
    pub build_command: Option<String>,
}

#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub action: Action,
    text: String,
}

/// What became of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Created,
    /// Lines were added to it.
    Extended,
    /// It existed, and was left alone.
    Kept,
}

/// Writes `ordcheck.toml`, the test file with its manifest entries, and the workflow.
pub fn init(options: &Options) -> Result<Outcome> {
    let workspace = Workspace::find(Cargo::here(options.manifest_path.as_deref(), Vec::new()));
    let metadata = workspace.context("cannot read the workspace")?.metadata;
    let root = metadata.workspace_root.as_std_path();
    let (generator, others) = generator::choose(&metadata, options)?;
    let mut outcome = Outcome { root: root.to_owned(), ..Outcome::default() };

    let (path, in_the_build) = (root.join("ordcheck.toml"), generator::in_the_build(&metadata));
    let names_a_program =
        |text: String| text.lines().any(|it| it.trim().starts_with("[[generator"));
    outcome.tests_programs = generator.binary.is_some()
        || in_the_build.is_empty()
        || fs::read_to_string(&path).is_ok_and(names_a_program);
    let sources =
        options.source.clone().map_or_else(|| Source::candidates(&metadata), |one| vec![one]);
    let mut test = None;
    if outcome.tests_programs {
        let level = lints::level(&metadata, generator.package);
        let configuration = generator::configuration(&metadata, &generator, &others)?;
        let action = outcome.create(path, configuration);
        if action == Action::Created && generator.binary.is_none() {
            let example = folder_of(generator.package).join(format!("examples/{STARTER}.rs"));
            outcome.create(example, lints::adapted(EXAMPLE, generator.package, level));
        }
        test = Some(match existing_test(&metadata) {
            Some((name, path)) => {
                outcome.create(path, "");
                name
            }
            None => outcome.add_test(generator.package, level, &sources, options)?,
        });
    } else {
        outcome.create(path, BUILD_CONFIGURATION);
    }
    outcome.add_build_test(&metadata, &in_the_build);
    if !options.no_workflow {
        // The workspace may get the library from a registry that lacks the command.
        let own = options.source.clone().or_else(Source::of_this_program);
        let others = sources.into_iter().filter(|source| *source != Source::Registry);
        outcome.add_workflow(&Vec::from_iter(own.into_iter().chain(others)), test);
    }
    if !options.dry_run {
        outcome.write()?;
    }
    Ok(outcome)
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

/// Whether a dependency on the harness would break the package on a toolchain that it promises.
fn supports_older_rust(package: &Package) -> bool {
    let ours: Vec<u64> = OLDEST_RUST.split('.').take(2).flat_map(str::parse).collect();
    package.rust_version.as_ref().is_some_and(|theirs| vec![theirs.major, theirs.minor] < ours)
}

/// The name and file of a test that runs the matrix already.
fn existing_test(metadata: &Metadata) -> Option<(&str, PathBuf)> {
    metadata.workspace_packages().into_iter().find_map(|package| {
        let manifest = fs::read_to_string(&package.manifest_path).ok()?;
        let mut tests = package.targets.iter().filter(|target| target.is_test());
        let found = tests.find(|test| {
            let runs_matrix = || {
                let text = fs::read_to_string(&test.src_path).unwrap_or_default();
                TEST_NAMES.contains(&&*test.name) || text.contains("ordcheck_harness")
            };
            manifest::has_own_harness(&manifest, &test.name) && runs_matrix()
        })?;
        Some((found.name.as_str(), found.src_path.clone().into()))
    })
}

impl Outcome {
    fn create(&mut self, path: PathBuf, text: impl Into<String>) -> Action {
        let action = if path.symlink_metadata().is_ok() { Action::Kept } else { Action::Created };
        self.changes.push(Change { path, action, text: text.into() });
        action
    }

    fn add_test(
        &mut self,
        package: &Package,
        level: Level,
        sources: &[Source],
        options: &Options,
    ) -> Result<&'static str> {
        let folder = folder_of(package);
        let file = |name: &str| folder.join("tests").join(format!("{name}.rs"));
        let is_free = |name: &&str| {
            let mut tests = package.targets.iter().filter(|target| target.is_test());
            // An `init` that was killed may have written the file, and not yet the manifest.
            let is_ours = |text: String| text.lines().next() == TEST.lines().next();
            (tests.all(|test| test.name != *name) && file(name).symlink_metadata().is_err())
                || fs::read_to_string(file(name)).is_ok_and(is_ours)
        };
        let Some(name) = TEST_NAMES.into_iter().find(is_free) else {
            bail!("`{}` has other tests called `{}`", package.name, TEST_NAMES.join("` and `"));
        };

        let has_dependency =
            package.dependencies.iter().any(|used| used.name == "ordcheck-harness");
        let source = if has_dependency || options.no_dependency {
            None
        } else if level != Level::Allowed {
            self.warnings.push(
                "a dev-dependency would fail the other tests under `unused_crate_dependencies`, \
                 so the test calls the installed `cargo ordcheck` instead"
                    .to_owned(),
            );
            None
        } else if options.source.is_none() && supports_older_rust(package) {
            let needs = format!("`ordcheck-harness` needs Rust {OLDEST_RUST}");
            let theirs = format!("the `rust-version` of `{}`", package.name);
            self.warnings.push(format!("{needs}, which is later than {theirs}, {INSTEAD}"));
            None
        } else {
            self.first_that_works(sources, options)?
        };
        let dependency = source.map(|source| source.dependency(&self.root, folder));
        let links_harness = (has_dependency && !options.no_dependency) || dependency.is_some();
        let text = if links_harness { TEST } else { TEST_THROUGH_COMMAND };
        self.create(file(name), lints::adapted(text, package, level));

        let path = package.manifest_path.as_std_path();
        let is_2015 = package.edition == Edition::E2015;
        let edit = || manifest::with_test(&fs::read_to_string(path)?, name, dependency, is_2015);
        let text =
            edit().with_context(|| format!("cannot add the test to `{}`", path.display()))?;
        self.changes.push(Change { path: path.to_owned(), action: Action::Extended, text });
        Ok(name)
    }

    /// Adds a test that checks the build, to one of the `packages` that have a generator in it.
    fn add_build_test(&mut self, metadata: &Metadata, packages: &[&Package]) {
        let defaults = &metadata.workspace_default_members;
        let is_default = |it: &&&Package| defaults.is_available() && defaults.contains(&it.id);
        let Some(&package) = packages.iter().find(is_default).or(packages.first()) else { return };
        let words = generator::build_command(packages);
        let text =
            BUILD_TEST.replace(r#"["ordcheck", "build", "--workspace"]"#, &format!("{words:?}"));
        let text = lints::adapted(&text, package, lints::level(metadata, package));
        let path = folder_of(package).join(format!("tests/{BUILD_TEST_NAME}.rs"));
        self.build_command = Some(format!("cargo {}", words.join(" ")));

        let manifest = fs::read_to_string(&package.manifest_path).unwrap_or_default();
        let manifest: toml::Table = manifest.parse().unwrap_or_default();
        let setting = manifest.get("package").and_then(|it| it.get("autotests")?.as_bool());
        let is_found =
            setting.unwrap_or(package.edition != Edition::E2015 || !manifest.contains_key("test"));
        if self.create(path, text) == Action::Created && !is_found {
            self.warnings.push(format!(
                "cargo does not look for the tests of `{}`: add a `[[test]]` named \
                 `{BUILD_TEST_NAME}` to its manifest",
                package.name
            ));
        }
    }

    fn first_that_works<'a>(
        &mut self,
        sources: &'a [Source],
        options: &Options,
    ) -> Result<Option<&'a Source>> {
        let found = match &options.source {
            Some(named) => named.verify(&self.root).map(|()| sources.first())?,
            None => sources.iter().find(|source| {
                source.local_folder().is_none_or(|folder| folder.starts_with(&self.root))
                    && source.verify(&self.root).is_ok()
            }),
        };
        match found.map(Source::local_folder) {
            None => self.warnings.push(format!(
                "found no source for `ordcheck-harness` that other machines have too, {INSTEAD}"
            )),
            Some(Some(folder)) if !folder.starts_with(&self.root) => self.warnings.push(format!(
                "the dev-dependency points into `{}`, and the workspace will build only where that \
                 exists; to share it, name a repository (`--git`) or use `--no-dependency`",
                folder.display(),
            )),
            Some(_) => {}
        }
        Ok(found)
    }

    fn add_workflow(&mut self, sources: &[Source], test: Option<&str>) {
        let root = self.root.clone();
        // GitHub looks for workflows only at the top of a repository.
        let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&root);
        let install = Install::choose(sources, &root, top);
        let workflow = Workflow {
            folder: root.strip_prefix(top).unwrap_or(&root),
            install_command: install.as_ref().map(|install| &*install.command),
            build_command: self.build_command.as_deref(),
            test,
        };
        let text = workflow.text();
        if self.create(top.join(".github/workflows/ordcheck.yml"), text) == Action::Kept {
            return;
        }
        let why = match install.map(|install| install.local_folder) {
            Some(None) => return,
            Some(Some(folder)) => {
                format!("installs `cargo-ordcheck` from `{folder}`, which only this machine has")
            }
            None => "cannot tell where to install `cargo-ordcheck` from".to_owned(),
        };
        self.warnings.push(format!(
            "the workflow {why}: delete it and run `init --git URL`, or change its `cargo install` lines"
        ));
    }

    /// The manifest comes last, since it names the test file. A failure removes what was created.
    fn write(&self) -> Result<()> {
        let of = |action| self.changes.iter().filter(move |change| change.action == action);
        let mut created = Vec::new();
        let result = of(Action::Created).chain(of(Action::Extended)).try_for_each(|change| {
            let Change { path, text, .. } = change;
            if change.action == Action::Extended {
                return write_atomically(&canonical(path)?, text.as_bytes());
            }
            write_new(path, text.as_bytes()).map(|()| created.push(path))
        });
        if result.is_err() {
            for path in created {
                let _ = remove_file(path);
            }
        }
        result
    }
}
