//! Saving, loading and comparing profiles.

use super::{fixture, row};
use crate::support::Project;

fn tables(phases: &[(&str, f64)], spills: u64) -> String {
    let banner = |title| format!("==={0}===\n{title}\n==={0}===\n", "-".repeat(73));
    let total = [("Total", phases.iter().map(|phase| phase.1).sum())];
    let rows = phases
        .iter()
        .chain(&total)
        .map(|(name, seconds)| format!("  {seconds:.4} ( 50.0%)  {name}\n"));
    format!(
        "{}   ---Wall Time---  --- Name ---\n{}\n{}\n{spills} regalloc - Spills\n9 isel - Blocks\n\n",
        banner("Passes"),
        rows.collect::<String>(),
        banner("... Statistics Collected ...")
    )
}

fn project() -> Project {
    let generator = |name| {
        format!(
            "[[generator]]\nname = \"{name}\"\ncommand = [\"cat\", \"{name}.txt\"]\nmodes = [\"plain\"]\n"
        )
    };
    Project::new()
        .file("old.txt", tables(&[("Allocate", 8.0), ("Select", 1.0), ("Fold", 0.5)], 70))
        .file("new.txt", tables(&[("Allocate", 2.0), ("Select", 1.25), ("Sink", 0.25)], 1050))
        .config(&(generator("old") + &generator("new")))
}

#[track_caller]
fn assert_shows_the_changes(project: &Project, words: &str) {
    let shown = project.run(words).exits(0).says("1 counter did not change").stdout;
    assert_eq!(row(&shown, "Allocate"), ["Allocate", "8.00s", "2.00s", "4.00× less"]);
    assert_eq!(row(&shown, "Select"), ["Select", "1.00s", "1.25s", "+25.0%"]);
    assert_eq!(row(&shown, "Fold"), ["Fold", "500ms", "-", "gone"]);
    assert_eq!(row(&shown, "Sink"), ["Sink", "-", "250ms", "new"]);
    assert_eq!(row(&shown, "regalloc"), ["regalloc", "Spills", "70", "1,050", "+980"]);
}

#[test]
fn runs_saved_profiles_reports_and_logs_all_compare_alike() {
    let project = project();
    project.run("profile --lines never old --save old.json").exits(0);
    project.run("profile --lines never new --json report.json").exits(0);
    for words in [
        "profile --diff old new",
        "profile --diff old.txt new.txt",
        "profile --diff old.json report.json",
        "profile --load new.txt --baseline old.json",
        "profile new --baseline old.json --save old.json --json changes.json",
    ] {
        assert_shows_the_changes(&project, words);
    }
    let comparison = &project.json("changes.json")["profile"]["comparisons"][0];
    assert_eq!(comparison["phases"][0]["old_seconds"], 8.0);
    assert_eq!(comparison["statistics"][1]["new"], 1050);
    project.run("profile --load old.json").exits(0).says("Profile of new");
}

#[test]
fn the_path_of_an_input_stands_for_its_case() {
    let project = project().file("in/a", "old.txt").file("in/b", "new.txt").config(
        "[[generator]]\nname = \"g\"\ncommand = [\"xargs\", \"cat\"]\nstdin = \"{input}\"\n\
         inputs = [\"in/*\"]\nmodes = [\"plain\"]\n",
    );
    assert_shows_the_changes(&project, "profile --diff in/a ./in/b");
}

fn snapshot() -> String {
    let path = "harness/probe/tests/fixtures/formats/probe-v1.json";
    std::fs::read_to_string(crate::support::checkout().join(path)).unwrap()
}

#[test]
fn a_record_cut_short_costs_only_its_own_phases() {
    let script =
        r#"cd "$ORDCHECK_REPORT_DIR"; cat > probe-2-0.json; echo '{"vers' > probe-1-0.json"#;
    Project::new()
        .file("probe.json", snapshot())
        .script("tool", script)
        .config("[[generator]]\nname = \"g\"\ncommand = [\"./tool\"]\nstdin = \"probe.json\"\n")
        .run("profile --lines never --mode off")
        .exits(0)
        .says("`probe-1-0.json`, which is cut short")
        .says("29,796");
}

#[test]
fn files_of_version_1_still_open() {
    // The probe's JSON is read like any other profile: once, and in either encoding.
    let utf16 = format!("\u{feff}{}", snapshot());
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let project = Project::new()
        .file("saved.json", fixture("formats/profile-v1.json"))
        .file("probe.json", utf16);
    let shown = project.run("profile --load saved.json").exits(0).stdout;
    assert_eq!(row(&shown, "src/main.rs:12")[4..], ["4,000", "501", "501"]);
    let shown = project.run("profile --diff saved.json saved.json").exits(0).stdout;
    assert_eq!(row(&shown, "Total")[4..], row(&shown, "Search")[4..]);
    project.run("profile --load probe.json").exits(0).says("infer.tests").says("12.0s");
}

#[test]
fn a_file_that_is_no_profile_is_refused_with_its_name_and_the_cause() {
    let saved = fixture("formats/profile-v1.json");
    let project = project()
        .file("short.json", &saved[..saved.len() / 2])
        .file("later.json", saved.replace("\"version\": 1", "\"version\": 2"))
        .file("notes.txt", "no tables here\n")
        .file("huge.txt", "");
    std::fs::File::create(project.path("huge.txt")).unwrap().set_len(257 << 20).unwrap();
    for (name, cause) in [
        ("short.json", "EOF while parsing"),
        ("later.json", "format version 2"),
        ("notes.txt", "neither a file from"),
        ("huge.txt", "larger than 256 MiB"),
        ("absent.json", "is not a file"),
    ] {
        project.run(&format!("profile --diff {name} new")).exits(2).says(name).says(cause);
    }
}

#[test]
fn a_profile_that_cannot_be_saved_is_still_shown() {
    project()
        .run("profile --lines never old --save new.txt/p.json")
        .exits(2)
        .says("new.txt/p.json")
        .says("Allocate");
}
