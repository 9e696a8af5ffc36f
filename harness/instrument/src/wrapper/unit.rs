//! Takes one unit from cargo's command to its artifact.

use std::collections::HashSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::attempt::Attempt;
use super::dep_info::DepInfo;
use super::invocation::{Arguments, Invocation};
use super::memory::Memory;
use super::messages::Message;
use super::mirror::Mirror;
use super::rewrite::Rewrite;
use super::sources::Sources;
use super::{compile, dependencies, ecosystem, facade, probe, scope};
use crate::SkippedUnit;
use crate::plan::{FACADE_FAILURE, Plan};
use crate::record::{Record, UnitId};
use crate::runtime_build::{CRATE_NAME, Toolchain};

/// One error can hide another, so the checked copy may need several.
const ATTEMPTS: usize = 6;

/// What a `no_std` crate's own trait for float methods looks like once std offers those methods.
const FLOAT_LINTS: [&str; 3] = ["unused_imports", "dead_code", "unstable_name_collisions"];

/// Builds the unit, with checks if it can have them, and returns the exit status for cargo.
pub(super) fn build(invocation: Invocation, plan: &Plan, home: &Path) -> i32 {
    let folder = invocation.id().folder(home);
    let mut unit = Unit {
        mirror: Mirror::new(&invocation, &folder),
        record: Record {
            unit: invocation.id(),
            dependencies: invocation.externs().map(UnitId::of_artifact).collect(),
            ..Record::default()
        },
        has_facade: false,
        has_own_floats: false,
        has_announced: false,
        invocation,
        plan,
        home,
        folder,
    };
    unit.add_facade();
    unit.add_line_tables();
    unit.invocation.is_patched = unit.has_facade && ecosystem::includes(&unit.invocation, plan);
    if scope::includes(&unit.invocation, plan) {
        let outcome = catch_unwind(AssertUnwindSafe(|| unit.build_checked_copy()));
        match outcome.unwrap_or_else(|_| Err(anyhow!("ordcheck panicked"))) {
            Ok(Outcome::Built) => return 0,
            Ok(Outcome::NothingToRename) => {}
            Err(error) => unit.give_up(&error),
        }
        // At worst the summary lacks this unit, which is no reason to fail the build.
        let _ = unit.record.save(home);
    }
    if unit.invocation.is_patched {
        match ecosystem::build(&unit.invocation, &unit.folder, &mut unit.has_announced) {
            Ok(()) => return 0,
            Err(error) => unit.give_up(&error),
        }
        let _ = unit.record.save(home);
    }
    match unit.build_original() {
        Ok(true) => 0,
        Ok(false) => compile::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            compile::FAILURE
        }
    }
}

enum Outcome {
    Built,
    NothingToRename,
}

/// One crate that cargo asked for, and the places where it is worked on.
struct Unit<'a> {
    invocation: Invocation,
    mirror: Mirror,
    plan: &'a Plan,
    home: &'a Path,
    folder: PathBuf,
    record: Record,
    has_facade: bool,
    /// Whether it is a `no_std` crate that uses floats, and so can notice that we load std.
    has_own_floats: bool,
    /// Whether cargo has heard that the metadata is ready, and so has started the dependents.
    has_announced: bool,
}

