//! What a process leaves for the harness, with no call to set that up.

use ordcheck_probe::{Counter, Snapshot};

use crate::child;

ordcheck_probe::phases! { enum Phase { Work } }
static ITEMS: Counter = Counter::new("child", "items", "Items");

fn work_if_child() {
    if child::role().is_some() {
        let _never_dropped = Phase::Work.start();
        ITEMS.add(21);
        std::process::exit(0);
    }
}

#[test]
fn records_of_several_processes_add_up_and_hold_phases_only_if_timers_are_on() {
    work_if_child();
    let folder = tempfile::tempdir().unwrap();
    let run = |timers| {
        let mut command = child::command("work");
        command.env("ORDCHECK_REPORT_DIR", folder.path()).env("ORDCHECK_TIMERS", timers);
        assert!(command.output().unwrap().status.success());
        let sum = Snapshot::read_records(&folder).unwrap();
        (sum.statistic("child", "items"), sum.phase("Work").map(|phase| phase.calls))
    };
    assert_eq!([run(""), run("On"), run("TRACE")], [(21, None), (42, Some(1)), (63, Some(2))]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 4, "three records and a trace");
}

#[test]
fn a_misspelt_switch_lists_the_right_values() {
    work_if_child();
    let output = child::command("work").env("ORDCHECK_TIMERS", "yes").output().unwrap();
    assert!(!output.status.success());
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("ORDCHECK_TIMERS is `yes`; use `off`, `on` or `trace`"), "{said}");
}

#[test]
fn a_record_that_cannot_be_written_is_a_warning_when_no_harness_waits() {
    work_if_child();
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut command = child::command("work");
    let output = command.env("ORDCHECK_REPORT_DIR", not_a_folder.path()).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a record"));
}

#[test]
#[cfg(unix)]
fn a_lost_record_takes_the_mark_of_an_intact_run_away() {
    if child::role().is_some() {
        ITEMS.add(1);
        std::env::set_current_dir("/").unwrap();
        // The files stay open, so that none can be opened at exit.
        std::mem::forget(Vec::from_iter(std::iter::from_fn(|| std::fs::File::open("/").ok())));
        std::process::exit(0);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("intact"), "").unwrap();
    let child = child::command("work");
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "ulimit -n 64 && exec \"$@\"", "sh"])
        .arg(child.get_program())
        .args(child.get_args());
    limited.envs(child.get_envs().map(|(name, value)| (name, value.unwrap_or_default())));
    let output = limited.current_dir(&folder).env("ORDCHECK_REPORT_DIR", ".").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("cannot write a record"),
        "{output:?}"
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
