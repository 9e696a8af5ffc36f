//! Builds a unit for `Scope::Generators`.
//!
//! Cargo only checks the user's crates. What it still has to link is what runs during the build:
//! scripts, macros and their dependencies. Those alone get the facades and the checks.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use anyhow::Result;
use ordcheck_files::normalized;

use super::dep_info::DepInfo;
use super::invocation::Invocation;
use super::{compile, unit};
use crate::generators::tools::Tools;
use crate::generators::{ARE_EFFECTS_SEEN, Crate, WRAPPED, Watch, script};
use crate::plan::Plan;
use crate::source::SourceFile;

/// Builds the unit with its macros under test, and returns the exit status for cargo.
pub(super) fn build(mut invocation: Invocation, plan: &Plan, home: &Path) -> Result<i32> {
    let (dep_info, here) = (invocation.dep_info(), invocation.current_dir.clone());
    // Those who want a reproducible build remap its paths. Ours is never shipped, and needs the real ones.
    for flag in ["--remap-path-prefix", "--remap-path-scope"] {
        invocation.arguments.remove(flag, "");
    }
    let is_linked = is_linked_for_the_host(&invocation);
    let is_script =
        is_linked && invocation.has_type("bin") && invocation.name.starts_with("build_script_");
    let mut described = Crate {
        name: invocation.name.clone(),
        root: normalized(&here.join(&invocation.input)),
        defines_macros: is_linked && invocation.has_type("proc-macro"),
        is_script,
        unit: invocation.id().0,
        stem: dep_info.with_extension(""),
        externs: invocation.externs().map(Path::to_owned).collect(),
        out_dir: env::var_os("OUT_DIR").map(PathBuf::from),
        ..Crate::default()
    };
    if described.defines_macros {
        let recorder = Tools::in_folder(home).recorder;
        invocation.arguments.0.push(format!("--extern=proc_macro={}", recorder.display()));
    }
    if (is_script || described.defines_macros) && ARE_EFFECTS_SEEN && has_runtime(&invocation, plan)
    {
        invocation.arguments.0.push(format!("-Clink-arg=-Wl,--wrap={}", WRAPPED.join(",--wrap=")));
    }

    let watch = Rc::new(Watch::start(home, &described)?);
    invocation.watch = Some(Rc::clone(&watch));
    let status = if is_linked {
        unit::build(invocation, plan, home)
    } else {
        let (arguments, scratch) = (invocation.arguments.clone(), invocation.id().folder(home));
        compile::status_of(compile::rustc(&invocation, &invocation.input, arguments, &scratch)?)
    };

    if is_script && status == 0 {
        script::install(&described.stem.with_extension(env::consts::EXE_EXTENSION), home)?;
    }
    let read = DepInfo::read(&dep_info).unwrap_or_default();
    described.files = read.files.iter().map(|file| normalized(&here.join(file))).collect();
    described.variables = read.variables;
    watch.finish(described, status).map(|()| status)
}

fn is_linked_for_the_host(unit: &Invocation) -> bool {
    let mut emitted = unit.arguments.values("--emit").flat_map(|list| list.split(','));
    emitted.any(|kind| kind == "link") && unit.arguments.value("--target").is_none()
}

/// The runtime comes in with our std.
fn has_runtime(unit: &Invocation, plan: &Plan) -> bool {
    let root = fs::read_to_string(&unit.input).unwrap_or_default();
    plan.facade
        && unit.arguments.value("--sysroot").is_none()
        && !(root.contains("no_std") && SourceFile::new(root).lacks_std())
}
