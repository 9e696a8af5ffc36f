//! The generator: from a file of selection rules to a matcher.

mod matcher;
mod parse;
mod pattern;

pub use matcher::Matcher;
pub(crate) use parse::RuleOperand;
pub use parse::Rules;
pub(crate) use pattern::Capture;
