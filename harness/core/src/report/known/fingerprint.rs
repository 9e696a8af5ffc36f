//! What stays the same about a finding while the code around it changes.
//!
//! That is its kind, its file, its function, and the words of its call. Identical calls in one
//! function are numbered, and an entry goes to the one whose surroundings are most like its own.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fmt, fs};

use ordcheck_instrument::{Expression, Expressions};
use regex::Regex;

use super::digest::digest;
use super::kinds::is_about_code;
use super::origin::Origin;
use super::{Entry, KnownFile};
use crate::report::{Finding, Place, Related, Severity};

/// How many words before and after a call go into each part of its context.
const CONTEXT_WORDS: [usize; 3] = [2, 6, 18];
const LONGEST_CODE: usize = 100;

/// The parts of a message that move: a package's version and a doctest's line.
static MOVING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[ @-]v?\d+\.\d+\.\d+[\w.+-]*| \(line \d+\)").expect("valid"));

/// What today's source has of an entry's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Gone,
    /// A call in the project's own code, whose site is known if it is reached.
    Call,
    /// Any site may show it, as for an `impl`.
    Anywhere,
    /// Its file is a dependency's, which is not at hand.
    InItsFile,
}

/// Makes the entry for each finding. Each source file is read once.
#[derive(Default)]
pub(super) struct Fingerprints {
    pub file: KnownFile,
    /// Whether a finding's user line can be the use of a macro, which is not where its fault is.
    has_macro_uses: bool,
    sources: HashMap<PathBuf, Arc<Source>>,
    /// The expressions of an item of a file, by their [`Source::words`].
    items: HashMap<(PathBuf, String), HashMap<String, Vec<Expression>>>,
}

struct Source {
    origin: Origin,
    code: Expressions,
}

impl Source {
    /// A dependency's next release may reword a call, and so only its name counts.
    fn words(&self, expression: &Expression) -> String {
        match self.origin.package {
            None => digest(&[&self.code.words(expression)], 8),
            Some(_) if self.code.is_an_item(expression) => String::new(),
            Some(_) => self.code.name(expression).to_owned(),
        }
    }

    fn context(&self, expression: &Expression) -> String {
        let sides = CONTEXT_WORDS.map(|count| self.code.words_around(expression, count));
        sides.iter().flatten().map(|words| digest(&[words], 1)).collect()
    }
}

impl Fingerprints {
    pub(super) fn new(file: KnownFile, has_macro_uses: bool) -> Self {
        Fingerprints { file, has_macro_uses, ..Fingerprints::default() }
    }

    /// The entry that `finding` has or would have, without the runs that found it.
    pub(super) fn entry(&mut self, finding: &Finding) -> Entry {
        let mut entry = Entry {
            kind: finding.kind,
            warning: finding.severity == Severity::Warning,
            package: None,
            file: None,
            item: None,
            code: MOVING.replace_all(&finding.message, "").into_owned(),
            through: None,
            fingerprint: String::new(),
            context: None,
            found_by: BTreeSet::new(),
        };
        let mut impls = finding.impls.iter().zip(&finding.related);
        if let Some(((path, _), first)) = impls.next() {
            let mut name = |((path, _), other): (&(PathBuf, u32), &Related)| {
                self.at(entry.clone(), path, &other.place, "").item.unwrap_or_default()
            };
            let others = Vec::from_iter(impls.map(&mut name)).join(", ");
            entry.through = Some(others).filter(|others| !others.is_empty());
            return self.at(entry, path, &first.place, "");
        }
        // A finding at no call is merely placed at its generator.
        let is_at_a_call = is_about_code(finding.kind) && finding.operation.is_some();
        let Some(site) = finding.place().filter(|_| is_at_a_call) else {
            return Entry { fingerprint: format!("{}:1", stem(&entry, &entry.code)), ..entry };
        };
        let path = finding.path.clone().unwrap_or_else(|| self.file.root.join(&site.file));
        let method = finding.operation.as_deref().unwrap_or_default();
        let is_a_caller = |line| finding.callers.iter().any(|caller| caller.line == line);
        let users = finding.user_line.as_ref();
        match users.filter(|it| !self.has_macro_uses || is_a_caller(it.place.line)) {
            Some(users) => {
                entry.through = Some(self.source(&path).origin.package.clone().unwrap_or_default());
                self.at(entry, &users.path, &users.place, method)
            }
            None => self.at(entry, &path, &site, method),
        }
    }

