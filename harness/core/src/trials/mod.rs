//! The matrix as libtest-mimic trials.

pub use ordcheck_instrument::run_if_wrapper;
