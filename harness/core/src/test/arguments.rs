//! The user's words for cargo, and the commands that we derive from them.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::{Verb, nextest};

/// Which of the tests that the user chose are run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tests<'a> {
    All,
    /// All, with each name printed before its test starts.
    OneAtATime,
    /// The test of this name. For a doctest it is all those of its file, since rustdoc splits a
    /// filter at its spaces.
    Only(&'a str),
}

/// Flags that choose what is built, and that `cargo build` and `cargo test` both take.
const BUILD_SWITCHES: &str = "--workspace --all --lib --bins --examples --tests --benches --all-targets \
    --all-features --no-default-features --release -r --locked --offline --frozen --ignore-rust-version";
const BUILD_VALUES: &str = "--package -p --exclude --bin --example --test --bench --features -F --target \
    --manifest-path --config -Z --profile --jobs -j";
/// The other flags of `cargo run` and `cargo test` that take a value.
const OTHER_VALUES: &str = "--target-dir --message-format --color";
/// Flags of nextest alone that take a value, and that we must know of.
const NEXTEST_SETTINGS: &str = "-P --config-file --tool-config-file";
/// Flags of cargo that nextest spells differently, because it has flags of those names itself.
const NEXTEST_VALUES: [(&str, &str); 2] =
    [("--cargo-profile", "--profile"), ("--build-jobs", "--jobs")];

