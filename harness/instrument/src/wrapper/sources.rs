//! A unit's files, read and searched for candidates.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use ordcheck_files::normalized;
use serde::{Deserialize, Serialize};

use super::dep_info::DepInfo;
use super::dependencies::Outside;
use super::invocation::{Arguments, Invocation};
use super::messages::Span;
use super::mirror::Mirror;
use super::{compile, ecosystem};
use crate::catalogue::may_hold_a_site;
use crate::files::hash_of;
use crate::source::{self, Candidate, Edit, Edits, Macros, NamedPath, Outline, SourceFile};

pub(super) struct File {
    /// The path by which rustc opens it.
    pub(super) path: PathBuf,
    pub(super) source: SourceFile,
    pub(super) outline: Outline,
    pub(super) includes: Vec<NamedPath>,
    /// The offsets of the tokens that rustc's answers depend on.
    relevant_tokens: Vec<usize>,
}

/// A token, named so that edits which leave the question the same do not change the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Anchor {
    pub(super) file: usize,
    token: usize,
}

/// The root file comes first.
pub(super) struct Sources {
    pub(super) files: Vec<File>,
    /// The other files that rustc reads, with their contents.
    data: Vec<(PathBuf, Vec<u8>)>,
    /// Each candidate, after the index of its file.
    pub(super) candidates: Vec<(usize, Candidate)>,
    pub(super) macros: Macros,
    /// Variables such as `OUT_DIR`, which lead to generated code that has a candidate.
    generated: Vec<(String, PathBuf)>,
    /// Whether every `Ord` that the unit can use is std's own, or derived.
    pub(super) has_only_lawful_orders: bool,
    /// While this stays the same, so does the list of files.
    pub(super) layout: u64,
    /// While this stays the same, so does the meaning of other crates' calls.
    pub(super) interface: u64,
    /// While this stays the same, so does the meaning of each candidate.
    pub(super) question: u64,
}

