//! Reads from cargo's messages whether a build has checks. Asking is not enough, since
//! any crate in the build can turn the feature on.

use cargo_metadata::Artifact;

use super::package::{FEATURE, LIBRARY, LibraryUse};
use crate::report::Diagnostic;
use crate::run::config::Generator;

fn has_feature(artifact: &Artifact) -> bool {
    artifact.features.iter().any(|feature| feature == FEATURE)
}

fn has_checks(artifact: &Artifact) -> bool {
    has_feature(artifact) || artifact.profile.debug_assertions
}

/// The builds of the library. There can be a second one, for build scripts and macros.
fn libraries(artifacts: &[Artifact]) -> impl Iterator<Item = &Artifact> {
    artifacts.iter().filter(|artifact| artifact.target.name == LIBRARY && artifact.target.is_lib())
}

pub(super) fn plain(
    generator: &Generator,
    library: &LibraryUse,
    artifacts: &[Artifact],
) -> Result<String, Diagnostic> {
    if !library.linked {
        Ok(format!("without `{LIBRARY}`"))
    } else if !library.feature_is_on && libraries(artifacts).any(|artifact| !has_checks(artifact)) {
        Ok("no checks compiled in".to_owned())
    } else {
        let message =
            format!("the `plain` build of `{}` has the checks compiled in", generator.name);
        Err(generator.origin.error("package", message).help(format!(
            "something turns on `{LIBRARY}/{FEATURE}`, and `cargo tree -e features -i {LIBRARY}` shows what: \
             remove that, since the harness turns it on by itself, or leave `plain` out of `modes`"
        )))
    }
}

pub(super) fn checked(
    generator: &Generator,
    library: &LibraryUse,
    artifacts: &[Artifact],
) -> Result<String, Diagnostic> {
    if libraries(artifacts).any(has_feature) {
        Ok(format!("`{FEATURE}` on"))
    } else if libraries(artifacts).any(has_checks) {
        Ok(format!("debug assertions on in `{LIBRARY}`"))
    } else if library.linked {
        Err(generator
            .origin
            .error("package", format!("cargo built `{}` without the checks", generator.name)))
    } else {
        let message = format!(
            "`{}` does not use `{LIBRARY}` and is not instrumented, so nothing would be checked",
            generator.name
        );
        Err(generator
            .origin
            .error("instrument", message)
            .help("set `instrument = \"workspace\"`, or depend on the library"))
    }
}

pub(super) fn instrumented(found: &ordcheck_instrument::Sites) -> String {
    let checked = found.sites.iter().filter(|site| site.skipped.is_none()).count();
    let mut proof = format!("instrumented, {checked} of {} sites checked", found.sites.len());
    for unit in &found.skipped_units {
        proof += &format!(", `{}` left alone ({})", unit.name, unit.reason);
    }
    proof
}
