//! The files that a report is written to. An earlier run's file must never pass for this one's.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Command;
use ordcheck_files::{is_stream, remove_file, resolved, write_atomically};
use ordcheck_harness::report::{Report, view};
use ordcheck_harness::run::Common;

type View = fn(&Report) -> Result<String>;

/// Each flag that names a file, with its view.
const VIEWS: [(&str, View); 4] =
    [("json", view::json), ("junit", view::junit), ("sarif", view::sarif), ("html", view::html)];

pub(crate) struct ReportFile {
    path: PathBuf,
    view: View,
}

impl ReportFile {
    /// The file that the flag `--name` has named.
    pub(crate) fn of_flag(name: &str, path: &Path) -> Option<Self> {
        let &(_, view) = VIEWS.iter().find(|(flag, _)| *flag == name)?;
        Some(ReportFile { path: path.to_owned(), view })
    }

    pub(crate) fn is_stdout(&self) -> bool {
        self.path == Path::new("-") || self.path == Path::new("/dev/stdout")
    }

    /// Whether what is written can be written again.
    pub(crate) fn is_replaceable(&self) -> bool {
        !self.is_stdout() && !is_stream(&self.path)
    }

    /// Refuses a source file or an input, which is named when the flag is taken for a switch.
    pub(crate) fn verify(&self, common: &Common<'_>) -> Result<()> {
        const MARKS: [&str; 3] = ["\"command\":", "sarif-schema", "ordcheck"];
        if !self.is_replaceable() || !self.path.is_file() {
            return Ok(());
        }
        let is_a_report = || {
            let mut start = Vec::new();
            let _ = File::open(&self.path).and_then(|it| it.take(512).read_to_end(&mut start));
            MARKS.iter().any(|mark| String::from_utf8_lossy(&start).contains(mark))
        };
        let real = resolved(&self.path);
        let is_source =
            real.extension().is_some_and(|it| it == "rs" || it == "toml" || it == "lock");
        ensure!(
            !is_source && (is_a_report() || !common.has_input(&real)),
            "the report would replace `{}`, which is one of the project's own files: name another",
            self.path.display()
        );
        Ok(())
    }

    pub(crate) fn text(&self, report: &Report) -> Result<String> {
        (self.view)(report)
    }

    /// Writes `report`. If that fails, as on a full disk, the old file is removed.
    pub(crate) fn write(&self, report: &Report) -> Result<()> {
        if !self.is_replaceable() {
            return write_atomically(&self.path, self.text(report)?.as_bytes());
        }
        // What a link leads to would otherwise stay as it was.
        let path = if self.path.is_symlink() { &resolved(&self.path) } else { &self.path };
        let written = self.text(report).and_then(|text| write_atomically(path, text.as_bytes()));
        written.inspect_err(|_| _ = remove_file(path))
    }

    /// Replaces an earlier run's file by one that says `why` there is no result.
    ///
    /// A file that is named a second time in `arguments` is yet to be read, and is left for now.
    pub(crate) fn outdate(&self, verb: &str, why: &str, arguments: &[OsString]) -> Result<()> {
        if !self.is_replaceable() || !self.path.is_file() {
            return Ok(());
        }
        let real = resolved(&self.path);
        let values =
            arguments.iter().map(|word| attached_value(word).map_or(Path::new(word), |it| it.1));
        if values.filter(|value| resolved(value) == real).count() > 1 {
            return Ok(());
        }
        let written = self.write(&Report::of_error(verb, &anyhow!("{why}")));
        written.context("cannot replace the earlier report")
    }
}

/// Outdates the files that are named in `arguments`, which `command` has refused.
pub(crate) fn outdate_after_misuse(command: &Command, arguments: &[OsString]) {
    let words: Vec<&OsString> = arguments.iter().skip(1).take_while(|word| *word != "--").collect();
    let Some(verb) = words.iter().find_map(|word| command.find_subcommand(word)) else { return };
    for (index, word) in words.iter().enumerate() {
        let separate =
            || Some((word.to_str()?.strip_prefix("--")?, Path::new(words.get(index + 1)?)));
        if let Some((name, path)) = attached_value(word).or_else(separate)
            && verb.get_arguments().any(|flag| flag.get_long() == Some(name))
            && let Some(file) = ReportFile::of_flag(name, path)
            && file.verify(&Common::default()).is_ok()
        {
            // The usage error is what the user needs to see.
            let _ = file.outdate(verb.get_name(), "the command line was refused", arguments);
        }
    }
}

/// Splits `--name=value`.
fn attached_value(word: &OsString) -> Option<(&str, &Path)> {
    let (name, value) = word.to_str()?.strip_prefix("--")?.split_once('=')?;
    Some((name, Path::new(value)))
}
