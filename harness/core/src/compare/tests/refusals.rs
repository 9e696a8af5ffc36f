//! The message of a refused input is compared between modes, and with no golden.

use super::simulation::{Process, changes, project};
use crate::report::Mode;
use crate::run::process::Ending;

fn refuses(message: impl Fn(&Process<'_>) -> String + Sync) -> impl Fn(&mut Process<'_>) + Sync {
    move |process| {
        process.run.exit.ending = Ending::Exited(1);
        process.write("stderr", &message(process));
    }
}

#[test]
fn a_message_that_changes_with_the_mode_is_a_finding() {
    let outcome = project("status = 1").compare(refuses(|it| (it.mode == Mode::Full).to_string()));
    let finding = outcome.only("side-effect ordcheck.toml:2");
    assert!(changes(finding).concat().contains("+true"));
}

#[test]
fn a_message_is_kept_out_of_the_golden() {
    let project = project("status = 1\ngolden = 'golden'");
    project.bless(refuses(|_| "old".to_owned()));
    assert_eq!(project.files("golden"), [""; 0]);
    assert!(project.compare(refuses(|_| "new".to_owned())).passed());
}

#[test]
fn a_message_that_varies_by_itself_is_left_out_with_a_note() {
    let outcome =
        project("status = 1").compare(refuses(|it| format!("{} {}", it.mode, it.repeats)));
    assert!(outcome.passed() && outcome.report.notes[0].contains("varies from run to run"));
}
