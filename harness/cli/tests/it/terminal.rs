//! Colour, `-q`, the progress bar and closed pipes, which behave as cargo's do.

use std::fs::File;
use std::process::Stdio;

use crate::support::{Outcome, Project};

fn project(body: &str) -> Project {
    let config = "[[generator]]\nname = \"tables\"\ncommand = [\"./generate\"]\nmodes = [\"plain\", \"full\"]\n";
    Project::new().config(config).script("generate", body)
}

#[test]
fn the_flag_outranks_cargos_variable_which_outranks_the_common_ones() {
    let project = project("echo same");
    let cases: [(&str, &[_], bool); 7] = [
        ("", &[], false),
        ("", &[("CLICOLOR_FORCE", "1")], true),
        ("", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], false),
        ("", &[("CARGO_TERM_COLOR", "always"), ("NO_COLOR", "1")], true),
        ("", &[("CARGO_TERM_COLOR", "never"), ("CLICOLOR_FORCE", "1")], false),
        ("--color never", &[("CARGO_TERM_COLOR", "always")], false),
        ("--color=always", &[("CARGO_TERM_COLOR", "never"), ("NO_COLOR", "1")], true),
    ];
    for (flag, variables, is_coloured) in cases {
        for words in ["compare", "compare --config missing.toml", "compare --help"] {
            let outcome =
                Outcome::of(project.ordcheck(&format!("{flag} {words}")).envs(variables.to_vec()));
            assert_eq!(
                outcome.to_string().contains('\x1b'),
                is_coloured,
                "{variables:?} {outcome}"
            );
        }
    }
}

#[test]
fn cargos_configuration_applies_where_no_flag_or_variable_does() {
    let project = project("echo same").file(".cargo/config.toml", "term.color = 'always'");
    project.run("compare").says("\x1b[");
    project.run("compare --help").says("\x1b[");
    project.run("compare --color never").never_says("\x1b[");
    Outcome::of(project.ordcheck("compare").env("CARGO_TERM_COLOR", "never")).never_says("\x1b[");

    project.write(".cargo/config.toml", "term.quiet = true");
    project.run("compare").exits(0).never_says("verdict");
    project.run("compare -v").exits(0).says("verdict");
}

#[test]
fn quiet_is_silent_on_success_and_still_shows_what_failed() {
    let passed = project("echo same").run("compare -q").exits(0);
    assert_eq!((&*passed.stdout, &*passed.stderr), ("", ""));
    project("echo $ORDCHECK_MODE")
        .run("-q compare")
        .exits(1)
        .says("error[side-effect]")
        .never_says("verdict");
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let project = project("echo $ORDCHECK_MODE");
    let cases = [
        ("compare --junit junit.xml", 1),
        ("compare --json -", 1),
        ("compare --config missing.toml", 2),
        ("completions zsh", 0),
        ("--help", 0),
    ];
    for (words, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.ordcheck(words);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{words}");
    }
    assert!(project.read("junit.xml").contains("<failure"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_not_mistaken_for_a_closed_pipe() {
    let project = project("echo same");
    let full = File::options().write(true).open("/dev/full").unwrap();
    Outcome::of(project.ordcheck("compare").stdout(full)).exits(2).says("cannot print the report");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_a_progress_bar_and_colour() {
    let project = project("sleep 0.2; echo same");
    let on_a_terminal = |line: &str| {
        let mut script = project.command("script");
        script.args(["--quiet", "--return", "--command", line, "/dev/null"]).stdin(Stdio::piped());
        Outcome::of(script.env("TERM", "xterm")).exits(0)
    };
    on_a_terminal("cargo ordcheck compare -j1").says("Running").says("/2").says("\x1b[32m");
    on_a_terminal("NO_COLOR=1 cargo ordcheck compare -j1")
        .says("     Running [")
        .never_says("\x1b[32m");
    project.run("compare").exits(0).never_says("Running");
}
