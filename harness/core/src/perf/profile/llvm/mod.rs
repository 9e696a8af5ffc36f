//! Reads what LLVM's tools print for `-time-phases`, `-time-passes`, `-stats` and `-stats-json`,
//! among whatever else is on their stderr.

mod json;
mod printed;
mod tables;
#[cfg(test)]
mod tests;
mod timing;

pub(super) use printed::Printed;
pub(super) use tables::read;