impl Unit<'_> {
    fn add_facade(&mut self) {
        let Invocation { arguments, programs, package, .. } = &mut self.invocation;
        let Some(rustc) = programs.last().filter(|_| self.plan.facade) else { return };
        match facade::flags(arguments, rustc, self.plan, self.home) {
            Ok(flags) => {
                arguments.0.extend(flags);
                if package == "ordcheck" {
                    arguments.0.push("--cfg=ordcheck_facade".to_owned());
                }
                self.has_facade = true;
            }
            Err(error) => self.record.without_facade = Some(first_line(&error)),
        }
    }

    /// Where std or a dependency makes a call, the user's line comes from a backtrace. Asking cargo
    /// for line tables would change the `DEBUG` that it gives build scripts.
    fn add_line_tables(&mut self) {
        let is_downloaded = scope::is_downloaded(&self.invocation, self.plan);
        let arguments = &mut self.invocation.arguments;
        let is_on =
            |option| arguments.codegen_option(option).is_some_and(|it| !matches!(it, "0" | "none"));
        // Unoptimised and without debug information, a dependency is a macro's or a build script's.
        let is_under_test = !is_downloaded || self.plan.build_scripts || is_on("opt-level=");
        if is_under_test && !is_on("debuginfo=") {
            arguments.0.push("-Cdebuginfo=line-tables-only".to_owned());
        }
        arguments.remove("-C", "strip=");
    }

    fn build_original(&mut self) -> Result<bool> {
        let mut arguments = self.invocation.arguments.clone();
        let is_ours = |message: &Message| {
            self.has_facade && self.has_own_floats && FLOAT_LINTS.contains(&message.code())
        };
        let mut attempt = loop {
            let input = &self.invocation.input;
            let command = compile::rustc(&self.invocation, input, arguments.clone(), &self.folder)?;
            let shown = |line: &str, message: &Message| (!is_ours(message)).then(|| line.into());
            let attempt = Attempt::run(command, &mut self.has_announced, shown)?;
            if !allow_our_lints(&mut arguments, &attempt, is_ours) {
                break attempt;
            }
        };
        attempt.show();
        let is_suspect = scope::is_downloaded(&self.invocation, self.plan)
            || facade::may_have_caused(&attempt.errors);
        if !attempt.succeeded && self.has_facade && is_suspect {
            let cause =
                format!("`{}` does not compile with the checked ones", self.invocation.package);
            fs::write(self.home.join(FACADE_FAILURE), cause)?;
        }
        Ok(attempt.succeeded)
    }

    fn build_checked_copy(&mut self) -> Result<Outcome> {
        let invocation = &self.invocation;
        if scope::is_downloaded(invocation, self.plan)
            && (invocation.has_type("proc-macro") && invocation.watch.is_none()
                || scope::is_plainly_without_sites(&invocation.manifest_dir))
        {
            return Ok(Outcome::NothingToRename);
        }
        fs::create_dir_all(&self.folder)?;
        let mut memory = Memory::load(&self.folder);
        let mut sources = self.read_sources(&mut memory)?;
        let mut texts = sources.files.iter().map(|file| &file.source.text);
        self.has_own_floats = sources.files[0].source.has_attribute("no_std")
            && texts.any(|text| text.contains("f32") || text.contains("f64"));
        // A procedural macro's bodies are its interface.
        self.record.interface = Some(sources.interface).filter(|_| invocation.is_library());
        self.record.has_only_lawful_orders =
            sources.has_only_lawful_orders && invocation.is_library();
        if sources.candidates.is_empty() {
            return Ok(Outcome::NothingToRename);
        }
        if let Some(reason) = scope::objection(invocation, self.plan, &sources.files[0].source) {
            if sources.candidates.iter().all(|(_, call)| call.method.is_idle_if_plain) {
                return Ok(Outcome::NothingToRename);
            }
            bail!(scope::Objection(reason));
        }

        if memory.question != sources.question {
            memory.answers = probe::ask(invocation, &self.mirror, &sources, &self.folder)?;
            memory.rejected.clear();
            memory.question = sources.question;
            memory.save(&self.folder)?;
        }
        self.read_foreign_macros(&mut sources, &memory);
        let answers = memory.answers.clone();
        let outcome = self.compile(&sources, Rewrite::new(&sources, &answers), &mut memory)?;
        memory.save(&self.folder)?;
        Ok(outcome)
    }

    fn give_up(&mut self, error: &anyhow::Error) {
        let reason = first_line(error);
        for site in &mut self.record.sites {
            site.skipped.get_or_insert_with(|| reason.clone());
        }
        let Invocation { package, name, .. } = &self.invocation;
        self.record.skipped = Some(SkippedUnit {
            package: package.clone(),
            name: name.clone(),
            reason,
            is_failure: !error.is::<scope::Objection>(),
        });
    }

    fn read_sources(&self, memory: &mut Memory) -> Result<Sources> {
        let invocation = &self.invocation;
        let outside = dependencies::interface(invocation, self.home);
        if let Ok(sources) = Sources::read(invocation, &memory.listed, outside)
            && sources.layout == memory.layout
        {
            return Ok(sources);
        }
        let list = self.folder.join("files.d");
        let arguments =
            invocation.for_question(&format!("dep-info={}", list.display()), &self.folder);
        let command = compile::rustc(invocation, &invocation.input, arguments, &self.folder)?;
        if let Some(errors) = compile::errors_of(command)? {
            bail!("rustc cannot list the crate's files: {}", first_message(&errors));
        }
        memory.listed = DepInfo::read(&list)?;
        // Procedural macros can have rustc watch folders too.
        memory.listed.files.retain(|path| *path != invocation.input && path.is_file());
        let sources = Sources::read(invocation, &memory.listed, outside)?;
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
            dependencies::add_foreign_macros(&self.invocation, &unknown, &mut sources.macros);
        }
    }

    fn runtime(&self) -> Result<PathBuf> {
        let Invocation { programs, current_dir, arguments, out_dir, .. } = &self.invocation;
        let rustc = programs.last().context("cargo named no compiler")?;
        let toolchain = Toolchain::new(rustc, current_dir, self.plan, self.home);
        let runtime = toolchain.libraries(arguments.platform(), || ())?.runtime;
        // Without our sysroot, dependents look for it beside the library that needs it.
        let beside = out_dir.join(runtime.file_name().unwrap_or_default());
        if !self.has_facade && self.invocation.is_library() && !beside.exists() {
            ordcheck_files::create_atomically(&beside, |fresh| {
                ordcheck_files::link_or_copy(&runtime, fresh)
            })?;
        }
        Ok(runtime)
    }

    fn compile(
        &mut self,
        sources: &Sources,
        mut rewrite: Rewrite,
        memory: &mut Memory,
    ) -> Result<Outcome> {
        let mut arguments = self.invocation.arguments.clone();
        let edition = arguments.value("--edition").unwrap_or("2015").to_owned();
        for _ in 0..ATTEMPTS {
            rewrite.leave_alone(&memory.rejected);
            self.record.sites = rewrite.sites(&self.invocation, &self.mirror);
            if rewrite.renamed().next().is_none() {
                return Ok(Outcome::NothingToRename);
            }
            self.record.save(self.home)?;
            let draft = sources.write(&self.mirror, rewrite.edits(&edition))?;
            let mut linked = arguments.clone();
            linked.0.push(format!("--extern={CRATE_NAME}={}", self.runtime()?.display()));

            let is_ours = |message: &Message| {
                let place = message.primary().and_then(|span| draft.place(span));
                place.is_some_and(|place| place.is_ours)
                    || rewrite.has_made_unused(message)
                    || self.has_own_floats && FLOAT_LINTS.contains(&message.code())
            };
            let restore = rewrite.restorer(&draft);
            let shown = |line: &str, message: &Message| {
                let restored =
                    || if message.spans.is_empty() { line.into() } else { restore(line) };
                (!is_ours(message)).then(restored)
            };
            let command = draft.command(&self.invocation, linked, &self.folder)?;
            let attempt = Attempt::run(command, &mut self.has_announced, shown)?;
            if attempt.succeeded {
                self.mirror.restore_dep_info(&self.invocation.dep_info(), sources.paths())?;
                return Ok(Outcome::Built);
            }
            if !allow_our_lints(&mut arguments, &attempt, is_ours) {
                let rejected = rewrite.rejected(&draft, &attempt.errors);
                if self.has_announced || rejected.is_empty() {
                    bail!("the checked copy does not compile: {}", first_message(&attempt.errors));
                }
                memory.rejected.extend(rejected);
            }
        }
        bail!("rustc rejected {ATTEMPTS} forms of the checked copy")
    }
}

/// If only lints that we caused failed the attempt, makes them warnings and returns true.
fn allow_our_lints(
    arguments: &mut Arguments,
    attempt: &Attempt,
    is_ours: impl Fn(&Message) -> bool,
) -> bool {
    let are_ours = !attempt.errors.is_empty()
        && attempt.errors.iter().all(|error| error.is_lint() && is_ours(error))
        && arguments.value("--cap-lints").is_none();
    if are_ours {
        arguments.set("--cap-lints", "warn");
    }
    are_ours
}

fn first_message(errors: &[Message]) -> &str {
    errors.first().map_or("rustc gave no reason", |error| &error.message)
}

fn first_line(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    text.lines().next().unwrap_or_default().trim_end_matches(':').to_owned()
}
