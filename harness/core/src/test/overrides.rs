//! Overrules the settings of cargo under which a run would pass for want of checks.

use super::arguments::Arguments;
use crate::run::cargo::{Workspace, forced_variables};

/// The `--config` flags that must follow the user's own.
pub(super) fn flags(workspace: &Workspace, arguments: &Arguments) -> Vec<String> {
    let mut flags = vec![
        // The library is not instrumented, and a release build would compile its checks out.
        format!("--config=profile.{}.package.ordcheck.debug-assertions=true", arguments.profile()),
    ];
    // A configuration that cannot be read is left for cargo to report.
    let settings = cargo_config2::Config::load_with_cwd(&workspace.cargo.folder);
    let variables = settings.map(|settings| settings.env).unwrap_or_default();
    let forced = variables.into_iter().filter(|(_, it)| it.force).map(|(name, _)| name);
    let forced = forced.chain(arguments.settings.iter().flat_map(|it| forced_variables(it)));
    let ours = forced.filter(|name| name.starts_with("ORDCHECK_"));
    flags.extend(ours.map(|name| format!("--config=env.{name}.force=false")));
    flags
}
