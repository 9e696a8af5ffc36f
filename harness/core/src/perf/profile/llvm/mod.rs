//! Reads what LLVM's tools print for `-time-phases`, `-time-passes`, `-stats` and `-stats-json`,
//! among whatever else is on their stderr.
//!
//! Columns that hold no time, such as `Mem` and `Instr`, are kept for the JSON report. Counters are
//! known by group and description in `-stats`, which has no names, and by group and name in
//! `-stats-json`, whose timers are used if there is no timing table. A total is the sum of its rounded
//! rows. A line that is no row, and a table with no total, are noted. A title or a line of headings
//! over 512 bytes, or a figure over 2⁶⁴, makes its line other text.

mod json;
mod printed;
mod tables;
#[cfg(test)]
mod tests;
mod timing;

pub(super) use printed::Printed;
pub(super) use tables::read;
