//! What `macro_rules!` macros do with their arguments, as far as renaming a method can tell.

use std::collections::{HashMap, HashSet};

use super::file::{Role, SourceFile};
use super::lexer::Kind;

/// std's macros that evaluate their arguments and show them to nobody, but in a failure.
const PLAIN: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
    eprint eprintln format format_args matches panic pin print println thread_local todo try \
    unimplemented unreachable vec write writeln";

/// Fragments that cannot hold a call.
const SMALL_FRAGMENTS: [&str; 7] = ["ident", "ty", "path", "literal", "lifetime", "vis", "meta"];

/// Every definition that has one name, taken together.
#[derive(Debug, Default)]
struct Definition {
    is_local: bool,
    stringifies: bool,
    /// The words that its rules match literally.
    matched: HashSet<String>,
    /// The words in its expansions, which include the macros that it calls.
    mentioned: HashSet<String>,
}

/// The macros of a crate, and of those dependencies that have been added.
#[derive(Debug, Default)]
pub(crate) struct Macros {
    definitions: HashMap<String, Definition>,
}

impl Macros {
    pub(crate) fn add(&mut self, file: &SourceFile, is_local: bool) {
        for (index, _) in file.words().filter(|&(_, word)| word == "macro_rules") {
            let rules = index + 3;
            if file.at(index + 1) == "!" && file.is(rules, Kind::Open) {
                let name = file.at(index + 2).to_owned();
                let definition = self.definitions.entry(name).or_default();
                definition.is_local |= is_local;
                definition.add_rules(file, rules);
            }
        }
    }

    /// Follows `use a as b`. Call it for each file once all definitions are added.
    pub(crate) fn add_aliases(&mut self, file: &SourceFile) {
        for (index, _) in file.words().filter(|&(_, word)| word == "as") {
            let original = file.before(index, 1);
            if self.definitions.contains_key(original) || is_std_stringifier(original) {
                let alias = self.definitions.entry(file.at(index + 1).to_owned());
                alias.or_default().mentioned.insert(original.to_owned());
            }
        }
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.definitions.contains_key(name) || is_plain(name) || is_std_stringifier(name)
    }

    /// Whether the macro is std's own, and not one of the same name.
    pub(crate) fn is_from_std(&self, name: &str) -> bool {
        is_plain(name) && !self.definitions.contains_key(name)
    }

    /// The macros whose expansion may hold one of `words`, directly or through other macros.
    pub(super) fn reaching<'a>(&'a self, words: impl Iterator<Item = &'a str>) -> HashSet<&'a str> {
        let mut reached: HashSet<&str> = words.collect();
        let mut pending: Vec<&str> = reached.iter().copied().collect();
        while let Some(word) = pending.pop() {
            for (name, definition) in &self.definitions {
                if definition.mentioned.contains(word) && reached.insert(name) {
                    pending.push(name);
                }
            }
        }
        reached
    }

    /// Why `method` must keep its name in the arguments of the macro `name`, if it must.
    pub(crate) fn objection(&self, name: &str, method: &str, in_function: bool) -> Option<String> {
        // A library's assertion shows the text only when it fails, as std's does.
        let is_assertion = name.contains("assert") && !name.contains("snapshot");
        if !self.knows(name) {
            return (!in_function && !is_assertion)
                .then(|| format!("`{name}!` is a macro whose rules cannot be read"));
        }
        let mut stringifies = is_std_stringifier(name);
        let mut pending = vec![name];
        let mut seen = HashSet::from([name]);
        while let Some(current) = pending.pop() {
            let Some(definition) = self.definitions.get(current) else {
                continue;
            };
            if definition.matched.contains(method) {
                return Some(format!("`{name}!` matches on the name `{method}`"));
            }
            // A test generator prints its parameters, not the body of the function.
            let is_harmless = !definition.is_local && (is_assertion || in_function);
            stringifies |= definition.stringifies && !is_harmless;
            let is_alias = definition.mentioned.len() == 1;
            stringifies |= is_alias && definition.mentioned.iter().any(|w| is_std_stringifier(w));
            let words = definition.mentioned.iter().map(String::as_str);
            pending.extend(words.filter(|word| seen.insert(word)));
        }
        stringifies.then(|| format!("`{name}!` turns the call into text"))
    }
}

impl Definition {
    fn add_rules(&mut self, file: &SourceFile, rules: usize) {
        let mut small = HashSet::new();
        let parts = file.siblings_from(rules + 1);
        for part in parts.filter(|&part| file.is(part, Kind::Open)) {
            let is_matcher = file.role(part) == Role::Matcher;
            if is_matcher {
                small.clear();
            }
            for (index, word) in file.words_in(file.inside(part)) {
                if file.before(index, 1) == "$" {
                    if is_matcher && SMALL_FRAGMENTS.contains(&file.at(index + 2)) {
                        small.insert(word);
                    }
                } else if is_matcher {
                    self.matched.insert(word.to_owned());
                } else {
                    // A method is no macro, whatever its name.
                    if file.before(index, 1) != "." {
                        self.mentioned.insert(word.to_owned());
                    }
                    if is_std_stringifier(word) && file.is(index + 2, Kind::Open) {
                        let mut quoted = file.words_in(file.inside(index + 2));
                        self.stringifies |= quoted
                            .any(|(at, word)| file.before(at, 1) == "$" && !small.contains(word));
                    }
                }
            }
        }
    }
}

fn is_plain(name: &str) -> bool {
    PLAIN.split_whitespace().any(|plain| plain == name)
}

fn is_std_stringifier(name: &str) -> bool {
    matches!(name, "stringify" | "dbg")
}
