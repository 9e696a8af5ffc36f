//! Asks rustc which candidates are std's methods.
//!
//! Each candidate gets one argument too many. rustc's error for that has a note that points at the
//! method's definition, in every expansion of a macro, and even without std's source.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::compile;
use super::dep_info::DepInfo;
use super::invocation::Invocation;
use super::messages::Message;
use super::mirror::Mirror;
use super::sources::{Anchor, Draft, Sources};
use crate::catalogue;
use crate::source::{Edit, Form};

/// A call with a known answer. Without its error, rustc stopped before it checked types.
const SENTINEL: &str = "\nfn __ordcheck_probe(slice: &[u8]) { slice.binary_search(&0, ()); }\n";

/// Each round drops the candidates that broke a macro, which may uncover more.
const ROUNDS: usize = 4;

/// What rustc said of a candidate that is std's in at least one expansion.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Answer {
    /// What `Location` gives, for each use.
    pub(super) locations: BTreeSet<Anchor>,
    /// The call, and the use of each macro that leads to it.
    pub(super) hosts: BTreeSet<Anchor>,
    /// Why it cannot be renamed, if the answer already shows that.
    pub(super) objection: Option<String>,
}

/// Answers by the candidate's index. Code that is configured out has none.
pub(super) type Answers = BTreeMap<usize, Answer>;

/// rustc checks the types of a draft, builds nothing, and writes only into `scratch`.
pub(super) fn ask(
    unit: &Invocation,
    mirror: &Mirror,
    sources: &Sources,
    scratch: &Path,
) -> Result<Answers> {
    let dep_info = scratch.join("question.d");
    let arguments =
        unit.for_question(&format!("metadata,dep-info={}", dep_info.display()), scratch);
    let mut dropped = BTreeSet::new();
    let mut drops_bodies = true;
    let mut round = 0;
    loop {
        round += 1;
        let draft = sources.write(mirror, edits(sources, &dropped, drops_bodies))?;
        let command = draft.command(unit, arguments.clone(), scratch)?;
        let Some(errors) = compile::errors_of(command)? else {
            // Even the sentinel is gone: an attribute configures out the whole crate.
            return Ok(Answers::new());
        };
        let is_sentinel = |error: &&Message| {
            let place = error.primary().and_then(|span| draft.place(span));
            error.is_wrong_argument_count() && place.is_some_and(|place| place.is_ours)
        };
        let library = errors.iter().find(is_sentinel).and_then(library_folder);
        let broken = broken_macro_arguments(sources, &draft, &errors);
        let is_last = round == ROUNDS;
        match library {
            Some(library) if broken.is_empty() || is_last => {
                let mut answers = read_answers(sources, &draft, &errors, &library);
                for index in dropped.into_iter().chain(broken) {
                    let objection = "a macro accepts the call only as it is written".to_owned();
                    answers.entry(index).or_default().objection = Some(objection);
                }
                object_to_unreached(&mut answers, sources, mirror, &DepInfo::read(&dep_info)?);
                return Ok(answers);
            }
            None if is_last || (broken.is_empty() && !drops_bodies) => {
                let cause = errors.first().map_or("no message", |error| &error.message);
                bail!("rustc stopped before it resolved methods: {cause}");
            }
            _ if broken.is_empty() => drops_bodies = false,
            _ => dropped.extend(broken),
        }
    }
}

/// rustc saw no edit in a file that it read from its real place, so its calls are counted here.
fn object_to_unreached(answers: &mut Answers, sources: &Sources, mirror: &Mirror, read: &DepInfo) {
    for (index, (file, _)) in sources.candidates.iter().enumerate() {
        let path = &sources.files[*file].path;
        let is_code = path.extension().is_some_and(|ending| ending == "rs");
        if is_code && read.files.contains(path) && !read.files.contains(&mirror.path_of(path)) {
            let objection = "a macro includes the file by its absolute path".to_owned();
            answers.entry(index).or_default().objection = Some(objection);
        }
    }
}

fn edits(sources: &Sources, dropped: &BTreeSet<usize>, drops_bodies: bool) -> Vec<Vec<Edit>> {
    let mut edits = vec![Vec::new(); sources.files.len()];
    edits[0].push(Edit::insert(sources.files[0].source.text.len(), SENTINEL));
    for (index, (file, candidate)) in sources.candidates.iter().enumerate() {
        if let (Form::Call { close, ends_open }, false) =
            (&candidate.form, dropped.contains(&index))
        {
            edits[*file].push(Edit::insert(*close, if *ends_open { "()" } else { ",()" }));
        }
    }
    if drops_bodies {
        sources.drop_other_bodies(&mut edits);
    }
    edits
}

