//! Overhead, growth, memory, wrong output and noise.

use super::{counter, shell_project, timed};
use crate::support::{Outcome, Project};

#[test]
fn by_default_cached_may_cost_twice_plain() {
    let project = shell_project("");
    project.write(
        "count.sh",
        format!("f=1; [ \"$ORDCHECK_MODE\" = cached ] && f=20; {}", counter("f")),
    );
    timed(&project, "--save").exits(1).says("overhead").says("gate.overhead.cached");
    project.write("ordcheck.toml", project.read("ordcheck.toml") + "gate.overhead.cached = 200");
    timed(&project, "--save").exits(0);
}

#[test]
fn a_quadratic_generator_fails_unless_its_order_is_stated() {
    let project =
        shell_project("gate.modes = []").file("in/a", "12").file("in/b", "50").file("in/c", "200");
    project.write("count.sh", counter("n / 2"));
    timed(&project, "--save").exits(1).says("steeper than n log n");
    project.write("ordcheck.toml", project.read("ordcheck.toml") + "\ngate.growth = 'n^2'");
    timed(&project, "--save").exits(0);
}

#[test]
fn doubled_memory_fails_even_below_the_harnesss_own_size() {
    let holding = |doublings: u32| {
        format!(
            "exec awk 'BEGIN {{ s = \"x\"; for (i = 0; i < {doublings}; i++) s = s s; print 1 }}'"
        )
    };
    let project = shell_project("gate.modes = []");
    project.write("count.sh", holding(21));
    timed(&project, "--save").exits(0);
    project.write("count.sh", holding(22));
    timed(&project, "").exits(1).says("peak memory of");
}

#[test]
fn a_wrong_run_is_neither_measured_nor_saved() {
    for (script, kind) in [
        ("echo 1; exit 4", "crash"),
        ("echo $ORDCHECK_MODE", "side-effect"),
        ("echo $$", "nondeterministic"),
    ] {
        let project = shell_project("");
        project.write("count.sh", script);
        timed(&project, "--save --json r.json").exits(1);
        let report = project.json("r.json");
        assert_eq!(report["findings"][0]["kind"], kind);
        assert_eq!(report["gate"]["checks"].as_array().unwrap().len(), 0);
        assert!(!project.path("ordcheck-baseline.toml").exists());
    }
}

#[test]
fn output_that_differs_from_its_golden_does_not_count() {
    let project = shell_project("golden = 'golden'");
    project.run("bless").exits(0);
    project.write("count.sh", "echo fast and wrong");
    timed(&project, "--save").exits(1).says("golden-mismatch");
}

#[test]
fn noise_that_hides_the_answer_is_exit_3() {
    // Every other `cached` run is far over the budget, and the rest are far under it.
    let flip = "f=12; if [ \"$ORDCHECK_MODE\" = cached ]; then \
                if [ -s flip ]; then : > flip; f=0; else echo > flip; f=80; fi; fi";
    let project = shell_project("gate.overhead.cached = 1").file("in/a", "150");
    project.write("count.sh", format!("{flip}; {}", counter("f")));
    timed(&project, "--save --time-limit 10ms")
        .exits(3)
        .says("Noise hides")
        .says("interleaved pairs");
}

#[test]
fn asking_for_instructions_without_valgrind_is_exit_2() {
    timed(&shell_project(""), "--save --evidence instructions").exits(2).says("valgrind");
}

#[test]
fn more_check_work_names_its_call_site_in_every_view() {
    let program = |searches: u32| {
        format!(
            "use ordcheck::prelude::*;\nfn main() {{\n    let table: Vec<u32> = (0..64).collect();\n    \
             for key in 0..{searches} {{\n        let _ = table.checked().binary_search(&key);\n    }}\n    println!(\"done\");\n}}\n"
        )
    };
    let config = "[[generator]]\nname = 'demo'\npackage = 'demo'\nprofile = 'dev'\ngate.overhead.cached = 1000\ngate.tolerance.time = '9000%'";
    let project = Project::new().package("demo", &program(100)).config(config);
    project.run("gate --save --evidence time").exits(0);
    project.write("src/main.rs", format!("\n{}", program(9000)));
    let mut gate = project.ordcheck("gate --evidence time --json r.json --html r.html --github");
    Outcome::of(gate.env("GITHUB_STEP_SUMMARY", project.path("summary.md")))
        .exits(1)
        .says("src/main.rs:6");
    let finding = &project.json("r.json")["findings"][0];
    assert_eq!(
        (finding["file"].as_str(), finding["line"].as_u64()),
        (Some("src/main.rs"), Some(6))
    );
    assert!(project.read("summary.md").contains("What grew"));
    assert!(project.read("r.html").contains("check work by call site"));
}

#[test]
fn an_allowed_failure_is_left_out_and_does_not_pass_for_a_measurement() {
    let allow = "[[allow]]\nkind = 'crash'\nfile = 'ordcheck.toml'\nreason = 'known'";
    let project = shell_project(&format!("gate.modes = []\n{allow}")).file("in/b", "7");
    project.write("count.sh", format!("{}; [ $n != 7 ]", counter("1")));
    timed(&project, "--save").exits(0).says("Saved the baseline").says("Left out: `count::in/b`");
    project.write("count.sh", "echo 1; exit 1");
    for words in ["", "--save"] {
        timed(&project, words).exits(3).says("nothing was measured");
    }
}
