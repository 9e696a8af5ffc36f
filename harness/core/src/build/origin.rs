//! Says whose generator a finding is in, what it affects, and which dependencies brought it in.

use std::fs;
use std::path::Path;

use ordcheck_files::{normalized, slashed};
use ordcheck_instrument::generators::{Crate, Effects, Line, MacroKind, Package, Role, Use};

use super::job::{Generator, Job};
use super::uses;
use crate::report::{Finding, Kind, Place, Related, UserLine, is_own_code, plural, shell_command};
use crate::run::Setting;
use crate::run::output::{Output, Part};

/// One generator, and where it comes from.
pub(super) struct Origin<'a> {
    job: &'a Job<'a>,
    /// If it is a macro, its uses in this job's crate.
    uses: Vec<(Part, &'a Use)>,
    package: &'a Package,
    source: Option<&'a Crate>,
}

impl<'a> Origin<'a> {
    pub(super) fn new(job: &'a Job<'a>, generator: &Generator, all: &'a [Use]) -> Self {
        let (graph, own) = (&job.session.graph, &job.step.package);
        let found = match (generator, &job.step.role) {
            (Some(function), _) => {
                function.split("::").next().and_then(|it| graph.macro_crate(own, it))
            }
            (None, Role::Script(script)) => {
                let mut crates = graph.crates().map(|(step, built, _)| (step, built));
                crates.find(|(_, it)| it.is_script && it.stem.parent() == script.program.parent())
            }
            (None, Role::Crate(_)) => None,
        };
        let uses = generator.as_ref().map(|it| uses::named(all, it)).unwrap_or_default();
        let package = found.map_or(own, |(step, _)| &step.package);
        Origin { job, uses, package, source: found.map(|(_, built)| built) }
    }

    /// The macro as it is written, or else what the job is called.
    fn name(&self) -> String {
        match self.uses.first() {
            Some((_, Use { kind: MacroKind::Derive, name, .. })) => format!("`#[derive({name})]`"),
            Some((_, Use { kind: MacroKind::Attribute, name, .. })) => format!("`#[{name}]`"),
            Some((_, Use { kind: MacroKind::Function, name, .. })) => format!("`{name}!`"),
            None => self.job.label(),
        }
    }

    pub(super) fn result_name(&self) -> String {
        format!("the output of {}", self.name())
    }

