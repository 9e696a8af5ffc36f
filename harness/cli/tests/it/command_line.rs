//! Help, usage errors and the ways of being called.

use crate::support::{Outcome, Project};

#[test]
fn it_answers_through_cargo_and_when_called_directly() {
    let project = Project::new();
    let through_cargo = project.run("--help").exits(0).says("Usage: cargo ordcheck");
    let direct = Outcome::of(project.command(env!("CARGO_BIN_EXE_cargo-ordcheck")).arg("--help"));
    assert_eq!(direct.exits(0).stdout, through_cargo.stdout);
}

#[test]
fn misuse_exits_with_2_and_suggests_the_fix() {
    let project = Project::new();
    project.run("compar").exits(2).says("'compare'");
    project.run("compare --jsno x").exits(2).says("'--json'");
}

#[test]
fn bash_completes_through_cargo_and_leaves_the_rest_of_cargo_alone() {
    let project = Project::new();
    project.write("completions", project.run("completions bash").exits(0).stdout);
    let complete = |line: &str| {
        let script = r#"
            _cargo() { COMPREPLY=(cargos-own); }
            complete -F _cargo cargo
            source ./completions; source ./completions
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            [[ $(complete -p "$1") =~ -F\ ([^ ]+) ]]
            "${BASH_REMATCH[1]}" "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
            echo "${COMPREPLY[*]}"
        "#;
        let mut bash = project.command("bash");
        Outcome::of(bash.args(["-c", script, "bash"]).args(line.split(' '))).exits(0).stdout
    };
    assert_eq!(complete("cargo ordcheck ble"), "bless\n");
    assert_eq!(complete("cargo ordcheck compare --jun"), "--junit\n");
    assert_eq!(complete("cargo-ordcheck init --color al"), "always\n");
    assert_eq!(complete("cargo ordcheck t"), "test\n");
    assert_eq!(complete("cargo ordcheck gate --la"), "\n");
    assert_eq!(complete("cargo bui"), "cargos-own\n");
}

#[test]
#[ignore = "needs fish"]
fn fish_completes_through_cargo() {
    let script =
        "cargo ordcheck completions fish | source; complete -C 'cargo ordcheck gate --aga'";
    Outcome::of(Project::new().command("fish").args(["--no-config", "-c", script]))
        .exits(0)
        .says("--against");
}
