//! How callgrind is started, and what is made of the files that it leaves.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ordcheck_files::read_text_lossy;
use tempfile::TempDir;

use super::profile::Profile;
use super::{charge, debug_info};
use crate::perf::measure::{PartKind, Parts, Sources, charge};
use crate::report::{Mode, Place};
use crate::run::cases::Case;
use crate::run::generator::{Extras, Runner};
use crate::run::{Run, Setting};

/// The limit for one process. Its file takes about ten bytes for each instruction that ran at all, however often.
const LARGEST_FILE: u64 = 1 << 30;

/// What callgrind counted in one run, in all of its processes.
pub(crate) struct Instructions(TempDir);

/// Runs `case` once in `mode` under callgrind. Counts do not depend on the machine's load.
pub(crate) fn count_instructions(
    runner: &Runner,
    case: &Case,
    mode: Mode,
) -> Result<(Run, Instructions)> {
    const SLOWDOWN: u32 = 200;

    let folder = runner.scratch().folder()?;
    let extras = Extras {
        keep_refusal: false,
        prefix: command_prefix(folder.path()),
        env: padding().collect(),
        timeout: Some(case.timeout.saturating_mul(SLOWDOWN)),
        keep_stderr: false,
    };
    Ok((runner.run_with(case, &Setting::new(mode), &extras)?.0, Instructions(folder)))
}

impl Instructions {
    pub(crate) fn total(&self) -> Result<u64> {
        Ok(read_counts(self.0.path(), None)?.0)
    }

    /// The total divided among lines, and among functions. This reads debug information, and is slow.
    pub(crate) fn parts(&self, sources: &mut Sources) -> Result<[(PartKind, Parts); 2]> {
        Ok(read_counts(self.0.path(), Some(sources))?.1)
    }

    /// The first thing that valgrind itself had to say about the run.
    pub(crate) fn complaint(&self) -> Option<String> {
        let logs = files_named(self.0.path(), "log").into_iter();
        logs.filter_map(|log| read_text_lossy(&log, 16 << 20).ok()).find_map(|log| {
            let mut lines =
                log.lines().map(|line| line.rsplit("== ").next().unwrap_or(line).trim());
            lines.find(|line| !line.is_empty()).map(str::to_owned)
        })
    }
}

/// The words that run a command, and every process that it starts, under callgrind.
fn command_prefix(folder: &Path) -> Vec<OsString> {
    let in_folder = |option: &str, name: &str| {
        format!("{option}={}/{name}.%p", folder.to_string_lossy().replace('%', "%%"))
    };
    let fixed = [
        "valgrind",
        "--tool=callgrind",
        // Options from `.valgrindrc` or `VALGRIND_OPTS` would change what is counted.
        "--command-line-only=yes",
        "--trace-children=yes",
        // A forked child starts with its parent's counts, unless they were written out before.
        "--dump-before=fork",
        // Without it, a thread that spins can starve the one that it waits for.
        "--fair-sched=try",
        "--dump-instr=yes",
        "--dump-line=no",
        "--vgdb=no",
        "--quiet",
    ];
    let files = [in_folder("--callgrind-out-file", "counts"), in_folder("--log-file", "log")];
    fixed.into_iter().map(OsString::from).chain(files.map(OsString::from)).collect()
}

/// Variables that bring the environment to a fixed size. The loader, a shell and `getenv` spend
/// about a thousand instructions on each, and CI sets a hundred more than a terminal does.
fn padding() -> impl Iterator<Item = (OsString, OsString)> {
    const VARIABLES: usize = 200;
    (std::env::vars_os().count()..VARIABLES)
        .map(|index| (format!("PADDING_{index}_VARIABLE").into(), "evens-out-instructions".into()))
}

fn files_named(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut files: Vec<_> = named.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// The instructions of all processes of a run. With `sources`, also their lines and functions.
fn read_counts(
    folder: &Path,
    mut sources: Option<&mut Sources>,
) -> Result<(u64, [(PartKind, Parts); 2])> {
    let (mut total, mut lines, mut functions) = (0u64, Parts::new(), Parts::new());
    for path in files_named(folder, "counts") {
        let file = File::open(&path)?;
        // A process that was killed leaves its file empty.
        let size = file.metadata()?.len();
        if size == 0 {
            continue;
        }
        ensure!(size <= LARGEST_FILE, "callgrind's output is over {} GiB", LARGEST_FILE >> 30);
        let profile =
            Profile::read(BufReader::new(file)).context("cannot read callgrind's output")?;
        total = total.saturating_add(profile.total);
        let Some(sources) = sources.as_deref_mut() else { continue };
        for function in &profile.functions {
            let own = function.own.iter().map(|&(_, count)| count).fold(0, u64::saturating_add);
            charge(&mut functions, lasting_name(&function.name, &function.object), own, None);
        }
        let known = debug_info::lines_of(&profile, sources);
        let line_at = |object: &str, address| known.get(object)?.get(&address).cloned();
        for ((file, line), cost) in charge::by_line(&profile, line_at) {
            let place = Place { file: file.to_string(), line, column: 0 };
            charge(&mut lines, sources.lasting_name(&place), cost as u64, Some(place));
        }
    }
    ensure!(total > 0, "callgrind counted no instructions");
    Ok((total, [(PartKind::Line, lines), (PartKind::Function, functions)]))
}

/// A function's name without what changes from build to build: its address, if it has no symbol,
/// the hash that ends a Rust symbol, and the mark of a recursive call.
fn lasting_name(name: &str, object: &str) -> String {
    if name.starts_with("0x") {
        return format!("unnamed code in {}", object.rsplit('/').next().unwrap_or(object));
    }
    fn strip<'a>(name: &'a str, mark: &str, is_noise: fn(&str) -> bool) -> &'a str {
        name.rsplit_once(mark).filter(|(_, end)| is_noise(end)).map_or(name, |(start, _)| start)
    }
    let is_number = |end: &str| end.parse::<u64>().is_ok();
    let name = strip(strip(name, "'", is_number), ".llvm.", is_number);
    strip(name, "::h", |end| end.len() == 16 && u64::from_str_radix(end, 16).is_ok()).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_what_changes_between_builds() {
        assert_eq!(lasting_name("demo::walk::h0123456789abcdef'2", "/demo"), "demo::walk");
        assert_eq!(lasting_name("demo::hash.llvm.123", "/demo"), "demo::hash");
        assert_eq!(lasting_name("0x0000000000004580", "/usr/bin/dash"), "unnamed code in dash");
    }

    #[test]
    fn processes_are_summed_and_a_count_of_zero_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read_counts(folder.path(), None).is_err());
        for (name, text) in [
            ("counts.1", "events: Ir\ntotals: 5"),
            ("counts.2", "events: Ir\ntotals: 7"),
            ("counts.3", ""),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(read_counts(folder.path(), None).unwrap().0, 12);
    }

    #[test]
    fn a_huge_file_is_refused_and_huge_counts_do_not_overflow() {
        let folder = tempfile::tempdir().unwrap();
        let (path, most) = (folder.path().join("counts.1"), u64::MAX);
        fs::write(&path, format!("events: Ir\nfn=f\n1 {most}\n2 {most}\ntotals: 1")).unwrap();
        let mut sources = Sources::new(folder.path(), folder.path());
        let (_, [_, (_, functions)]) = read_counts(folder.path(), Some(&mut sources)).unwrap();
        assert_eq!(functions["f"].amount, most);

        File::create(&path).unwrap().set_len(LARGEST_FILE + 1).unwrap();
        assert!(read_counts(folder.path(), None).unwrap_err().to_string().contains("over 1 GiB"));
    }
}
