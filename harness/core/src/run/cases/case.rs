//! A generator on one input, in one variant.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ordcheck_files::slashed;

use crate::report::{Mode, Occurrence};
use crate::run::Setting;
use crate::run::config::{Generator, PerInput, Placeholder, Template};
use crate::run::output::short_hash;

/// A generator on one input, in one variant: a row of the matrix.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// `GENERATOR[::INPUT][::VARIANT]`: unique, on one line, and the same on every machine.
    pub name: String,
    /// Its position among the cases of the command, once they are all known.
    pub position: usize,
    pub generator: Arc<Generator>,
    /// The input, relative to the configuration's folder.
    pub input: Option<PathBuf>,
    pub variant: Option<String>,
    /// The seed from which the input was made, if it is a random one.
    pub random_seed: Option<u64>,
    /// Arguments that follow the generator's own.
    pub extra_args: Vec<Template>,
    pub env: BTreeMap<String, Template>,
    /// The exit status that it must give.
    pub status: i32,
    /// Whether stderr counts as output, if the configuration says.
    pub stderr: Option<bool>,
    pub timeout: Duration,
}

impl Case {
    /// The cases of `generator` on `input`, one for each variant. `input` is its path, and then
    /// the path that stands for it in the names.
    pub(crate) fn each_variant(
        generator: &Arc<Generator>,
        input: Option<(&Path, &Path)>,
        changes: &[&PerInput],
    ) -> Vec<Case> {
        let plain = Case {
            name: match input {
                Some((_, label)) => format!("{}::{}", generator.name, one_line(label)),
                None => generator.name.clone(),
            },
            position: 0,
            generator: Arc::clone(generator),
            input: input.map(|(path, _)| path.to_owned()),
            variant: None,
            random_seed: None,
            extra_args: Vec::new(),
            env: generator.env.clone(),
            status: generator.status,
            stderr: generator.stderr,
            timeout: generator.timeout(),
        };
        let mut cases = Vec::new();
        for (name, variant) in &generator.variants {
            let mut case = Case {
                variant: Some(name.clone()),
                extra_args: variant.args.clone(),
                ..plain.clone()
            };
            case.name = format!("{}::{name}", plain.name);
            case.env.extend(variant.env.clone());
            cases.push(case);
        }
        if cases.is_empty() {
            cases.push(plain);
        }
        for case in &mut cases {
            changes.iter().for_each(|changes| case.change(changes));
        }
        cases
    }

    fn change(&mut self, changes: &PerInput) {
        self.extra_args.extend(changes.args.iter().cloned());
        self.env.extend(changes.env.clone());
        self.status = changes.status.unwrap_or(self.status);
        self.stderr = changes.stderr.or(self.stderr);
        self.timeout = changes.timeout.map_or(self.timeout, |limit| limit.0);
    }

    /// Whether its stderr is the message of a refused input, which is compared between modes and
    /// with no golden.
    pub(crate) fn has_refusal(&self) -> bool {
        self.status != 0 && self.stderr.is_none()
    }

    /// The command line in `mode`, without the executable of a `package`.
    pub(crate) fn words(&self, mode: Mode) -> impl Iterator<Item = &Template> {
        let changes = self.generator.overrides.get(&mode);
        let command = changes
            .and_then(|changes| changes.command.as_ref())
            .or(self.generator.command.as_ref());
        let args =
            changes.and_then(|changes| changes.args.as_ref()).unwrap_or(&self.generator.args);
        command.into_iter().flatten().chain(args).chain(&self.extra_args)
    }

    /// The variables in `mode`; of two with one name, the later counts.
    pub(crate) fn variables(&self, mode: Mode) -> impl Iterator<Item = (&String, &Template)> {
        self.env
            .iter()
            .chain(self.generator.overrides.get(&mode).into_iter().flat_map(|changes| &changes.env))
    }

    /// Whether its runs share the folder `{out}`, and so must take turns.
    pub(crate) fn uses_out(&self) -> bool {
        let in_mode = |mode| self.words(mode).chain(self.variables(mode).map(|(_, value)| value));
        let mut templates = Mode::ALL.into_iter().flat_map(in_mode).chain(&self.generator.cwd);
        self.generator.build_script || templates.any(|template| template.uses(Placeholder::Out))
    }

    /// The template of its golden, or its folder.
    pub(crate) fn golden(&self) -> Option<&Template> {
        let variant = self.variant.as_ref().and_then(|name| self.generator.variants.get(name));
        let golden =
            variant.and_then(|variant| variant.golden.as_ref()).or(self.generator.golden.as_ref());
        golden.filter(|_| self.random_seed.is_none())
    }

    /// The file that it reads as standard input, relative to the configuration's folder.
    pub(crate) fn stdin(&self) -> Option<PathBuf> {
        self.generator
            .stdin
            .as_ref()
            .map(|stdin| stdin.expand(|placeholder| self.value(placeholder)).into())
    }

    /// What `placeholder` stands for, with paths relative to the configuration's folder.
    pub(crate) fn value(&self, placeholder: Placeholder) -> OsString {
        let input = self.input.as_deref().unwrap_or(Path::new(""));
        match placeholder {
            Placeholder::Input => input.into(),
            Placeholder::Stem => input.file_stem().unwrap_or_default().into(),
            Placeholder::Dir => input
                .parent()
                .filter(|dir| !dir.as_os_str().is_empty())
                .unwrap_or(Path::new("."))
                .into(),
            Placeholder::Variant => self.variant.clone().unwrap_or_default().into(),
            Placeholder::Seed => self.random_seed.unwrap_or_default().to_string().into(),
            Placeholder::Out => Path::new("target/ordcheck/out").join(self.file_name()).into(),
        }
    }

    /// A run of this case with `setting`, as a finding lists it.
    pub(crate) fn occurrence(&self, setting: &Setting) -> Occurrence {
        let Setting { mode, seed, .. } = *setting;
        Occurrence { position: self.position, case: self.name.clone(), mode, seed }
    }

    /// A short name for its folders, the same on every machine.
    pub(crate) fn file_name(&self) -> String {
        format!("{}-{}", self.generator.name, short_hash(&self.name))
    }
}

/// `path` with control characters, and bytes that are not UTF-8, as escapes.
fn one_line(path: &Path) -> String {
    let text = path.to_str().map(|_| slashed(path));
    let bytes = text.as_ref().map_or(path.as_os_str().as_encoded_bytes(), String::as_bytes);
    let mut line = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if c.is_control() || c == '\\' { line.extend(c.escape_default()) } else { line.push(c) }
        }
        let _ = write!(line, "{}", chunk.invalid().escape_ascii());
    }
    line
}
