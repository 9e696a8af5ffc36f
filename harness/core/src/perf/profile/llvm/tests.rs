use proptest::prelude::*;
use proptest::sample::Index;

use super::{Printed, read};
use crate::perf::profile::PhaseCost;

const LLC: &str = include_str!("../../../../tests/fixtures/llvm/llc-time-passes.txt");
const OPT: &str = include_str!("../../../../tests/fixtures/llvm/opt-time-passes.txt");
const TBLGEN: &str = include_str!("../../../../tests/fixtures/llvm/tblgen-time-phases.txt");
const STATS: &str = include_str!("../../../../tests/fixtures/llvm/stats.txt");
const STATS_JSON: &str = include_str!("../../../../tests/fixtures/llvm/stats-json.txt");

fn phase<'a>(printed: &'a Printed, name: &str) -> &'a PhaseCost {
    printed.phases.iter().find(|phase| phase.name == name).unwrap()
}

fn table(body: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n   Some Timers\n{rule}\n{body}")
}

fn times(printed: &Printed) -> Vec<(&str, f64, Option<f64>)> {
    printed.phases.iter().map(|p| (&*p.name, p.cpu_seconds, p.wall_seconds)).collect()
}

#[test]
fn every_row_of_real_output_is_read_and_no_total() {
    for text in [LLC, OPT, TBLGEN] {
        let rows = text.lines().filter(|line| line.contains("%)") && !line.ends_with("  Total"));
        let printed = read(text);
        assert_eq!((printed.phases.len(), printed.warnings), (rows.count(), vec![]));
    }
}

#[test]
fn the_tables_of_one_run_have_different_columns() {
    let printed = read(LLC);
    let row = |name| {
        let phase = phase(&printed, name);
        (phase.table.as_deref().unwrap(), phase.cpu_seconds, phase.wall_seconds.unwrap())
    };
    assert_eq!(row("X86 Assembly Printer"), ("Pass execution timing report", 0.0010, 0.0024));
    assert_eq!(row("Parse IR"), ("LLVM IR Parsing", 0.0024, 0.0086));
    assert_eq!(row("DAG Combining 1"), ("Instruction Selection and Scheduling", 0.0005, 0.0008));
    assert_eq!(phase(&read(OPT), "InstCombinePass").other_columns["Mem"], 3312.0);
}

#[test]
fn unknown_columns_and_odd_names_are_kept_apart() {
    let printed = read(&table(
        "   ---Wall Time---  ---Mem---  ---Instr---  --Cache Misses--  --- Name ---
  1234.5000 ( 99.9%)      -4096  17000000000    5 (100.0%)  2-address pass (50%)
        -----               0            0    0 (  nan%)  (anonymous namespace)::Pass
   0.5000 (  0.1%)          0            0    0 (  0.0%)  Total
  1235.0000 (100.0%)      -4096  17000000000    5 (100.0%)  Total

warning: 3 things went wrong
",
    ));
    assert_eq!(
        times(&printed),
        [
            ("2-address pass (50%)", 0.0, Some(1234.5)),
            ("(anonymous namespace)::Pass", 0.0, Some(0.0)),
            ("Total", 0.0, Some(0.5))
        ]
    );
    assert_eq!(printed.phases[0].other_columns["Instr"], 17e9);
    assert!(printed.warnings.is_empty());
}

#[test]
fn a_stray_line_and_a_missing_total_are_told() {
    let printed = read(&table(
        "   ---User Time---   --System Time--  --- Name ---
   1.0000 ( 50.0%)   0.2500 ( 50.0%)  First
warning: from another thread
   2.0000 ( 50.0%)   0.5000 ( 50.0%)  Second",
    ));
    assert_eq!(times(&printed), [("First", 1.25, None), ("Second", 2.5, None)]);
    assert_eq!(
        printed.warnings,
        [
            "line 6 is no row of its table; skipped",
            "the table at line 4 is cut short: it has no total"
        ]
    );
}

#[test]
fn text_that_starts_with_a_number_is_no_row() {
    let expected = [("Parse", 0.0, Some(0.5)), ("Emit", 0.0, Some(0.25))];
    for body in [
        "0.5 (66.7%)  Parse\n0.25 (33.3%)  Emit\n0.75 (100.0%)  Total\n\n3 warnings generated.",
        "0.5 (66.7%)  Parse\n0.25 (33.3%)  Emit\n0.75 (100.0%)  Total\n3 warnings generated.",
        "0.5 (66.7%)  Parse\n1 warning generated.\n0.25 (33.3%)  Emit\n0.75 (100.0%)  Total",
        "0.5  Parse\n0.25  Emit\n0.75  Total\n\n3 warnings generated.",
    ] {
        let printed = read(&table(&format!("   ---Wall Time---  --- Name ---\n{body}")));
        assert_eq!(times(&printed), expected, "{body}");
    }
}

#[test]
fn a_margin_on_every_line_and_lone_carriage_returns_change_nothing() {
    let text = [STATS, LLC].concat();
    let margins: [fn(usize) -> String; 4] = [
        |line| format!("2026-12-25T12:00:{:02}.1234567Z ", line % 60),
        |line| format!("#12 {line}.5 "),
        |_| "1>".to_owned(),
        |_| "\t".to_owned(),
    ];
    let with = |margin: fn(usize) -> String| -> String {
        text.lines().enumerate().map(|(number, line)| margin(number) + line + "\n").collect()
    };
    let plain = read(&text);
    for log in margins.map(with).into_iter().chain([text.replace('\n', "\r")]) {
        let printed = read(&log);
        assert_eq!(
            (&printed.phases, &printed.statistics, printed.warnings),
            (&plain.phases, &plain.statistics, vec![])
        );
    }
}

