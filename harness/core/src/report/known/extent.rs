//! How much of a project one command ran, and so which known findings it would have met again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::kinds::{is_about_code, is_an_order};
use crate::report::Kind;

/// Flags of cargo, nextest and libtest that do not change what runs.
const NEUTRAL_SWITCHES: &str = "-q --quiet -v -vv --verbose --locked --offline --frozen --workspace \
    --all --no-fail-fast --nff --fail-fast --ff --keep-going --nocapture --no-capture --show-output";
const NEUTRAL_VALUES: &str = "-j --jobs --build-jobs --test-threads --color --format --target-dir \
    --manifest-path --message-format --cargo-message-format";
/// Flags that only leave something out.
const NARROWING_SWITCHES: &str = "--lib --bins --tests --doc --exact";
const NARROWING_VALUES: &str =
    "-p --package --exclude --bin --test --skip -E --filterset --partition";
/// Flags that change what runs, and take no value.
const OTHER_SWITCHES: &str = "-r --release --all-features --no-default-features --all-targets \
    --examples --benches --ignored --include-ignored";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extent {
    command: String,
    /// Each thing that kept a part of the project from running, such as a filter.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    only: BTreeSet<String>,
    /// A digest of the other arguments that matter. They may be secret, and the file is committed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    arguments: String,
    /// The last shuffle seed.
    #[serde(default, skip_serializing_if = "is_default")]
    seeds: u32,
    /// Whether dependencies had checks.
    #[serde(default, skip_serializing_if = "is_default")]
    deps: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Extent {
    /// All that `command` runs when it is given nothing.
    pub(crate) fn of(command: &str) -> Self {
        Extent { command: command.to_owned(), ..Extent::default() }
    }

    /// Only the part of this that `restriction` names.
    #[must_use]
    pub(crate) fn only(mut self, restriction: Option<impl Into<String>>) -> Self {
        self.only.extend(restriction.map(Into::into));
        self
    }

    /// With `words`, which make it another run and not a smaller one.
    #[must_use]
    pub(crate) fn given(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for word in words {
            self.arguments = digest(&[&self.arguments, word.as_ref()], 4);
        }
        self
    }

    /// With these words for cargo and its tests. `packages` are those that run unless a flag names
    /// others, if that is not the whole workspace.
    #[must_use]
    pub(crate) fn given_to_cargo(
        mut self,
        words: impl IntoIterator<Item = String>,
        packages: Option<Vec<&str>>,
    ) -> Self {
        let is_among = |list: &str, name: &str| list.split_whitespace().any(|it| it == name);
        let mut words = words.into_iter().filter(|word| word != "--").peekable();
        // Values of one flag add up, so two of them are one restriction.
        let (mut filters, mut chosen) = (BTreeSet::new(), BTreeSet::new());
        let (mut others, mut takes_all) = (BTreeSet::new(), false);
        while let Some(word) = words.next() {
            let (name, attached) = match word.split_at_checked(2) {
                Some(("--", _)) => word.split_once('=').unwrap_or((&word, "")),
                Some((name, rest)) if is_among("-p -j -E -F", name) => (name, rest),
                _ => (&*word, ""),
            };
            let switches = [NEUTRAL_SWITCHES, NARROWING_SWITCHES, OTHER_SWITCHES];
            let takes_value = name.starts_with('-')
                && attached.is_empty()
                && !switches.iter().any(|list| is_among(list, name));
            let value = words.next_if(|next| takes_value && !next.starts_with('-'));
            let value = value.as_deref().unwrap_or(attached.trim_start_matches('='));
            let flag = format!("{name} {value}").trim_end().to_owned();
            takes_all |= is_among("--workspace --all", name);
            if is_among("-p --package", name) {
                chosen.insert(value.to_owned());
            } else if !name.starts_with('-')
                || is_among(NARROWING_SWITCHES, name)
                || is_among(NARROWING_VALUES, name)
            {
                filters.insert(flag);
            } else if !is_among(NEUTRAL_SWITCHES, name) && !is_among(NEUTRAL_VALUES, name) {
                others.insert(flag);
            }
        }
        if chosen.is_empty() {
            chosen.extend(packages.into_iter().flatten().map(str::to_owned));
        }
        let chosen = chosen.iter().filter(|_| !takes_all).map(|name| format!("-p {name}"));
        for restriction in [Vec::from_iter(chosen), Vec::from_iter(filters)] {
            self = self.only((!restriction.is_empty()).then(|| restriction.join(" ")));
        }
        self.given(others)
    }

    /// With orders shuffled by `seeds`, which follow one another.
    #[must_use]
    pub(crate) fn shuffled(self, seeds: &[u64]) -> Self {
        let first = seeds.first().filter(|&&first| first != 1);
        let last = seeds.last().map_or(0, |&last| u32::try_from(last).unwrap_or(u32::MAX));
        Extent { seeds: last, ..self.only(first.map(|first| format!("--seed {first}"))) }
    }

    #[must_use]
    pub(crate) fn with_deps(self, deps: bool) -> Self {
        Extent { deps, ..self }
    }

    /// Without the seeds and the dependencies, unless a finding needs them.
    pub(super) fn needed(&self, kind: Kind, needs_deps: bool) -> Self {
        let seeds = match kind {
            // A failed test is shuffled even if no seed was asked for, and one that passes is not.
            _ if is_an_order(kind) => self.seeds.max(1),
            _ if is_about_code(kind) => 0,
            _ => self.seeds,
        };
        Extent { seeds, deps: self.deps && needs_deps, ..self.clone() }
    }

    /// Whether this runs all that `other` does.
    pub(super) fn covers(&self, other: &Extent) -> bool {
        (&self.command, &self.arguments) == (&other.command, &other.arguments)
            && self.only.is_subset(&other.only)
            && self.seeds >= other.seeds
            && self.deps >= other.deps
    }

    /// Whether this is the command of `other`, with nothing left out.
    pub(super) fn is_all_of(&self, other: &Extent) -> bool {
        self.command == other.command && self.only.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(line: &str, packages: Option<Vec<&str>>) -> Extent {
        Extent::of("test").given_to_cargo(line.split_whitespace().map(str::to_owned), packages)
    }

    #[test]
    fn a_run_covers_itself_and_its_parts_and_nothing_else() {
        for (wide, narrow, is_the_same) in [
            ("", "-q --locked -j 2 --color=never -- --nocapture --test-threads 1", true),
            ("-pa", "--package=a", true),
            ("-p a -p b", "-p b -p a", true),
            ("", "name", false),
            ("", "-- --skip slow", false),
            ("--workspace", "--workspace --exclude a", false),
            ("-p a", "-p a --lib", false),
            ("--release", "--release name", false),
            ("--features x", "--features=x --test it", false),
        ] {
            let (wide, narrow) = (extent(wide, None), extent(narrow, None));
            assert_eq!(
                (wide.covers(&narrow), narrow.covers(&wide)),
                (true, is_the_same),
                "{narrow:?}"
            );
        }
        for (a, b) in [("a", "a b"), ("-p a", "-p a -p b"), ("", "-F x"), ("", "-- --ignored")] {
            let (a, b) = (extent(a, None), extent(b, None));
            assert!(!a.covers(&b) && !b.covers(&a), "{a:?} {b:?}");
        }
    }

    #[test]
    fn a_run_in_one_members_folder_is_a_run_of_that_member() {
        assert_eq!(extent("", Some(vec!["a"])), extent("-p a", None));
        assert_eq!(extent("--workspace", Some(vec!["a"])), extent("", None));
    }

    #[test]
    fn an_unknown_flags_value_is_not_written_down() {
        let written = format!("{:?}", extent("--config token=secret --key=secret", None));
        assert!(!written.contains("secret"), "{written}");
    }
}
