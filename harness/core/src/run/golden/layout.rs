//! Where each part of a case's golden lies. Paths here are relative to the configuration's folder.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use ordcheck_files::{normalized, relative_to, slashed, suffixed};

use super::digest;
use crate::report::Diagnostic;
use crate::run::cases::Case;
use crate::run::config::{Config, Template};
use crate::run::output::{Output, Part, short_hash};

pub(crate) const STDOUT: &str = ".stdout";
pub(crate) const STDERR: &str = ".stderr";
pub(crate) const FILES: &str = ".files";

/// The place of one case's golden.
pub(crate) struct Location {
    /// The folder outside which nothing is written or removed.
    pub base: PathBuf,
    /// The path that the suffixes are added to.
    pub stem: PathBuf,
    /// The path that a template names.
    pub named: Option<PathBuf>,
}

/// The path of each part, for one output.
pub(crate) struct Layout {
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub files: PathBuf,
    /// The only file, where the template names it rather than a folder.
    pub single: Option<(Part, PathBuf)>,
}

impl Location {
    pub(crate) fn of(config: &Config, case: &Case) -> Result<Option<Location>, Diagnostic> {
        let Some(template) = case.golden() else { return Ok(None) };
        let path = normalized(Path::new(&template.expand(|placeholder| case.value(placeholder))));
        if config.root.starts_with(normalized(&config.root.join(&path))) {
            let error = case.generator.origin.error("golden", "goldens need a folder of their own");
            return Err(error.help("write it like `golden = \"golden\"`"));
        }
        if template.is_literal() && !names_a_file(config, case, &path) {
            let stem = path.join(&case.generator.name).join(key(config, case, &path));
            return Ok(Some(Location { base: path, stem, named: None }));
        }
        let base =
            fixed_folder(template).unwrap_or_else(|| path.parent().unwrap_or(&path).to_owned());
        if !path.starts_with(&base) || path == base {
            let message = format!(
                "the golden of `{}` would be `{}`, outside `{}`",
                case.name,
                slashed(&path),
                slashed(&base)
            );
            return Err(case
                .generator
                .origin
                .error("golden", message)
                .help("use `{stem}` in the template"));
        }
        let is_a_stream = path
            .extension()
            .is_some_and(|extension| extension == "stdout" || extension == "stderr");
        Ok(Some(Location {
            base,
            stem: if is_a_stream { path.with_extension("") } else { path.clone() },
            named: Some(path),
        }))
    }

    /// Whether we chose the whole name of the file for `part`, so that it cannot be another's.
    pub(crate) fn is_named_by_us(&self, part: &Part) -> bool {
        self.named.is_none() && !matches!(part, Part::File(_))
    }

    /// Decides which part a template's own path holds: stdout, else the files, else stderr. What is
    /// stored already decides first, so that `compare` looks where `bless` wrote.
    pub(crate) fn layout(
        &self,
        config: &Config,
        case: &Case,
        output: &Output,
    ) -> Result<Layout, Diagnostic> {
        let [stdout, stderr, files] =
            [STDOUT, STDERR, FILES].map(|suffix| suffixed(&self.stem, suffix));
        let mut layout = Layout { stdout, stderr, files, single: None };
        let Some(named) = self.named.clone().filter(|named| *named == self.stem) else {
            return Ok(layout);
        };
        let on_disk = config.root.join(&named);
        let is_stored = |path: &Path| {
            ["", digest::SUFFIX].iter().any(|it| config.root.join(suffixed(path, it)).exists())
        };
        let has_extension = case.golden().is_some_and(|template| {
            template.tail().rsplit('/').next().is_some_and(|name| name.contains('.'))
        });
        let may_be_a_folder = (case.uses_out() && !has_extension) || is_stored(&layout.stdout);
        let files: Vec<&Part> =
            output.parts.keys().filter(|part| matches!(part, Part::File(_))).collect();
        match files[..] {
            _ if on_disk.is_dir() && !case.uses_out() => {
                let message = format!(
                    "`{}` is a folder, and `{}` writes no files",
                    slashed(&named),
                    case.name
                );
                return Err(case
                    .generator
                    .origin
                    .error("golden", message)
                    .help("name a file, such as \"expected/{stem}.txt\""));
            }
            _ if on_disk.is_dir() => layout.files = named,
            _ if config.root.join(&layout.files).is_dir() => layout.stdout = named,
            _ if may_be_a_folder && !is_stored(&named) => layout.files = named,
            _ if output.parts.contains_key(&Part::Stdout) => layout.stdout = named,
            [only] => layout.single = Some((only.clone(), named)),
            [_, _, ..] if !is_stored(&named) => layout.files = named,
            [] if !is_stored(&layout.stderr) && !output.parts.is_empty() => layout.stderr = named,
            _ => layout.stdout = named,
        }
        Ok(layout)
    }
}

impl Layout {
    pub(crate) fn path(&self, part: &Part) -> PathBuf {
        match (part, &self.single) {
            (_, Some((only, path))) if only == part => path.clone(),
            (Part::Stdout, _) => self.stdout.clone(),
            (Part::Stderr, _) => self.stderr.clone(),
            (Part::File(path), _) => self.files.join(path),
        }
    }
}

/// The folder that a template spells out before its first placeholder.
pub(crate) fn fixed_folder(template: &Template) -> Option<PathBuf> {
    let (folder, _) = template.head().rsplit_once('/')?;
    Some(normalized(Path::new(folder))).filter(|folder| !folder.as_os_str().is_empty())
}

/// Whether a `golden` with no placeholder is one file, such as checked-in generated code.
fn names_a_file(config: &Config, case: &Case, path: &Path) -> bool {
    let (path, is_alone) = (config.root.join(path), case.input.is_none());
    path.is_file() || (is_alone && !path.exists() && path.extension().is_some())
}

/// A path that no other case has: the input's, from the folder above `folder`, and the variant.
fn key(config: &Config, case: &Case, folder: &Path) -> PathBuf {
    let mut key = PathBuf::new();
    if let Some(input) = &case.input {
        let [beside, input] =
            [&folder.join(".."), input].map(|path| normalized(&config.root.join(path)));
        key.extend(relative_to(&beside, &input).components().map(|part| {
            match (part, part.as_os_str().to_str()) {
                (Component::ParentDir, _) => OsString::from("_"),
                (Component::Normal(_), Some("_")) => "%5F".into(),
                (Component::Normal(_), Some(name)) => {
                    name.replace('%', "%25").replace('@', "%40").into()
                }
                (Component::Normal(name), None) => name.into(),
                _ => "%2F".into(),
            }
        }));
    } else {
        key.push("output");
    }
    if let Some(variant) = &case.variant {
        key = suffixed(&key, &format!("@{variant}"));
    }
    key.iter().map(shortened).collect()
}

/// `name`, or its start and a hash if our suffixes would make it too long for a file system.
fn shortened(name: &OsStr) -> OsString {
    const LONGEST: usize = 255 - STDOUT.len() - digest::SUFFIX.len();
    if name.len() <= LONGEST {
        return name.to_owned();
    }
    let start: String = name.to_string_lossy().chars().take(50).collect();
    let hash = short_hash(&name.as_encoded_bytes().escape_ascii().to_string());
    format!("{start}%-{hash}").into()
}