    /// `entry`, moved to `place` in the file at `path`.
    pub(super) fn at(&mut self, entry: Entry, path: &Path, place: &Place, method: &str) -> Entry {
        let source = self.source(path);
        let Origin { package, file } = source.origin.clone();
        let mut entry = Entry { package, file: Some(file), ..entry };
        let Some(expression) = source.code.at(place.line, place.column, method) else {
            // Without the source, only the line tells one fault from the next.
            (entry.item, entry.code) = (None, format!("{method} on line {}", place.line));
            return Entry { fingerprint: format!("{}:1", stem(&entry, &entry.code)), ..entry };
        };
        let item = source.code.item(&expression);
        entry.item = Some(item.to_owned()).filter(|item| !item.is_empty());
        entry.code = source.code.text(&expression);
        if let Some((end, _)) = entry.code.char_indices().nth(LONGEST_CODE) {
            entry.code.replace_range(end.., "…");
        }
        entry.context = Some(source.context(&expression));

        let words = source.words(&expression);
        let (stem, twins) = (stem(&entry, &words), self.in_item(path, item)[&words].clone());
        let index = twins.iter().position(|twin| twin.position() == expression.position());
        let number = self.numbers(&stem, &source, &twins)[index.unwrap_or_default()];
        Entry { fingerprint: format!("{stem}:{number}"), ..entry }
    }

    /// Looks for the code of `entry` in the project's own files.
    pub(super) fn trace(&mut self, entry: &Entry) -> Trace {
        let (None, Some(file), Some(_)) = (&entry.package, &entry.file, &entry.context) else {
            return if entry.package.is_some() { Trace::InItsFile } else { Trace::Anywhere };
        };
        let path = self.file.root.join(file);
        let (own_stem, number) = parts(&entry.fingerprint);
        let source = self.source(&path);
        let mut all = self.in_item(&path, entry.item.as_deref().unwrap_or_default()).iter();
        let twins = all.find(|(words, _)| stem(entry, words) == own_stem).map(|it| it.1.clone());
        match twins.filter(|twins| self.numbers(own_stem, &source, twins).contains(&number)) {
            None => Trace::Gone,
            Some(twins) if source.code.is_an_item(&twins[0]) || entry.through.is_some() => {
                Trace::Anywhere
            }
            Some(_) => Trace::Call,
        }
    }

    /// The number of each of `twins`: that of the entry which means it, or else one that is free.
    fn numbers(&self, stem: &str, source: &Source, twins: &[Expression]) -> Vec<usize> {
        let entries = self.file.entries.iter().filter(|it| parts(&it.fingerprint).0 == stem);
        let contexts: Vec<String> = twins.iter().map(|twin| source.context(twin)).collect();
        let (mut pairs, mut used) = (Vec::new(), BTreeSet::new());
        for entry in entries {
            let number = parts(&entry.fingerprint).1;
            used.insert(number);
            let known = entry.context.as_deref().unwrap_or_default().as_bytes();
            for (index, context) in contexts.iter().enumerate() {
                let both = context.as_bytes().chunks(2).zip(known.chunks(2));
                let likeness = both.filter(|(a, b)| a == b).count();
                pairs.push((Reverse(likeness), number.abs_diff(index + 1), index, number));
            }
        }
        pairs.sort();
        let (mut numbers, mut given) = (vec![None; twins.len()], BTreeSet::new());
        for (.., index, number) in pairs {
            if numbers[index].is_none() && given.insert(number) {
                numbers[index] = Some(number);
            }
        }
        let mut free = (1..).filter(|number| !used.contains(number));
        numbers.into_iter().filter_map(|number| number.or_else(|| free.next())).collect()
    }

    fn source(&mut self, path: &Path) -> Arc<Source> {
        let read = || Source {
            origin: Origin::of(path, &self.file.root),
            code: Expressions::new(fs::read_to_string(path).unwrap_or_default()),
        };
        Arc::clone(self.sources.entry(path.to_owned()).or_insert_with(|| Arc::new(read())))
    }

    fn in_item(&mut self, path: &Path, item: &str) -> &HashMap<String, Vec<Expression>> {
        let source = self.source(path);
        self.items.entry((path.to_owned(), item.to_owned())).or_insert_with(|| {
            let mut by_words: HashMap<_, Vec<_>> = HashMap::new();
            for expression in source.code.in_item(item) {
                by_words.entry(source.words(&expression)).or_default().push(expression);
            }
            by_words
        })
    }
}

impl fmt::Debug for Fingerprints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.fmt(f)
    }
}

/// The part of a fingerprint that identical calls share.
fn stem(entry: &Entry, words: &str) -> String {
    let names = [&entry.package, &entry.file, &entry.item, &entry.through];
    let [package, file, item, through] = names.map(|name| name.as_deref().unwrap_or_default());
    digest(&[&entry.kind.to_string(), package, file, item, through, words], 8)
}

fn parts(fingerprint: &str) -> (&str, usize) {
    let (stem, number) = fingerprint.split_once(':').unwrap_or((fingerprint, ""));
    (stem, number.parse().unwrap_or_default())
}
