//! Decides which units are examined at all.

use std::fs;
use std::path::Path;

use super::invocation::Invocation;
use crate::catalogue::may_hold_a_site;
use crate::plan::{Plan, Scope};
use crate::source::SourceFile;

const OWN_PACKAGES: [&str; 5] =
    ["ordcheck", "ordcheck-harness", "ordcheck-instrument", "ordcheck-probe", "cargo-ordcheck"];

/// Past this, searching a package costs more than asking rustc for the files that it uses.
const SEARCH_LIMIT: u64 = 4 << 20;

pub(super) fn includes(unit: &Invocation, plan: &Plan) -> bool {
    plan.scope != Scope::Containers
        && !OWN_PACKAGES.contains(&&*unit.package)
        && (plan.build_scripts || !unit.name.starts_with("build_script_"))
        && (plan.scope.has_dependencies() || !is_downloaded(unit, plan))
}

/// Whether the package comes from a registry or from git, vendored or not.
pub(super) fn is_downloaded(unit: &Invocation, plan: &Plan) -> bool {
    let in_cargo_home = |home: &Path| {
        let holds = |folder| unit.manifest_dir.starts_with(home.join(folder));
        holds("registry") || holds("git")
    };
    unit.input.is_absolute()
        && unit.arguments.value("--cap-lints").is_some()
        && (plan.cargo_home.as_deref().is_some_and(in_cargo_home)
            || unit.manifest_dir.join(".cargo-checksum.json").exists())
}

/// Whether a plain search of a package shows that it has no candidate, as in most dependencies.
pub(super) fn is_plainly_without_sites(package: &Path) -> bool {
    let mut searched = 0;
    let entries = walkdir::WalkDir::new(package).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_str();
        entry.depth() != 1 || !matches!(name, Some("tests" | "benches" | "examples"))
    });
    let mut files = entries.flatten().filter(|entry| {
        entry.file_type().is_file() && entry.path().extension().is_none_or(|ending| ending != "md")
    });
    // A build script may write code with any call.
    std::env::var_os("OUT_DIR").is_none()
        && files.all(|entry| {
            searched += entry.metadata().map_or(0, |metadata| metadata.len());
            let is_plain = |bytes: Vec<u8>| !may_hold_a_site(&String::from_utf8_lossy(&bytes));
            searched <= SEARCH_LIMIT && fs::read(entry.path()).is_ok_and(is_plain)
        })
}

/// Why a unit must not link the runtime, if it must not.
pub(super) fn objection(unit: &Invocation, plan: &Plan, root: &SourceFile) -> Option<String> {
    if unit.has_type("proc-macro") && plan.scope != Scope::Generators {
        return Some("a procedural macro runs inside the compiler".to_owned());
    }
    // What a downloaded dependency of a dylib depends on in turn is not known.
    let may_be_in_dylib = plan.inside_dylibs.contains(&unit.package)
        || (!plan.inside_dylibs.is_empty() && is_downloaded(unit, plan));
    if unit.is_library() && may_be_in_dylib {
        return Some("the workspace has several dylibs, and only one could hold the checks".into());
    }
    if unit.has_type("dylib") && is_downloaded(unit, plan) {
        return Some("a dylib that holds the checks may clash with another".to_owned());
    }
    let is_test = unit.arguments.0.iter().any(|word| word == "--test");
    let program = plan.program_without_std.as_ref()?;
    (!is_test && root.has_attribute("no_std"))
        .then(|| format!("the checks need std, and `{program}` is built without it"))
}

/// An [`objection`] as an error, which is no failure of ours.
#[derive(Debug)]
pub(super) struct Objection(pub String);

impl std::fmt::Display for Objection {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
