//! The command of one run. Every string that the program can see is the same in each mode.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result};
use ordcheck_files::{canonical, normalized, relative_to};

use super::Program;
use super::variables::LIBRARY_PATH;
use crate::run::cases::Case;
use crate::run::config::{Config, Placeholder};
use crate::run::{Selection, Setting, environment, process};

/// What a measured run needs, beyond its setting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// More variables, which win over all others.
    pub env: Vec<(OsString, OsString)>,
    /// A program that runs the generator, such as valgrind, with its flags.
    pub prefix: Vec<OsString>,
    /// Replaces the case's timeout.
    pub timeout: Option<Duration>,
    pub keep_stderr: bool,
    /// Whether the message of a refused input is a part of the output.
    pub keep_refusal: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    pub config: &'a Config,
    pub case: &'a Case,
    /// `None` for a `command`.
    pub program: Option<&'a Program>,
    pub setting: &'a Setting,
    pub extras: &'a Extras,
    /// Whether the places whose ties are allowed stay unshuffled.
    pub spares_allowed_ties: bool,
}

impl Launch<'_> {
    /// The command, which will leave its records in the folder `records`.
    pub(super) fn command(&self, records: &Path) -> Result<Command> {
        let Launch { config, case, program, setting, extras, .. } = *self;
        let executable = program.map(|program| &program.executable);
        let cwd = self.working_folder()?;
        let value = |placeholder| match placeholder {
            Placeholder::Input | Placeholder::Dir | Placeholder::Out => as_argument(relative_to(
                &cwd,
                &normalized(&config.root.join(case.value(placeholder))),
            )),
            _ => case.value(placeholder),
        };

        let mut words = case.words(setting.mode);
        let (path, name) = match executable {
            Some(path) => (path.to_owned(), path.file_name().unwrap_or_default().to_owned()),
            None => self.program_of_command(
                words.next().context("the command is empty")?.expand(|it| case.value(it)),
                &cwd,
            ),
        };
        let first_word = extras.prefix.first().map_or(path.as_os_str(), OsString::as_os_str);
        let mut command = environment::command(first_word);
        command.envs(program.iter().flat_map(|program| program.env.iter().cloned()));
        command.envs(config.variables.iter().cloned());
        match extras.prefix.split_first() {
            None => process::set_program_name(&mut command, &name),
            // Valgrind cannot set a program's name apart from its path, so it gets the bare name
            // and finds the program on the `PATH`.
            Some((_, flags)) if executable.is_some() => {
                search_first(&mut command, "PATH", path.parent().map(Path::to_owned))?;
                command.args(flags).arg(name);
            }
            Some((_, flags)) => {
                let name_leads_there = cwd == config.root && case.generator.overrides.is_empty();
                command.args(flags).arg(if name_leads_there { name } else { path.into() });
            }
        }
        command.args(words.map(|word| word.expand(value))).current_dir(&cwd).stdin(self.stdin()?);

        if let Some(program) = program.filter(|it| !it.library_folders.is_empty()) {
            let built = program.libraries.first().and_then(|library| library.parent());
            let folders =
                built.map(Path::to_owned).into_iter().chain(program.library_folders.clone());
            search_first(&mut command, LIBRARY_PATH, folders)?;
        }
        if case.generator.build_script {
            command.env_remove("RUSTFLAGS");
            command.env("OUT_DIR", config.root.join(case.value(Placeholder::Out)));
        }
        command.env("PWD", &cwd);
        // A backtrace names the build that printed it, and CI often asks every program for one.
        if self.compares_stderr() {
            command.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
        }
        command.envs(
            case.variables(setting.mode).map(|(name, template)| (name, template.expand(value))),
        );
        let mut setting = setting.clone();
        if let (Selection::AllBut(left_out), true) = (&mut setting.sites, self.spares_allowed_ties)
        {
            left_out.extend(config.allows.tie_places());
        }
        environment::apply(&mut command, &setting, records)?;
        command.envs(extras.env.iter().cloned());
        Ok(command)
    }

    pub(super) fn compares_stderr(&self) -> bool {
        self.case.stderr == Some(true) || (self.extras.keep_refusal && self.case.has_refusal())
    }

    /// Makes `error` point at the configuration, if it says that a `command` cannot be started.
    pub(super) fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let (generator, mode) = (&self.case.generator, self.setting.mode);
        let help = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            _ if self.program.is_some() || !self.extras.prefix.is_empty() => return error,
            Some(io::ErrorKind::NotFound) => {
                "the first word is a program on the `PATH`, or a path such as `./gen` relative to \
                 the configuration file; no shell splits it into words"
            }
            Some(io::ErrorKind::PermissionDenied) => {
                "make it executable, or name its interpreter first"
            }
            _ => return error,
        };
        let key = match generator.overrides.get(&mode).is_some_and(|it| it.command.is_some()) {
            true => format!("override.{mode}.command.0"),
            false => "command.0".to_owned(),
        };
        generator.origin.error(&key, format!("{error:#}")).help(help).into()
    }

    /// The file to run for the first word of a `command`, and the name that it is to see.
    fn program_of_command(&self, word: OsString, cwd: &Path) -> (PathBuf, OsString) {
        let is_path = |word: &OsStr| word.as_encoded_bytes().contains(&b'/');
        if !is_path(&word) {
            return (word.clone().into(), word);
        }
        // An override such as `./gen-debug` stands in for `./gen`, and must print that name.
        let usual = self.case.generator.command.iter().flatten().next();
        let usual = usual
            .map(|usual| usual.expand(|it| self.case.value(it)))
            .filter(|usual| is_path(usual));
        if Path::new(&word).is_absolute() {
            return (word.clone().into(), word);
        }
        let path: PathBuf = self.config.root.join(&word).components().collect();
        // A script sees the path that was run, so a relative one keeps this checkout out of goldens.
        // Only Unix looks for a relative path in the child's working folder.
        let path = match relative_to(cwd, &path) {
            _ if !cfg!(unix) => path,
            way if way.starts_with("..") => way,
            way => Path::new(".").join(way),
        };
        (path, usual.unwrap_or(word))
    }

    fn working_folder(&self) -> Result<PathBuf> {
        let generator = &self.case.generator;
        let Some(template) = &generator.cwd else {
            let package = self.program.filter(|_| generator.build_script);
            return Ok(package.map_or(&self.config.root, |program| &program.package_root).clone());
        };
        let named = PathBuf::from(template.expand(|placeholder| self.case.value(placeholder)));
        let folder = self.config.root.join(&named);
        if template.uses(Placeholder::Out) {
            fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make `{}`", folder.display()))?;
        }
        // The real path is needed, since `..` in a relative path does not go back through links.
        canonical(&folder).ok().filter(|real| real.is_dir()).ok_or_else(|| {
            let error =
                generator.origin.error("cwd", format!("`{}` is not a folder", named.display()));
            error.help("paths are relative to the configuration file").into()
        })
    }

    fn stdin(&self) -> Result<Stdio> {
        let Some(named) = self.case.stdin() else { return Ok(Stdio::null()) };
        File::open(self.config.root.join(&named)).map(Stdio::from).map_err(|error| {
            let error = self
                .case
                .generator
                .origin
                .error("stdin", format!("cannot read `{}`: {error}", named.display()));
            error
                .help(
                    "`stdin` names a file, relative to the configuration file, such as \"{input}\"",
                )
                .into()
        })
    }
}

/// Puts `folders` at the start of the list that `command` gets in the variable `name`.
fn search_first(
    command: &mut Command,
    name: &str,
    folders: impl IntoIterator<Item = PathBuf>,
) -> Result<()> {
    let set = command.get_envs().find(|(key, _)| *key == name).and_then(|(_, value)| value);
    let rest = set.map(OsStr::to_owned).or_else(|| env::var_os(name)).filter(|it| !it.is_empty());
    let rest = rest.iter().flat_map(env::split_paths);
    command.env(name, env::join_paths(folders.into_iter().chain(rest))?);
    Ok(())
}

/// `path`, spelt so that no program takes it for a flag.
fn as_argument(path: PathBuf) -> OsString {
    let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_a_flag { Path::new(".").join(path) } else { path }.into()
}
