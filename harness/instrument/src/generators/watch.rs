//! Watches the macros that run while one crate is compiled.

use std::cell::RefCell;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;

use super::control::Control;
use super::step::{Crate, Role, Step};
use super::uses::Use;

/// A crate's step, while it is being built.
#[derive(Debug)]
pub(crate) struct Watch {
    control: Control,
    step: Step,
    /// For the last run of rustc that was meant to build the crate: the words that expand its
    /// macros again, and when it started.
    attempt: RefCell<Option<(Vec<String>, SystemTime)>>,
}

impl Watch {
    pub(crate) fn start(home: &Path, described: &Crate) -> Result<Self> {
        let step = Step::start(home, &described.stem, Role::Crate(described.clone()))?;
        Ok(Self { control: Control::load(home)?, step, attempt: RefCell::default() })
    }

    /// Puts the macros in `command` under test. `expansion` is the same command, but for its output.
    pub(crate) fn attach(&self, command: &mut Command, expansion: Vec<String>) -> Result<()> {
        self.attempt.replace(Some((expansion, SystemTime::now())));
        self.control.watch(&self.step, command)
    }

    /// Saves the step of a crate whose build has ended with `status`.
    pub(crate) fn finish(&self, described: Crate, status: i32) -> Result<()> {
        let mut step = Step { role: Role::Crate(described), status, ..self.step.clone() };
        let last_use = Use::last_ended(&step.records());
        if let Some(((words, started), ended)) = self.attempt.take().zip(last_use) {
            step.launch = Some(self.control.launch(words)?);
            step.time = ended.duration_since(started).unwrap_or_default();
            self.control.originals().close(&step.records())?;
            step.uses = Use::read_all(&step.records())?.len();
        }
        step.save()
    }
}
