//! The cargo target that a generator names: how to find it, and how to build it.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use cargo_metadata::{Artifact, DependencyKind, Package, Target};

use crate::report::suggest;
use crate::run::cargo::{Cargo, LINE_TABLES, Messages, Workspace};
use crate::run::config::Generator;
use crate::run::process;

/// The library's package name.
pub(super) const LIBRARY: &str = "ordcheck";
/// Its feature that compiles the checks in.
pub(super) const FEATURE: &str = "expensive-checks";

/// The package and the target that a generator names.
pub(super) struct CargoTarget<'a> {
    cargo: &'a Cargo,
    generator: &'a Generator,
    pub(super) package: &'a Package,
    target: &'a Target,
}

impl<'a> CargoTarget<'a> {
    pub(super) fn find(workspace: &'a Workspace, generator: &'a Generator) -> Result<Self> {
        let Workspace { cargo, metadata } = workspace;
        let origin = &generator.origin;
        let name = generator.package.as_deref().unwrap_or_default();
        let Some(package) = metadata.packages.iter().find(|package| package.name == name) else {
            let members = metadata.packages.iter().map(|package| package.name.as_str());
            let message =
                format!("the workspace at `{}` has no package `{name}`", metadata.workspace_root);
            return Err(origin.error("package", message).help(suggest(name, members)).into());
        };
        let (key, what, is_kind, wanted): (_, _, fn(&Target) -> bool, _) = match &generator.example
        {
            Some(example) => ("example", "example", Target::is_example, Some(example)),
            None if generator.build_script => {
                ("build-script", "build script", Target::is_custom_build, None)
            }
            None => (
                "bin",
                "binary",
                Target::is_bin,
                generator.bin.as_ref().or(package.default_run.as_ref()),
            ),
        };
        let targets: Vec<&Target> =
            package.targets.iter().filter(|target| is_kind(target)).collect();
        let named = |name: &str| targets.iter().find(|target| target.name == name);
        let found = match (wanted, &targets[..]) {
            (Some(wanted), _) => named(wanted),
            (None, [only]) => Some(only),
            (None, _) => named(name),
        };
        if let Some(target) = found {
            return Ok(CargoTarget { cargo, generator, package, target });
        }
        let names: Vec<&str> = targets.iter().map(|target| target.name.as_str()).collect();
        let error = match wanted {
            Some(wanted) => origin
                .error(key, format!("`{name}` has no {what} `{wanted}`"))
                .help(suggest(wanted, names)),
            None if names.is_empty() => origin
                .error("package", format!("`{name}` has no {what}"))
                .help("a generator is a binary, an `example = \"NAME\"`, or `build-script = true`"),
            None => origin
                .error("package", format!("`{name}` has several binaries"))
                .help(format!("set `bin` to one of `{}`", names.join("`, `"))),
        };
        Err(error.into())
    }

    /// The command that builds it with the library's checks, or without them.
    pub(super) fn build_command(&self, library: &LibraryUse, checked: bool) -> Command {
        let (is_script, profile) = (self.generator.build_script, self.generator.profile());
        // `check` builds a build script as `build` does, and spares us the package's own code.
        let mut command = self.cargo.command(if is_script { "check" } else { "build" });
        command.args(self.selection()).args(["--profile", profile]);
        if !is_script {
            let flag = if self.target.is_example() { "--example" } else { "--bin" };
            command.args([flag, &self.target.name]);
        }
        // A fault inside std or serde takes the user's line from a backtrace.
        // A script is told the package's own `debug`, which must therefore stay as it is.
        let table = if is_script { ".build-override" } else { "" };
        // The program runs from a link, beside which no file of debug information would be found.
        let unsplit = cfg!(target_os = "linux").then_some("split-debuginfo='off'");
        for setting in LINE_TABLES.into_iter().chain(unsplit) {
            command.arg(format!("--config=profile.{profile}{table}.{setting}"));
        }
        if let Some(key) = library.key.as_ref().filter(|_| checked) {
            command.args(["--features", &format!("{key}/{FEATURE}")]);
        } else if library.linked {
            // Cargo cannot turn on a feature of a dependency's dependency, but it can do this.
            let key = format!("profile.{profile}.package.{LIBRARY}.debug-assertions");
            command.arg(format!("--config={key}={checked}"));
        }
        command
    }

