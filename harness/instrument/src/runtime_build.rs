//! Builds the runtime and the facades with the user's rustc, once for each toolchain and target.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::plan::Plan;

include!(concat!(env!("OUT_DIR"), "/runtime_sources.rs"));

pub(crate) const CRATE_NAME: &str = "ordcheck_runtime";

/// The runtime is the library with one more module. That module needs these features to print any
/// key that is `Debug`, to tell types apart at no cost, to pass all of a key on to its hasher,
/// to keep its memory from the program's allocator, and to wrap functions of the C library.
const FEATURES: &str = "#![feature(specialization, const_type_name, hasher_prefixfree_extras, allocator_api, linkage)] \
    #![allow(incomplete_features)] ";
const LAYER: &str = "\n#[doc(hidden)]\npub mod runtime;\n";

const FLAGS: [&str; 8] = [
    "--cfg=ordcheck_runtime",
    "--crate-type=rlib",
    "--edition=2024",
    "--cfg=feature=\"std\"",
    "--cfg=feature=\"expensive-checks\"",
    "-Copt-level=3",
    "-Cforce-frame-pointers=yes",
    "-Cdebuginfo=line-tables-only",
];

/// The releases that changed the methods of a container. Each is a `cfg` of the facades.
const CHANGES: [u32; 2] = [91, 94];

/// What the runtime must have in common with the program that links it.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Platform<'a> {
    /// `None` for the host.
    pub(crate) target: Option<&'a str>,
    /// Whether a panic aborts. The checks then make no call of the user's code that std would not.
    pub(crate) aborts: bool,
}

/// The three built crates, in a folder of the build's own.
pub(crate) struct Libraries {
    pub(crate) folder: PathBuf,
    pub(crate) runtime: PathBuf,
    pub(crate) alloc: PathBuf,
    pub(crate) std: PathBuf,
}

impl Libraries {
    fn new(folder: PathBuf, key: u64) -> Self {
        let [runtime, alloc, std] = [CRATE_NAME, "alloc", "std"]
            .map(|name| folder.join(format!("lib{name}-{key:016x}.rlib")));
        Self { folder, runtime, alloc, std }
    }
}

/// A compiler, and the folders that hold what it has built.
pub(crate) struct Toolchain<'a> {
    rustc: &'a OsStr,
    current_dir: &'a Path,
    plan: &'a Plan,
    home: &'a Path,
}

impl<'a> Toolchain<'a> {
    pub(crate) fn new(
        rustc: &'a OsStr,
        current_dir: &'a Path,
        plan: &'a Plan,
        home: &'a Path,
    ) -> Self {
        Self { rustc, current_dir, plan, home }
    }

    /// The crates for `platform`. If they must be built, `before_build` is told.
    pub(crate) fn libraries(
        &self,
        mut platform: Platform,
        before_build: impl FnOnce(),
    ) -> Result<Libraries> {
        platform.target.take_if(|&mut target| Some(target) == self.fact("host"));
        let key =
            files::hash_of((SOURCES_HASH, FLAGS, FEATURES, &self.plan.rustc_version, platform));
        let name = format!("{CRATE_NAME}-{key:016x}");

        // A build keeps its own links, so that emptying the cache cannot harm it.
        let own = Libraries::new(self.home.join(&name), key);
        if !own.std.exists() {
            let cached = Libraries::new(self.plan.cache.join(&name), key);
            let _lock = files::lock(&cached.folder.with_extension("lock"))?;
            if !cached.std.exists() {
                before_build();
                remove_old_runtimes(&self.plan.cache);
                self.build(platform, key, &cached.folder)?;
            }
            let pairs = [(&cached.runtime, &own.runtime), (&cached.alloc, &own.alloc)];
            for (from, to) in pairs.into_iter().chain([(&cached.std, &own.std)]) {
                ordcheck_files::create_atomically(to, |fresh| {
                    ordcheck_files::link_or_copy(from, fresh)
                })?;
            }
        }
        Ok(own)
    }

    /// The toolchain's own folder of compiled crates.
    pub(crate) fn library_folder(&self, target: Option<&str>) -> Result<PathBuf> {
        let printed = self.run(self.command(target).arg("--print=target-libdir"), target)?;
        Ok(printed.trim_end().into())
    }