/// The path of std's `library` folder, as this toolchain spells it.
fn library_folder(sentinel: &Message) -> Option<String> {
    let file = sentinel.definition_file()?;
    Some(file[..file.rfind("core/src/slice/")?].to_owned())
}

/// The candidates whose surplus argument a macro did not accept.
fn broken_macro_arguments(sources: &Sources, draft: &Draft, errors: &[Message]) -> BTreeSet<usize> {
    let mut broken = BTreeSet::new();
    // Errors in a macro's syntax have no code, unlike those about types.
    let spans = errors.iter().filter(|error| !error.has_code()).flat_map(|error| &error.spans);
    for place in spans.flat_map(|span| span.chain()).filter_map(|span| draft.place(span)) {
        for (index, (file, candidate)) in sources.candidates.iter().enumerate() {
            let in_macro =
                !candidate.enclosing_calls.is_empty() || !candidate.defining_macros.is_empty();
            if let Form::Call { close, .. } = candidate.form
                && (in_macro || candidate.in_attribute)
                && place.holds(*file, &(close..close))
            {
                broken.insert(index);
            }
        }
    }
    broken
}

fn read_answers(sources: &Sources, draft: &Draft, errors: &[Message], library: &str) -> Answers {
    let mut answers = Answers::new();
    let mut others = BTreeSet::new();
    for error in errors.iter().filter(|error| error.is_wrong_argument_count()) {
        let Some(span) = error.primary() else { continue };
        let Some(place) = draft.place(span) else { continue };
        // The span may also hold a path before the name, and a turbofish after it.
        let after = sources.candidates.partition_point(|(file, candidate)| {
            (*file, candidate.name.end) <= (place.file, place.bytes.end)
        });
        let Some(index) = after.checked_sub(1) else { continue };
        let (file, candidate) = &sources.candidates[index];
        if !place.holds(*file, &candidate.name) {
            continue;
        }
        let defined_in = error.definition_file();
        let defined_in = defined_in.as_ref().and_then(|file| file.strip_prefix(library));
        if defined_in.is_some_and(|file| catalogue::is_checked(candidate.method.name, file)) {
            let answer = answers.entry(index).or_default();
            let places = span.chain().filter_map(|span| draft.place(span));
            let chain: Vec<Anchor> =
                places.map(|p| sources.anchor(p.file, p.bytes.start)).collect();
            answer.locations.extend(chain.last());
            answer.hosts.extend(chain);
        } else {
            others.insert(index);
        }
    }
    for (_, answer) in answers.iter_mut().filter(|(index, _)| others.contains(index)) {
        let objection = "the macro also makes this call on a type that is not checked";
        answer.objection = Some(objection.to_owned());
    }
    answers
}

const SELF_TEST: &str = "pub fn f(a: &mut [u8], b: std::collections::VecDeque<u8>) {
    a.binary_search(&0, ()); a.sort(()); b.binary_search(&0, ());
}";

/// Makes sure that `rustc` answers as the probe expects, which no release promises.
pub(crate) fn self_test(rustc: &OsStr, current_dir: &Path, scratch: &Path) -> Result<()> {
    let file = scratch.join("self_test.rs");
    fs::write(&file, SELF_TEST)?;
    let mut command = compile::command(&[rustc.to_owned()]);
    command
        .current_dir(current_dir)
        .args(["--crate-type=lib", "--emit=metadata", "--error-format=json", "--out-dir"])
        .args([scratch, &file]);
    let errors = compile::errors_of(command)?.unwrap_or_default();
    let library = errors.first().and_then(library_folder).unwrap_or_default();
    let is_known = |(error, method): &(&Message, &str)| {
        let file = error.definition_file().unwrap_or_default();
        file.strip_prefix(&library).is_some_and(|file| catalogue::is_checked(method, file))
    };
    let answers = errors.iter().filter(|error| error.is_wrong_argument_count());
    ensure!(
        answers.zip(["binary_search", "sort", "binary_search"]).filter(is_known).count() == 3,
        "`{}` does not say where std's methods are defined in the way that ordcheck {} expects, \
         so no call can be checked; try another toolchain, or a newer cargo-ordcheck",
        rustc.display(),
        env!("CARGO_PKG_VERSION"),
    );
    Ok(())
}
