//! `command` generators that print LLVM's tables.

use super::{fixture, row};
use crate::support::Project;

fn printing(script: &str) -> Project {
    Project::new()
        .file("passes.txt", fixture("llvm/llc-time-passes.txt"))
        .file("stats.txt", fixture("llvm/stats.txt"))
        .script("tool", script)
        .config("[[generator]]\nname = \"llc\"\ncommand = [\"./tool\"]\nmodes = [\"plain\", \"full\"]\n")
}

#[test]
fn tables_on_stderr_are_shown_by_mode_though_there_is_no_output() {
    let project =
        printing("cat passes.txt stats.txt >&2\n[ $ORDCHECK_MODE = off ] || cat stats.txt >&2");
    let shown = project.run("profile --lines never").exits(0).says("more; -v shows all").stdout;
    assert_eq!(row(&shown, "Pass execution"), ["Pass execution timing report", "plain", "full"]);
    assert_eq!(row(&shown, "Parse IR"), ["Parse IR", "8.6ms", "8.6ms"]);
    assert_eq!(row(&shown, "isel"), ["isel", "Number of blocks selected using DAG", "3", "6"]);
    project
        .run("profile --lines never -v")
        .exits(0)
        .never_says("-v shows all")
        .says("Fixup Statepoint Caller Saved");
}

#[test]
fn arguments_after_two_dashes_reach_the_generator_and_stdout_is_read_too() {
    let project = printing("cat \"$@\" </dev/null");
    project
        .run("profile --lines never --mode plain -- stats.txt")
        .exits(0)
        .says("12,345")
        .never_says("full");
    project
        .run("profile --lines never")
        .exits(0)
        .says("No phases, statistics or check sites were reported");
}

#[test]
fn a_crash_fails_the_command_and_keeps_an_earlier_profile() {
    let project = printing("head -n 9 passes.txt >&2; exit 7").file("p.json", "earlier");
    project
        .run("profile --lines never --save p.json")
        .exits(1)
        .says("error[crash]")
        .says("the table at line 6 is cut short")
        .says("X86 Assembly Printer");
    assert_eq!(project.read("p.json"), "earlier");
}

#[test]
fn a_log_from_powershell_is_read_with_no_configuration() {
    let text = format!("\u{feff}{}", fixture("llvm/stats.txt").replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Project::new().file("log.txt", utf16).run("profile --load log.txt").exits(0).says("12,345");
}

#[test]
fn tables_on_both_streams_add_up() {
    let project = printing("cat passes.txt stats.txt; cat passes.txt stats.txt >&2");
    let shown = project.run("profile --lines never --mode plain").exits(0).stdout;
    assert_eq!(row(&shown, "Parse IR")[1], "17.2ms");
    assert_eq!(row(&shown, "isel")[2], "6");
}

#[test]
fn peak_memory_is_the_programs_own_and_not_that_of_the_harness() {
    let project = printing("echo");
    project.run("profile --lines never --mode plain --save p.json").exits(0);
    let process = &project.json("p.json")["profile"]["cases"][0]["runs"][0]["process"];
    // A shell takes about 2 MiB, and the harness over 20.
    assert!((1..12 << 20).contains(&process["peak_bytes"].as_u64().unwrap()), "{process}");
}
