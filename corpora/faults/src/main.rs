//! Runs one program of `src/cases/`. They share a binary because linking each would take minutes.
//!
//! To add a case, add a file. Its `//! expect:` line gives the kind of fault, or `clean`, and
//! `// <- here` marks each line where a report is right.

#![allow(clippy::all, unreachable_pub, reason = "the programs are wrong on purpose")]

use std::process::ExitCode;

// Declared here, the cases have relative paths, so their sites' seeds are the same in every checkout.
macro_rules! programs {
    ($($name:ident)*) => {
        mod cases {
            $(pub mod $name;)*
        }

        /// Each case's name, its program, and its program on std alone.
        const PROGRAMS: &[(&str, fn(), fn())] =
            &[$((stringify!($name), cases::$name::main, plain::$name::main)),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/programs.in"));
with_names!(programs);

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (wanted, on_std) = match arguments.as_slice() {
        [name] => (name.as_str(), false),
        [name, flag] if flag == "--std" => (name.as_str(), true),
        _ => ("", false),
    };
    match PROGRAMS.iter().find(|(name, ..)| *name == wanted) {
        Some((_, _, plain)) if on_std => plain(),
        Some((_, checked, _)) => checked(),
        None => {
            eprintln!("usage: faults CASE [--std]\n\ncases:");
            for case in faults::CASES {
                eprintln!("  {:<44} {}", case.name, case.expected());
            }
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
