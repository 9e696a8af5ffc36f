//! What the checks cost `reginfo`, side by side. Exits with 1 if a ratio misses its target.
//!
//! `cargo bench -p reginfo --bench modes -- [--rounds N] [--records] [--input FILE]`

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ordcheck_probe::Snapshot;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Relative to `corpora/reginfo`.
    #[arg(long, default_value = "inputs/AMDGPU.json")]
    input: PathBuf,
    /// Time the runs that leave records, as under the harness, where every call is counted.
    #[arg(long)]
    records: bool,
    /// Passed by `cargo bench`, and not by `cargo test --benches`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// A value of `--members`, and a mode.
type Side = (&'static str, &'static str);

const SIDES: [Side; 8] = [
    ("slice", "plain"),
    ("slice", "off"),
    ("slice", "cached"),
    ("slice", "full"),
    ("set", "plain"),
    ("set", "off"),
    ("set", "cached"),
    ("set", "full"),
];

/// The first side may cost at most this many times the second.
const TARGETS: [(Side, Side, f64); 4] = [
    (("set", "cached"), ("set", "plain"), 1.10),
    (("slice", "cached"), ("slice", "plain"), 1.25),
    (("set", "cached"), ("slice", "plain"), 0.3),
    (("slice", "full"), ("slice", "plain"), 2.5),
];

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.bench {
        return Ok(());
    }
    let plain = build("plain", "")?;
    let checked = build("checked", "ordcheck/expensive-checks")?;
    let mut seconds = SIDES.map(|_| Vec::new());
    let mut first_result = None;
    let program = |side: Side| if side.1 == "plain" { &plain } else { &checked };
    for side in SIDES {
        let result = verify(program(side), side, &args.input)?;
        let first = first_result.get_or_insert_with(|| result.clone());
        ensure!(*first == result, "{side:?} gave another result");
    }
    for _ in 0..args.rounds {
        for (side, seconds) in SIDES.into_iter().zip(&mut seconds) {
            let records = args.records.then(tempfile::tempdir).transpose()?;
            let records = records.as_ref().map(tempfile::TempDir::path);
            let (time, output) = run(program(side), side, &args.input, records)?;
            let is_same = first_result.as_ref().is_some_and(|first| first.0 == output);
            ensure!(is_same, "{side:?} gave another output");
            seconds.push(time);
        }
    }

    let times = |side| &seconds[SIDES.iter().position(|&other| other == side).expect("a side")];
    let ratio =
        |side, base| median(times(side).iter().zip(times(base)).map(|(time, base)| time / base));
    let tests = first_result.map_or(0, |(_, tests)| tests);
    println!(
        "{}: {tests} membership tests; medians of {} interleaved rounds\n",
        args.input.display(),
        args.rounds
    );
    println!(
        "| `--members` | mode | CPU seconds | against its `plain` | against `plain` with slices |"
    );
    println!("|---|---|--:|--:|--:|");
    for side @ (members, mode) in SIDES {
        let (own, slices) = (ratio(side, (members, "plain")), ratio(side, SIDES[0]));
        println!(
            "| `{members}` | `{mode}` | {:.3} | {own:.2} | {slices:.2} |",
            median(times(side).iter().copied())
        );
    }
    // The speed benchmark takes this table as it is.
    let backend = args.input.file_stem().unwrap_or_default().display();
    println!("\n| reginfo on {backend} | against | at most | ratio |\n|---|---|--:|--:|");
    let mut all_met = true;
    for (side, base, limit) in TARGETS {
        let measured = (ratio(side, base) * 100.0).round() / 100.0;
        all_met &= measured <= limit;
        let mark = if measured <= limit { "" } else { "**" };
        println!(
            "| {}s under `{}` | unchecked {}s | {limit} | {mark}{measured:.2}{mark} |",
            side.0, side.1, base.0
        );
    }
    ensure!(all_met, "a target was missed");
    Ok(())
}

/// Builds with `-p`, so that no other member's features leak in, and keeps a copy of the binary.
fn build(name: &str, features: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reginfo-modes");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "-p", "reginfo", "--features", features]);
    ensure!(cargo.arg("--target-dir").arg(&folder).status()?.success(), "the {name} build failed");
    let [built, kept] = ["release/reginfo", name]
        .map(|path| folder.join(path).with_extension(std::env::consts::EXE_EXTENSION));
    std::fs::copy(built, &kept)?;
    Ok(kept)
}

/// The CPU time of all phases, and the output.
fn run(
    program: &Path,
    (members, mode): Side,
    input: &Path,
    records: Option<&Path>,
) -> Result<(f64, Vec<u8>)> {
    let mut command = Command::new(program);
    command.arg(input).args(["--members", members, "--time-phases"]).env_clear();
    command.envs(records.map(|folder| ("ORDCHECK_REPORT_DIR", folder)));
    // A `plain` build ignores this. If checks had leaked into it, it would leave records of them.
    command.env("ORDCHECK_MODE", if mode == "plain" { "cached" } else { mode });
    let output = command.output().with_context(|| format!("cannot run {}", program.display()))?;
    let table = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{table}");
    let total = table
        .split_once("Total Execution Time:")
        .and_then(|(_, rest)| rest.split_whitespace().next());
    Ok((total.context("no table of phases")?.parse()?, output.stdout))
}

/// Proves the side's mode from its records. Gives the output and the number of membership tests.
fn verify(program: &Path, side @ (_, mode): Side, input: &Path) -> Result<(Vec<u8>, u64)> {
    let records = tempfile::tempdir()?;
    let (_, output) = run(program, side, input, Some(records.path()))?;
    let made_checks = records
        .path()
        .read_dir()?
        .flatten()
        .any(|file| file.file_name().to_string_lossy().starts_with("ordcheck-"));
    ensure!(
        mode == "off" || made_checks == (mode != "plain"),
        "the build for `{mode}` is not in that mode"
    );
    let snapshot = Snapshot::read_records(records.path())?;
    Ok((output, snapshot.statistic("reginfo", "membership_tests")))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
