//! What the process does at its first checked call: it reads its settings, and starts its records.

use super::process::PROCESS;
use crate::os::{self, Variables};
use crate::report::{ReportFolder, records};
use crate::set_once::SetOnce;
use crate::settings::Environment;

/// A thread that comes while another is reading the environment reads it too, instead of waiting.
///
/// # Panics
/// If an `ORDCHECK_*` variable has a bad value.
pub(crate) fn environment() -> Environment {
    static ENVIRONMENT: SetOnce<Environment> = SetOnce::new();
    if let Some(environment) = ENVIRONMENT.get() {
        return environment.clone();
    }
    let variables = Variables::of_this_run();
    let environment =
        Environment::read(&variables).unwrap_or_else(|error| panic!("ordcheck: {error}"));
    if !records::are_kept()
        && let Some(folder) = ReportFolder::named_by(&variables)
        && records::start(folder, &environment.settings)
    {
        os::at_exit(end_records);
    }
    ENVIRONMENT.set_with(|| environment.clone());
    environment
}

extern "C" fn end_records() {
    records::end(|| PROCESS.totals());
}
