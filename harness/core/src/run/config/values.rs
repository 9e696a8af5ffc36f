//! Values that check themselves as they are read, so that an error points at them.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use globset::{GlobBuilder, GlobSet};
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;

/// A time: seconds as a number, or text such as `"500ms"`, `"30s"`, `"2m"` or `"1h"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct TimeLimit(pub Duration);

impl TimeLimit {
    fn from_seconds(seconds: f64) -> Result<Self, String> {
        const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
        if seconds > 0.0 && seconds <= A_YEAR {
            Ok(TimeLimit(Duration::from_secs_f64(seconds)))
        } else {
            Err("a time must be more than zero and at most a year".to_owned())
        }
    }
}

impl FromStr for TimeLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = match unit.trim() {
            "ms" => Some(0.001),
            "" | "s" | "sec" => Some(1.0),
            "m" | "min" => Some(60.0),
            "h" => Some(3600.0),
            _ => None,
        };
        match number.trim().parse::<f64>().ok().zip(unit) {
            Some((number, unit)) => Self::from_seconds(number * unit),
            None => {
                Err(format!("`{text}` is not a time: write a number and `ms`, `s`, `m` or `h`"))
            }
        }
    }
}

impl TryFrom<toml::Value> for TimeLimit {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::Integer(seconds) => Self::from_seconds(seconds as f64),
            toml::Value::Float(seconds) => Self::from_seconds(seconds),
            toml::Value::String(text) => text.parse(),
            _ => Err("wrong type: expected a number of seconds, or a time such as \"2m\"".into()),
        }
    }
}

/// A glob, in which `*` stays within a folder and `**` does not.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern {
    text: String,
    /// Unlike a single matcher, a set does not panic on a glob that is too large or deep.
    matcher: GlobSet,
}

impl Pattern {
    pub(crate) fn new(text: &str) -> Result<Self, String> {
        let trimmed = text.trim_start_matches("./").trim_end_matches('/');
        let glob = GlobBuilder::new(trimmed).literal_separator(true).build();
        match glob.and_then(|glob| GlobSet::new([glob])) {
            Ok(matcher) => Ok(Pattern { text: trimmed.to_owned(), matcher }),
            Err(error) => Err(format!("`{text}` is not a valid pattern: {}", error.kind())),
        }
    }

    /// Whether it matches all of `path`.
    pub(crate) fn matches(&self, path: &Path) -> bool {
        self.matcher.is_match(path) || Path::new(&self.text) == path
    }

    /// Whether it matches all of `path`, or its last part.
    pub(crate) fn matches_path_or_name(&self, path: &Path) -> bool {
        self.matches(path) || path.file_name().is_some_and(|name| self.matches(Path::new(name)))
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Pattern::new(&text)
    }
}

/// One entry of `normalize`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Rewrite {
    /// What to find. `^` and `$` match at each line.
    pub regex: Regex,
    /// What to put there; `$1` is the first group.
    pub replacement: String,
}

impl TryFrom<Vec<String>> for Rewrite {
    type Error = String;

    fn try_from(pair: Vec<String>) -> Result<Self, String> {
        let Ok([regex, replacement]) = <[String; 2]>::try_from(pair) else {
            return Err("each entry of `normalize` is a regex and its replacement".to_owned());
        };
        match RegexBuilder::new(&regex).multi_line(true).crlf(true).build() {
            Ok(regex) => Ok(Rewrite { regex, replacement }),
            Err(error) => {
                let error = error.to_string();
                let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
                Err(format!("`{regex}` is not a valid regex: {cause}"))
            }
        }
    }
}