fn is_among(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

#[derive(Debug)]
pub(super) struct Arguments {
    pub(super) verb: Verb,
    /// What stands before `--`, except `--target-dir`.
    flags: Vec<OsString>,
    /// What goes to the program or the tests.
    trailing: Vec<OsString>,
    /// Those of `flags` that decide what is built.
    build_flags: Vec<OsString>,
    /// The profile that a flag names.
    profile: Option<String>,
    /// The last `--package`.
    pub(super) package: Option<String>,
    /// Whether `--bin` or `--example` is given.
    pub(super) names_a_program: bool,
    pub(super) manifest_path: Option<PathBuf>,
    pub(super) target_dir: Option<PathBuf>,
    /// The value of each `--config`.
    pub(super) settings: Vec<String>,
    pub(super) nextest: nextest::Flags,
}

impl Arguments {
    pub(super) fn parse(verb: Verb, words: &[OsString]) -> Self {
        let mut parsed = Self {
            verb,
            flags: Vec::new(),
            trailing: Vec::new(),
            build_flags: Vec::new(),
            profile: None,
            package: None,
            names_a_program: false,
            manifest_path: None,
            target_dir: None,
            settings: Vec::new(),
            nextest: nextest::Flags::default(),
        };
        let mut words: VecDeque<OsString> = words.iter().cloned().collect();
        take_if(&mut words, |word| verb == Verb::Nextest && (word == "run" || word == "r"));
        // To `cargo run`, the first word that is no flag starts the program's arguments.
        let is_flag = |word: &OsString| {
            word != "--" && (verb != Verb::Run || word.as_encoded_bytes().starts_with(b"-"))
        };
        while let Some(word) = &take_if(&mut words, is_flag) {
            if let Some([first, rest]) = split_cluster(word) {
                words.push_front(rest);
                words.push_front(first);
                continue;
            }
            let (name, attached) = split_flag(word);
            let renamed =
                NEXTEST_VALUES.iter().find(|(theirs, _)| verb == Verb::Nextest && *theirs == name);
            let takes_value = renamed.is_some()
                || [BUILD_VALUES, OTHER_VALUES, NEXTEST_SETTINGS]
                    .iter()
                    .any(|it| is_among(it, name));
            let separate =
                take_if(&mut words, |next| takes_value && attached.is_none() && next != "--");
            let value = attached.or(separate.as_deref());
            let text = value.map(|value| value.to_string_lossy().into_owned());
            match name {
                "--release" | "-r" => parsed.profile = Some("release".to_owned()),
                "--profile" if verb != Verb::Nextest => parsed.profile = text,
                "--profile" | "-P" => parsed.nextest.profile = text,
                "--config-file" => parsed.nextest.config_file = value.map(PathBuf::from),
                "--tool-config-file" => parsed.nextest.tool_configs.extend(text),
                "--cargo-profile" => parsed.profile = text,
                "--package" | "-p" => parsed.package = text,
                "--config" => parsed.settings.extend(text),
                "--bin" | "--example" => parsed.names_a_program = true,
                "--target-dir" => {
                    parsed.target_dir = value.map(PathBuf::from);
                    continue;
                }
                "--manifest-path" => parsed.manifest_path = value.map(PathBuf::from),
                _ => {}
            }
            let written = || std::iter::once(word).chain(&separate).cloned();
            parsed.flags.extend(written());
            if let Some((_, cargos)) = renamed {
                parsed
                    .build_flags
                    .extend([OsStr::new(cargos)].into_iter().chain(value).map(OsString::from));
            } else if verb == Verb::Nextest && is_among("--profile --jobs -j", name) {
                // These are nextest's own.
            } else if is_among(BUILD_SWITCHES, name) || is_among(BUILD_VALUES, name) {
                parsed.build_flags.extend(written());
            } else if verb == Verb::Test && (name == "--doc" || !name.starts_with('-')) {
                // With a test's name, cargo builds no examples.
                parsed.build_flags.push(word.clone());
            } else if verb == Verb::Run && !is_among(OTHER_VALUES, name) {
                // If `cargo run` refused this flag, its status would look like the program's own.
                // So the build gets it too, and refuses it first.
                parsed.build_flags.push(word.clone());
            }
        }
        take_if(&mut words, |word| word == "--");
        parsed.trailing = words.into();
        parsed
    }

    /// Builds what [`run`](Self::run) will need, and names the artifacts on stdout.
    pub(super) fn build(&self) -> Vec<OsString> {
        let (verb, ending): (&[&str], &[&str]) = match self.verb {
            Verb::Run => (&["build"], &[]),
            // Cargo refuses `--no-run` for documentation tests.
            _ if self.build_flags.iter().any(|flag| flag == "--doc") => {
                (&["test"], &["--", "--list"])
            }
            _ => (&["test", "--no-run"], &[]),
        };
        let own = verb.iter().chain(&["--message-format=json"]).map(OsString::from);
        let ending = ending.iter().map(OsString::from);
        own.chain(self.build_flags.iter().cloned()).chain(ending).collect()
    }

    /// The profile that cargo will build.
    pub(super) fn profile(&self) -> &str {
        self.profile.as_deref().unwrap_or(if self.verb == Verb::Run { "dev" } else { "test" })
    }

    /// Whether the user has said to stop after a failure.
    pub(super) fn limits_failures(&self) -> bool {
        self.has_flag("--fail-fast --ff --max-fail")
    }

    /// Whether the tests or the program are given a flag.
    pub(super) fn has_trailing_flag(&self) -> bool {
        self.trailing.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"))
    }

    /// Whether any of `names`, which are separated by spaces, is given.
    pub(super) fn has_flag(&self, names: &str) -> bool {
        self.flags.iter().any(|word| is_among(names, split_flag(word).0))
    }

    /// The user's command, going on after a failed test so that every fault is reached.
    pub(super) fn run(&self, tests: Tests<'_>) -> Vec<OsString> {
        self.run_with(self.flags.clone(), tests)
    }

    /// As [`run`](Self::run), for a silent run, which has a configuration of its own for nextest.
    pub(super) fn rerun(&self, tests: Tests<'_>) -> Vec<OsString> {
        self.run_with(without(self.flags.clone(), "--config-file", ""), tests)
    }

    fn run_with(&self, flags: Vec<OsString>, tests: Tests<'_>) -> Vec<OsString> {
        let mut words = vec![OsString::from(self.verb.name())];
        words.extend((self.verb == Verb::Nextest).then(|| "run".into()));
        let has_decided = self.limits_failures() || self.has_flag("--no-fail-fast --nff --no-run");
        words.extend((self.verb != Verb::Run && !has_decided).then(|| "--no-fail-fast".into()));
        words.extend(flags);
        let mut trailing = self.trailing.clone();
        match tests {
            Tests::All => {}
            // These would overrule `RUST_TEST_THREADS`, or hide the tests' names.
            Tests::OneAtATime => {
                trailing = without(trailing, "--test-threads --format", "--quiet -q")
            }
            Tests::Only(name) => {
                trailing.retain(|word| word != "--exact");
                match name.split_once(' ') {
                    Some((file, _)) => trailing.push(file.into()),
                    None => trailing.extend(["--exact".into(), name.into()]),
                }
            }
        }
        words.extend((!trailing.is_empty()).then(|| "--".into()));
        words.extend(trailing);
        words
    }

    /// The words as the user would type them again.
    pub(super) fn as_typed(&self) -> impl Iterator<Item = String> {
        let separator = (!self.trailing.is_empty()).then(|| "--".to_owned());
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        self.flags.iter().map(text).chain(separator).chain(self.trailing.iter().map(text))
    }
}

fn take_if(
    words: &mut VecDeque<OsString>,
    is_wanted: impl Fn(&OsString) -> bool,
) -> Option<OsString> {
    words.front().is_some_and(is_wanted).then(|| words.pop_front())?
}

/// `words` without the flags that are among `with_values` or `switches`.
fn without(words: Vec<OsString>, with_values: &str, switches: &str) -> Vec<OsString> {
    let mut words = words.into_iter();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match split_flag(&word) {
            (name, None) if is_among(with_values, name) => drop(words.next()),
            (name, _) if is_among(with_values, name) || is_among(switches, name) => {}
            _ => kept.push(word),
        }
    }
    kept
}

