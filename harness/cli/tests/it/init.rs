//! `init`, in workspaces outside the checkout.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Installed, Outcome, Project, checkout};

const WORKFLOW: &str = ".github/workflows/ordcheck.yml";

fn manifest(name: &str) -> String {
    format!("[package]\nname = \"{name}\"   # kept as typed\nedition = \"2021\"\n")
}

fn binary() -> Project {
    Project::new()
        .file("Cargo.toml", manifest("tables"))
        .file("src/main.rs", "fn main() { [2, 1].sort() }")
}

fn workspace() -> Project {
    Project::new()
        .file("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"crates/*\"]\n")
        .file("crates/base/Cargo.toml", manifest("base"))
        .file("crates/base/src/lib.rs", "pub use std::collections::BTreeSet;")
        .file("crates/emit/Cargo.toml", manifest("emit"))
        .file("crates/emit/src/main.rs", "fn main() {}")
        .file("crates/emit/src/bin/deploy.rs", "fn main() {}")
}

fn contents(project: &Project) -> BTreeMap<String, String> {
    project.files("").into_iter().map(|file| (file.clone(), project.read(file))).collect()
}

fn active_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

#[test]
fn a_crate_gets_a_configuration_a_test_and_a_workflow_and_still_resolves() {
    let project = binary();
    project.run(&format!("init --path {:?}", checkout())).exits(0).says("Creating ordcheck.toml");
    assert_eq!(
        active_lines(&project.read("ordcheck.toml")),
        ["version = 1", "[[generator]]", "name = \"tables\"", "package = \"tables\""],
    );
    assert!(project.read("tests/ordcheck.rs").contains("ordcheck_harness::main()"));
    let harness = checkout().join("harness/core");
    assert_eq!(
        project.read("Cargo.toml"),
        manifest("tables")
            + &format!("\n[dev-dependencies]\nordcheck-harness = {{ path = {harness:?} }}\n")
            + "\n[[test]]\nname = \"ordcheck\"\nharness = false\n",
    );
    Outcome::of(project.command(env!("CARGO")).args(["check", "--quiet"])).exits(0);
}

#[test]
fn a_crate_that_sorts_nothing_passes_and_is_checked_once_it_does() {
    let project = binary().file("src/main.rs", "fn main() { println!(\"Hello\") }");
    project.run("init --no-dependency").exits(0);
    project.run("compare").exits(0).says("reached no check");
    project.write("src/main.rs", "fn main() { println!(\"{:?}\", [2, 1].binary_search(&1)) }");
    project.run("compare").exits(1).says("error[unsorted]");
}

#[test]
fn checks_are_expected_of_a_crate_whose_sorts_are_all_in_dependencies() {
    let uses = |name, dependency| manifest(name) + &format!("[dependencies]\n{dependency}\n");
    for (dependency, last_lines) in [
        ("near.path = '../near'", &["package = \"tables\""][..]),
        ("itertools = '0.14'", &["instrument = \"deps\"", "expect-checks = false"]),
    ] {
        let project = Project::new()
            .file("tables/Cargo.toml", uses("tables", dependency))
            .file("tables/src/main.rs", "fn main() {}")
            .file("near/Cargo.toml", uses("near", "far.path = '../far'"))
            .file("near/src/lib.rs", "")
            .file("far/Cargo.toml", manifest("far"))
            .file("far/src/lib.rs", "pub fn f() { [2, 1].sort() }");
        project.run("init --no-dependency --manifest-path tables/Cargo.toml").exits(0);
        let text = project.read("tables/ordcheck.toml");
        let lines =
            active_lines(&text).into_iter().map(|line| line.split("  #").next().unwrap().trim());
        assert!(lines.collect::<Vec<_>>().ends_with(last_lines), "{text}");
    }
}

#[test]
fn a_crate_that_refuses_unused_dependencies_still_compiles() {
    let lints = |level| format!("[lints.rust]\nunused_crate_dependencies = '{level}'\n");
    for (lints, library) in [
        (lints("deny"), ""),
        (lints("forbid"), ""),
        (String::new(), "#![deny(unused_crate_dependencies)]"),
    ] {
        let project = Project::new()
            .file("Cargo.toml", manifest("tables") + &lints)
            .file("src/lib.rs", library);
        project.run("init").exits(0).says("unused_crate_dependencies");
        Outcome::of(project.command(env!("CARGO")).args(["check", "--all-targets"])).exits(0);
    }
}

#[test]
fn a_test_file_that_a_killed_run_left_is_taken_up() {
    let project = binary();
    project.run("init --no-dependency").exits(0);
    let whole = contents(&project);
    project.write("Cargo.toml", manifest("tables"));
    project.run("init --no-dependency").exits(0);
    assert_eq!(contents(&project), whole);
}

#[test]
fn the_workflow_to_copy_is_the_one_that_init_writes() {
    let (installed, project) = (Installed::without_source(), binary());
    let mut init = project.shell("cargo ordcheck init");
    installed.put_on_path(&mut init);
    Outcome::of(&mut init).exits(0).says("cannot tell where to install");
    let copy = std::fs::read_to_string(checkout().join("ci/workflow.yml")).unwrap();
    assert_eq!(project.read(WORKFLOW), copy, "copy the template over ci/workflow.yml");
}

#[test]
fn nothing_is_overwritten_and_a_second_run_changes_nothing() {
    let project =
        binary().config("# mine").file(WORKFLOW, "# mine").file("tests/ordcheck.rs", "// mine");
    project.run("init --no-dependency").exits(0).says("Keeping ordcheck.toml");
    let first = contents(&project);
    for file in ["ordcheck.toml", WORKFLOW, "tests/ordcheck.rs"] {
        assert!(first[file].ends_with(" mine"), "{file}");
    }
    assert!(first["Cargo.toml"].ends_with("name = \"ordcheck_matrix\"\nharness = false\n"));

    project.run("init").exits(0).never_says("Creating");
    assert_eq!(contents(&project), first);
}

#[test]
fn in_a_workspace_one_binary_is_switched_on_and_the_others_are_offered() {
    let project = workspace();
    Outcome::of(project.ordcheck("init --no-dependency").current_dir(project.path("crates/base")))
        .exits(0);
    let configuration = project.read("ordcheck.toml");
    assert_eq!(
        active_lines(&configuration)[2..],
        ["name = \"emit\"", "package = \"emit\"", "bin = \"emit\""]
    );
    assert!(configuration.contains("# bin = \"deploy\"\n"), "{configuration}");
    assert!(project.path("crates/emit/tests/ordcheck.rs").exists());
}

#[test]
fn a_wrong_name_or_source_is_an_error_that_writes_nothing() {
    let project = workspace();
    let before = contents(&project);
    project.run("init -p emti").exits(2).says("did you mean `emit`?");
    project.run("init --bin deplyo").exits(2).says("did you mean `deploy`?");
    project.run("init --path crates").exits(2).says("cargo cannot resolve");
    project.run("init --no-dependency --dry-run").exits(0).says("Creating ordcheck.toml");
    assert_eq!(contents(&project), before);
    Project::new().run("init").exits(2).says("could not find `Cargo.toml`");
}

#[test]
fn a_failed_write_takes_back_the_earlier_ones() {
    let project = binary().file(".github", "a file, where a folder is needed");
    let before = contents(&project);
    project.run("init --no-dependency").exits(2).says("cannot write");
    assert_eq!(contents(&project), before);
}

#[test]
fn a_copy_installed_from_a_repository_that_is_gone_adds_no_dependency() {
    let (installed, project) = (Installed::without_source(), binary());
    let mut init = project.shell("cargo ordcheck init");
    installed.put_on_path(&mut init);
    Outcome::of(&mut init).exits(0).says("found no source");
    assert!(!project.read("Cargo.toml").contains("dependencies"));
    assert!(project.read("tests/ordcheck.rs").contains("\"trials\""));
}

#[test]
fn a_package_that_supports_an_older_rust_gets_no_dependency() {
    for (version, is_too_old) in [("1.88.1", true), (env!("CARGO_PKG_RUST_VERSION"), false)] {
        let project = binary()
            .file("Cargo.toml", manifest("tables") + &format!("rust-version = {version:?}"));
        let outcome = project.run("init").exits(0);
        assert_eq!(outcome.stderr.contains("needs Rust"), is_too_old, "{outcome}");
    }
}

#[test]
fn a_checkout_that_only_this_machine_has_becomes_no_dependency() {
    let library = format!("[dependencies]\nordcheck.path = {:?}\n", checkout().join("checked"));
    for project in [binary(), binary().file("Cargo.toml", manifest("tables") + &library)] {
        project.run("init").exits(0).says("that other machines have too");
        assert!(!project.read("Cargo.toml").contains("ordcheck-harness"));
        let workflow = project.read(WORKFLOW);
        assert!(workflow.contains("--locked --path") || workflow.contains("--locked --git"));
    }
}

#[test]
#[ignore = "needs actionlint"]
fn actionlint_accepts_the_workflow_with_a_repository_and_a_subfolder() {
    let project = Project::new()
        .file(".git/HEAD", "")
        .file("a: b/Cargo.toml", manifest("tables"))
        .file("a: b/src/main.rs", "fn main() {}");
    project
        .run("init --manifest-path 'a: b/Cargo.toml' --no-dependency --git 'https://example.org/o;x' --rev v1")
        .exits(0)
        .says("Creating ../.github/workflows");
    let written = project.path(WORKFLOW);
    let text = project.read(&written);
    assert!(text.contains("--git 'https://example.org/o;x' --rev v1 cargo-ordcheck"), "{text}");
    assert!(text.contains("working-directory: \"a: b\""), "{text}");
    Outcome::of(project.command("actionlint").arg(written).arg(checkout().join("ci/workflow.yml")))
        .exits(0);
}

#[test]
fn the_manifest_keeps_its_permissions() {
    let project = binary();
    let manifest = project.path("Cargo.toml");
    std::fs::set_permissions(&manifest, PermissionsExt::from_mode(0o660)).unwrap();
    project.run("init --no-dependency").exits(0);
    assert_eq!(manifest.metadata().unwrap().permissions().mode() & 0o777, 0o660);
}
