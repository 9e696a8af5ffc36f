//! Decides what happens to each site, and turns that into edits.

use std::collections::{BTreeMap, BTreeSet};

use super::imports::{Module, Modules};
use super::messages::Message;
use super::probe::Answers;
use super::sources::{Draft, Place, Sources};
use super::unit::Workshop;
use crate::Site;
use crate::files::{hash_of, normalize};
use crate::methods::{Owner, Printer};
use crate::source::{Candidate, Edit, Form};

/// The form that a site calls, or why it is left alone.
pub(super) type Choice = Result<Printer, String>;

pub(super) struct Rewrite<'a> {
    sources: &'a Sources,
    answers: &'a Answers,
    modules: Modules<'a>,
    /// By the candidate's index.
    pub(super) choices: BTreeMap<usize, Choice>,
}

impl<'a> Rewrite<'a> {
    /// Starts each site that may be renamed with the form that prints elements.
    pub(super) fn new(sources: &'a Sources, answers: &'a Answers) -> Self {
        let mut rewrite =
            Self { sources, answers, modules: Modules::new(sources), choices: BTreeMap::new() };
        let files = || sources.files.iter().map(|file| &file.source);
        let quoted_names: BTreeSet<&str> = files()
            .flat_map(|file| file.quoted_files())
            .filter_map(|path| path.rsplit(['/', '\\']).next())
            .collect();
        let is_quoted = |file: usize| {
            let name = sources.files[file].path.file_name().unwrap_or_default();
            quoted_names.contains(&*name.to_string_lossy())
        };
        let panics: Vec<&str> = files().flat_map(|file| file.expected_panics()).collect();
        let odd_words: BTreeSet<&str> = files().flat_map(|file| file.mixed_case_words()).collect();

        for (index, (file, candidate)) in sources.candidates.iter().enumerate() {
            let method = candidate.method;
            let Some(answer) = answers.get(&index) else {
                let choice = unanswered(candidate).map(|reason| (index, Err(reason.to_owned())));
                rewrite.choices.extend(choice);
                continue;
            };
            let calls = &candidate.enclosing_calls;
            let is_taken = |printer: Printer| odd_words.contains(&*printer.alias(method));
            let in_panic = |text: &&str| text.contains(&format!("{method}("));
            let objection = if candidate.is_exported {
                Some(EXPORTED)
            } else if candidate.in_attribute {
                Some("the call is inside an attribute")
            } else if is_quoted(*file) || rewrite.hosts(index).any(|m| is_quoted(m.file)) {
                Some("`include_str!` or `include_bytes!` also reads the file")
            } else if !calls.is_empty() && panics.iter().any(in_panic) {
                Some("a `should_panic` attribute quotes the call")
            } else if is_taken(Printer::Shown) || is_taken(Printer::Opaque) {
                Some("the crate already uses the name of the checked method")
            } else {
                answer.objection.as_deref()
            };
            let from_macros = || {
                let mut calls = calls.iter();
                calls
                    .find_map(|call| sources.macros.objection(&call.name, method, call.in_function))
            };
            let objection = objection.map(str::to_owned).or_else(from_macros);
            rewrite.choices.insert(index, objection.map_or(Ok(Printer::Shown), Err));
        }
        rewrite
    }

    /// Each site that is renamed: its index, its file, the call and the form.
    pub(super) fn renamed(&self) -> impl Iterator<Item = (usize, usize, &'a Candidate, Printer)> {
        self.choices.iter().filter_map(|(&index, choice)| {
            let (file, candidate) = &self.sources.candidates[index];
            Some((index, *file, candidate, *choice.as_ref().ok()?))
        })
    }

    /// The modules in which the site needs the runtime's traits.
    fn hosts(&self, index: usize) -> impl Iterator<Item = Module> {
        let anchors = self.answers[&index].hosts.iter();
        let around = anchors.map(|&a| self.modules.around(a.file, self.sources.offset(a)));
        let calls = self.sources.candidates[index].1.enclosing_calls.iter();
        around.chain(calls.flat_map(|call| self.modules.made_by(&call.name)))
    }

    /// A name for a site that outlives edits of other lines.
    pub(super) fn line_key(&self, index: usize) -> u64 {
        let (file, candidate) = &self.sources.candidates[index];
        let file = &self.sources.files[*file];
        let line = file.source.line_around(candidate.name.start);
        hash_of((&file.path, line, candidate.method))
    }

    pub(super) fn edits(&self, edition: &str) -> Vec<Vec<Edit>> {
        let mut edits = vec![Vec::new(); self.sources.files.len()];
        let mut modules = BTreeSet::new();
        for (index, file, candidate, printer) in self.renamed() {
            let alias = printer.alias(candidate.method);
            edits[file].push(Edit::replace(candidate.name.clone(), alias));
            modules.extend(self.hosts(index));
            let calls = candidate.enclosing_calls.iter();
            let from_std = calls.filter(|call| self.sources.macros.is_from_std(&call.name));
            let messages = from_std.filter_map(|call| call.keep_message.clone());
            edits[file].extend(messages.filter(|edit| !self.moves_a_site(file, edit)));
        }
        for module in modules {
            edits[module.file].push(self.modules.import(module, edition));
        }
        edits
    }

