//! Takes one unit from cargo's command to its instrumented artifact.

use std::collections::HashSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};

use super::dependencies::{Dependencies, add_foreign_macros};
use super::invocation::{Arguments, Invocation};
use super::memory::Memory;
use super::messages::Message;
use super::mirror::{Mirror, files_in_dep_info};
use super::rewrite::Rewrite;
use super::sources::{Draft, Sources};
use super::{compile, probe, scope};
use crate::methods::Printer;
use crate::plan::Plan;
use crate::record::{Record, UnitId};
use crate::runtime_build::{CRATE_NAME, Toolchain};
use crate::{SkippedUnit, files};

/// A site steps down twice at most, but one error can hide another.
const ATTEMPTS: usize = 8;

/// A rehearsal pays only if it leaves out enough code to outweigh starting rustc once more.
const REHEARSAL_BYTES: usize = 32 << 10;

/// Builds the unit, with checks if it can have them, and returns the exit status for cargo.
pub(super) fn build(unit: &Invocation, plan: &Plan, home: &Path) -> i32 {
    // A cargo that a test starts inherits the wrapper, but may build somewhere else.
    let is_ours = home.parent().is_some_and(|target| unit.out_dir.starts_with(target));
    if !is_ours || !scope::includes(unit, plan) {
        return compile::unchanged(&unit.original);
    }
    let folder = unit.id().folder(home);
    let mut shop = Workshop {
        mirror: Mirror::new(unit, &folder),
        record: Record {
            unit: unit.id(),
            dependencies: unit.externs().map(UnitId::of_artifact).collect(),
            ..Record::default()
        },
        has_announced: false,
        unit,
        plan,
        home,
        folder,
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| shop.instrument()));
    match outcome.unwrap_or_else(|_| Err(anyhow!("ordcheck panicked"))) {
        Ok(Outcome::Built) => return 0,
        Ok(Outcome::NothingToCheck) => {}
        Err(error) => shop.give_up(&error),
    }
    // At worst the summary lacks this unit, which is no reason to fail the build.
    let _ = shop.record.save(home);
    if shop.has_announced {
        compile::unchanged_after_announcement(&unit.original)
    } else {
        compile::unchanged(&unit.original)
    }
}

enum Outcome {
    Built,
    NothingToCheck,
}

/// One unit, and the places where it is worked on.
pub(super) struct Workshop<'a> {
    pub(super) unit: &'a Invocation,
    pub(super) mirror: Mirror,
    plan: &'a Plan,
    home: &'a Path,
    folder: PathBuf,
    record: Record,
    /// Whether cargo has heard that the metadata is ready, and so has started the dependents.
    has_announced: bool,
}

