//! The GitHub workflow. Its template is a whole workflow, so that actionlint can check it.

use std::path::Path;

use ordcheck_files::slashed;

const TEMPLATE: &str = include_str!("../../templates/init/workflow.yml");
/// It fails, and says what to do, until someone names the repository.
const INSTALL: &str = "cargo install --locked --git \"${REPOSITORY:?set this to the address of ordcheck}\" cargo-ordcheck";
const BUILD: &str = "cargo ordcheck build --workspace";
/// The jobs from here on run the generators of `ordcheck.toml`.
const GENERATOR_JOBS: &str = "\n  matrix:\n";

pub(super) struct Workflow<'a> {
    /// The workspace's folder, from the top of its repository.
    pub folder: &'a Path,
    pub install_command: Option<&'a str>,
    pub build_command: Option<&'a str>,
    /// The test that runs the matrix, if there is a generator to run.
    pub test: Option<&'a str>,
}

impl Workflow<'_> {
    pub(super) fn text(&self) -> String {
        let folder = Some(slashed(self.folder)).filter(|folder| !folder.is_empty());
        // A JSON string is a YAML string.
        let folder = serde_json::Value::from(folder.as_deref().unwrap_or(".")).to_string();
        let jobs = match (self.test, TEMPLATE.split_once(GENERATOR_JOBS)) {
            (None, Some((others, _))) => others,
            _ => TEMPLATE,
        };
        jobs.replace("--test ordcheck", &format!("--test {}", self.test.unwrap_or_default()))
            .replace(BUILD, self.build_command.unwrap_or(BUILD))
            .replace("\".\"", &as_text(&folder))
            .replace(INSTALL, &self.install_command.map_or(INSTALL.to_owned(), as_text))
    }
}

/// GitHub would evaluate what follows a `${{`.
fn as_text(text: &str) -> String {
    text.replace("${{", "${{ '${{' }}")
}
