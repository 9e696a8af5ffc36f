//! The library's settings for one input.

use ordcheck::{Finding, Mode, Settings};

use crate::script::Script;

#[derive(Clone, Copy, Debug)]
pub struct Checks {
    pub mode: Mode,
    pub seed: Option<u64>,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Findings are returned, and the operation goes on.
    Capturing,
    Panicking,
    /// The process's own settings.
    None,
}

impl Checks {
    pub fn read(script: &mut Script<'_>) -> Self {
        let scope = script.pick(&[Scope::Capturing, Scope::Panicking, Scope::None]);
        let mode = script.pick(&[Mode::Cached, Mode::Full, Mode::Off]);
        let seed = script.byte().checked_sub(128).map(u64::from);
        match scope {
            Scope::None => Self { mode: ordcheck::mode(), seed: None, scope },
            _ => Self { mode, seed, scope },
        }
    }

    /// A fuzzing build ignores the allowance, unless the environment names a mode.
    pub fn audits_every_call(self) -> bool {
        self.mode == Mode::Full
            || self.mode == Mode::Cached && std::env::var_os("ORDCHECK_MODE").is_none()
    }

    pub fn run<R>(self, body: impl FnOnce() -> R) -> (R, Vec<Finding>) {
        let settings = Settings::new().mode(self.mode).shuffle_seed(self.seed);
        match self.scope {
            Scope::Capturing => settings.capture(body),
            Scope::Panicking => (settings.scope(body), Vec::new()),
            Scope::None => (body(), Vec::new()),
        }
    }
}