    fn moves_a_site(&self, file: usize, edit: &Edit) -> bool {
        let at = edit.bytes.start;
        let rest = &self.sources.files[file].source.text[at..];
        let line = at..at + rest.find('\n').unwrap_or(rest.len());
        self.renamed().any(|(_, other, call, _)| other == file && line.contains(&call.name.start))
    }

    /// Moves each site that an error blames one step towards the original. Returns whether any did.
    pub(super) fn demote(&mut self, draft: &Draft, errors: &[Message]) -> bool {
        let errors = errors.iter().filter(|error| !error.is_lint());
        let mut blamed: BTreeMap<usize, &Message> =
            errors.clone().filter_map(|error| Some((self.blame(draft, error)?, error))).collect();
        // Better to print no elements in this crate than to check nothing in it.
        if blamed.is_empty()
            && let Some(error) = errors.clone().find(|error| error.message.contains("Debug"))
        {
            let shown = self.renamed().filter(|&(.., printer)| printer == Printer::Shown);
            blamed.extend(shown.map(|(index, ..)| (index, error)));
        }
        for (&index, error) in &blamed {
            let fills_other_type = Owner::Filling.has(self.sources.candidates[index].1.method)
                && !["Debug", "BTree", "BinaryHeap"].iter().any(|w| error.message.contains(w));
            let lower = match self.choices[&index] {
                Ok(Printer::Shown) if !fills_other_type => Ok(Printer::Opaque),
                _ => Err(format!("{REJECTED}: {}", error.message)),
            };
            self.choices.insert(index, lower);
        }
        !blamed.is_empty()
    }

    /// The site whose name or type an error marks, or else the smallest whose call it touches.
    fn blame(&self, draft: &Draft, error: &Message) -> Option<usize> {
        let places: Vec<Place> = error.spans.iter().filter_map(|s| draft.place(s)).collect();
        let distance = |file: usize, candidate: &Candidate, place: &Place| {
            let Form::Call { close, .. } = candidate.form else {
                return None;
            };
            let call = candidate.name.start..close + 1;
            let gap = self.sources.files[file].source.text.get(place.bytes.end..call.start);
            if place.file != file {
                None
            } else if place.holds(file, &candidate.name) {
                Some(place.bytes.len() - candidate.name.len())
            } else if matches!(gap, Some("::" | ">::")) {
                Some(1)
            } else {
                call.contains(&place.bytes.start).then(|| call.len())
            }
        };
        let distances = self.renamed().filter_map(|(index, file, candidate, _)| {
            let least = places.iter().filter_map(|p| distance(file, candidate, p)).min()?;
            Some((least, index))
        });
        distances.min().map(|(_, index)| index)
    }

    /// Returns a function that takes our changes out of a line of rustc's JSON.
    pub(super) fn restorer(&self, draft: &Draft) -> impl Fn(&str) -> String + use<> {
        let mut changes = BTreeMap::new();
        for (_, _, candidate, printer) in self.renamed() {
            changes.insert(printer.alias(candidate.method), candidate.method);
        }
        // An alias may also be part of a longer word of the user's.
        let files = &self.sources.files;
        changes.retain(|alias, _| !files.iter().any(|file| file.source.text.contains(alias)));
        for text in draft.edits.iter().flat_map(|edits| edits.insertions()) {
            let quoted = serde_json::Value::from(text.trim_matches('\n')).to_string();
            changes.insert(quoted[1..quoted.len() - 1].to_owned(), "");
        }
        move |line| {
            let changes = changes.iter();
            changes.fold(line.to_owned(), |line, (ours, theirs)| line.replace(ours, theirs))
        }
    }

    pub(super) fn sites(&self, shop: &Workshop) -> Vec<Site> {
        let mut sites = Vec::new();
        for (index, choice) in &self.choices {
            let (file, candidate) = &self.sources.candidates[*index];
            // Only the runtime's bounds can tell that such a call fills some other type.
            let is_rejected = choice.as_ref().is_err_and(|reason| reason.starts_with(REJECTED));
            if is_rejected && Owner::Filling.has(candidate.method) {
                continue;
            }
            let written = &self.sources.files[*file];
            let anchors = self.answers.get(index).into_iter().flat_map(|a| &a.locations);
            let mut locations: Vec<_> =
                anchors.map(|&a| (a.file, self.sources.offset(a))).collect();
            if locations.is_empty() || candidate.is_exported {
                locations = vec![(*file, candidate.name.start)];
            }
            for (file, offset) in locations {
                let file = &self.sources.files[file];
                let (line, column) = file.source.position(offset);
                sites.push(Site {
                    file: shop.mirror.public_name(&file.path).display().to_string(),
                    line,
                    column,
                    method: candidate.method.to_owned(),
                    package: shop.unit.package.clone(),
                    path: normalize(&shop.unit.current_dir.join(&written.path)),
                    written_line: written.source.position(candidate.name.start).0,
                    skipped: choice.clone().err(),
                });
            }
        }
        sites
    }
}

const REJECTED: &str = "rustc rejects the checked call";
const EXPORTED: &str = "the call is in an exported macro, which other crates expand";

/// Why a candidate of which rustc said nothing is skipped, if it looks like a site all the same.
fn unanswered(candidate: &Candidate) -> Option<&'static str> {
    let has_rare_name = Owner::Slice.has(candidate.method);
    match candidate.form {
        Form::Value => Some("the method is passed as a value"),
        Form::Call { .. } => (candidate.is_exported && has_rare_name).then_some(EXPORTED),
    }
}
