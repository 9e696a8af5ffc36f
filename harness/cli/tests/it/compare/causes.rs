//! Each kind of cause is told from the others, has a place, and can be reproduced.

use super::helpers::{
    changes, findings, only_finding, report, reproducible, script, text, verdicts,
};
use super::workspace::{line_of, tables};
use crate::support::Outcome;

#[test]
fn one_swapped_pair_is_reported_at_the_search_with_its_two_elements() {
    let project = tables("swapped", "");
    let finding = reproducible(&project, "unsorted");
    assert_eq!(
        (text(&finding["file"]), &finding["line"]),
        ("tables/src/main.rs", &line_of("swapped").into())
    );
    assert_eq!([&finding["elements"][0]["text"], &finding["elements"][1]["text"]], ["710", "700"]);
    assert_eq!(
        verdicts(&project.json("report.json")),
        ["ok", "ok", "unsorted", "unsorted", "unsorted"]
    );
    project.run("compare --mode cached").exits(1).says("binary_search(&30)").says("710 > 700");
}

#[test]
fn a_comparator_that_counts_its_calls_is_a_side_effect_at_its_sort() {
    let finding = reproducible(&tables("counted", ""), "side-effect");
    assert_eq!(finding["line"], line_of("counted"));
    assert!(changes(&finding).iter().all(|line| line.ends_with(" comparisons")));
}

#[test]
fn output_that_differs_by_build_is_caught() {
    let project = tables("feature", "");
    assert_eq!(changes(&only_finding(&project, "side-effect")), ["-2 false", "+2 true"]);
    assert_eq!(
        verdicts(&project.json("report.json")),
        ["ok", "side-effect", "side-effect", "side-effect", "side-effect"]
    );
}

#[test]
fn output_that_differs_in_one_mode_is_shown_and_saved() {
    let project = script(r#"echo same; [ $ORDCHECK_MODE = full ] && echo "end " || echo end"#, "");
    let finding = reproducible(&project, "side-effect");
    assert_eq!(changes(&finding), ["-end", "+end·"]);
    assert_eq!(
        project.read(format!("{}/full/stdout", text(&finding["diff"]["saved"]))),
        "same\nend \n"
    );
    assert_eq!(verdicts(&project.json("report.json")), ["ok", "ok", "ok", "side-effect", "ok"]);
}

#[test]
fn hash_order_is_traced_to_its_line_unless_the_build_has_stds_own_tables() {
    let finding = reproducible(&tables("only-hashed", ""), "hash-order");
    assert!(text(&finding["file"]).ends_with("main.rs"), "{finding:#}");

    let finding = reproducible(&tables("hashed", "instrument = 'none'"), "nondeterministic");
    assert!(text(&finding["help"]).contains("HashMap"));
    assert_eq!(finding["file"], "ordcheck.toml");
}

#[test]
fn repeat_finds_what_shows_only_in_some_runs() {
    let body = "echo >> runs; [ $(wc -l < runs) = 12 ] && echo odd; echo usual";
    script(body, "").run("compare -j 1").exits(0);
    let report = report(&script(body, "repeat = 4"), "compare -j 1", 1);
    assert_eq!(findings(&report)[0]["kind"], "nondeterministic");
}

#[test]
fn a_panic_in_every_mode_is_one_crash_at_its_line() {
    let finding = reproducible(&tables("panic", ""), "crash");
    assert_eq!(finding["line"], line_of("panic"));
    assert!(text(&finding["message"]).ends_with("no rule for `add`"));
    assert_eq!(finding["occurrences"].as_array().unwrap().len(), 7);
}

#[test]
fn a_signal_in_one_mode_is_a_crash_with_its_stderr() {
    let project =
        script("echo out; [ $ORDCHECK_MODE != full ] || { echo why >&2; kill -SEGV $$; }", "");
    let finding = reproducible(&project, "crash");
    assert_eq!([&finding["message"], &finding["stderr"]], ["`g` was ended by SIGSEGV", "why"]);
    assert_eq!(verdicts(&project.json("report.json")), ["ok", "ok", "ok", "crash", "ok"]);
}

#[test]
fn a_hang_in_one_mode_is_a_timeout() {
    let project = script("echo out; [ $ORDCHECK_MODE != full ] || sleep 600", "timeout = 3");
    only_finding(&project, "timeout");
    assert_eq!(verdicts(&project.json("report.json")), ["ok", "ok", "ok", "timeout", "ok"]);
}

#[test]
fn no_output_never_passes() {
    assert!(
        text(&only_finding(&script("echo only a log >&2", ""), "crash")["message"])
            .contains("no output")
    );
}

#[test]
fn libstdcxx_s_abort_is_named_for_its_fault() {
    let said = "/usr/include/c++/12/bits/stl_algo.h:2259:\nIn function:\n    bool std::binary_search(_FIter, _FIter)\n\n\
                Error: elements in iterator range [__first, __last) are not \npartitioned by the value __val.\n\nObjects involved";
    let project = script("echo out", "override.full.command = ['./debug']")
        .file("said", said)
        .script("debug", "cat said >&2; kill -ABRT $$");
    let finding = only_finding(&project, "unsorted");
    assert!(text(&finding["message"]).ends_with("are not partitioned by the value __val"));
    assert!(text(&finding["notes"][0]).contains("`std::binary_search`"));
}

#[test]
fn an_allowed_fault_passes_and_a_stale_entry_is_reported() {
    let allow = |line| {
        format!(
            "[[allow]]\nkind = 'unsorted'\nfile = 'src/main.rs'\nline = {line}\nreason = 'known'\n"
        )
    };
    let report = report(&tables("swapped", &(allow(line_of("swapped")) + &allow(1))), "compare", 0);
    assert_eq!(report["allowed"][0]["allowed_because"], "known");
    assert_eq!(report["unused_allows"].as_array().unwrap().len(), 1);
    assert_eq!(report["unused_allows"][0]["line"], 1);
}

#[test]
fn the_caller_s_wish_for_backtraces_does_not_change_a_compared_stderr() {
    let keys =
        "status = 101\nstderr = true\nnormalize = [[' \\(\\d+\\)', '']]\nmodes = ['plain', 'off']";
    let project = tables("panic", &format!("{keys}\ngolden = 'golden'"));
    project.run("bless").exits(0);
    Outcome::of(project.ordcheck("compare").env("RUST_BACKTRACE", "1")).exits(0);
}

#[test]
fn an_override_that_never_runs_is_pointed_out() {
    script("echo out", "modes = ['plain', 'cached']\noverride.full.command = ['./debug']")
        .run("compare")
        .exits(0)
        .says("`full` is not in its `modes`");
}
