//! One test for each generator, input and mode in `ordcheck.toml`.
//!
//! The installed `cargo ordcheck` lists and runs them. With `ordcheck-harness` as a
//! dev-dependency, the body of `main` can be `ordcheck_harness::main()` instead.

use std::env;
use std::process::{self, Command};

fn main() {
    let cargo = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let status = Command::new(cargo)
        .args(["ordcheck", "trials", "--"])
        .args(env::args_os().skip(1))
        .status()
        .expect("cannot run cargo");
    process::exit(status.code().unwrap_or(1));
}
