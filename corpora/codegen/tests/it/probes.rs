//! The timers and counters report what the back end really does.

use crate::{codegen, printed};

#[test]
fn every_reason_for_a_pick_occurs_and_is_counted_once() {
    let run = printed(&mut codegen("compile programs/random.prog --target thumb --stats"));
    for stage in ["before allocation", "after allocation"] {
        for side in ["from the top", "from the bottom"] {
            for reason in ["fewer stalls", "critical path", "node order"] {
                assert!(run.count(&format!("{stage}, {side}, {reason}")) > 0, "{}", run.reports);
            }
        }
    }
    assert!(
        run.count("the only one left") > 0 && run.count("register pressure") > 0,
        "{}",
        run.reports
    );

    let is_barrier = |line: &&str| {
        ["enter", "print", "beqz", "bnez", ".L"].iter().any(|word| line.trim().starts_with(word))
    };
    assert_eq!(
        run.count("after allocation"),
        run.output.lines().filter(|line| !is_barrier(line)).count() as u64
    );
    for statistic in ["Holes in live intervals", "Values spilled", "that had a register"] {
        assert!(run.count(statistic) > 0, "{}", run.reports);
    }
}

#[test]
fn timers_cover_the_allocator_and_leave_the_output_alone() {
    let timed = printed(&mut codegen("compile programs/sort.prog --time-phases"));
    assert!(
        timed.reports.contains("Linear scan") && timed.reports.contains("Build the unhandled set")
    );
    assert_eq!(timed.output, printed(&mut codegen("compile programs/sort.prog")).output);
}

#[test]
fn the_scheduler_fills_the_delay_after_a_load() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("p"),
        "params a b\nx = (add (load a) 1)\ny = (add (load b) 2)\nprint (sub x y)",
    )
    .unwrap();
    let code = printed(codegen("compile p --target riscv32").current_dir(&folder)).output;
    assert!(code.rfind("lw").unwrap() < code.find("addi").unwrap(), "{code}");
}
