//! The GitHub workflow. Its template is a whole workflow, so that actionlint can check it.

use std::path::Path;

use ordcheck_files::slashed;

const TEMPLATE: &str = include_str!("../../templates/init/workflow.yml");
const INSTALL: &str = "cargo install --locked cargo-ordcheck";

/// The workflow for a workspace at `folder` below the top of its repository.
pub(super) fn workflow(folder: Option<&Path>, install_command: Option<&str>, test: &str) -> String {
    // A JSON string is a YAML string.
    let folder = serde_json::Value::from(folder.map_or(".".to_owned(), slashed)).to_string();
    TEMPLATE
        .replace("--test ordcheck", &format!("--test {test}"))
        .replace(INSTALL, install_command.unwrap_or(INSTALL))
        .replace("\".\"", &folder)
}