    /// The uses of the macro whose output differs between two runs.
    pub(super) fn affected(&self, a: &Output, b: &Output) -> Vec<&'a Use> {
        let changed = self.uses.iter().filter(|(part, _)| a.parts.get(part) != b.parts.get(part));
        changed.map(|&(_, used)| used).collect()
    }

    /// Places a finding that has no line at the generator's function, where `[[allow]]` can name it.
    pub(super) fn at_entry(&self, finding: Finding) -> Finding {
        let Some(source) = self.source else { return finding };
        let function = self.uses.first().and_then(|(_, it)| it.function.rsplit("::").next());
        let start = format!("fn {}(", function.unwrap_or("main"));
        let text = fs::read_to_string(&source.root).unwrap_or_default();
        let mut lines = text.lines().zip(1..);
        let found = lines.find_map(|(text, line)| Some((line, text.find(&start)? as u32 + 4)));
        let (line, column) = found.unwrap_or((1, 0));
        let place = self.place(&Line { file: slashed(&source.root), line, column });
        Finding { path: Some(source.root.clone()), ..finding.at(&place) }
    }

    /// The finding for an output that changes with the time, given the `effects` of one run.
    pub(super) fn clock_finding(&self, effects: &Effects) -> Finding {
        let message = format!("{} depends on the clock", self.result_name());
        let finding = Finding::error(Kind::Nondeterministic, message).help(
            "leave the time out, or take it from `SOURCE_DATE_EPOCH`; if the generator reads that \
             variable already, set it",
        );
        // The line that calls a library such as chrono says more than the library's own.
        let is_own = |line: &&Line| self.package_of(&line.file) == Some(self.package);
        let mut places = Vec::new();
        for line in effects.clock.iter().filter_map(|lines| lines.iter().find(is_own)) {
            places.extend(Some(self.place(line)).filter(|place| !places.contains(place)));
        }
        let Some((first, others)) = places.split_first() else { return finding };
        let message = "the clock is also read";
        let related =
            others.iter().map(|it| Related { place: it.clone(), message: message.into() });
        let path = Some(self.job.session.workspace.root().join(&first.file));
        Finding { path, related: related.collect(), ..finding.at(first) }
    }

    /// Adds the generator, the `affected` uses, the dependencies, and the command that shows it again.
    pub(super) fn complete(
        &self,
        mut finding: Finding,
        affected: &[&Use],
        setting: &Setting,
    ) -> Finding {
        let (session, user) = (self.job.session, &self.job.step.package);
        let workspace = &session.workspace;
        let own_line = |at: &Place| Some(Place { file: self.own_file(&at.file)?, ..*at });
        finding.callers = finding.callers.iter().filter_map(own_line).collect();
        // A closure and the function around it are two frames.
        finding.callers.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
        // The parts of our outputs are named in full, and lie in no folder `out`.
        for file in finding.diff.iter_mut().flat_map(|diff| &mut diff.files) {
            file.name = file.name.strip_prefix("out/").unwrap_or("the `cargo:` lines").to_owned();
        }

        let holder = finding.file.as_ref().and_then(|file| self.package_of(file));
        let mut notes = vec![match &self.uses[..] {
            [] => format!("the generator is {} {}", self.name(), self.package.version),
            _ => format!(
                "the generator is {} of `{}` {}",
                self.name(),
                self.package.name,
                self.package.version
            ),
        }];
        if let Some(holder) = holder.filter(|&holder| holder != self.package) {
            notes[0] += &format!(", and this line is in `{}` {}", holder.name, holder.version);
        }
        if let [first, others @ ..] = affected {
            let place = Place { file: first.file.clone(), line: first.line, column: first.column };
            let is_foreign = finding.place().is_some_and(|it| own_line(&it).is_none());
            if let Some(place) =
                own_line(&place).filter(|_| is_foreign && finding.user_line.is_none())
            {
                finding.user_line =
                    Some(UserLine { path: workspace.root().join(&place.file), place });
            }
            let more = match others.len() {
                0 => String::new(),
                count => format!(", and {}", plural(count, "more use")),
            };
            notes.push(format!(
                "it affects the use in `{}` {} at {place}{more}",
                user.name, user.version
            ));
        }
        let stops = Vec::from_iter([user, self.package].into_iter().chain(holder));
        let path = session.graph.path_through(&stops);
        if path.len() > 1 {
            let names = Vec::from_iter(path.iter().map(|it| format!("{} {}", it.name, it.version)));
            notes.push(format!("dependency path: {}", names.join(" -> ")));
        }
        finding.notes.splice(..0, notes);
        Finding { reproduce: Some(self.command(setting)), ..finding }
    }

    fn command(&self, setting: &Setting) -> String {
        let session = self.job.session;
        let mut words = ["cargo", "ordcheck", "build"].map(String::from).to_vec();
        let seed = setting.seed.filter(|_| setting.is_shuffled()).map(|seed| seed.to_string());
        for (flag, value) in
            [("--config", session.common.config.as_deref().map(slashed)), ("--seed", seed)]
        {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        let cargos = session.options.cargo_arguments.iter().map(|it| it.to_string_lossy().into());
        shell_command(words.into_iter().chain(cargos))
    }

    fn package_of(&self, file: &str) -> Option<&'a Package> {
        let session = self.job.session;
        session.graph.package_of(&normalized(&session.workspace.root().join(Path::new(file))))
    }

    /// `file` relative to the workspace, if it is the user's. It need not be in a member.
    fn own_file(&self, file: &str) -> Option<String> {
        let root = self.job.session.workspace.root();
        let path = normalized(&root.join(file));
        path.strip_prefix(root).ok().filter(|_| is_own_code(&path, root)).map(slashed)
    }

    /// `line`, with its file as the compiler spells it.
    fn place(&self, Line { file, line, column }: &Line) -> Place {
        let file = self.own_file(file).unwrap_or(file.clone());
        Place { file, line: *line, column: *column }
    }
}
