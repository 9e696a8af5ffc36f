//! Reads the `ORDCHECK_*` variables. Only a wrong value makes it use the global allocator.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::choices::{Settings, Sites};
use super::mode::{Mode, OnFault};
use super::selection::Selection;
use crate::os::{self, Variables};

/// What the environment chooses for the whole process.
#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) settings: Settings,
    /// A fuzzer must see a fault on the first input that has it, however many came before.
    pub(crate) audits_every_call: bool,
    /// Whether a clock may end an audit, if the environment says.
    pub(crate) uses_clock: Option<bool>,
}

impl Environment {
    /// An error says which variable is wrong, and what it may be.
    pub(crate) fn read(variables: &Variables) -> Result<Self, String> {
        let modes = [Mode::Off, Mode::Cached, Mode::Full].map(|mode| (mode.name(), mode));
        let reactions = [("panic", OnFault::Panic), ("log", OnFault::Log)];
        let values = [("show", true), ("hide", false)];
        let seed = |text: &str| {
            text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
        };
        let mode = parse(variables, c"ORDCHECK_MODE", |text| one_of(text, &modes))?;
        let on_fault = parse(variables, c"ORDCHECK_ON_FAULT", |text| one_of(text, &reactions))?;
        let settings = Settings {
            mode: mode.unwrap_or_default(),
            on_fault: on_fault.unwrap_or_default(),
            shows_values: parse(variables, c"ORDCHECK_VALUES", |text| one_of(text, &values))?,
            shuffle_seed: parse(variables, c"ORDCHECK_SHUFFLE_SEED", seed)?,
            sites: parse(variables, c"ORDCHECK_SITES", Selection::parse)?
                .map_or(Sites::All, |sites| Sites::OfProcess(os::leak(sites))),
        };
        let switch = [("on", true), ("off", false)];
        let uses_clock = parse(variables, c"ORDCHECK_CLOCK", |text| one_of(text, &switch))?;
        Ok(Self { settings, uses_clock, audits_every_call: cfg!(fuzzing) && mode.is_none() })
    }
}

/// An empty value counts as unset, since that is how CI systems pass a variable that has none.
fn parse<T>(
    variables: &Variables,
    name: &CStr,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    variables.with(name, |value| match String::from_utf8_lossy(value).trim() {
        "" => Ok(None),
        text => parse(text)
            .map(Some)
            .map_err(|cause| format!("{} is {text:?}: {cause}", name.to_string_lossy())),
    })
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|(name, _)| format!("`{name}`")));
        format!("expected one of {}", names.join(", "))
    })
}