#[test]
fn a_table_that_lost_its_banner_is_read() {
    let tail = &TBLGEN[TBLGEN.find("wall clock").unwrap()..];
    assert_eq!(times(&read(tail)), times(&read(TBLGEN)));
    let once = read(TBLGEN).phases[0].seconds();
    assert_eq!(read(&[TBLGEN, tail].concat()).phases[0].seconds(), 2.0 * once);
}

#[test]
fn a_long_log_gives_few_warnings() {
    let noise = "compiling\n".repeat(1000);
    let start = table("   ---Wall Time---  --- Name ---\n0.5 (50.0%)  Parse\n");
    assert_eq!(read(&format!("{start}{noise}")).warnings.len(), 1);
    let warnings = read(&format!("{start}{noise}0.5 (100.0%)  Total")).warnings;
    assert_eq!(warnings[5..], ["995 more lines or tables could not be read"]);
}

#[test]
fn two_runs_in_one_text_add_up_whatever_the_line_endings() {
    let twice = format!("\u{feff}{STATS}{LLC}no newline{STATS}{LLC}").replace('\n', "\r\n");
    let printed = read(&twice);
    assert_eq!(phase(&printed, "Parse IR").wall_seconds, Some(0.0172));
    let counts =
        printed.statistics.iter().map(|c| (&*c.group, c.description.as_deref().unwrap(), c.value));
    assert_eq!(
        counts.collect::<Vec<_>>(),
        [
            ("asm-printer", "Number of machine instrs printed", 24690),
            ("isel", "Number of blocks selected using DAG", 6),
            ("regalloc", "Number of spills - inserted", 140),
        ]
    );
}

#[test]
fn colour_codes_and_no_break_spaces_change_nothing() {
    let pasted = STATS.replace("isel", "\x1b[1misel\x1b[0m").replace(' ', "\u{a0}");
    assert_eq!(read(&pasted).statistics, read(STATS).statistics);
}

#[test]
fn json_gives_names_and_its_timers_yield_to_tables() {
    let printed = read(&format!("{{\"level\": 3}}\n{STATS_JSON}"));
    let counts = printed.statistics.iter().map(|c| (c.name.as_deref().unwrap(), c.value));
    assert_eq!(
        counts.collect::<Vec<_>>(),
        [("EmittedInsts", 12345), ("NumDAGBlocks", 3), ("NumSpills", 70)]
    );
    assert_eq!(times(&printed).len(), 1);
    assert_eq!(printed.phases[0].name, "Greedy Register Allocator");

    let alone = read(
        r#"{"time.pass.a.b.wall": 2.0, "time.pass.a.b.user": 1.0, "time.pass.a.b.sys": 0.5, "time.pass.a.b.wall": 1.0}"#,
    );
    assert_eq!(times(&alone), [("a.b", 1.5, Some(3.0))]);
}

#[test]
fn too_many_lines_are_not_searched() {
    let printed = read(&format!("{STATS}{}", "\n".repeat(5_000_000)));
    assert_eq!(printed.warnings, ["over 5,000,000 lines are too many to search"]);
    assert_eq!(printed.statistics, []);
}

#[test]
fn a_very_long_title_or_heading_is_other_text() {
    let long = "x".repeat(513);
    let text = table("   ---Wall Time---  --- Name ---\n0.5  Parse\n0.5  Total");
    assert_eq!(read(&text.replace("Some Timers", &long)).phases[0].table, None);
    assert_eq!(read(&text.replace("Wall Time", &long)).phases, []);
}

#[test]
fn figures_whose_sum_would_be_infinite_are_no_figures() {
    let rows = table("   ---Wall Time---  --- Name ---\n1e308  Parse\n1e308  Parse\n");
    assert_eq!(read(&rows).phases, []);
    assert_eq!(read(r#"{"time.a.b.wall": 1e308, "time.a.b.wall": 1e308}"#).phases, []);
}

#[test]
fn nested_json_is_passed_over_however_deep() {
    let deep = format!("{}\n{STATS_JSON}", r#"{"a.b":"#.repeat(100_000));
    assert_eq!(read(&deep).statistics, read(STATS_JSON).statistics);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn damage_never_invents_a_row_or_a_non_number(
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), "[-=(%) \n0-9.e{é]{0,4}"), 1..6),
    ) {
        let mut lines: Vec<String> = [TBLGEN, STATS, STATS_JSON].concat().lines().map(Into::into).collect();
        for (line, place, insertion) in edits {
            let line = line.get_mut(&mut lines);
            let kept = place.index(line.chars().count() + 1);
            *line = line.chars().take(kept).chain(insertion.chars()).collect();
        }
        let printed = read(&lines.join("\n"));
        prop_assert!(printed.phases.len() <= lines.len() && printed.statistics.len() <= 6);
        prop_assert!(printed.phases.iter().all(|p| p.seconds().is_finite() && !p.name.is_empty()));
    }
}
