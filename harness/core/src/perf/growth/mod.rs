//! How work grows with the size of the input, for the gate and for `profile`.

mod lines;
mod order;
mod show;
#[cfg(test)]
mod tests;

pub(super) use lines::{LineSeries, SizedRun, warm_up_work};
pub(super) use order::{HALF_STEP, Order, SLACK, STEEPEST_POWER, STEP, exponent, unrelated_point};
pub(super) use show::{line_findings, line_section};

/// What one comparison of an audit may cost.
pub(super) const INSTRUCTIONS_PER_COMPARISON: f64 = 30.0;
