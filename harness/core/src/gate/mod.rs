//! The performance gate: overhead, regression and growth.

mod config;
mod report;

pub use config::GateConfig;
pub use report::GateReport;
