//! The command line with which cargo compiles one unit.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::files::hash_of;
use crate::generators::Watch;
use crate::record::UnitId;
use crate::runtime_build::Platform;

/// rustc's arguments, with look-ups that know the ways in which a flag takes its value.
#[derive(Clone, Debug)]
pub(super) struct Arguments(pub(super) Vec<String>);

impl Arguments {
    /// Takes `@FILE` for the lines of that file, as rustc does.
    pub(super) fn read(words: &[OsString]) -> Option<Self> {
        let mut arguments = Vec::new();
        for word in words {
            let word = word.to_str()?;
            match word.strip_prefix('@') {
                Some(file) => {
                    arguments.extend(fs::read_to_string(file).ok()?.lines().map(str::to_owned));
                }
                None => arguments.push(word.to_owned()),
            }
        }
        Some(Self(arguments))
    }

    /// Each use of `flag`: the index of its first word, its number of words, and its value.
    fn uses<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = (usize, usize, &'a str)> {
        self.0.iter().enumerate().filter_map(move |(index, word)| {
            match word.strip_prefix(flag)? {
                "" => Some((index, 2, &**self.0.get(index + 1)?)),
                joined if flag.starts_with("--") => Some((index, 1, joined.strip_prefix('=')?)),
                joined => Some((index, 1, joined)),
            }
        })
    }

    pub(super) fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.uses(flag).map(|(_, _, value)| value)
    }

    pub(super) fn value<'a>(&'a self, flag: &'a str) -> Option<&'a str> {
        self.values(flag).next()
    }

    /// The value of `-C PREFIX…`. The last one counts, as it does for rustc.
    pub(super) fn codegen_option(&self, prefix: &str) -> Option<&str> {
        self.values("-C").filter_map(|value| value.strip_prefix(prefix)).last()
    }

    pub(super) fn platform(&self) -> Platform<'_> {
        let strategy = self.codegen_option("panic=");
        Platform { target: self.value("--target"), aborts: strategy == Some("abort") }
    }

    /// Removes each use of `flag` whose value starts with `prefix`.
    pub(super) fn remove(&mut self, flag: &str, prefix: &str) {
        let uses = self.uses(flag).filter(|(_, _, v)| v.starts_with(prefix));
        let ranges: Vec<_> = uses.map(|(index, words, _)| index..index + words).collect();
        for range in ranges.into_iter().rev() {
            self.0.drain(range);
        }
    }

    pub(super) fn set(&mut self, flag: &str, value: impl AsRef<OsStr>) {
        self.remove(flag, "");
        self.0.push(format!("{flag}={}", value.as_ref().display()));
    }
}

#[derive(Debug)]
pub(super) struct Invocation {
    /// The user's wrappers, then rustc.
    pub(super) programs: Vec<OsString>,
    /// The arguments, without the input file.
    pub(super) arguments: Arguments,
    pub(super) input: PathBuf,
    pub(super) name: String,
    pub(super) package: String,
    /// Whether its text is that which [`super::ecosystem`] gives.
    pub(super) is_patched: bool,
    pub(super) manifest_dir: PathBuf,
    pub(super) current_dir: PathBuf,
    pub(super) out_dir: PathBuf,
    /// The target folder of the checked build.
    pub(super) target_dir: PathBuf,
    /// Set if the macros that the unit runs are under test.
    pub(super) watch: Option<Rc<Watch>>,
}

impl Invocation {
    /// `None` for anything but a unit that cargo builds into `target_dir`. The wrapper also gets
    /// queries, the experiments of build scripts, and the units of a cargo that a test starts.
    pub(super) fn parse(words: &[OsString], target_dir: &Path) -> Option<Self> {
        let is_argument = |word: &OsString| matches!(word.as_encoded_bytes(), [b'-' | b'@', ..]);
        let (programs, rest) = words.split_at(words.iter().position(is_argument)?);
        let mut arguments = Arguments::read(rest)?;
        let is_unit = !programs.is_empty()
            && arguments.0.first()? == "--crate-name"
            && arguments.value("--error-format")? == "json"
            && arguments.value("--emit")?.contains("dep-info")
            && arguments.codegen_option("metadata=").is_some()
            && Path::new(arguments.value("--out-dir")?).starts_with(target_dir);
        let input = (2..arguments.0.len()).find(|&index| !arguments.0[index].starts_with('-'));
        let input = arguments.0.remove(input.filter(|_| is_unit)?);
        Some(Self {
            programs: programs.to_owned(),
            input: input.into(),
            name: arguments.value("--crate-name")?.to_owned(),
            package: std::env::var("CARGO_PKG_NAME").ok()?,
            is_patched: false,
            manifest_dir: std::env::var_os("CARGO_MANIFEST_DIR")?.into(),
            current_dir: std::env::current_dir().ok()?,
            out_dir: arguments.value("--out-dir")?.into(),
            target_dir: target_dir.to_owned(),
            watch: None,
            arguments,
        })
    }

    pub(super) fn has_type(&self, crate_type: &str) -> bool {
        let types = self.arguments.values("--crate-type");
        types.flat_map(|list| list.split(',')).any(|own| own == crate_type)
    }

    /// Whether other Rust crates can depend on this one.
    pub(super) fn is_library(&self) -> bool {
        ["lib", "rlib", "dylib"].iter().any(|t| self.has_type(t))
    }

    fn stem(&self) -> String {
        let extra = self.arguments.codegen_option("extra-filename=");
        format!("{}{}", self.name, extra.unwrap_or_default())
    }

    pub(super) fn id(&self) -> UnitId {
        let is_program = self.has_type("bin") || self.arguments.value("--crate-type").is_none();
        let prefix = if is_program { "" } else { "lib" };
        UnitId(self.out_dir.join(format!("{prefix}{}", self.stem())))
    }

    pub(super) fn dep_info(&self) -> PathBuf {
        self.out_dir.join(format!("{}.d", self.stem()))
    }

    /// The files of the direct dependencies.
    pub(super) fn externs(&self) -> impl Iterator<Item = &Path> {
        let externs = self.arguments.values("--extern");
        externs.filter_map(|value| Some(Path::new(value.split_once('=')?.1)))
    }

    /// A hash of the arguments that can change what the source means.
    pub(super) fn meaning(&self) -> u64 {
        let mut arguments = self.arguments.clone();
        arguments.remove("--json", "");
        arguments.remove("--diagnostic-width", "");
        hash_of((&self.programs, &self.input, arguments.0))
    }

    /// The command with `arguments` on `input`, without the flags that say what rustc writes.
    pub(super) fn without_output(&self, input: &Path, mut arguments: Arguments) -> Vec<String> {
        arguments.remove("-C", "incremental=");
        for flag in ["--emit", "--out-dir", "--json", "--error-format"] {
            arguments.remove(flag, "");
        }
        arguments.set("--cap-lints", "allow");
        arguments.0.insert(2, input.display().to_string());
        let programs = self.programs.iter().map(|program| program.display().to_string());
        programs.chain(arguments.0).collect()
    }

    /// The arguments for a run that only answers a question, and writes only into `scratch`.
    pub(super) fn for_question(&self, emit: &str, scratch: &Path) -> Arguments {
        let mut arguments = self.arguments.clone();
        arguments.remove("-C", "incremental=");
        arguments.set("--emit", emit);
        arguments.set("--out-dir", scratch);
        arguments.set("--json", "diagnostic-short");
        arguments.set("--cap-lints", "allow");
        arguments
    }
}
