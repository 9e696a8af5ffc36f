//! Children that hang, flood or leave others behind.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ordcheck_harness::run::process::{self, Ending, Supervision};

use super::helpers::{only_finding, script};
use crate::support::Project;

/// Starts a grandchild that ignores polite signals, and adds its id to the file `pids`.
const GRANDCHILD: &str = "(trap '' TERM INT HUP; exec sleep 600) & echo $! >> pids";

#[track_caller]
fn eventually(what: &str, is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn assert_no_grandchild_is_left(project: &Project) {
    for pid in project.read("pids").lines() {
        // In a container nobody may reap it, and a zombie still answers `kill -0`.
        let is_zombie = || {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .is_ok_and(|stat| stat.contains(") Z "))
        };
        eventually("the grandchild ended", || !kill("0", pid) || is_zombie());
    }
}

fn kill(signal: &str, pid: &str) -> bool {
    Command::new("sh")
        .args(["-c", r#"kill -s "$0" "$1""#, signal, pid])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

#[test]
fn a_timeout_ends_the_whole_group() {
    let project = script(&format!("{GRANDCHILD}; wait"), "timeout = 2\nmodes = ['plain']");
    only_finding(&project, "timeout");
    assert_no_grandchild_is_left(&project);
}

#[test]
fn an_interrupt_ends_the_whole_group_and_leaves_no_scratch_files() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let project = script(&format!("{GRANDCHILD}; wait"), "");
        let mut harness = project.ordcheck("compare -j 2").stderr(Stdio::null()).spawn().unwrap();
        eventually("two generators started", || {
            project.path("pids").exists() && project.read("pids").lines().count() == 2
        });
        assert!(kill(signal, &harness.id().to_string()));
        assert_eq!(harness.wait().unwrap().code(), Some(status));
        assert_no_grandchild_is_left(&project);
        assert_eq!(project.files("target/ordcheck/tmp"), [""; 0]);
    }
}

#[test]
fn children_die_with_a_command_that_is_killed_and_the_next_clears_up() {
    // Only Linux can find a process that has left its group.
    let detached =
        if cfg!(target_os = "linux") { "setsid sleep 600 & echo $! >> pids;" } else { "" };
    let body = format!("{GRANDCHILD}; {detached} echo $$ >> pids; touch started; wait");
    let project = script(&body, "golden = 'golden'").file("golden/.ordcheck-a1B2c3/0.old", "");
    let mut harness = project.ordcheck("compare -j 1").stderr(Stdio::null()).spawn().unwrap();
    eventually("the generator started", || project.path("started").exists());
    harness.kill().and_then(|()| harness.wait()).unwrap();
    assert_no_grandchild_is_left(&project);

    let project = project.script("gen", "echo done");
    project.run("bless").exits(0);
    assert_eq!(project.files("target/ordcheck/tmp"), [""; 0]);
    assert_eq!(project.files("golden"), ["g/output.stdout"]);
}

#[test]
fn a_lost_record_is_status_two() {
    let project = script("rm \"$ORDCHECK_REPORT_DIR/intact\"; echo done", "golden = 'golden'");
    project.run("bless").exits(2).says("a record could not be written");
    assert!(!project.path("golden").exists());
}

#[test]
fn a_refusal_is_compared_unless_that_is_turned_off_but_not_the_id_of_its_thread() {
    let by_mode = "echo $ORDCHECK_MODE >&2; exit 1";
    only_finding(&script(by_mode, "status = 1\nmodes = ['off', 'full']"), "side-effect");
    script(by_mode, "status = 1\nstderr = false").run("compare").exits(0);
    let panics = "echo \"thread 'main' ($$) panicked at a.rs:1:1:\" >&2; exit 101";
    script(panics, "status = 101").run("compare").exits(0).never_says("varies");
}

#[test]
fn a_grandchild_that_holds_the_pipes_does_not_hold_the_run() {
    let project = script(&format!("{GRANDCHILD}; echo done"), "modes = ['plain']");
    project.run("compare").exits(0);
    assert_no_grandchild_is_left(&project);
}

#[test]
fn floods_on_both_pipes_and_an_unread_stdin_never_deadlock() {
    let body = "head -c 5000000 /dev/zero >&2; head -c 5000000 /dev/zero >&2 & head -c 5000000 /dev/zero; wait";
    let project =
        script(body, "stdin = 'big'\nstderr = true\nmodes = ['plain', 'full']\ngolden = 'golden'")
            .file("big", vec![b'x'; 1 << 20]);
    project.run("bless").exits(0);
    assert_eq!(
        [
            project.read("golden/g/output.stdout").len(),
            project.read("golden/g/output.stderr").len()
        ],
        [5_000_000, 10_000_000]
    );
}

#[test]
fn a_gigabyte_is_compared_in_under_a_hundred_megabytes() {
    let project = script(
        "dd if=/dev/zero bs=1048576 count=1024",
        "modes = ['plain', 'full']\ngolden = 'golden'",
    );
    let mut command = project.ordcheck("bless -q");
    process::start_lean(&mut command);
    let exit = process::run(&mut command, Supervision::default()).unwrap();
    assert_eq!(exit.ending, Ending::Exited(0));
    assert!(project.read("golden/g/output.stdout.sha256").ends_with(" 1073741824\n"));
    assert!(exit.peak_memory.unwrap() < 100_000_000, "{exit:?}");
}
