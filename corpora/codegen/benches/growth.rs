//! How compile time grows from 1,000 to 100,000 instructions, and which container suits the
//! allocator's unhandled set. Exits with 1 if the time grows much faster than n log n.
//!
//! `cargo bench -p codegen [--features ordcheck/expensive-checks]`

use anyhow::{Result, ensure};
use codegen::{Machine, Matcher, Program, Rules, Source, Unhandled, compile, random_program};
use ordcheck_probe::{Snapshot, Timing};

/// Each statement makes five or six instructions, spill code included.
const STATEMENTS: [usize; 5] = [200, 640, 2_000, 6_400, 20_000];
const ROUNDS: usize = 5;
/// How much the time for each n log n may rise over the whole range, as the data leaves the cache.
const MAX_RISE: f64 = 1.5;

/// CPU milliseconds so far: in all phases, and in the two that use the unhandled set.
fn milliseconds() -> [f64; 2] {
    let snapshot = Snapshot::take();
    let scan = ["Build the unhandled set", "Linear scan"]
        .into_iter()
        .filter_map(|name| snapshot.phase(name));
    [
        snapshot.phases.iter().map(|phase| phase.cpu_seconds()).sum(),
        scan.map(|phase| phase.cpu_seconds()).sum(),
    ]
    .map(|seconds: f64| seconds * 1e3)
}

fn main() -> Result<()> {
    // `cargo test --benches` runs this too, unoptimised.
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    ordcheck_probe::set_timing(Timing::On);
    let machine = Machine::new("arm")?;
    let rules = Rules::parse(&machine.rules(), &machine)?;
    let matcher = Matcher::generate(&rules, None);

    println!("checks compiled in: {}\n", ordcheck::CHECKS_COMPILED_IN);
    println!(
        "| instructions | compile, ms | ns / (n log2 n) | scan with B-tree, ms | scan with flat set, ms | flat / B-tree |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    let mut unit_costs = Vec::new();
    for statements in STATEMENTS {
        let source = Source::new("random", &random_program(1, statements));
        // Small programs are compiled many times a round, so that the clock's steps do not show.
        let repeats = STATEMENTS[STATEMENTS.len() - 1] / statements;
        let mut best = [[f64::MAX; 2]; 2];
        let mut instructions = 0;
        for _ in 0..ROUNDS {
            for (best, unhandled) in best.iter_mut().zip([Unhandled::BTree, Unhandled::Flat]) {
                let before = milliseconds();
                for _ in 0..repeats {
                    instructions =
                        compile(&Program::parse(&source)?, &machine, &matcher, unhandled)?.len();
                }
                let after = milliseconds();
                *best = [0, 1]
                    .map(|part| best[part].min((after[part] - before[part]) / repeats as f64));
            }
        }
        let [[_, btree], [_, flat]] = best;
        let [total, _] = best[Unhandled::default() as usize];
        let unit_cost = total * 1e6 / (instructions as f64 * (instructions as f64).log2());
        println!(
            "| {instructions} | {total:.2} | {unit_cost:.1} | {btree:.2} | {flat:.2} | {:.2} |",
            flat / btree
        );
        unit_costs.push(unit_cost);
    }
    let rise = unit_costs[unit_costs.len() - 1] / unit_costs[0];
    println!("\ntime for each n log n, largest over smallest: {rise:.2}");
    ensure!(rise <= MAX_RISE, "compile time grows faster than n log n");
    Ok(())
}
