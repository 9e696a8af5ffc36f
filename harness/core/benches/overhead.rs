//! The harness's own cost: `cargo bench -p ordcheck-harness --bench overhead [-- inputs|gigabyte]`.
//!
//! Each side runs in a child process, so that its CPU time and peak memory are its own. One side
//! compares N inputs in two modes and with their goldens; the other only starts the same `cat` as
//! often. The difference is what the harness costs.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, ensure};
use ordcheck_harness::compare::{self, Options};
use ordcheck_harness::run::Common;
use ordcheck_harness::run::process::{self, Ending, Exit, Supervision};

const SIZES: [usize; 2] = [1_000, 10_000];
const MODES: usize = 2;
const MOST_PER_RUN: Duration = Duration::from_millis(5);
/// Of the whole cost of a run, from the smaller size to the larger.
const MOST_GROWTH: f64 = 1.25;
const MOST_MEMORY: u64 = 100_000_000;

const MANY_INPUTS: &str = r#"
[[generator]]
name = "cat"
command = ["cat", "{input}"]
inputs = ["inputs/*"]
golden = "golden"
modes = ["plain", "full"]
"#;

/// A gigabyte that is filtered, and differs in its last line.
const ONE_GIGABYTE: &str = r#"
[[generator]]
name = "flood"
command = ["sh", "-c", "yes 'a line of generated code' | head -c 1073741824; echo $ORDCHECK_MODE"]
modes = ["plain", "full"]
normalize = [['v\d+', "VERSION"]]
"#;

fn main() -> Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--side", "bare", folder] => start_only(Path::new(folder)),
        ["--side", verb, folder] => {
            let verb = if verb == "bless" { compare::bless } else { compare::compare };
            let options = Options { jobs: Some(1), ..Options::default() };
            let common = Common { config: Some(folder.into()), ..Common::default() };
            Ok(verb(&common, &options)?.exit_status().into())
        }
        ref args if args.contains(&"--bench") => {
            if !args.contains(&"gigabyte") {
                many_inputs()?;
            }
            if !args.contains(&"inputs") {
                one_gigabyte()?;
            }
            Ok(ExitCode::SUCCESS)
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn start_only(folder: &Path) -> Result<ExitCode> {
    for input in fs::read_dir(folder.join("inputs"))? {
        let input = input?.path();
        for _ in 0..MODES {
            ensure!(Command::new("cat").arg(&input).output()?.status.success(), "`cat` failed");
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn side(name: &str, folder: &Path, status: i32) -> Result<Exit> {
    let mut command = Command::new(env::current_exe()?);
    let exit = process::run(command.args(["--side", name]).arg(folder), Supervision::default())?;
    ensure!(exit.ending == Ending::Exited(status), "the side `{name}` {}", exit.ending);
    Ok(exit)
}

fn project(config: &str, inputs: usize) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    fs::write(folder.path().join("ordcheck.toml"), config)?;
    fs::create_dir(folder.path().join("inputs"))?;
    for number in 0..inputs {
        let text = format!("line {number}\n").repeat(100);
        fs::write(folder.path().join(format!("inputs/{number}.txt")), text)?;
    }
    Ok(folder)
}

fn many_inputs() -> Result<()> {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let mut met = true;
    let mut ratios = Vec::new();
    println!("inputs    runs  cat alone  own wall time  own CPU time  peak memory");
    for size in SIZES {
        let folder = project(MANY_INPUTS, size)?;
        side("bless", folder.path(), 0)?;
        let round = |_| Ok([side("bare", folder.path(), 0)?, side("compare", folder.path(), 0)?]);
        let mut rounds = (0..(SIZES[1] / size).min(3)).map(round).collect::<Result<Vec<_>>>()?;
        rounds.sort_by_key(|[bare, harness]| harness.wall.saturating_sub(bare.wall));
        let [bare, harness] = rounds[rounds.len() / 2];
        let runs = (size * MODES) as u32;
        let wall = harness.wall.saturating_sub(bare.wall) / runs;
        let [bare_cpu, harness_cpu] = [bare, harness].map(|exit| exit.cpu.unwrap_or(exit.wall));
        println!(
            "{size:6}  {runs:6}  {:6.2} ms  {:10.2} ms  {:9.2} ms  {:8} MB",
            milliseconds(bare.wall / runs),
            milliseconds(wall),
            milliseconds(harness_cpu.saturating_sub(bare_cpu) / runs),
            harness.peak_memory.unwrap_or(0) / 1_000_000,
        );
        met &= wall < MOST_PER_RUN;
        ratios.push(harness_cpu.div_duration_f64(bare_cpu));
    }
    let growth = ratios[1] / ratios[0];
    println!("CPU time of a run, against `cat` alone, grows {growth:.2}x (linear is 1.00x)");
    ensure!(met, "a run costs more than {MOST_PER_RUN:?}");
    ensure!(growth < MOST_GROWTH, "the cost grows faster than the number of inputs");
    Ok(())
}

fn one_gigabyte() -> Result<()> {
    let flood = side("compare", project(ONE_GIGABYTE, 0)?.path(), 1)?;
    let peak = flood.peak_memory.unwrap_or(0);
    println!("1 GiB outputs that differ at the end: {} MB at the peak", peak / 1_000_000);
    ensure!(peak < MOST_MEMORY, "comparing a gigabyte takes too much memory");
    Ok(())
}
