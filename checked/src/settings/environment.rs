//! Reads the `ORDCHECK_*` variables, once for the process.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use std::env::{self, VarError};
use std::sync::OnceLock;

use super::selection::Selection;
use super::{Mode, OnFault, Settings};

/// The process's settings, or what is wrong with them.
pub(super) fn process_settings() -> &'static Result<Settings, String> {
    static SETTINGS: OnceLock<Result<Settings, String>> = OnceLock::new();
    SETTINGS.get_or_init(|| {
        let settings = read()?;
        crate::report::records::open(&settings);
        Ok(settings)
    })
}

fn read() -> Result<Settings, String> {
    let modes = [Mode::Off, Mode::Cached, Mode::Full].map(|mode| (mode.name(), mode));
    let reactions = [("panic", OnFault::Panic), ("log", OnFault::Log)];
    let seed = |text: &str| {
        text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
    };
    Ok(Settings {
        mode: variable("ORDCHECK_MODE", |text| one_of(text, &modes))?.unwrap_or_default(),
        on_fault: variable("ORDCHECK_ON_FAULT", |text| one_of(text, &reactions))?
            .unwrap_or_default(),
        shuffle_seed: variable("ORDCHECK_SHUFFLE_SEED", seed)?,
        sites: variable("ORDCHECK_SITES", Selection::parse)?.map(Arc::new),
    })
}

/// An empty value counts as unset, since that is how CI systems pass a variable that has none.
fn variable<T>(name: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let text = match env::var(name) {
        Ok(text) => text,
        Err(VarError::NotPresent) => return Ok(None),
        Err(VarError::NotUnicode(bytes)) => bytes.to_string_lossy().into_owned(),
    };
    match text.trim() {
        "" => Ok(None),
        text => parse(text).map(Some).map_err(|cause| format!("{name} is {text:?}: {cause}")),
    }
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| *name == text);
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = choices.iter().map(|(name, _)| format!("`{name}`"));
        format!("expected one of {}", names.collect::<alloc::vec::Vec<_>>().join(", "))
    })
}
