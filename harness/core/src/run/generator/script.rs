//! The variables that cargo gives a build script, so that one can run without cargo.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{Artifact, ArtifactDebuginfo, BuildScript, DependencyKind};

use super::variables::{Build, Variables};
use crate::run::process::default_jobs;

/// What cargo sets only for the build script `script`, except `OUT_DIR`.
pub(super) fn variables(
    build: &Build<'_>,
    script: &Artifact,
    is_release: bool,
) -> Result<Variables> {
    let Build { package, messages, settings, .. } = build;
    let (target, configured) = (build.target()?, &settings.build);
    let jobs = match configured.jobs {
        Some(jobs @ 1..) => jobs as usize,
        fewer => default_jobs().saturating_add_signed(fewer.unwrap_or(0) as isize).max(1),
    };
    let shown = |path: &Path| path.display().to_string();

    // The variables describe the package's own build, whose profile differs from the script's.
    let mut artifacts = messages.artifacts.iter();
    let own = &artifacts.rfind(|it| it.package_id == package.id).unwrap_or(script).profile;
    let always = [
        ("CARGO_CFG_FEATURE", script.features.join(",")),
        ("CARGO_ENCODED_RUSTFLAGS", build.rustflags()?.join("\x1f")),
        ("DEBUG", (own.debuginfo != ArtifactDebuginfo::None).to_string()),
        ("HOST", settings.host_triple()?.to_owned()),
        ("NUM_JOBS", jobs.to_string()),
        ("OPT_LEVEL", own.opt_level.clone()),
        ("PROFILE", if is_release { "release" } else { "debug" }.to_owned()),
        ("RUSTC", shown(&build.tool("rustc", &configured.rustc))),
        ("RUSTDOC", shown(&build.tool("rustdoc", &configured.rustdoc))),
        ("TARGET", target.clone()),
    ];
    let if_any = [
        ("CARGO_MANIFEST_LINKS", package.links.clone()),
        ("RUSTC_LINKER", settings.linker(target.as_str())?.as_deref().map(shown)),
        ("RUSTC_WRAPPER", configured.rustc_wrapper.as_deref().map(shown)),
        ("RUSTC_WORKSPACE_WRAPPER", configured.rustc_workspace_wrapper.as_deref().map(shown)),
    ];
    let if_any = if_any.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let mut variables: Variables =
        always.into_iter().chain(if_any).map(|(name, value)| (name.to_owned(), value)).collect();
    let feature = |name| (variable_name(&format!("CARGO_FEATURE_{name}")), "1".to_owned());
    variables.extend(script.features.iter().map(feature));
    variables.extend(cfg_variables(&build.ask_rustc("cfg")?, own.debug_assertions));
    for other in messages.scripts.iter().filter(|other| other.package_id != package.id) {
        variables.extend(links_variables(other, build).unwrap_or_default());
    }
    Ok(variables)
}

fn variable_name(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}

/// `CARGO_CFG_*` from what `rustc --print=cfg` prints. A name with several values gets a list.
fn cfg_variables(printed: &str, debug_assertions: bool) -> Variables {
    let mut variables = Variables::new();
    for line in printed.lines().filter(|&line| debug_assertions || line != "debug_assertions") {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        let (name, value) = (variable_name(&format!("CARGO_CFG_{name}")), value.trim_matches('"'));
        match variables.iter_mut().find(|(known, _)| *known == name) {
            Some((_, values)) => *values += &format!(",{value}"),
            None => variables.push((name, value.to_owned())),
        }
    }
    variables
}

/// `DEP_*` from the script of a direct dependency with a `links` key. Cargo's messages leave these
/// out, but it keeps each script's stdout beside its `OUT_DIR`.
fn links_variables(script: &BuildScript, build: &Build<'_>) -> Option<Variables> {
    let artifact = build
        .messages
        .artifacts
        .iter()
        .find(|artifact| artifact.package_id == script.package_id)?;
    let manifest: toml::Table = fs::read_to_string(&artifact.manifest_path).ok()?.parse().ok()?;
    let links = manifest.get("package")?.get("links")?.as_str()?;
    let name = manifest.get("package")?.get("name")?.as_str()?;
    let mut dependencies = build.package.dependencies.iter();
    dependencies.find(|it| it.name == name && it.kind == DependencyKind::Normal)?;
    let output: PathBuf = Path::new(script.out_dir.parent()?).join("output");
    let printed = fs::read_to_string(output).ok()?;
    let pairs = printed.lines().filter_map(|line| {
        line.strip_prefix("cargo::metadata=")
            .or_else(|| line.strip_prefix("cargo:"))?
            .split_once('=')
    });
    let is_directive = |key: &str| {
        [":", "rustc-", "rerun-if-", "warning"].iter().any(|start| key.starts_with(start))
    };
    let metadata = pairs.filter(|(key, _)| !is_directive(key));
    Some(
        metadata
            .map(|(key, value)| (variable_name(&format!("DEP_{links}_{key}")), value.to_owned()))
            .collect(),
    )
}
