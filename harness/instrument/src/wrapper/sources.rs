//! A unit's files, read and searched for candidates.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::dependencies::Dependencies;
use super::invocation::{Arguments, Invocation};
use super::messages::Span;
use super::mirror::Mirror;
use crate::files::{hash_of, normalize};
use crate::methods::Owner;
use crate::source::{self, Candidate, Edit, Edits, Macros, Outline, SourceFile};

pub(super) struct File {
    /// The path by which rustc opens it.
    pub(super) path: PathBuf,
    pub(super) source: SourceFile,
    pub(super) outline: Outline,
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
    /// The files that are not Rust, with their contents.
    data: Vec<(PathBuf, Vec<u8>)>,
    /// Each candidate, after the index of its file.
    pub(super) candidates: Vec<(usize, Candidate)>,
    pub(super) macros: Macros,
    pub(super) exposed_containers: Vec<Owner>,
    /// While this stays the same, so does the list of files.
    pub(super) layout: u64,
    /// While this stays the same, so does the meaning of other crates' calls.
    pub(super) interface: u64,
    /// While this stays the same, so does the meaning of each candidate.
    pub(super) question: u64,
}

impl Sources {
    pub(super) fn read(
        unit: &Invocation,
        paths: &[PathBuf],
        outside: &Dependencies,
    ) -> Result<Self> {
        let (mut texts, mut data) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for path in [&unit.input].into_iter().chain(paths) {
            let bytes = fs::read(path).with_context(|| format!("cannot read `{}`", path.display()));
            let is_rust = *path == unit.input || path.extension().is_some_and(|e| e == "rs");
            match (String::from_utf8(bytes?), seen.insert(normalize(path))) {
                (Ok(text), true) if is_rust => texts.push((path.clone(), SourceFile::new(text))),
                (text, _) => {
                    let bytes = text.map_or_else(|error| error.into_bytes(), String::into_bytes);
                    data.push((path.clone(), bytes));
                }
            }
        }

        let mut macros = Macros::default();
        let mut used = outside.containers.clone();
        let mut exposed = outside.containers.clone();
        for (_, file) in &texts {
            macros.add(file, true);
            for (owner, is_exposed) in file.containers() {
                used.insert(owner);
                exposed.extend(is_exposed.then_some(owner));
            }
        }
        texts.iter().for_each(|(_, file)| macros.add_aliases(file));
        used.extend([Owner::Slice, Owner::Filling]);
        let in_order = |set: &HashSet<Owner>| -> Vec<Owner> {
            Owner::ALL.into_iter().filter(|owner| set.contains(owner)).collect()
        };
        let methods = used.iter().flat_map(|owner| owner.methods()).collect();
        let found: Vec<(&SourceFile, Vec<Candidate>)> =
            texts.iter().map(|(_, file)| (file, source::candidates(file, &methods))).collect();
        let outlines = source::outline(&found, &macros);
        let candidates = found.into_iter().enumerate();
        let candidates: Vec<(usize, Candidate)> = candidates
            .flat_map(|(file, (_, list))| list.into_iter().map(move |c| (file, c)))
            .collect();

        let each = |part: fn(&Outline) -> u64| outlines.iter().map(part).collect::<Vec<_>>();
        let layout = hash_of((unit.meaning(), each(|outline| outline.layout)));
        // A second path to a Rust file is among the data, and its text is already counted.
        let not_rust = data.iter().filter(|(path, _)| path.extension().is_none_or(|e| e != "rs"));
        let not_rust: Vec<_> = not_rust.collect();
        let surroundings = hash_of((layout, outside.interface, not_rust));
        let interface = hash_of((surroundings, each(|outline| outline.interface)));
        let outlined: Vec<_> = texts.iter().map(|(_, file)| file).zip(&outlines).collect();
        let relevant = source::relevant(&outlined);
        // Answers go by index, and a declaration elsewhere can make a `collect` a candidate.
        let asked = candidates.iter().map(|(file, candidate)| {
            (file, relevant[*file].offsets.partition_point(|&start| start < candidate.name.start))
        });
        let hashes: Vec<u64> = relevant.iter().map(|file| file.hash).collect();
        let question = hash_of((surroundings, hashes, asked.collect::<Vec<_>>()));
        let files = texts.into_iter().zip(outlines).zip(relevant);
        let files = files.map(|(((path, source), outline), relevant)| File {
            relevant_tokens: relevant.offsets,
            path,
            source,
            outline,
        });
        Ok(Self {
            files: files.collect(),
            data,
            candidates,
            macros,
            exposed_containers: in_order(&exposed),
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

    pub(super) fn droppable_bytes(&self) -> usize {
        let bodies = self.files.iter().flat_map(|file| &file.outline.bodies);
        bodies.filter(|body| !body.is_asked_about).map(|body| body.bytes.len()).sum()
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
                let includes = file.source.absolute_includes();
                edits.extend(includes.map(|at| Edit::insert(at, format!("{prefix:?}, "))));
            }
            let edits = Edits::new(edits);
            mirror.write(&file.path, edits.apply(&file.source.text).as_bytes())?;
            draft.edits.push(edits);
            for name in [mirror.path_of(&file.path), mirror.public_name(&file.path)] {
                draft.by_name.insert(normalize(&name), index);
            }
        }
        Ok(draft)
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
    /// Adds the flags for compiling the copy, and returns the copy's root file.
    pub(super) fn select(&self, arguments: &mut Arguments) -> PathBuf {
        self.mirror.add_remaps(arguments, self.sources.paths());
        self.mirror.path_of(&self.sources.files[0].path)
    }

    pub(super) fn place(&self, span: &Span) -> Option<Place> {
        let file = *self.by_name.get(&normalize(Path::new(&span.file_name)))?;
        let (start, is_ours) = self.edits[file].original(span.byte_start);
        let (end, _) = self.edits[file].original(span.byte_end);
        Some(Place { file, bytes: start..end, is_ours })
    }
}
