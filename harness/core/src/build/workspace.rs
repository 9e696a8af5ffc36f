//! What cargo knows about a package before anything is built.

use std::path::Path;

use anyhow::Result;
use cargo_metadata::{DependencyKind, Metadata, Package, Target};

use super::cargo::Cargo;
use crate::config::Generator;
use crate::process;
use crate::support::suggest;

/// The library's package name.
pub(super) const LIBRARY: &str = "ordcheck";
/// Its feature that compiles the checks in.
pub(super) const FEATURE: &str = "expensive-checks";

/// The package and the target that a generator names.
pub(super) struct Subject<'a> {
    pub(super) package: &'a Package,
    pub(super) target: &'a Target,
}

impl<'a> Subject<'a> {
    pub(super) fn find(metadata: &'a Metadata, generator: &Generator) -> Result<Self> {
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
            return Ok(Subject { package, target });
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

    /// The arguments that pick the package and its features.
    pub(super) fn selection(&self, generator: &Generator) -> Vec<String> {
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
    pub(super) fn library_use(
        &self,
        cargo: &Cargo<'_>,
        generator: &Generator,
        home: &Path,
    ) -> Result<LibraryUse> {
        let mut tree = cargo.command("tree");
        // Even this writes a file into the target folder.
        tree.env("CARGO_TARGET_DIR", home.join("build"));
        tree.args(self.selection(generator)).args(["--prefix", "depth", "--format", " {p} |{f}"]);
        tree.args(match self.target {
            target if target.is_example() => &["--edges", "normal,dev"][..],
            // Without `--no-dedupe`, a crate first listed as an ordinary dependency would hide its own.
            target if target.is_custom_build() => &["--edges", "normal,build", "--no-dedupe"],
            _ => &["--edges", "normal"],
        });
        let mut library = LibraryUse::default();
        let listing = process::output(&mut tree)?;
        let mut chain: Vec<&str> = Vec::new();
        // The user's `--color` is among the flags, and cargo refuses a second.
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