impl Workshop<'_> {
    fn instrument(&mut self) -> Result<Outcome> {
        let outside = Dependencies::of(self.unit, self.home);
        if scope::is_downloaded(self.unit, self.plan)
            && (self.unit.has_type("proc-macro")
                || outside.containers.is_empty()
                    && scope::is_plainly_without_sites(&self.unit.manifest_dir))
        {
            return Ok(Outcome::NothingToCheck);
        }
        fs::create_dir_all(&self.folder)?;
        let mut memory = Memory::load(&self.folder);
        let mut sources = self.read_sources(&mut memory, &outside)?;
        // A procedural macro's bodies are its interface.
        self.record.interface = Some(sources.interface).filter(|_| self.unit.is_library());
        self.record.containers = sources.exposed_containers.clone();
        if sources.candidates.is_empty() {
            return Ok(Outcome::NothingToCheck);
        }
        if let Some(reason) = scope::objection(self.unit, self.plan, &sources.files[0].source) {
            bail!(scope::Objection(reason));
        }

        if memory.question != sources.question {
            memory.answers = probe::ask(self, &sources)?;
            memory.choices.clear();
            memory.question = sources.question;
            memory.save(&self.folder)?;
        }
        self.read_foreign_macros(&mut sources, &memory);
        let answers = memory.answers.clone();
        let mut rewrite = Rewrite::new(&sources, &answers);
        self.record.sites = rewrite.sites(self);
        if rewrite.renamed().next().is_none() {
            return Ok(Outcome::NothingToCheck);
        }

        let runtime = self.runtime()?;
        let files = sources.files.iter();
        let debug_count = Some(files.map(|file| file.source.text.matches("Debug").count()).sum());
        if memory.debug_count == debug_count {
            recall(&memory, &mut rewrite);
        } else if sources.droppable_bytes() >= REHEARSAL_BYTES {
            self.rehearse(&sources, &mut rewrite, &runtime)?;
        }
        let outcome = self.compile(&sources, &mut rewrite, &runtime)?;

        let opaque = rewrite.renamed().filter(|site| site.3 == Printer::Opaque);
        memory.opaque_lines = opaque.map(|(index, ..)| rewrite.line_key(index)).collect();
        memory.debug_count = debug_count;
        memory.choices = rewrite.choices;
        memory.save(&self.folder)?;
        Ok(outcome)
    }

    fn give_up(&mut self, error: &anyhow::Error) {
        let reason = format!("{error:#}");
        let reason = reason.lines().next().unwrap_or_default().trim_end_matches(':');
        for site in &mut self.record.sites {
            site.skipped.get_or_insert_with(|| reason.to_owned());
        }
        self.record.skipped = Some(SkippedUnit {
            package: self.unit.package.clone(),
            name: self.unit.name.clone(),
            reason: reason.to_owned(),
            is_failure: !error.is::<scope::Objection>(),
        });
    }

    fn read_sources(&self, memory: &mut Memory, outside: &Dependencies) -> Result<Sources> {
        if let Ok(sources) = Sources::read(self.unit, &memory.paths, outside)
            && sources.layout == memory.layout
        {
            return Ok(sources);
        }
        let list = self.folder.join("files.d");
        let emit = format!("dep-info={}", list.display());
        let arguments = self.unit.for_question(&emit, &self.folder);
        let command = compile::rustc(self.unit, &self.unit.input, arguments, &self.folder)?;
        if let Some(errors) = compile::errors_of(command)? {
            bail!("rustc cannot list the crate's files: {}", first_message(&errors));
        }
        memory.paths = files_in_dep_info(&fs::read_to_string(list)?);
        // Procedural macros can have rustc watch folders too.
        memory.paths.retain(|path| *path != self.unit.input && path.is_file());
        let sources = Sources::read(self.unit, &memory.paths, outside)?;
        memory.layout = sources.layout;
        memory.save(&self.folder)?;
        self.mirror.clear();
        Ok(sources)
    }

    /// Reads the dependencies' macros, if a site is among the arguments of one.
    fn read_foreign_macros(&self, sources: &mut Sources, memory: &Memory) {
        let sites = memory.answers.keys().map(|&index| &sources.candidates[index].1);
        let names = sites.flat_map(|site| &site.enclosing_calls).map(|call| &*call.name);
        let unknown: HashSet<&str> = names.filter(|name| !sources.macros.knows(name)).collect();
        if !unknown.is_empty() {
            add_foreign_macros(self.unit, &unknown, &mut sources.macros);
        }
    }

    fn runtime(&self) -> Result<PathBuf> {
        let toolchain = Toolchain {
            rustc: self.unit.programs.last().context("cargo named no compiler")?,
            version: &self.plan.rustc_version,
            current_dir: &self.unit.current_dir,
            cache: &self.plan.cache,
            home: self.home,
        };
        let runtime = toolchain.runtime(self.unit.arguments.value("--target"), || ())?;
        // Dependents, doctests among them, look for it beside the library that needs it.
        let beside = self.unit.out_dir.join(runtime.file_name().unwrap_or_default());
        if self.unit.is_library() && !beside.exists() {
            files::replace(&beside, |fresh| files::link_or_copy(&runtime, fresh))?;
        }
        Ok(runtime)
    }

    /// The command that checks the types in a draft, and builds nothing.
    pub(super) fn question(&self, draft: &Draft, runtime: Option<&Path>) -> Result<Command> {
        self.command(draft, self.unit.for_question("metadata", &self.folder), runtime)
    }

    fn command(
        &self,
        draft: &Draft,
        mut arguments: Arguments,
        runtime: Option<&Path>,
    ) -> Result<Command> {
        if let Some(runtime) = runtime {
            arguments
                .0
                .extend(["--extern".to_owned(), format!("{CRATE_NAME}={}", runtime.display())]);
        }
        let input = draft.select(&mut arguments);
        compile::rustc(self.unit, &input, arguments, &self.folder)
    }

    fn edition(&self) -> &str {
        self.unit.arguments.value("--edition").unwrap_or("2015")
    }

    /// Finds the elements that are not `Debug`, at a fraction of the cost of a failed build.
    fn rehearse(&self, sources: &Sources, rewrite: &mut Rewrite, runtime: &Path) -> Result<()> {
        let mut edits = rewrite.edits(self.edition());
        sources.drop_other_bodies(&mut edits);
        let draft = sources.write(&self.mirror, edits)?;
        let errors = compile::errors_of(self.question(&draft, Some(runtime))?)?;
        rewrite.demote(&draft, &errors.unwrap_or_default());
        Ok(())
    }

    fn compile(
        &mut self,
        sources: &Sources,
        rewrite: &mut Rewrite,
        runtime: &Path,
    ) -> Result<Outcome> {
        let mut arguments = self.unit.arguments.clone();
        for _ in 0..ATTEMPTS {
            self.record.sites = rewrite.sites(self);
            if rewrite.renamed().next().is_none() {
                return Ok(Outcome::NothingToCheck);
            }
            self.record.save(self.home)?;
            let draft = sources.write(&self.mirror, rewrite.edits(self.edition()))?;
            let command = self.command(&draft, arguments.clone(), Some(runtime))?;
            let attempt = attempt(command, &draft, rewrite.restorer(&draft))?;
            self.has_announced = attempt.has_announced;
            let Some(errors) = attempt.errors else {
                self.mirror.restore_dep_info(&self.unit.dep_info(), sources.paths())?;
                return Ok(Outcome::Built);
            };

            // With std loaded, a `no_std` crate's import of `Float` can become unused.
            let lacks_std = sources.files[0].source.has_attribute("no_std");
            let is_our_lint =
                |error: &Message| error.is_lint() && (lacks_std || is_ours(&draft, error));
            if arguments.value("--cap-lints").is_none() && errors.iter().any(is_our_lint) {
                arguments.set("--cap-lints", "warn");
            } else if self.has_announced || !rewrite.demote(&draft, &errors) {
                bail!("the checked copy does not compile: {}", first_message(&errors));
            }
        }
        bail!("rustc rejected {ATTEMPTS} forms of the checked copy")
    }
}

