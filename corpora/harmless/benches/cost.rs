//! Runs each correct program with default checks and with none, and compares time and memory.
//!
//! `cargo bench -p harmless [-- NAME...]`
//!
//! Exits with 1 if a program takes more than 1.5 times its unchecked time plus 0.3 s, or 1.1 times
//! its memory plus 16 MB.

use std::process::ExitCode;

#[cfg(not(target_os = "linux"))]
fn main() -> ExitCode {
    eprintln!("error: the programs need Linux");
    ExitCode::from(2)
}

#[cfg(target_os = "linux")]
fn main() -> ExitCode {
    use harmless::{Build, PROGRAMS, Run};

    /// The two builds take turns, and each keeps its best run.
    const ROUNDS: usize = 3;

    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut all_met = true;
    println!(
        "| program | build | seconds | with checks | MB | with checks |\n|---|---|--:|--:|--:|--:|"
    );
    for (profile, flag) in [("debug", "-Copt-level=0"), ("release", "-Copt-level=3")] {
        let builds = [
            Build::new(&[flag], |library| library.arg("-Cdebug-assertions=off")),
            Build::new(&[flag], |library| library.arg("--cfg=feature=\"expensive-checks\"")),
        ];
        for program in PROGRAMS {
            let is_wanted =
                wanted.is_empty() || wanted.iter().any(|name| program.name.contains(name));
            if !is_wanted || program.needs_optimisation && profile == "debug" {
                continue;
            }
            let executables =
                builds.each_ref().map(|build| build.program(program.name, program.flags));
            let mut best = [(f64::MAX, f64::MAX); 2];
            for side in (0..2 * ROUNDS).map(|turn| turn % 2) {
                let run @ Run { time, memory, .. } = executables[side].run(program.arguments, &[]);
                assert!(run.passed && run.stdout.contains(program.prints), "{program:?} {run:#?}");
                best[side] =
                    (best[side].0.min(time.as_secs_f64()), best[side].1.min(memory as f64 / 1e6));
            }
            let [(time, memory), (checked_time, checked_memory)] = best;
            let is_met = checked_time <= 1.5 * time + 0.3 && checked_memory <= 1.1 * memory + 16.0;
            let name = [&[program.name], program.arguments].concat().join(" ");
            let miss = if is_met { "" } else { " **missed**" };
            println!(
                "| `{name}`{miss} | {profile} | {time:.3} | {checked_time:.3} | {memory:.1} | {checked_memory:.1} |"
            );
            all_met &= is_met;
        }
    }
    ExitCode::from(u8::from(!all_met))
}
