//! Decides what happens to each site, and turns that into edits.

use std::collections::{BTreeMap, BTreeSet};

use ordcheck_files::normalized;

use super::imports::{Module, Modules};
use super::invocation::Invocation;
use super::messages::Message;
use super::mirror::Mirror;
use super::probe::Answers;
use super::sources::{Draft, Place, Sources};
use crate::Site;
use crate::source::{Candidate, Edit, Form};

pub(super) struct Rewrite<'a> {
    sources: &'a Sources,
    answers: &'a Answers,
    modules: Modules<'a>,
    /// Each site by its candidate's index, with the reason if it is left alone.
    sites: BTreeMap<usize, Option<String>>,
}

impl<'a> Rewrite<'a> {
    pub(super) fn new(sources: &'a Sources, answers: &'a Answers) -> Self {
        let mut rewrite =
            Self { sources, answers, modules: Modules::new(sources), sites: BTreeMap::new() };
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
            let method = candidate.method.name;
            let Some(answer) = answers.get(&index) else {
                let reason = unanswered(candidate).filter(|_| !is_quoted(*file));
                rewrite.sites.extend(reason.map(|reason| (index, Some(reason.to_owned()))));
                continue;
            };
            let calls = &candidate.enclosing_calls;
            let in_panic = |text: &&str| text.contains(&format!("{method}("));
            let objection = if candidate.is_exported {
                Some(EXPORTED)
            } else if candidate.in_attribute {
                Some("the call is inside an attribute")
            } else if is_quoted(*file) || rewrite.hosts(index).any(|m| is_quoted(m.file)) {
                Some("`include_str!` or `include_bytes!` also reads the file")
            } else if !calls.is_empty() && panics.iter().any(in_panic) {
                Some("a `should_panic` attribute quotes the call")
            } else if odd_words.contains(candidate.method.alias) {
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
            rewrite.sites.insert(index, objection);
        }
        rewrite
    }

    /// Each site that is renamed: its index, its file and the call.
    pub(super) fn renamed(&self) -> impl Iterator<Item = (usize, usize, &'a Candidate)> {
        self.sites.iter().filter(|(_, skipped)| skipped.is_none()).map(|(&index, _)| {
            let (file, candidate) = &self.sources.candidates[index];
            (index, *file, candidate)
        })
    }

    pub(super) fn leave_alone(&mut self, reasons: &BTreeMap<usize, String>) {
        self.sites.extend(reasons.iter().map(|(&index, reason)| (index, Some(reason.clone()))));
    }

    /// The modules in which the site needs the runtime's traits.
    fn hosts(&self, index: usize) -> impl Iterator<Item = Module> {
        let anchors = self.answers[&index].hosts.iter();
        let around = anchors.map(|&a| self.modules.around(a.file, self.sources.offset(a)));
        let calls = self.sources.candidates[index].1.enclosing_calls.iter();
        around.chain(calls.flat_map(|call| self.modules.made_by(&call.name)))
    }

    pub(super) fn edits(&self, edition: &str) -> Vec<Vec<Edit>> {
        let mut edits = vec![Vec::new(); self.sources.files.len()];
        let mut modules = BTreeSet::new();
        for (index, file, candidate) in self.renamed() {
            edits[file].push(Edit::replace(candidate.name.clone(), candidate.method.alias));
            edits[file].extend(candidate.rename_trait.clone());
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
        self.renamed().any(|(_, other, call)| other == file && line.contains(&call.name.start))
    }

    /// Whether this may be a lint about an import that only a renamed call has used.
    pub(super) fn has_made_unused(&self, message: &Message) -> bool {
        let is_named = |word: &str| message.message.split(['`', ':']).any(|part| part == word);
        message.code() == "unused_imports"
            && self.renamed().any(|(_, _, call)| match call.is_function {
                true => ["cmp", "self", call.method.name].into_iter().any(is_named),
                // A crate may import a method's trait although the prelude has it.
                false => ["Iterator", "Ord", "*"].into_iter().any(is_named),
            })
    }

    /// Each renamed site that one of rustc's errors is about, with the reason to leave it alone.
    pub(super) fn rejected(&self, draft: &Draft, errors: &[Message]) -> BTreeMap<usize, String> {
        let reason = |error: &Message| format!("rustc rejects the checked call: {}", error.message);
        let errors = errors.iter().filter(|error| !error.is_lint());
        errors.filter_map(|error| Some((self.blame(draft, error)?, reason(error)))).collect()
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
        let distances = self.renamed().filter_map(|(index, file, candidate)| {
            let least = places.iter().filter_map(|p| distance(file, candidate, p)).min()?;
            Some((least, index))
        });
        distances.min().map(|(_, index)| index)
    }

    /// Returns a function that takes our changes out of a line of rustc's JSON.
    pub(super) fn restorer(&self, draft: &Draft) -> impl Fn(&str) -> String + use<> {
        let mut changes = BTreeMap::new();
        for (_, file, candidate) in self.renamed() {
            changes.insert(candidate.method.alias.to_owned(), candidate.method.name.to_owned());
            if let Some(Edit { bytes, text }) = candidate.rename_trait.clone() {
                let rest = format!("::{}", candidate.method.alias);
                let theirs = &self.sources.files[file].source.text[bytes];
                changes.insert(text + &rest, format!("{theirs}{rest}"));
            }
        }
        // An alias may also be part of a longer word of the user's.
        let files = &self.sources.files;
        changes.retain(|alias, _| !files.iter().any(|file| file.source.text.contains(alias)));
        for text in draft.edits.iter().flat_map(|edits| edits.insertions()) {
            let quoted = serde_json::Value::from(text.trim_matches('\n')).to_string();
            changes.insert(quoted[1..quoted.len() - 1].to_owned(), String::new());
        }
        move |line| {
            let changes = changes.iter();
            changes.fold(line.to_owned(), |line, (ours, theirs)| line.replace(ours, theirs))
        }
    }

    pub(super) fn sites(&self, unit: &Invocation, mirror: &Mirror) -> Vec<Site> {
        let mut sites = Vec::new();
        for (index, skipped) in &self.sites {
            let (file, candidate) = &self.sources.candidates[*index];
            // Such a call counts once it has run, unless it is known to be std's and cannot be checked.
            let is_left_alone = skipped.is_some() && self.answers.contains_key(index);
            if candidate.method.is_idle_if_plain && !is_left_alone {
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
                    file: mirror.public_name(&file.path).display().to_string(),
                    line,
                    column,
                    method: candidate.method.name.to_owned(),
                    package: unit.package.clone(),
                    path: normalized(&unit.current_dir.join(&written.path)),
                    written_line: written.source.position(candidate.name.start).0,
                    skipped: skipped.clone(),
                });
            }
        }
        sites
    }
}

const EXPORTED: &str = "the call is in an exported macro, which other crates expand";

/// Why a candidate of which rustc said nothing is skipped, if it looks like a site all the same.
fn unanswered(candidate: &Candidate) -> Option<&'static str> {
    match candidate.form {
        Form::Value => Some("the method is passed as a value"),
        Form::Call { .. } => candidate.is_exported.then_some(EXPORTED),
    }
}
