//! Where a workspace can get `ordcheck-harness` from.
//!
//! Cargo resolves dev-dependencies for every build, so one that cannot be found breaks the whole
//! workspace. A source is therefore tried in a scratch package before it is written anywhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Metadata;
use ordcheck_files::{relative_to, slashed, write_atomically};
use toml_edit::{DocumentMut, InlineTable, Value};

use crate::run::environment;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A place that has this project's crates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// crates.io, or whatever replaces it.
    Registry,
    /// With no `reference`, the repository's default branch.
    Git { url: String, reference: Option<GitReference> },
    /// The top folder of a checkout.
    Checkout(PathBuf),
}

/// A branch, a tag or a commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GitReference {
    /// `branch`, `tag` or `rev`, which cargo uses both as a key and as a flag.
    pub key: String,
    pub name: String,
}

impl Source {
    /// The sources worth trying: where the workspace gets the library, then where this program
    /// came from.
    pub(super) fn candidates(metadata: &Metadata) -> Vec<Source> {
        let members = metadata.workspace_packages().into_iter();
        let mut dependencies = members.flat_map(|package| &package.dependencies);
        let library =
            dependencies.find(|used| used.name == "ordcheck").and_then(|used| match &used.path {
                Some(path) => Some(Source::Checkout(path.parent()?.into())),
                None => Source::from_id(&used.source.as_ref()?.repr),
            });
        let library = library.filter(Source::exists);
        let mut candidates = Vec::from_iter(library.into_iter().chain(Source::of_this_program()));
        candidates.dedup();
        candidates
    }

    /// Where this program was installed from or built in, if that is known and still there.
    pub(super) fn of_this_program() -> Option<Source> {
        installed_from().or_else(built_from).filter(Source::exists)
    }

    /// Reads cargo's spelling, such as `git+https://host/repo?branch=next#1f2e3d`.
    fn from_id(id: &str) -> Option<Source> {
        let (protocol, location) = id.split_once('+')?;
        if protocol != "git" {
            return location.contains("crates.io").then_some(Source::Registry);
        }
        let (location, commit) = location.split_once('#').unwrap_or((location, ""));
        let (url, query) = location.split_once('?').unwrap_or((location, ""));
        let reference =
            if commit.is_empty() { query.split_once('=') } else { Some(("rev", commit)) };
        let reference = reference.map(|(key, name)| GitReference {
            key: key.to_owned(),
            name: name.replace("%2F", "/"),
        });
        Some(Source::Git { url: url.to_owned(), reference })
    }

    /// The folder that holds it, if it is on this machine and so of no use on another.
    pub(super) fn local_folder(&self) -> Option<&Path> {
        match self {
            Source::Registry => None,
            Source::Git { url, .. } => url.strip_prefix("file://").map(Path::new),
            Source::Checkout(folder) => Some(folder),
        }
    }

    /// Cargo's cache can outlive a local repository, so resolving alone would not tell.
    fn exists(&self) -> bool {
        self.local_folder().is_none_or(Path::exists)
    }

    /// The right-hand side of the dependency's line, in the manifest in the folder `package`.
    /// A checkout inside `workspace` is named by a relative path.
    pub(super) fn dependency(&self, workspace: &Path, package: &Path) -> Value {
        let mut table = InlineTable::new();
        match self {
            Source::Registry => return VERSION.into(),
            Source::Git { url, reference } => {
                table.insert("git", without_login(url).into());
                table.extend(reference.iter().map(|at| (&at.key, &at.name)));
            }
            Source::Checkout(top) => {
                let mut path = top.join("harness").join("core");
                if path.starts_with(workspace) {
                    path = relative_to(package, &path);
                }
                table.insert("path", slashed(&path).into());
            }
        }
        table.into()
    }

    /// Has cargo resolve the dependency, under the cargo configuration of `workspace`.
    pub(super) fn verify(&self, workspace: &Path) -> Result<()> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let dependency = self.dependency(scratch.path(), scratch.path());
        let manifest = scratch.path().join("Cargo.toml");
        let text = format!(
            "[package]\nname = \"trial\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n\
             [workspace]\n[dependencies]\nordcheck-harness = {dependency}\n"
        );
        write_atomically(&manifest, text.as_bytes())?;
        let mut cargo = environment::cargo();
        cargo
            .args(["generate-lockfile", "--quiet", "--color=never", "--manifest-path"])
            .arg(&manifest);
        let output = cargo.current_dir(workspace).stdin(Stdio::null()).output();
        let Output { status, stderr, .. } = output.context("cannot run cargo")?;
        let why = String::from_utf8_lossy(stderr.trim_ascii());
        ensure!(status.success(), "cargo cannot resolve `ordcheck-harness = {dependency}`\n{why}");
        Ok(())
    }
}

/// What `cargo install` recorded beside the `bin` folder that holds this program.
fn installed_from() -> Option<Source> {
    let record = std::env::current_exe().ok()?.parent()?.parent()?.join(".crates.toml");
    let record: DocumentMut = fs::read_to_string(record).ok()?.parse().ok()?;
    let prefix = format!("cargo-ordcheck {VERSION} (");
    let mut installed = record.get("v1")?.as_table()?.iter();
    let id = installed.find_map(|(key, _)| key.strip_prefix(&prefix)?.strip_suffix(')'))?;
    Source::from_id(id).filter(|_| !id.starts_with("path+"))
}

/// The checkout in which this program was compiled, unless it is one that cargo may clean away.
fn built_from() -> Option<Source> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?.parent()?;
    let is_checkout = top.join("harness/core/Cargo.toml").is_file();
    (is_checkout && !top.join(".cargo-ok").exists()).then(|| Source::Checkout(top.to_owned()))
}

/// A token in an address must not reach a file that is committed.
pub(super) fn without_login(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://").filter(|it| it.0.starts_with("http")) else {
        return url.to_owned();
    };
    let login = rest.split('/').next().and_then(|host| host.rfind('@'));
    format!("{scheme}://{}", &rest[login.map_or(0, |at| at + 1)..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dependency(id: &str) -> String {
        Source::from_id(id).unwrap().dependency(Path::new("/w"), Path::new("/w")).to_string()
    }

    #[test]
    fn an_installed_commit_is_pinned_and_a_dependencys_branch_is_followed() {
        assert_eq!(
            dependency("git+https://me:token@example.org/o.git?branch=next#1f2e"),
            r#"{ git = "https://example.org/o.git", rev = "1f2e" }"#
        );
        assert_eq!(
            dependency("git+https://example.org/o.git?branch=a%2Fb"),
            r#"{ git = "https://example.org/o.git", branch = "a/b" }"#
        );
    }

    #[test]
    fn a_registry_gives_this_version() {
        let id = "registry+https://github.com/rust-lang/crates.io-index";
        assert_eq!(dependency(id), format!("{VERSION:?}"));
    }

    #[test]
    fn a_local_repository_is_of_no_use_once_it_is_gone() {
        assert!(!Source::from_id("git+file:///no/such/repository#1f2e").unwrap().exists());
    }

    #[test]
    fn a_checkout_inside_the_workspace_gets_a_relative_path() {
        let source = Source::Checkout("/w/vendor/ordcheck".into());
        let dependency = source.dependency(Path::new("/w"), Path::new("/w/crates/gen"));
        assert_eq!(dependency.to_string(), r#"{ path = "../../vendor/ordcheck/harness/core" }"#);
    }
}
