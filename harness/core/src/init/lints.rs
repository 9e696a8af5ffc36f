//! Keeps what `init` adds from failing a package that refuses unused dependencies.
//!
//! Under `unused_crate_dependencies`, each test must use the package's library and all its
//! dependencies. So a new dev-dependency breaks the other tests, and a new test breaks itself.

use std::path::PathBuf;
use std::{env, fs};

use cargo_metadata::{DependencyKind, Metadata, Package};

const LINT: &str = "unused_crate_dependencies";

/// How strict a package is about unused dependencies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Allowed,
    /// A warning counts, since CI often denies them all.
    Denied,
    Forbidden,
}

/// The strictest level in the manifests, in cargo's flags and in the crates of `package`.
pub(super) fn level(metadata: &Metadata, package: &Package) -> Level {
    let root = metadata.workspace_root.as_std_path();
    let sources = package.targets.iter().map(|target| target.src_path.clone().into());
    let files: Vec<PathBuf> = cargo_config2::Walk::new(root)
        .chain([root.join("Cargo.toml"), package.manifest_path.clone().into()])
        .chain(sources)
        .collect();
    let texts = files.into_iter().flat_map(fs::read_to_string).chain(env::var("RUSTFLAGS"));
    texts.flat_map(|text| text.lines().map(level_of_line).max()).max().unwrap_or(Level::Allowed)
}

fn level_of_line(line: &str) -> Level {
    match line.replace('-', "_") {
        line if !line.contains(LINT) || line.contains("allow") => Level::Allowed,
        line if line.contains("forbid") || line.contains("_F") => Level::Forbidden,
        _ => Level::Denied,
    }
}

/// `source`, a test or an example, made to compile in `package` at `level`.
pub(super) fn adapted(source: &str, package: &Package, level: Level) -> String {
    let added = match level {
        Level::Allowed => return source.to_owned(),
        Level::Denied => format!("#![allow({LINT})]\n"),
        Level::Forbidden => {
            let linked = package.dependencies.iter().filter(|it| {
                it.kind != DependencyKind::Build && !it.optional && it.target.is_none()
            });
            let library = package.targets.iter().filter(|it| it.is_lib() || it.is_rlib());
            let names = linked.map(|it| it.rename.as_ref().unwrap_or(&it.name));
            let names = names.chain(library.map(|target| &target.name));
            names.map(|name| format!("use {} as _;\n", name.replace('-', "_"))).collect()
        }
    };
    // The first empty line ends the opening comment.
    source.replacen("\n\n", &format!("\n\n{added}\n"), 1)
}
