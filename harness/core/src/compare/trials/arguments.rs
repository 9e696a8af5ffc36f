//! libtest's command line, of which libtest-mimic reads only a part.

use std::ffi::OsString;

use libtest_mimic::Arguments;

const FLAGS_WITH_A_VALUE: [&str; 6] =
    ["--color", "--format", "--logfile", "--skip", "--test-threads", "-Z"];

/// What libtest-mimic understands, and the filters, of which it would take only one.
pub(super) struct TestArguments {
    pub(super) mimic: Arguments,
    filters: Vec<String>,
}

impl TestArguments {
    /// Parses the words after the program's name, or prints a usage error and exits.
    pub(super) fn parse(words: impl IntoIterator<Item = OsString>) -> Self {
        let mut words = words.into_iter();
        let (mut flags, mut filters) = (vec![OsString::from("ordcheck")], Vec::new());
        let text = |word: OsString| word.to_string_lossy().into_owned();
        while let Some(word) = words.next() {
            match &*word.to_string_lossy() {
                "--" => filters.extend(words.by_ref().map(text)),
                "--no-capture" => flags.push("--nocapture".into()),
                flag if FLAGS_WITH_A_VALUE.contains(&flag) => {
                    flags.push(flag.into());
                    flags.extend(words.next());
                }
                flag if flag.starts_with('-') => flags.push(word.clone()),
                filter => filters.push(filter.to_owned()),
            }
        }
        let mut mimic = Arguments::from_iter(flags);
        let from_environment = || std::env::var("RUST_TEST_THREADS").ok()?.parse().ok();
        // With no thread to run them, libtest-mimic would report a pass.
        mimic.test_threads = mimic.test_threads.or_else(from_environment).map(|n| n.max(1));
        Self { mimic, filters }
    }

    pub(super) fn selects(&self, name: &str) -> bool {
        let matches =
            |filter: &String| if self.mimic.exact { name == filter } else { name.contains(filter) };
        self.filters.is_empty() || self.filters.iter().any(matches)
    }

    /// The one test that is to run, if the command line names it in full.
    pub(super) fn exact_name(&self) -> Option<&str> {
        match &self.filters[..] {
            [name] if self.mimic.exact && !self.mimic.list => Some(name),
            _ => None,
        }
    }
}