/// Starts from what the last build settled on.
fn recall(memory: &Memory, rewrite: &mut Rewrite) {
    let renamed: Vec<usize> = rewrite.renamed().map(|(index, ..)| index).collect();
    for index in renamed {
        let guess = || {
            memory.opaque_lines.contains(&rewrite.line_key(index)).then_some(Ok(Printer::Opaque))
        };
        if let Some(choice) = memory.choices.get(&index).cloned().or_else(guess) {
            rewrite.choices.insert(index, choice);
        }
    }
}

struct Attempt {
    /// `None` if it succeeded.
    errors: Option<Vec<Message>>,
    has_announced: bool,
}

/// Holds rustc's messages back until the attempt is known to be the last. For a library that is
/// when its metadata is ready, so cargo can still start the dependents early.
fn attempt(command: Command, draft: &Draft, restore: impl Fn(&str) -> String) -> Result<Attempt> {
    let (mut held, mut errors) = (Vec::new(), Vec::new());
    let mut has_announced = false;
    let succeeded = compile::stream(command, |line, message| {
        let is_announcement = message.emit.as_deref() == Some("metadata") && errors.is_empty();
        if message.is_error() {
            errors.push(message);
        } else if !is_ours(draft, &message) {
            held.push(if message.spans.is_empty() { line.to_owned() } else { restore(line) });
        }
        if is_announcement {
            has_announced = true;
            held.drain(..).for_each(|line| compile::forward(&line));
        }
    })?;
    if succeeded {
        held.iter().for_each(|line| compile::forward(line));
    }
    Ok(Attempt { errors: (!succeeded).then_some(errors), has_announced })
}

/// Whether a message is about text that we inserted.
fn is_ours(draft: &Draft, message: &Message) -> bool {
    let place = message.primary().and_then(|span| draft.place(span));
    place.is_some_and(|place| place.is_ours)
}

fn first_message(errors: &[Message]) -> &str {
    errors.first().map_or("rustc gave no reason", |error| &error.message)
}
