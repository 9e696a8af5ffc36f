//! Cargo packages are built in both ways, however they reach the library, and each build is proved.

use super::helpers::{findings, only_finding, report, text};
use super::workspace::{generator, sharing_builds, tables};
use crate::support::{Outcome, Project};

#[test]
fn a_correct_package_passes_with_its_builds_proved_and_its_checks_counted() {
    let report = report(&tables("search", ""), "compare", 0);
    assert_eq!(report["builds"][0]["verified"], true);
    assert_eq!(
        report["builds"][0]["proof"],
        "plain: no checks compiled in; checked: `expensive-checks` on"
    );
    let checks: Vec<_> =
        (0..5).map(|mode| report["cases"][0]["cells"][mode]["checks"].as_u64()).collect();
    assert_eq!(checks, [None, None, Some(1), Some(1), Some(1)]);
}

#[test]
fn a_single_package_is_found_from_a_folder_below_and_built_again_after_an_edit() {
    let main = |table| {
        format!(
            "use ordcheck::prelude::*;\nfn main() {{ println!(\"{{:?}}\", {table}.checked().binary_search(&1)); }}"
        )
    };
    let project = sharing_builds(Project::new())
        .package("solo", &main("[1, 2]"))
        .config("[[generator]]\nname = 'g'\npackage = 'solo'\nprofile = 'dev'");
    Outcome::of(project.ordcheck("compare").current_dir(project.path("src"))).exits(0);
    project.write("src/main.rs", main("[2, 1]"));
    assert_eq!(only_finding(&project, "unsorted")["file"], "src/main.rs");
}

#[test]
fn an_example_that_reaches_the_library_through_another_crate_is_checked() {
    let finding = only_finding(&generator("indirect", "example = 'demo'"), "unsorted");
    assert!(text(&finding["file"]).ends_with("middle/src/lib.rs"));
}

#[test]
fn checks_that_leak_into_plain_are_refused() {
    generator("leaky", "")
        .run("compare")
        .exits(2)
        .says("has the checks compiled in")
        .says("cargo tree");
}

#[test]
fn reaching_no_check_proves_nothing_unless_another_input_reaches_one() {
    tables("no-check", "").run("compare").exits(2).says("reached no check");
    let project =
        generator("tables", "variant.idle.args = ['no-check']\nvariant.busy.args = ['search']");
    project.run("compare g::idle").exits(0);
}

#[test]
fn the_executable_has_one_name_and_one_path_in_every_mode() {
    let project = tables("paths", "golden = 'golden'");
    project.run("bless").exits(0);
    assert!(project.read("golden/g/output.stdout").starts_with("2 tables \""));
    project.run("compare").exits(0);
}

#[test]
fn a_misspelt_package_or_binary_gets_a_suggestion() {
    generator("tabels", "")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:4")
        .says("did you mean `tables`?");
    generator("tables", "bin = 'table'")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:6")
        .says("did you mean `tables`?");
}

#[test]
fn a_build_that_fails_is_status_two_with_the_compiler_s_words() {
    let project = Project::new()
        .file("Cargo.toml", "[package]\nname = 'broken'\nedition = '2024'\n[workspace]")
        .file("src/main.rs", "fn main() { missing() }")
        .config("[[generator]]\nname = 'g'\npackage = 'broken'");
    project.run("compare").exits(2).says("cannot find function `missing`").says("cannot build g");
}

#[test]
fn a_build_script_runs_as_under_cargo_and_its_out_dir_is_the_output() {
    let project =
        generator("scripted", "build-script = true\nfeatures = ['extra-rows']\ngolden = 'golden'");
    project.run("bless").exits(0);
    assert_eq!(project.files("golden"), ["g/output.files/table.rs"]);
    assert_eq!(project.read("golden/g/output.files/table.rs"), "scripted 1 unix debug true");
}

#[test]
fn a_package_without_the_library_is_instrumented_unless_told_not_to_be() {
    let finding = only_finding(&generator("unmodified", ""), "tie-dependence");
    assert_eq!(
        (text(&finding["file"]), finding["line"].as_u64()),
        ("unmodified/src/main.rs", Some(3))
    );
    let finding = only_finding(&generator("unmodified", "build-script = true"), "tie-dependence");
    assert_eq!(
        (text(&finding["file"]), finding["line"].as_u64()),
        ("unmodified/build.rs", Some(3))
    );
    generator("unmodified", "instrument = 'none'")
        .run("compare")
        .exits(2)
        .says("nothing would be checked");
}

#[test]
fn a_package_can_make_its_own_random_inputs() {
    let project = tables("tie", "stdin = '{input}'\nrandom.args = ['print', '{seed}']");
    let report = report(&project, "compare --random 2 --seed 8", 1);
    assert_eq!(findings(&report).len(), 1);
    assert_eq!(project.read("target/ordcheck/random/g/random-9.txt"), "9\n");
}

#[test]
fn the_starter_that_init_writes_for_a_library_is_checked_and_passes() {
    let project = sharing_builds(Project::new()).package("started", "").file("src/lib.rs", "");
    std::fs::remove_file(project.path("src/main.rs")).unwrap();
    project.run("init --no-dependency").exits(0);
    assert_eq!(report(&project, "compare", 0)["cases"][0]["cells"][2]["checks"], 1);

    let example = "examples/ordcheck_generator.rs";
    project.write(example, project.read(example).replace("(word.len(), *word)", "word.len()"));
    assert_eq!(only_finding(&project, "tie-dependence")["file"], example);
}
