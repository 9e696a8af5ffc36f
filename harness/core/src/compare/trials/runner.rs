//! Lists the trials, and turns each one's report into a pass or a failure.

use std::ffi::OsString;
use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use libtest_mimic::{Failed, FormatSetting, Trial};

use super::arguments::TestArguments;
use super::matrix::Matrix;
use super::shown::Shown;
use crate::report::{ExitStatus, view};

use crate::run::process::Interrupted;

const TESTS_FAILED: u8 = 101;

/// Acts as a test binary that was given these arguments, and returns its exit status.
pub fn run_trials(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = TestArguments::parse(arguments);
    match trials(&arguments).map(|trials| libtest_mimic::run(&arguments.mimic, trials)) {
        Ok(conclusion) if conclusion.has_failed() => TESTS_FAILED,
        Ok(_) => ExitStatus::Success as u8,
        Err(error) => {
            say(&view::error(&error));
            ExitStatus::Unable as u8
        }
    }
}

fn trials(arguments: &TestArguments) -> Result<Vec<Trial>> {
    // No trial is ever ignored, and nextest asks for those that are with a call of its own.
    if arguments.mimic.ignored {
        return Ok(Vec::new());
    }
    let matrix = Matrix::find()?;
    let names = selected_names(&matrix, arguments)?;
    let runner = Arc::new(Runner {
        shown: Shown::new(&matrix.config),
        matrix,
        shows_warnings: arguments.mimic.nocapture || arguments.mimic.show_output,
        is_json: arguments.mimic.format == Some(FormatSetting::Json),
    });
    let trial = |name: String| {
        let runner = Arc::clone(&runner);
        // A line break in a name would make nextest reject the whole list.
        Trial::test(view::visible(&name).into_owned(), move || runner.run(&name))
    };
    Ok(names.into_iter().map(trial).collect())
}

fn selected_names(matrix: &Matrix, arguments: &TestArguments) -> Result<Vec<String>> {
    // Nextest starts a process for each listed name, and would call one that runs nothing a pass.
    let listed_name = arguments.exact_name().filter(|_| std::env::var_os("NEXTEST").is_some());
    if let Some(name) = listed_name.filter(|name| !name.contains('\\')) {
        // Listing again would take quadratic time in all. A name that is gone fails when it is run.
        return Ok(vec![name.to_owned()]);
    }
    let mut names = matrix.names()?;
    ensure!(!names.is_empty(), "the configuration has no generator, so nothing would be tested");
    names.retain(|name| arguments.selects(&view::visible(name)));
    if let Some(name) = listed_name {
        ensure!(!names.is_empty(), "the test `{name}` no longer exists");
    }
    Ok(names)
}

struct Runner {
    matrix: Matrix,
    shown: Shown,
    shows_warnings: bool,
    is_json: bool,
}

impl Runner {
    fn run(&self, name: &str) -> Result<(), Failed> {
        let text = match self.matrix.run(name) {
            Ok(report) if report.exit_status() == ExitStatus::Success => {
                if self.shows_warnings {
                    say(&view::findings(&report));
                }
                return Ok(());
            }
            Ok(mut report) => {
                // If that cannot be told, the finding is shown again.
                report.leave_to_others(|it| self.shown.by(it, name).ok().filter(|it| it != name));
                view::problems(&report) + &view::findings(&report)
            }
            Err(error) => match error.downcast_ref::<Interrupted>() {
                Some(interrupted) => std::process::exit(128 + interrupted.signal),
                None => view::error(&error),
            },
        };
        // libtest-mimic strips colour where it is unwanted, but not from inside its JSON.
        Err(if self.is_json { view::unstyled(&text) } else { text }.into())
    }
}

fn say(text: &str) {
    // If stderr cannot be written, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
