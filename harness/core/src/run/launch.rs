//! The command of one run. Every string that the program can see is the same in each mode.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::RunOptions;
use crate::bisect::sites_variable;
use crate::build::Program;
use crate::config::{Config, Placeholder};
use crate::plan::Case;
use crate::process;
use crate::support::{canonical, normalized, relative_to};

pub(super) struct Launch<'a> {
    pub(super) config: &'a Config,
    pub(super) case: &'a Case,
    pub(super) program: Option<&'a Program>,
    pub(super) options: &'a RunOptions,
    pub(super) records: &'a Path,
}

impl Launch<'_> {
    /// `executable` is the package's, if the case has one.
    pub(super) fn command(&self, executable: Option<&Path>) -> Result<Command> {
        let Launch { config, case, options, .. } = *self;
        let cwd = self.working_folder()?;
        let value = |placeholder| match placeholder {
            Placeholder::Input | Placeholder::Dir | Placeholder::Out => as_argument(relative_to(
                &cwd,
                &normalized(&config.root.join(case.value(placeholder))),
            )),
            _ => case.value(placeholder),
        };

        let mut words = case.words(options.mode);
        let (path, name) = match executable {
            Some(path) => (path.to_owned(), path.file_name().unwrap_or_default().to_owned()),
            None => self.program_of_command(
                words.next().context("the command is empty")?.expand(|it| case.value(it)),
                &cwd,
            ),
        };
        let mut command =
            process::command(options.prefix.first().map_or(path.as_os_str(), OsString::as_os_str));
        match options.prefix.split_first() {
            None => process::set_program_name(&mut command, &name),
            // A tool such as valgrind passes on the name that it was given, so let it look that up.
            Some((_, flags)) if executable.is_some() => {
                let search = env::var_os("PATH").unwrap_or_default();
                let folders =
                    path.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&search));
                command.env("PATH", env::join_paths(folders)?).args(flags).arg(name);
            }
            Some((_, flags)) => drop(command.args(flags).arg(
                if cwd == config.root && case.generator.overrides.is_empty() {
                    name
                } else {
                    path.into()
                },
            )),
        }
        command.args(words.map(|word| word.expand(value))).current_dir(&cwd).stdin(self.stdin()?);

        command.envs(self.program.iter().flat_map(|program| program.env.iter().cloned()));
        if case.generator.build_script {
            command.env("OUT_DIR", config.root.join(case.value(Placeholder::Out)));
        }
        // With `log`, one run shows every faulty site, and its output can still be compared.
        command.env("ORDCHECK_ON_FAULT", "log").env("PWD", &cwd);
        // A backtrace names the build that printed it, and CI often asks every program for one.
        if case.stderr {
            command.env_remove("RUST_BACKTRACE").env_remove("RUST_LIB_BACKTRACE");
        }
        command.envs(
            case.variables(options.mode).map(|(name, template)| (name, template.expand(value))),
        );
        command
            .env("ORDCHECK_MODE", options.mode.library_mode())
            .env("ORDCHECK_REPORT_DIR", self.records);
        if let Some(seed) = options.seed {
            let terms = options.sites.clone().unwrap_or_else(|| config.allows.shuffle_terms());
            command.env("ORDCHECK_SHUFFLE_SEED", seed.to_string());
            command.env("ORDCHECK_SITES", sites_variable(&terms, self.records)?);
        }
        command.envs(options.env.iter().cloned());
        Ok(command)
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
        // A script sees the path that was run, not the name, and it must not be this checkout's.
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
        // Relative paths go up through `..`, which follows the real folders.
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

/// `path`, spelt so that no program takes it for a flag.
fn as_argument(path: PathBuf) -> OsString {
    let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_a_flag { Path::new(".").join(path) } else { path }.into()
}
