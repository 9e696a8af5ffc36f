//! Stands where cargo expects a build script, and has the script wrapper run the real one.
//!
//! A link to the wrapper would not do: cargo judges by a program's date whether it is fresh.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let launcher = env::current_exe().unwrap_or_default();
    let name = format!("ordcheck-wrapper/ordcheck-script-wrapper{}", env::consts::EXE_SUFFIX);
    let wrapper = launcher.ancestors().map(|folder| folder.join(&name)).find(|it| it.exists());
    match Command::new(wrapper.unwrap_or(name.into())).arg(&launcher).status() {
        Ok(status) => ExitCode::from(status.code().unwrap_or(1) as u8),
        Err(error) => {
            eprintln!("error: cannot run ordcheck's wrapper of build scripts: {error}");
            ExitCode::FAILURE
        }
    }
}
