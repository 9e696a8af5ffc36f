//! Measures ordcheck with `cached` checks against std and its peers with none.
//!
//! `docs/performance.md` has the command, the method and the results.

mod data;
mod measure;
mod row;
mod rows;
mod stopwatch;
mod table;
mod workload;

use anyhow::{Context, Result, bail, ensure};
use measure::Cell;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const USAGE: &str = "\
usage: cargo run --release -p ordcheck-bench --features checks [-- FILTER...]

With no filter, measures everything and rewrites the results in docs/ and checked/bench/README.md.
With filters, measures and prints the cells whose name contains one. A name is BUILD/ROW/SIZE/, such
as `optimized/set/dense/4096/` or `debug/sort/random/256/`. The whole generator's name is `reginfo/`.

Exits with 1 if a target is missed, and with 2 if it could not measure.";

/// Set for the unoptimized copy of this program: the file in which it leaves its results.
const RESULTS_VARIABLE: &str = "ORDCHECK_BENCH_RESULTS";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode> {
    let filters: Vec<String> = env::args().skip(1).collect();
    if filters.iter().any(|filter| filter == "--help" || filter == "-h") {
        println!("{USAGE}");
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(path) = env::var_os(RESULTS_VARIABLE) {
        let cells = measure::cells(&measure::select(Build::Debug, &filters), &work_folder()?)?;
        fs::write(path, serde_json::to_vec(&cells)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(
        ordcheck::CHECKS_COMPILED_IN && !cfg!(debug_assertions),
        "this build would measure the wrong thing\n\n{USAGE}"
    );

    let [optimized, debug] =
        [Build::Optimized, Build::Debug].map(|build| measure::select(build, &filters));
    let wants_workload =
        filters.is_empty() || filters.iter().any(|filter| workload::NAME.contains(filter));
    ensure!(
        wants_workload || !optimized.is_empty() || !debug.is_empty(),
        "no cell matches {filters:?}\n\n{USAGE}"
    );
    let mut cells = measure::cells(&optimized, &work_folder()?)?;
    if !debug.is_empty() {
        cells.extend(measure_unoptimized(&filters)?);
    }

    let workload = if wants_workload { workload::measure(cargo())? } else { String::new() };

    let (headlines, others) = (table::headlines(&cells, &workload), table::others(&cells));
    println!("\n{others}\n{headlines}");
    if filters.is_empty() {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        table::replace_in(&package.join("README.md"), &others)?;
        table::replace_in(&package.join("../../docs/performance.md"), &headlines)?;
    }
    Ok(ExitCode::from(u8::from(table::misses(&cells, &workload) > 0)))
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Build {
    Optimized,
    Debug,
}

/// Beside the profile's folder, wherever the target folder is.
fn work_folder() -> Result<PathBuf> {
    let program = env::current_exe()?;
    let folder =
        program.ancestors().nth(2).context("cannot find the target folder")?.join("criterion");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create `{}`", folder.display()))?;
    Ok(folder)
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo
}

fn measure_unoptimized(filters: &[String]) -> Result<Vec<Cell>> {
    let results = work_folder()?.join("unoptimized.json");
    let status = cargo()
        .args(["run", "--package", env!("CARGO_PKG_NAME"), "--"])
        .args(filters)
        .env(RESULTS_VARIABLE, &results)
        .status()
        .context("cannot run cargo")?;
    if !status.success() {
        bail!("the unoptimized build failed ({status})");
    }
    Ok(serde_json::from_slice(&fs::read(results)?)?)
}
