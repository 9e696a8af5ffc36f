//! `--message-format`, with cargo's values.

use std::ffi::OsString;

use clap::Args;
use ordcheck_harness::report::view::Rendering;

const FORMATS: [&str; 8] = [
    "human",
    "short",
    "json",
    "json-diagnostic-short",
    "json-diagnostic-rendered-ansi",
    "json-render-diagnostics",
    // These are nextest's, for the results of tests.
    "libtest-json",
    "libtest-json-plus",
];

#[derive(Debug, Args)]
pub(crate) struct MessageFormat {
    /// With `json`, also print each finding on stdout as a compiler message, for editors
    #[arg(long = "message-format", value_name = "FMT", help_heading = "Reports")]
    #[arg(value_delimiter = ',', value_parser = FORMATS, ignore_case = true)]
    #[arg(hide_possible_values = true)]
    formats: Vec<String>,
}

impl MessageFormat {
    /// How findings are printed as compiler messages, if they are.
    pub(crate) fn rendering(&self) -> Option<Rendering> {
        let has = |name: &str| self.formats.iter().any(|it| it.eq_ignore_ascii_case(name));
        self.formats.iter().any(|format| is_json(format)).then(|| Rendering {
            is_short: has("json-diagnostic-short"),
            is_coloured: has("json-diagnostic-rendered-ansi"),
        })
    }

    /// Adds the flag to the user's `words`, so that the compiler's own messages are in that format.
    pub(crate) fn pass_on(&self, words: &mut Vec<OsString>, to_nextest: bool) {
        let flags = self.formats.iter().map(|format| match to_nextest && is_json(format) {
            true => format!("--cargo-message-format={format}").into(),
            false => format!("--message-format={format}").into(),
        });
        let has_verb = to_nextest && words.first().is_some_and(|it| it == "run" || it == "r");
        let start = usize::from(has_verb);
        words.splice(start..start, flags);
    }
}

fn is_json(format: &str) -> bool {
    format.to_ascii_lowercase().starts_with("json")
}
