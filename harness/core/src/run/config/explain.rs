//! Puts the parser's errors in the user's terms, and suggests the fix.

use super::source::{DEEPEST, Source};
use crate::report::{Diagnostic, Excerpt, suggest};

/// How each key is written.
const EXAMPLES: &[(&str, &str)] = &[
    ("allow", "[[allow]]"),
    ("args", r#"args = ["--flag", "{input}"]"#),
    ("bin", r#"bin = "my-binary""#),
    ("bisect-budget", r#"bisect-budget = "10m""#),
    ("build-script", "build-script = true"),
    ("command", r#"command = ["python3", "gen.py", "{input}"]"#),
    ("cwd", r#"cwd = "{out}""#),
    ("default-features", "default-features = false"),
    ("digest-over", "digest-over = 65536"),
    ("env", r#"env.NAME = "value""#),
    ("example", r#"example = "my-example""#),
    ("expect-checks", "expect-checks = false"),
    ("extension", r#"extension = "json""#),
    ("features", r#"features = ["cli"]"#),
    ("file", r#"file = "src/main.rs""#),
    ("generator", "[[generator]]"),
    ("golden", r#"golden = "golden""#),
    ("ignore", r#"ignore = ["*.log"]"#),
    ("inputs", r#"inputs = ["inputs/*.json"]"#),
    ("instrument", r#"instrument = "workspace""#),
    ("kind", r#"kind = "tie-dependence""#),
    ("line", "line = 12"),
    ("manifest-path", r#"manifest-path = "tools/Cargo.toml""#),
    ("modes", r#"modes = ["plain", "cached"]"#),
    ("name", r#"name = "tables""#),
    ("normalize", r#"normalize = [['v\d+', "VERSION"]]"#),
    ("override", r#"override.full.command = ["./gen-debug"]"#),
    ("package", r#"package = "my-package""#),
    ("per-input", r#"per-input."bad/*".status = 1"#),
    ("prepare", r#"prepare = ["make"]"#),
    ("profile", r#"profile = "dev""#),
    ("random", r#"random.command = ["./make-input", "{seed}"]"#),
    ("reason", r#"reason = "any order is valid""#),
    ("repeat", "repeat = 5"),
    ("seeds", "seeds = 8"),
    ("status", "status = 1"),
    ("stderr", "stderr = true"),
    ("stdin", r#"stdin = "{input}""#),
    ("timeout", r#"timeout = "30s""#),
    ("variant", r#"variant.NAME.args = ["--flag"]"#),
    ("version", "version = 1"),
];

/// Serde's words for types, and TOML's.
const WORDS: &[(&str, &str)] = &[
    ("invalid type: ", "wrong type: "),
    ("a sequence", "an array"),
    (": sequence", ": an array"),
    (": map", ": a table"),
    ("a map", "a table"),
    ("a nonzero u32", "a whole number above 0"),
    ("expected i32", "expected a whole number"),
    ("expected u32", "expected a whole number"),
    ("expected u64", "expected a whole number"),
    ("expected path string", "expected a path"),
];

pub(super) fn explain(error: &toml::de::Error, source: &Source) -> Diagnostic {
    let said = error.message().trim_end();
    let span = error.span().unwrap_or(0..0);
    let (message, help) = if let Some((typed, choices)) = unknown(said, "field") {
        (format!("unknown key `{typed}`"), Some(suggest(typed, choices)))
    } else if let Some((typed, choices)) = unknown(said, "variant") {
        (format!("unknown value `{typed}`"), Some(suggest(typed, choices)))
    } else if let Some(key) = said.strip_prefix("missing field ") {
        let help =
            example(key.trim_matches('`')).map(|example| format!("add a line such as `{example}`"));
        (format!("this table needs the key {key}"), help)
    } else if let Some((message, help)) = said.split_once(": did you mean") {
        (message.to_owned(), Some(format!("did you mean{help}")))
    } else if let Some(stray) = stray_character(&source.excerpt(span.clone())) {
        let code = format!("U+{:04X}", u32::from(stray));
        let help =
            format!("this line has the character {code}: type a plain space or quote instead");
        (said.to_owned(), Some(help))
    } else if said.contains("recursion") {
        // The parser gives up at a greater depth than ours, and leaves nothing to measure.
        (format!("there can be at most {DEEPEST} levels of tables and arrays"), None)
    } else if said.contains("escape") {
        (said.to_owned(), Some("put text with backslashes in 'single quotes'".to_owned()))
    } else {
        let before_struct = said.split_once("expected struct ");
        let said = before_struct.map_or(said.to_owned(), |(it, _)| format!("{it}expected a table"));
        let message = WORDS.iter().fold(said, |text, (serde, toml)| text.replace(serde, toml));
        let example = source.path_at(&span).and_then(example_for_path);
        (message, example.map(|example| format!("write it like `{example}`")))
    };
    Diagnostic { message, excerpt: Some(source.excerpt(span)), help }
}

/// The name and the choices in "unknown field `a`, expected one of `b`, `c`".
fn unknown<'a>(said: &'a str, what: &str) -> Option<(&'a str, impl Iterator<Item = &'a str>)> {
    let (typed, choices) =
        said.strip_prefix(&format!("unknown {what} `"))?.split_once("`, expected")?;
    Some((typed, choices.split('`').skip(1).step_by(2)))
}

/// A space or quote that a word processor or a web page put outside any string on the error's line.
fn stray_character(at: &Excerpt) -> Option<char> {
    let line = at.text.lines().nth(at.line_and_column().0 as usize - 1)?;
    let mut before_strings = line.chars().take_while(|c| !"\"'#".contains(*c));
    before_strings.find(|&c| !c.is_ascii() && (c.is_whitespace() || "“”‘’\u{200b}".contains(c)))
}

fn example(key: &str) -> Option<&'static str> {
    EXAMPLES.iter().find(|(known, _)| *known == key).map(|&(_, example)| example)
}

fn example_for_path(path: &str) -> Option<&'static str> {
    // The gate's keys explain themselves, and some share a name with a generator's.
    path.split('.').all(|key| key != "gate").then(|| path.rsplit('.').find_map(example))?
}