impl Sources {
    pub(super) fn read(unit: &Invocation, listed: &DepInfo, dependencies: Outside) -> Result<Self> {
        let (mut texts, mut data) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        let is_rust =
            |path: &Path| path == unit.input || path.extension().is_some_and(|e| e == "rs");
        // Code may be included from a file of any name. If it was data, rustc gives no answer.
        let may_be_code = |text: &str| may_hold_a_site(text) || text.contains("include");
        let mut other_contents = Vec::new();
        for path in [&unit.input].into_iter().chain(&listed.files) {
            let bytes =
                fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))?;
            other_contents.extend((!is_rust(path)).then(|| hash_of(&bytes)));
            match (String::from_utf8(bytes), seen.insert(normalized(path))) {
                (Ok(text), true) if is_rust(path) || may_be_code(&text) => {
                    texts.push((
                        path.clone(),
                        SourceFile::new(ecosystem::text_of(unit, path, text)),
                    ));
                }
                (text, _) => {
                    let bytes = text.map_or_else(|error| error.into_bytes(), String::into_bytes);
                    data.push((path.clone(), bytes));
                }
            }
        }

        let mut macros = Macros::default();
        texts.iter().for_each(|(_, file)| macros.add(file, true));
        texts.iter().for_each(|(_, file)| macros.add_aliases(file));
        let has_only_lawful_orders = dependencies.has_only_lawful_orders
            && !texts.iter().any(|(_, file)| source::may_define_an_order(file));
        let mut found: Vec<(&SourceFile, Vec<Candidate>)> =
            texts.iter().map(|(_, file)| (file, source::candidates(file))).collect();
        for (_, list) in found.iter_mut().filter(|_| has_only_lawful_orders) {
            list.retain(|candidate| !candidate.method.is_idle_if_plain);
        }
        let outlines = source::outline(&found, &macros);
        let candidates = found.into_iter().enumerate();
        let candidates: Vec<(usize, Candidate)> = candidates
            .flat_map(|(file, (_, list))| list.into_iter().map(move |c| (file, c)))
            .collect();

        let each = |part: fn(&Outline) -> u64| outlines.iter().map(part).collect::<Vec<_>>();
        let values: Vec<_> = listed.variables.iter().map(env::var_os).collect();
        let layout = hash_of((unit.meaning(), &values, each(|outline| outline.layout)));
        let surroundings =
            hash_of((layout, dependencies.interface, has_only_lawful_orders, other_contents));
        let interface = hash_of((surroundings, each(|outline| outline.interface)));
        let outlined: Vec<_> = texts.iter().map(|(_, file)| file).zip(&outlines).collect();
        let relevant = source::relevant(&outlined);
        let hashes: Vec<u64> = relevant.iter().map(|file| file.hash).collect();
        let question = hash_of((surroundings, hashes));
        let leads_to_a_candidate = |value: &PathBuf| {
            value.starts_with(&unit.target_dir)
                && candidates.iter().any(|(file, _)| texts[*file].0.starts_with(value))
        };
        let generated = listed.variables.iter().zip(values).filter_map(|(name, value)| {
            Some((name.clone(), value.map(PathBuf::from).filter(leads_to_a_candidate)?))
        });
        let generated = generated.collect();
        let files = texts.into_iter().zip(outlines).zip(relevant);
        let files = files.map(|(((path, source), outline), relevant)| File {
            relevant_tokens: relevant.offsets,
            includes: source.includes(&|name| env::var(name).ok()),
            path,
            source,
            outline,
        });
        Ok(Self {
            files: files.collect(),
            data,
            candidates,
            macros,
            generated,
            has_only_lawful_orders,
            layout,
            interface,
            question,
        })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        let data = self.data.iter().map(|(path, _)| &**path);
        self.files.iter().map(|file| &*file.path).chain(data)
    }

    pub(super) fn anchor(&self, file: usize, offset: usize) -> Anchor {
        let after = self.files[file].relevant_tokens.partition_point(|&start| start <= offset);
        Anchor { file, token: after.saturating_sub(1) }
    }

    pub(super) fn offset(&self, anchor: Anchor) -> usize {
        self.files[anchor.file].relevant_tokens[anchor.token]
    }

    /// Adds the edits that empty each body that is not asked about.
    pub(super) fn drop_other_bodies(&self, edits: &mut [Vec<Edit>]) {
        for (file, edits) in self.files.iter().zip(edits) {
            let others = file.outline.bodies.iter().filter(|body| !body.is_asked_about);
            edits.extend(others.map(|body| Edit::replace(body.bytes.clone(), "loop{}")));
        }
    }

    /// Writes the files, with one list of edits for each, into the mirror.
    pub(super) fn write<'a>(
        &'a self,
        mirror: &'a Mirror,
        edits: Vec<Vec<Edit>>,
    ) -> Result<Draft<'a>> {
        for (path, bytes) in &self.data {
            mirror.write(path, bytes)?;
        }
        let mut draft = Draft { sources: self, mirror, edits: Vec::new(), by_name: HashMap::new() };
        for (index, (file, mut edits)) in self.files.iter().zip(edits).enumerate() {
            if let Some(prefix) = mirror.absolute_prefix() {
                edits.extend(self.redirections(file, prefix));
            }
            let edits = Edits::new(edits);
            mirror.write(&file.path, edits.apply(&file.source.text).as_bytes())?;
            draft.edits.push(edits);
            for name in [mirror.path_of(&file.path), mirror.public_name(&file.path)] {
                draft.by_name.insert(normalized(&name), index);
            }
        }
        for (_, folder) in self.redirected_variables(mirror) {
            mirror.complete(folder).context("cannot link the generated files")?;
        }
        Ok(draft)
    }

    /// The edits that lead each absolute path of a file with candidates into the mirror.
    fn redirections(&self, file: &File, prefix: &str) -> Vec<Edit> {
        let is_listed = |path: &&NamedPath| {
            path.text.starts_with('/')
                && self.files.iter().any(|file| file.path.to_string_lossy().starts_with(&path.text))
        };
        let is_led_by_variable = |path: &NamedPath| {
            let mut values = self.generated.iter().map(|(_, value)| value.to_string_lossy());
            path.is_from_variable && values.any(|value| path.text.starts_with(&*value))
        };
        let mut edits = Vec::new();
        for path in file.includes.iter().filter(is_listed).filter(|path| !is_led_by_variable(path))
        {
            edits.push(Edit::insert(path.bytes.start, format!("concat!({prefix:?}, ")));
            edits.push(Edit::insert(path.bytes.end, " /**/)"));
        }
        for path in file.source.module_paths().iter().filter(is_listed) {
            let literal = format!("{:?}", format!("{prefix}{}", path.text));
            edits.push(Edit::replace(path.bytes.clone(), literal));
        }
        edits
    }

    /// Another crate's macro may do the including, so for generated code the variable is changed.
    fn redirected_variables(&self, mirror: &Mirror) -> &[(String, PathBuf)] {
        if mirror.absolute_prefix().is_some() { &self.generated } else { &[] }
    }
}

/// What is in the mirror now.
pub(super) struct Draft<'a> {
    sources: &'a Sources,
    mirror: &'a Mirror,
    pub(super) edits: Vec<Edits>,
    by_name: HashMap<PathBuf, usize>,
}

/// A span of rustc's, in the user's own text.
pub(super) struct Place {
    pub(super) file: usize,
    pub(super) bytes: Range<usize>,
    /// Whether the span starts in text that we inserted.
    pub(super) is_ours: bool,
}

impl Place {
    pub(super) fn holds(&self, file: usize, bytes: &Range<usize>) -> bool {
        self.file == file && self.bytes.start <= bytes.start && bytes.end <= self.bytes.end
    }
}

impl Draft<'_> {
    /// rustc with `arguments`, on the copy in place of the unit's own source.
    pub(super) fn command(
        &self,
        unit: &Invocation,
        mut arguments: Arguments,
        scratch: &Path,
    ) -> Result<Command> {
        self.mirror.add_remaps(&mut arguments, self.sources.paths());
        let input = self.mirror.path_of(&self.sources.files[0].path);
        let mut command = compile::rustc(unit, &input, arguments, scratch)?;
        for (name, value) in self.sources.redirected_variables(self.mirror) {
            command.env(name, self.mirror.path_of(value));
        }
        Ok(command)
    }

    pub(super) fn place(&self, span: &Span) -> Option<Place> {
        let file = *self.by_name.get(&normalized(Path::new(&span.file_name)))?;
        let (start, is_ours) = self.edits[file].original(span.byte_start);
        let (end, _) = self.edits[file].original(span.byte_end);
        Some(Place { file, bytes: start..end, is_ours })
    }
}