    /// A line of `rustc -vV`.
    fn fact(&self, name: &str) -> Option<&str> {
        self.plan.rustc_version.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The 95 of Rust 1.95. A nightly may predate any change of its release, so it counts as the last.
    fn minor_version(&self) -> u32 {
        let release = self.fact("release").unwrap_or_default();
        let minor = release.split('.').nth(1).and_then(|minor| minor.parse().ok()).unwrap_or(1);
        minor - u32::from(release.contains("nightly"))
    }

    fn command(&self, target: Option<&str>) -> Command {
        let mut command = Command::new(self.rustc);
        command
            .current_dir(self.current_dir)
            .args(target.map(|target| format!("--target={target}")));
        command
    }

    fn run(&self, command: &mut Command, target: Option<&str>) -> Result<String> {
        let output = command.output();
        let output = output.with_context(|| format!("cannot run `{}`", self.rustc.display()))?;
        ensure!(
            output.status.success(),
            "cannot build the checks for {}, which takes std and Rust {} or later:\n{}",
            target.unwrap_or("the host"),
            env!("CARGO_PKG_RUST_VERSION"),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn build(&self, Platform { target, aborts }: Platform, key: u64, folder: &Path) -> Result<()> {
        let scratch = tempfile::Builder::new().prefix(CRATE_NAME).tempdir_in(&self.plan.cache)?;
        let built = Libraries::new(scratch.path().join("built"), key);
        for arguments in self.write_crates(scratch.path(), &built, key)? {
            let mut command = self.command(target);
            command.args(aborts.then_some("-Cpanic=abort"));
            self.run(
                with_variables(&mut command).args(arguments).arg("--cap-lints=allow"),
                target,
            )?;
        }
        let _ = fs::remove_dir_all(folder);
        Ok(fs::rename(built.folder, folder)?)
    }

    /// Writes the source into `scratch`, and returns rustc's arguments for each crate in turn.
    fn write_crates(
        &self,
        scratch: &Path,
        built: &Libraries,
        key: u64,
    ) -> Result<[Vec<String>; 3]> {
        for (name, text) in SOURCES {
            let path = scratch.join(name);
            fs::create_dir_all(path.parent().unwrap_or(scratch))?;
            match *name {
                "lib.rs" => fs::write(path, [FEATURES, text, LAYER].concat())?,
                _ => fs::write(path, text)?,
            }
        }
        let changes = CHANGES.iter().filter(|&&minor| minor <= self.minor_version());
        let cfgs: Vec<String> = changes.map(|minor| format!("--cfg=since_1_{minor}")).collect();
        let runtime = format!("--extern={CRATE_NAME}={}", built.runtime.display());
        let alloc = format!("--extern=facade_alloc={}", built.alloc.display());
        let arguments = |name: &str, root: &str, externs: &[&String]| {
            let own = [
                format!("--crate-name={name}"),
                format!("-Cmetadata={key:016x}"),
                format!("-Cextra-filename=-{key:016x}"),
                format!("--remap-path-prefix={}=/ordcheck-runtime", scratch.display()),
                format!("--out-dir={}", built.folder.display()),
                scratch.join(root).display().to_string(),
            ];
            let externs = externs.iter().map(|&flag| flag.clone());
            FLAGS
                .map(String::from)
                .into_iter()
                .chain(own)
                .chain(cfgs.clone())
                .chain(externs)
                .collect()
        };
        Ok([
            arguments(CRATE_NAME, "lib.rs", &[]),
            arguments("alloc", "facade/alloc/lib.rs", &[&runtime]),
            arguments("std", "facade/std/lib.rs", &[&runtime, &alloc]),
        ])
    }
}

/// Only these three crates may use unstable features. The user's are built as cargo would.
fn with_variables(command: &mut Command) -> &mut Command {
    command
        .env("RUSTC_BOOTSTRAP", "1")
        .env("ORDCHECK_HARNESS", "1")
        .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"))
}

/// Each release of Rust or of this crate leaves a runtime behind.
fn remove_old_runtimes(cache: &Path) {
    const MONTH: Duration = Duration::from_secs(30 * 24 * 60 * 60);
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|m| m.modified()).ok().and_then(|at| at.elapsed().ok());
        if entry.file_name().to_string_lossy().contains(CRATE_NAME) && age > Some(MONTH) {
            let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cargo never compiles these crates, so `cargo clippy` does not see them.
    #[test]
    #[ignore = "needs clippy"]
    fn the_runtime_and_the_facades_are_clean_under_clippy() {
        let folder = tempfile::tempdir().unwrap();
        let (rustc, here) = (Path::new("rustc"), folder.path());
        let rustc_version = crate::compiler::version(rustc, here, here).unwrap();
        let plan = Plan { rustc_version, ..Plan::default() };
        let mut built = Libraries::new(here.join("built"), 0);
        built.runtime.set_extension("rmeta");
        built.alloc.set_extension("rmeta");
        let toolchain = Toolchain::new(rustc.as_ref(), here, &plan, here);
        for arguments in toolchain.write_crates(here, &built, 0).unwrap() {
            let mut clippy = Command::new("clippy-driver");
            with_variables(&mut clippy).args(arguments).args(["--emit=metadata", "-Dwarnings"]);
            let output = clippy.arg("-Dclippy::undocumented_unsafe_blocks").output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
