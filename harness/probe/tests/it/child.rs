//! Runs a test again in a process of its own, for what happens at start-up and at exit.

use std::process::Command;

const ROLE: &str = "PROBE_TEST_ROLE";

/// The part that this process was started to play, if it is a child.
pub(crate) fn role() -> Option<String> {
    std::env::var(ROLE).ok()
}

/// A command that runs the calling test, in which [`role`] then gives `role`.
pub(crate) fn command(role: &str) -> Command {
    let test = std::thread::current().name().expect("libtest names its threads").to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", &test, "--nocapture"]).env(ROLE, role);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("ORDCHECK_") {
            command.env_remove(name);
        }
    }
    command
}
