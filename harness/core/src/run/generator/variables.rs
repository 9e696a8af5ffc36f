//! The variables that cargo gives a program that it runs, so that a generator can run without cargo.

use std::env::{self, consts::DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_config2::Config;
use cargo_metadata::{Package, TargetKind};

use crate::run::cargo::{Cargo, Messages};
use crate::run::{environment, process};

pub(super) type Variables = Vec<(String, String)>;

/// The variable that lists the folders in which a program's dynamic libraries are looked for.
pub(super) const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// A finished build, and cargo's configuration for it.
pub(super) struct Build<'a> {
    pub cargo: &'a Cargo,
    pub package: &'a Package,
    pub messages: &'a Messages,
    pub settings: Config,
}

impl<'a> Build<'a> {
    pub(super) fn new(
        cargo: &'a Cargo,
        package: &'a Package,
        messages: &'a Messages,
    ) -> Result<Self> {
        let settings =
            Config::load_with_cwd(&cargo.folder).context("cannot read cargo's configuration")?;
        Ok(Build { cargo, package, messages, settings })
    }

    /// What cargo sets for all that it runs. A later variable wins.
    pub(super) fn variables(&self) -> Variables {
        // Ours are left out, since they would change what a mode means.
        let configured = self.settings.env.iter().filter(|(name, entry)| {
            (entry.force || env::var_os(name).is_none()) && !name.starts_with("ORDCHECK_")
        });
        let mut variables: Variables = configured
            .map(|(name, entry)| (name.clone(), entry.value.display().to_string()))
            .collect();
        variables.push(("CARGO".into(), environment::cargo().get_program().display().to_string()));
        variables.extend(package_variables(self.package));
        variables
    }

    /// What `cargo run` adds from the package's build script.
    pub(super) fn run_variables(&self) -> Variables {
        let script = self.messages.scripts.iter().rfind(|it| it.package_id == self.package.id);
        let out_dir = script.map(|script| ("OUT_DIR".to_owned(), script.out_dir.to_string()));
        script.into_iter().flat_map(|script| script.env.clone()).chain(out_dir).collect()
    }

    /// The target that is built for.
    pub(super) fn target(&self) -> Result<String> {
        Ok(match self.settings.build.target.iter().flatten().next() {
            Some(target) => target.triple().to_owned(),
            None => self.settings.host_triple()?.to_owned(),
        })
    }

    pub(super) fn rustflags(&self) -> Result<Vec<String>> {
        Ok(self.settings.rustflags(self.target()?.as_str())?.unwrap_or_default().flags)
    }

    /// The path of `rustc` or `rustdoc`. Under rustup, cargo takes the one beside itself.
    pub(super) fn tool(&self, name: &str, configured: &Option<PathBuf>) -> PathBuf {
        let cargo = env::var_os("RUSTUP_TOOLCHAIN").and(env::var_os("CARGO")).map(PathBuf::from);
        let cargo = self.cargo.variable("CARGO").or(cargo);
        let beside =
            cargo.map(|it| it.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX)));
        configured.clone().or(beside.filter(|path| path.is_file())).unwrap_or_else(|| name.into())
    }

    /// What rustc prints for `--print=what`.
    pub(super) fn ask_rustc(&self, what: &str) -> Result<String> {
        let mut rustc = environment::command(self.tool("rustc", &self.settings.build.rustc));
        rustc
            .current_dir(&self.cargo.folder)
            .args(self.rustflags()?)
            .arg(format!("--print={what}"));
        if self.settings.build.target.is_some() {
            rustc.args(["--target", &self.target()?]);
        }
        Ok(String::from_utf8_lossy(&process::output(&mut rustc)?).into_owned())
    }

    /// The dynamic libraries that cargo built.
    pub(super) fn libraries(&self) -> Vec<&'a Path> {
        let artifacts = self.messages.artifacts.iter();
        let linked = artifacts.filter(|it| !it.target.kind.contains(&TargetKind::ProcMacro));
        let files = linked.flat_map(|artifact| &artifact.filenames);
        files.filter(|it| it.as_str().ends_with(DLL_SUFFIX)).map(|it| it.as_std_path()).collect()
    }

    /// The other folders with dynamic libraries: std's, and those of build scripts in `target_dir`.
    /// There are none unless they may be needed, since each adds to the instructions of every run.
    pub(super) fn library_folders(&self, target_dir: &Path) -> Result<Vec<PathBuf>> {
        let searched = self.messages.scripts.iter().flat_map(|script| &script.linked_paths);
        // A path may start with its kind, as in `native=PATH`.
        let searched = searched.map(|it| match it.as_str().split_once('=') {
            Some((kind, path)) if it.is_relative() && !kind.contains('/') => Path::new(path),
            _ => it.as_std_path(),
        });
        let has_a_library = |folder: &Path| {
            let mut entries = folder.read_dir().into_iter().flatten().flatten();
            entries.any(|entry| entry.file_name().to_string_lossy().contains(DLL_SUFFIX))
        };
        let searched =
            searched.filter(|folder| folder.starts_with(target_dir) && has_a_library(folder));
        let mut folders: Vec<PathBuf> = searched.map(Path::to_owned).collect();
        let prefers_dynamic =
            self.rustflags()?.iter().any(|flag| flag.replace('_', "-").contains("prefer-dynamic"));
        if prefers_dynamic || !self.libraries().is_empty() {
            folders.push(self.ask_rustc("target-libdir")?.trim_end().into());
        }
        Ok(folders)
    }
}

/// What cargo sets for everything of `package` that it runs.
fn package_variables(package: &Package) -> Variables {
    let text = |value: Option<&dyn ToString>| value.map(ToString::to_string).unwrap_or_default();
    let version = &package.version;
    let values = [
        ("MANIFEST_DIR", text(package.manifest_path.parent().as_ref().map(|dir| dir as _))),
        ("MANIFEST_PATH", package.manifest_path.to_string()),
        ("PKG_NAME", package.name.to_string()),
        ("PKG_VERSION", version.to_string()),
        ("PKG_VERSION_MAJOR", version.major.to_string()),
        ("PKG_VERSION_MINOR", version.minor.to_string()),
        ("PKG_VERSION_PATCH", version.patch.to_string()),
        ("PKG_VERSION_PRE", version.pre.to_string()),
        ("PKG_AUTHORS", package.authors.join(":")),
        ("PKG_DESCRIPTION", package.description.clone().unwrap_or_default()),
        ("PKG_HOMEPAGE", package.homepage.clone().unwrap_or_default()),
        ("PKG_REPOSITORY", package.repository.clone().unwrap_or_default()),
        ("PKG_LICENSE", package.license.clone().unwrap_or_default()),
        ("PKG_LICENSE_FILE", text(package.license_file.as_ref().map(|file| file as _))),
        ("PKG_README", text(package.readme.as_ref().map(|file| file as _))),
        ("PKG_RUST_VERSION", text(package.rust_version.as_ref().map(|version| version as _))),
    ];
    values.into_iter().map(|(name, value)| (format!("CARGO_{name}"), value)).collect()
}
