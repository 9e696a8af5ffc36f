//! The five ways in which the harness runs a generator.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::suggest;

/// A way to build and run a generator. On a correct program, all give the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// No checks compiled in.
    Plain,
    /// Checks compiled in and switched off.
    Off,
    /// Each site is checked in full at first, and then within a budget.
    Cached,
    /// Every call checks its whole precondition.
    Full,
    /// `cached`, with every result that std leaves unspecified chosen by a seed.
    Shuffle,
}

impl Mode {
    /// Every mode, in the order of the matrix's columns.
    pub const ALL: [Mode; 5] = [Mode::Plain, Mode::Off, Mode::Cached, Mode::Full, Mode::Shuffle];

    /// The name that users type.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Plain => "plain",
            Mode::Off => "off",
            Mode::Cached => "cached",
            Mode::Full => "full",
            Mode::Shuffle => "shuffle",
        }
    }

    /// The value of `ORDCHECK_MODE` that a child gets.
    pub const fn library_mode(self) -> &'static str {
        match self {
            Mode::Plain | Mode::Off => "off",
            Mode::Cached | Mode::Shuffle => "cached",
            Mode::Full => "full",
        }
    }

    /// Whether checks run, and so leave records.
    pub const fn runs_checks(self) -> bool {
        !matches!(self, Mode::Plain | Mode::Off)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Mode::ALL.into_iter().find(|mode| mode.name() == text).ok_or_else(|| {
            let choices = suggest(text, Mode::ALL.map(Mode::name));
            format!("unknown mode `{text}`: {choices}")
        })
    }
}