/// Splits `-rp` into `-r` and `-p`, if its first letter takes no value.
fn split_cluster(word: &OsStr) -> Option<[OsString; 2]> {
    let (first, rest) = word.to_str()?.split_at_checked(2)?;
    let is_cluster = is_among("-r -q -v", first) && rest.starts_with(char::is_alphabetic);
    is_cluster.then(|| [first.into(), format!("-{rest}").into()])
}

/// Splits `--name=value`, `-nvalue` and `-n=value`.
fn split_flag(word: &OsStr) -> (&str, Option<&OsStr>) {
    let text = word.to_str().unwrap_or_default();
    let (name, value) = match text.as_bytes() {
        [b'-', b'-', ..] => {
            text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)))
        }
        [b'-', letter, _, ..] if letter.is_ascii() => {
            (&text[..2], Some(text[2..].trim_start_matches('=')))
        }
        _ => (text, None),
    };
    (name, value.map(OsStr::new))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(verb: Verb, line: &str) -> Arguments {
        Arguments::parse(verb, &line.split_whitespace().map(OsString::from).collect::<Vec<_>>())
    }

    fn line(words: Vec<OsString>) -> String {
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn only_flags_that_choose_the_build_reach_it() {
        let arguments = parse(
            Verb::Test,
            "name -pa --features=x,y --message-format short --test it -- --ignored",
        );
        assert_eq!(
            line(arguments.build()),
            "test --no-run --message-format=json name -pa --features=x,y --test it"
        );
        assert_eq!(
            line(arguments.run(Tests::Only("a::b"))),
            "test --no-fail-fast name -pa --features=x,y --message-format short --test it -- --ignored --exact a::b"
        );
    }

    #[test]
    fn libtests_flags_give_way_to_a_run_that_names_each_test() {
        let arguments = parse(Verb::Test, "-- --test-threads 4 a --format=terse -q --exact");
        assert_eq!(line(arguments.run(Tests::OneAtATime)), "test --no-fail-fast -- a --exact");
        let doctest = line(arguments.run(Tests::Only("src/lib.rs - f (line 3)")));
        assert!(doctest.ends_with("-q src/lib.rs"), "{doctest}");
    }

    #[test]
    fn nextests_profile_and_jobs_are_not_cargos() {
        let arguments =
            parse(Verb::Nextest, "run --profile ci -j 1 --cargo-profile=fast --max-fail=2 --lib");
        assert_eq!(
            line(arguments.build()),
            "test --no-run --message-format=json --profile fast --lib"
        );
        assert_eq!(
            line(arguments.run(Tests::All)),
            "nextest run --profile ci -j 1 --cargo-profile=fast --max-fail=2 --lib"
        );
    }

    #[test]
    fn the_profile_is_cargos() {
        let profile = |verb, line| parse(verb, line).profile().to_owned();
        assert_eq!(profile(Verb::Run, "input --release"), "dev");
        assert_eq!(profile(Verb::Run, "-r"), "release");
        assert_eq!(profile(Verb::Test, "--profile=fast"), "fast");
        assert_eq!(profile(Verb::Nextest, "--profile ci"), "test");
        assert_eq!(profile(Verb::Nextest, "--cargo-profile fast"), "fast");
    }

    #[test]
    fn a_programs_arguments_start_at_the_first_bare_word() {
        let arguments = parse(Verb::Run, "--bin tool input.txt --release");
        assert_eq!(line(arguments.build()), "build --message-format=json --bin tool");
        assert_eq!(line(arguments.run(Tests::All)), "run --bin tool -- input.txt --release");
    }

    #[test]
    fn short_flags_may_be_written_together() {
        for words in ["-rp a in", "-rpa in", "-qrp=a in", "-vvrp a -- in"] {
            let arguments = parse(Verb::Run, words);
            assert_eq!((arguments.profile(), arguments.package.as_deref()), ("release", Some("a")));
            assert_eq!(arguments.trailing, ["in"], "{words}");
        }
    }

    #[test]
    fn the_target_folder_is_taken_out_and_the_manifest_is_noted() {
        let arguments = parse(Verb::Run, "--target-dir out --manifest-path=a/Cargo.toml");
        assert_eq!(line(arguments.run(Tests::All)), "run --manifest-path=a/Cargo.toml");
        assert_eq!(
            (arguments.target_dir, arguments.manifest_path),
            (Some("out".into()), Some("a/Cargo.toml".into()))
        );
    }
}
