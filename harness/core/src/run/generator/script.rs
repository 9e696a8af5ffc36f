//! The variables that cargo gives a build script, so that one can run without cargo.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, Package};

use crate::run::cargo::{Cargo, Messages};
use crate::run::environment;
use crate::run::process;

type Variables = Vec<(String, String)>;

/// What cargo sets for everything of `package` that it runs.
pub(super) fn package_variables(package: &Package) -> Variables {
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

/// What cargo also sets for the build script `script`, except `OUT_DIR`.
pub(super) fn script_variables(
    cargo: &Cargo,
    package: &Package,
    script: &Artifact,
    messages: &Messages,
) -> Result<Variables> {
    let settings = cargo_config2::Config::load_with_cwd(&cargo.folder)
        .context("cannot read cargo's configuration")?;
    let host = settings.host_triple()?.to_owned();
    let rustflags = settings.rustflags(host.as_str())?.unwrap_or_default().flags;
    let rustc = std::env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());
    let cfg = process::output(
        environment::command(&rustc).current_dir(&cargo.folder).args(&rustflags).arg("--print=cfg"),
    )?;

    // The variables describe the package's own build, whose profile differs from the script's.
    let own = messages
        .artifacts
        .iter()
        .rfind(|artifact| artifact.package_id == package.id)
        .unwrap_or(script);
    let is_release = own.profile.opt_level != "0" && !own.profile.debug_assertions;
    let mut variables: Variables = [
        ("CARGO", environment::cargo().get_program().display().to_string()),
        ("CARGO_CFG_FEATURE", script.features.join(",")),
        ("CARGO_ENCODED_RUSTFLAGS", rustflags.join("\x1f")),
        ("DEBUG", (own.profile.debuginfo != cargo_metadata::ArtifactDebuginfo::None).to_string()),
        ("HOST", host.clone()),
        ("NUM_JOBS", "1".to_owned()),
        ("OPT_LEVEL", own.profile.opt_level.clone()),
        ("PROFILE", if is_release { "release" } else { "debug" }.to_owned()),
        ("RUSTC", rustc),
        ("RUSTDOC", "rustdoc".to_owned()),
        ("TARGET", host),
    ]
    .map(|(name, value)| (name.to_owned(), value))
    .into();
    variables.extend(package.links.clone().map(|links| ("CARGO_MANIFEST_LINKS".to_owned(), links)));
    variables.extend(
        script
            .features
            .iter()
            .map(|name| (variable_name(&format!("CARGO_FEATURE_{name}")), "1".to_owned())),
    );
    variables.extend(cfg_variables(&String::from_utf8_lossy(&cfg), own.profile.debug_assertions));
    for other in messages.scripts.iter().filter(|other| other.package_id != package.id) {
        variables.extend(links_variables(other, messages).unwrap_or_default());
    }
    for (name, entry) in &settings.env {
        if entry.force || std::env::var_os(name).is_none() {
            variables.push((name.clone(), entry.value.to_string_lossy().into_owned()));
        }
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

/// `DEP_*` from the script of a package with a `links` key. Cargo's messages leave these out, but it
/// keeps each script's stdout beside its `OUT_DIR`.
fn links_variables(script: &BuildScript, messages: &Messages) -> Option<Variables> {
    let artifact =
        messages.artifacts.iter().find(|artifact| artifact.package_id == script.package_id)?;
    let manifest: toml::Table = fs::read_to_string(&artifact.manifest_path).ok()?.parse().ok()?;
    let links = manifest.get("package")?.get("links")?.as_str()?;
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
