//! An unshuffled look-up in the facade's `HashMap`, against std's. It fails if one costs over 1.2x.
//!
//! One program cannot have both tables, so it is built twice and the two builds take turns.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use ordcheck_instrument::{Options, prepare};

const TARGET: f64 = 1.2;
const TURNS: usize = 7;

// Only the benchmark's own cargo builds this. Here rustfmt finds it.
#[cfg(any())]
mod program;

fn build(root: &Path, profile: &str, flags: &[String], target_dir: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root).args(["build", "--quiet", "--profile", profile]).args(flags);
    ensure!(cargo.status()?.success(), "the program does not build");
    Ok(target_dir.join(profile.replace("dev", "debug")).join("program"))
}

/// The least time of each row, in each of the two `programs`.
fn measure(programs: &[PathBuf; 2]) -> Result<BTreeMap<String, [f64; 2]>> {
    let mut rows = BTreeMap::new();
    for (side, program) in programs.iter().enumerate().cycle().take(2 * TURNS) {
        // Under the command, records are kept, which makes each call of a site count.
        let records = tempfile::tempdir()?;
        let output = Command::new(program).env("ORDCHECK_REPORT_DIR", records.path()).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        for (row, nanos) in
            str::from_utf8(&output.stdout)?.lines().filter_map(|it| it.split_once('\t'))
        {
            let least = &mut rows.entry(row.to_owned()).or_insert([f64::MAX; 2])[side];
            *least = least.min(nanos.parse()?);
        }
    }
    Ok(rows)
}

fn main() -> Result<ExitCode> {
    ordcheck_instrument::run_if_wrapper();
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    fs::create_dir(root.join("src"))?;
    fs::write(root.join("src/main.rs"), include_str!("program.rs"))?;
    fs::write(
        root.join("Cargo.toml"),
        "package = { name = 'program', edition = '2024' }\n[workspace]",
    )?;
    let members = cargo_metadata::MetadataCommand::new().current_dir(root).no_deps().exec()?;
    let instrumenter =
        prepare(&Options::new(root, "checked"), &members, |text| eprintln!("{text}"))?;

    let mut worst: f64 = 0.0;
    println!("| profile | row | std, ns | ours, against std |\n|---|---|--:|--:|");
    for profile in ["dev", "release"] {
        let plain = build(root, profile, &["--target-dir=plain".to_owned()], &root.join("plain"))?;
        let ours = build(root, profile, &instrumenter.cargo_flags(), instrumenter.target_dir())?;
        for (row, [plain, ours]) in measure(&[plain, ours])? {
            println!("| {profile} | {row} | {plain:.1} | {:.2} |", ours / plain);
            worst = worst.max(ours / plain);
        }
    }
    println!("worst: {worst:.2}, target: {TARGET}");
    Ok(if worst <= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
