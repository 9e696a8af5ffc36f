//! Finds what would fail to link with the runtime. A link fails downstream, where it is too
//! late to leave a crate alone, so this must be known before the build.

use std::collections::BTreeSet;
use std::fs;

use cargo_metadata::{CrateType, DependencyKind, Package, Target};

use crate::source::SourceFile;

/// Test runners that call rustc themselves, and so would mix the real std with the facades.
const CALLERS_OF_RUSTC: [&str; 4] = ["compiletest_rs", "lang_tester", "skeptic", "ui_test"];

/// Why no crate of this build can have the facades, if that is so.
pub(crate) fn against_facades(members: &[Package]) -> Option<String> {
    let mut used = members.iter().flat_map(|package| &package.dependencies);
    if let Some(program) = program_without_std(members) {
        Some(format!("`{program}` is built without std"))
    } else if !inside_dylibs(members).is_empty() {
        Some("the workspace has several dylibs, and only one could hold them".to_owned())
    } else {
        let runner = used.find(|used| CALLERS_OF_RUSTC.contains(&&*used.name))?;
        Some(format!("`{}` calls rustc itself, with the real std", runner.name))
    }
}

/// A finished program or C library without std: its panic handler would clash with std's.
pub(crate) fn program_without_std(members: &[Package]) -> Option<String> {
    const FINISHED: [CrateType; 3] = [CrateType::Bin, CrateType::StaticLib, CrateType::CDyLib];
    let is_finished = |target: &&Target| target.crate_types.iter().any(|t| FINISHED.contains(t));
    let lacks_std = |target: &&Target| {
        let text = fs::read_to_string(&target.src_path).unwrap_or_default();
        // libtest brings std to a test that says `no_std`.
        let has_libtest = (target.is_test() || target.is_bench()) && !text.contains("no_main");
        !has_libtest && text.contains("no_std") && SourceFile::new(text).lacks_std()
    };
    let targets = members.iter().flat_map(|package| &package.targets);
    targets.filter(is_finished).find(lacks_std).map(|target| target.name.clone())
}

/// If there are several `dylib`s, the names of the packages that they are known to link.
pub(crate) fn inside_dylibs(members: &[Package]) -> Vec<String> {
    let is_dylib = |target: &Target| target.crate_types.contains(&CrateType::DyLib);
    let mut pending: Vec<&Package> =
        members.iter().filter(|package| package.targets.iter().any(is_dylib)).collect();
    if pending.len() < 2 {
        return Vec::new();
    }
    let mut inside: BTreeSet<&str> = pending.iter().map(|package| package.name.as_str()).collect();
    while let Some(package) = pending.pop() {
        for dependency in package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal) {
            if inside.insert(&dependency.name) {
                pending.extend(members.iter().find(|member| member.name == dependency.name));
            }
        }
    }
    inside.into_iter().map(str::to_owned).collect()
}
