//! The matrix as libtest-mimic trials, for `cargo test` and nextest.

mod arguments;
mod matrix;
mod runner;
mod shown;

pub use runner::run_trials;

/// Runs the nearest `ordcheck.toml` as tests, and exits.
///
/// There is one test for each generator, input and mode, named `GENERATOR::INPUT::MODE`. Each
/// stands alone, so any filter or partition is sound. Listing the tests builds nothing.
///
/// Declare a test without libtest's harness:
///
/// ```toml
/// [[test]]
/// name = "ordcheck"
/// harness = false
/// ```
///
/// and put this in `tests/ordcheck.rs`:
///
/// ```no_run
/// fn main() {
///     ordcheck_harness::main()
/// }
/// ```
///
/// The exit status is 101 if a test failed, as libtest's is, and 2 if the configuration cannot be
/// read or gives no test.
#[allow(clippy::needless_doctest_main, reason = "the example is a whole file")]
pub fn main() -> ! {
    crate::run::run_if_wrapper();
    std::process::exit(run_trials(std::env::args_os().skip(1)).into())
}
