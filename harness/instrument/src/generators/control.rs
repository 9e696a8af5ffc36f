//! What the harness tells the wrappers about the one run that each generator makes in the build.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::effects::{Clock, Rules};
use super::originals::Originals;
use super::step::{Launch, Step};
use crate::files;

/// The settings of the generators' runs in one build.
#[derive(Debug, Serialize, Deserialize)]
pub struct Control {
    /// The variables that hand a generator its setting.
    setting: Vec<(String, String)>,
    workspace: PathBuf,
    /// A hash of each variable that the harness has itself. Those may be secrets, so none is stored.
    inherited: Vec<u64>,
    #[serde(skip)]
    home: PathBuf,
}

impl Control {
    /// Stores it in the wrappers' `home`.
    pub(crate) fn save(
        home: &Path,
        setting: Vec<(String, String)>,
        workspace: &Path,
    ) -> Result<Self> {
        let inherited = std::env::vars_os().map(files::hash_of).collect();
        let control = Self { setting, workspace: workspace.into(), inherited, home: home.into() };
        files::write_json(&home.join("control.json"), &control)?;
        Ok(control)
    }

    pub(crate) fn load(home: &Path) -> Result<Self> {
        let control = files::read_json(&home.join("control.json"));
        Ok(Self { home: home.into(), ..control.context("ordcheck has left no settings")? })
    }

    /// Every step that this build or an earlier one has made.
    pub fn steps(&self) -> Vec<Step> {
        Step::load_all(&self.home)
    }

    /// Once cargo has ended: does for each generator that was ended with it what its wrapper would have.
    pub fn close_unfinished(&self) -> Result<()> {
        Step::unfinished_records(&self.home).try_for_each(|it| self.originals().close(&it))
    }

    /// Puts back the sources that generators have written, and each `OUT_DIR` that was set aside.
    pub fn restore(&self) -> Result<()> {
        self.steps().iter().try_for_each(Step::restore_out_dir)?;
        self.originals().restore()
    }

    /// The sources that generators have overwritten during the build.
    pub(crate) fn originals(&self) -> Originals {
        Originals(self.home.join("originals"))
    }

    /// The rules for a run of `step`.
    pub fn rules(&self, step: &Step, clock: Clock, originals: &Originals) -> Rules {
        Rules {
            clock,
            originals: originals.0.clone(),
            target: self.home.parent().unwrap_or(&self.home).into(),
            sources: vec![self.workspace.clone(), step.package.folder.clone()],
        }
    }

    /// Makes `command` the run of `step`, with nothing left of an earlier one.
    pub(crate) fn watch(&self, step: &Step, command: &mut Command) -> Result<()> {
        let records = step.records();
        ordcheck_files::remove_tree(&records)?;
        fs::create_dir_all(&records)?;
        File::create(records.join("intact"))?;
        self.rules(step, Clock::Real, &self.originals()).save(&records)?;
        command.envs(self.setting.iter().cloned()).env("ORDCHECK_REPORT_DIR", records);
        Ok(())
    }

    /// How to run `words` again, in the folder and with the variables that cargo has given us.
    pub(crate) fn launch(&self, words: Vec<String>) -> Result<Launch> {
        let is_needed = |name: &str, value: &str| {
            let is_inherited =
                self.inherited.contains(&files::hash_of((OsStr::new(name), OsStr::new(value))));
            // The harness passes none of these on. The job server ends with cargo.
            let is_withheld = name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
            (is_withheld || !is_inherited) && name != "CARGO_MAKEFLAGS"
        };
        let variables = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .filter(|(name, value)| is_needed(name, value))
            .map(|(name, value)| (name, Some(value)));
        Ok(Launch { words, folder: std::env::current_dir()?, variables: variables.collect() })
    }
}
