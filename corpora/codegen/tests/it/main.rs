//! Tests of the back end. Those that plant faults in it are with the harness's, which they run.

mod bad_input;
mod equivalence;
mod probes;
mod profile;

use std::process::Command;
use std::sync::LazyLock;

use codegen::Machine;
use proptest::test_runner::{Config, RngSeed};

const TARGETS: [&str; 3] = ["arm", "thumb", "riscv32"];

static MACHINES: LazyLock<[Machine; 3]> =
    LazyLock::new(|| TARGETS.map(|name| Machine::new(name).unwrap()));

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(9), cases, failure_persistence: None, ..Config::default() }
}

fn codegen(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_codegen"));
    command.args(args.split(' '));
    command
}

struct Printed {
    output: String,
    reports: String,
}

fn printed(command: &mut Command) -> Printed {
    let run = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let printed = Printed { output: text(run.stdout), reports: text(run.stderr) };
    assert!(run.status.success(), "{command:?}: {}", printed.reports);
    printed
}

impl Printed {
    /// The sum of the lines of `--stats` that hold `text`.
    fn count(&self, text: &str) -> u64 {
        let lines = self.reports.lines().filter(|line| line.contains(text));
        lines.map(|line| line.split_whitespace().next().unwrap().parse::<u64>().unwrap()).sum()
    }
}
