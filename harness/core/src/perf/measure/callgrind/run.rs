//! How callgrind is started, and what is made of the files that it leaves.

use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;

use anyhow::Result;
use ordcheck_files::read_text_lossy;
use tempfile::TempDir;

use super::profile::Profile;
use super::{charge, debug_info, dumps, stacks};
use crate::perf::measure::{CountedLines, Frame, LineCost, PartKind, Parts, Sources, charge};
use crate::report::Mode;
use crate::run::cases::Case;
use crate::run::generator::{Extras, Runner};
use crate::run::{Run, Setting, environment, process};

/// What callgrind counted in one run, in all of its processes.
pub(crate) struct Instructions(TempDir);

/// The version of the valgrind on the `PATH`, if there is one.
pub(crate) fn valgrind_version() -> Option<String> {
    let mut valgrind = environment::command("valgrind");
    let output = process::output(valgrind.arg("--version").stdin(Stdio::null())).ok()?;
    Some(String::from_utf8_lossy(&output).trim().strip_prefix("valgrind-")?.to_owned())
}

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
    let run = || runner.run_with(case, &Setting::new(mode), &extras);
    Ok((dumps::keep_during(folder.path(), run)?.0, Instructions(folder)))
}

impl Instructions {
    /// Their number, and whether a process tried to start another program.
    pub(crate) fn total(&self) -> Result<(u64, bool)> {
        dumps::read(self.0.path()).map(|profile| (profile.total, profile.has_exec))
    }

    /// The total divided among lines, and among functions. This reads debug information, and is slow.
    pub(crate) fn parts(&self, sources: &mut Sources) -> Result<[(PartKind, Parts); 2]> {
        Ok(parts_of(&dumps::read(self.0.path())?, sources))
    }

    /// The lines as a profile has them, with the chains of lines that lead to each.
    pub(crate) fn lines(&self, sources: &mut Sources) -> Result<CountedLines> {
        Ok(lines_of(&dumps::read(self.0.path())?, sources))
    }

    /// The first thing that valgrind itself had to say about the run.
    pub(crate) fn complaint(&self) -> Option<String> {
        let logs = dumps::files_named(self.0.path(), "log").into_iter();
        logs.filter_map(|log| read_text_lossy(&log, 16 << 20).ok()).find_map(|log| {
            let mut lines =
                log.lines().map(|line| line.rsplit("== ").next().unwrap_or(line).trim());
            lines.find(|line| !line.is_empty()).map(str::to_owned)
        })
    }
}

/// The words that run a command, and every process that it starts, under callgrind.
fn command_prefix(folder: &Path) -> Vec<OsString> {
    // A child starts with its parent's counts, and `exec` drops them, unless they were written out
    // just before. A name with `@` is that of a function of which glibc has several versions.
    const WRITTEN_BEFORE: &str = "fork vfork _Fork posix_spawn posix_spawn@* posix_spawnp \
        posix_spawnp@* pidfd_spawn* execve execveat fexecve";

    let in_folder = |option: &str, folder: &Path, name: &str| {
        format!("{option}={}/{name}.%p", folder.to_string_lossy().replace('%', "%%"))
    };
    let fixed = [
        "valgrind",
        "--tool=callgrind",
        // Options from `.valgrindrc` or `VALGRIND_OPTS` would change what is counted.
        "--command-line-only=yes",
        "--trace-children=yes",
        // Without it, a thread that spins can starve the one that it waits for.
        "--fair-sched=try",
        "--dump-instr=yes",
        "--dump-line=no",
        "--vgdb=no",
        "--quiet",
    ];
    let counts = in_folder("--callgrind-out-file", &dumps::arrivals(folder), "counts");
    let dumps = WRITTEN_BEFORE.split(' ').map(|name| format!("--dump-before={name}"));
    let words = fixed.map(String::from).into_iter().chain(dumps);
    words.chain([counts, in_folder("--log-file", folder, "log")]).map(OsString::from).collect()
}

/// Variables that bring the environment to a fixed size. The loader, a shell and `getenv` spend
/// about a thousand instructions on each, and CI sets a hundred more than a terminal does.
fn padding() -> impl Iterator<Item = (OsString, OsString)> {
    const VARIABLES: usize = 200;
    (std::env::vars_os().count()..VARIABLES)
        .map(|index| (format!("PADDING_{index}_VARIABLE").into(), "evens-out-instructions".into()))
}

fn lines_of(profile: &Profile, sources: &mut Sources) -> CountedLines {
    let known = debug_info::lines_of(profile, sources);
    let chain_at = |object: &str, address: u64| {
        known.get(object).and_then(|chains| chains.get(&address)).map_or(&[][..], Vec::as_slice)
    };
    let mut cost = |(file, line): debug_info::Line, instructions: u64| {
        let text = sources.text(&file, line).unwrap_or_default();
        LineCost { file: file.to_string(), line, text, instructions }
    };
    let charged = charge::by_line(profile, |object, at| chain_at(object, at).last().cloned());
    let mut lines: Vec<_> = charged.into_iter().map(|(line, it)| cost(line, it as u64)).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.instructions));
    let frames = stacks::stacks(profile, chain_at).into_iter();
    let frames = frames.map(|(depth, line, own)| Frame { depth, line: cost(line, own) });
    CountedLines { instructions: profile.total, lines, frames: frames.collect() }
}

fn parts_of(profile: &Profile, sources: &mut Sources) -> [(PartKind, Parts); 2] {
    let mut functions = Parts::new();
    for function in &profile.functions {
        let own = function.own.iter().map(|&(_, count)| count).fold(0, u64::saturating_add);
        charge(&mut functions, lasting_name(&function.name, &function.object), own, None);
    }
    let lines = lines_of(profile, sources).parts(|place| sources.lasting_name(place));
    [(PartKind::Line, lines), (PartKind::Function, functions)]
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
    fn huge_counts_do_not_overflow() {
        let (folder, most) = (tempfile::tempdir().unwrap(), u64::MAX);
        let text = format!("events: Ir\nfn=f\n1 {most}\n2 {most}\ntotals: {most}");
        let profile = Profile::read(text.as_bytes()).unwrap().and(text.as_bytes()).unwrap();
        let [_, (_, functions)] =
            parts_of(&profile, &mut Sources::new(folder.path(), folder.path()));
        assert_eq!([profile.total, functions["f"].amount], [most; 2]);
    }
}