    /// Its artifact among the `messages` of that command, and the path of its executable.
    pub(super) fn executable<'m>(
        &self,
        messages: &'m Messages,
    ) -> Option<(&'m Artifact, &'m Path)> {
        let is_ours = |it: &&Artifact| {
            it.package_id == self.package.id
                && (&it.target.name, &it.target.kind) == (&self.target.name, &self.target.kind)
        };
        let artifact = messages.artifacts.iter().find(is_ours)?;
        // Cargo does not call a build script an executable.
        let path = artifact.executable.as_ref().or(artifact.filenames.first())?;
        Some((artifact, path.as_std_path()))
    }

    /// The arguments that pick the package and its features.
    fn selection(&self) -> Vec<String> {
        let generator = self.generator;
        let mut args = vec!["--package".to_owned(), self.package.id.repr.clone()];
        for feature in generator.features.iter().chain(&self.target.required_features) {
            args.extend(["--features".to_owned(), feature.clone()]);
        }
        if generator.default_features == Some(false) {
            args.push("--no-default-features".to_owned());
        }
        args
    }

    /// How the library gets into the target, with the generator's features.
    pub(super) fn library_use(&self, target_dir: &Path) -> Result<LibraryUse> {
        let mut tree = self.cargo.command("tree");
        // Even `cargo tree` writes a file into the target folder, which must not be the user's.
        tree.env("CARGO_TARGET_DIR", target_dir);
        tree.args(self.selection()).args(["--prefix", "depth", "--format", " {p} |{f}"]);
        tree.args(match self.target {
            target if target.is_example() => &["--edges", "normal,dev"][..],
            // Without `--no-dedupe`, a crate first listed as an ordinary dependency would hide its own.
            target if target.is_custom_build() => &["--edges", "normal,build", "--no-dedupe"],
            _ => &["--edges", "normal"],
        });
        let mut library = LibraryUse::default();
        let listing = process::output(&mut tree)?;
        let mut chain: Vec<&str> = Vec::new();
        // The flags may hold `--color=always`, and cargo refuses a second `--color`.
        let listing = anstream::adapter::strip_str(&String::from_utf8_lossy(&listing)).to_string();
        for (depth, name, line) in listing.lines().filter_map(tree_line) {
            chain.truncate(depth);
            // A procedural macro runs in the compiler, not in the generator.
            chain.push(if depth > 0 && line.contains(" (proc-macro)") { "" } else { name });
            let linked = chain.get(1).is_none_or(|direct| self.dependency_key(direct).is_some());
            if name == LIBRARY && linked && !chain.contains(&"") {
                let features = line.rsplit('|').next().unwrap_or_default();
                library.linked = true;
                library.feature_is_on |=
                    features.split([',', ' ']).any(|feature| feature == FEATURE);
                library.called |= !chain[..chain.len() - 1]
                    .iter()
                    .any(|user| matches!(*user, "ordcheck-probe" | "ordcheck-harness"));
                if depth == 1 {
                    library.key = self.dependency_key(LIBRARY).map(str::to_owned);
                }
            }
        }
        Ok(library)
    }

    /// The key under which the target depends on the package `name`.
    fn dependency_key(&self, name: &str) -> Option<&str> {
        let is_linked = |kind| match kind {
            DependencyKind::Build => self.target.is_custom_build(),
            DependencyKind::Development => self.target.is_example(),
            _ => !self.target.is_custom_build(),
        };
        let dependency =
            self.package.dependencies.iter().find(|it| it.name == name && is_linked(it.kind))?;
        Some(dependency.rename.as_deref().unwrap_or(&dependency.name))
    }
}

/// The depth, the package's name and the rest of a line such as `2 serde v1.0.0 |std`.
fn tree_line(line: &str) -> Option<(usize, &str, &str)> {
    let (depth, rest) = line.split_once(' ')?;
    Some((depth.parse().ok()?, rest.split(' ').next()?, rest))
}

/// How the library gets into a target.
#[derive(Debug, Default)]
pub(super) struct LibraryUse {
    /// It is linked in.
    pub(super) linked: bool,
    /// Something other than the probe depends on it.
    pub(super) called: bool,
    /// Some manifest turns the checks on, whatever we ask for.
    pub(super) feature_is_on: bool,
    /// Its key among the package's own dependencies.
    pub(super) key: Option<String>,
}
