//! Stands between rustdoc and rustc, so that doctests get checks and findings name their own lines.
//!
//! rustdoc gives a doctest on stdin, or from edition 2024 many of them as the modules of one file.
//! If their checked form does not compile, the original is built.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};

use super::dep_info::DepInfo;
use super::invocation::{Arguments, Invocation};
use super::mirror::Mirror;
use super::rewrite::Rewrite;
use super::sources::Sources;
use super::{compile, dependencies, probe};
use crate::catalogue::may_hold_a_site;
use crate::plan::Plan;
use crate::source::{Docs, Edits, Origin};

const UNSTABLE: &str = "-Zunstable-options";
const BOOTSTRAP: &str = "RUSTC_BOOTSTRAP";
/// rustc names the code on stdin after these.
const FILE: &str = "UNSTABLE_RUSTDOC_TEST_PATH";
const LINE: &str = "UNSTABLE_RUSTDOC_TEST_LINE";

/// Makes `rustdoc` compile its doctests through `wrapper`. The flag for that is unstable, so it is
/// allowed for the documented crate's name, which no doctest has.
pub(super) fn attach(rustdoc: &mut Command, wrapper: &Path, crate_name: &str) {
    rustdoc.args([UNSTABLE, "--test-builder-wrapper"]).arg(wrapper);
    let users = env::var(BOOTSTRAP).unwrap_or_default();
    if users != "1" {
        rustdoc.env(BOOTSTRAP, format!("{users},{crate_name}"));
    }
}

/// `words` are rustc and its arguments. Returns its exit status.
pub(super) fn build(words: &[OsString], plan: &Plan, home: &Path) -> Result<i32> {
    let mut arguments = Arguments::read(&words[1..]).context("an argument is not text")?;
    if let Some(ours) = arguments.0.iter().rposition(|word| word == UNSTABLE) {
        arguments.0.remove(ours);
    }
    let is_input =
        |word: &String| word == "-" || word.contains("doctest_bundle") && word.ends_with(".rs");
    let input = arguments.0.iter().position(is_input).map(|at| arguments.0.remove(at));
    let scratch = tempfile::tempdir_in(home)?;
    let build = Build { rustc: &words[0], arguments, scratch: scratch.path(), home };
    match input.as_deref() {
        Some("-") => build.single(&io::read_to_string(io::stdin())?, plan),
        Some(bundle) => build.bundle(Path::new(bundle)),
        None => run(build.command(&build.arguments)?, ""),
    }
}

struct Build<'a> {
    rustc: &'a OsString,
    /// Without the input.
    arguments: Arguments,
    scratch: &'a Path,
    home: &'a Path,
}

impl Build<'_> {
    fn single(&self, text: &str, plan: &Plan) -> Result<i32> {
        let written = env::var_os(FILE).and_then(|path| fs::read_to_string(path).ok());
        let mut docs = Docs::default();
        docs.add(written.as_deref().unwrap_or_default());
        let near = env::var(LINE).ok().and_then(|line| line.parse().ok()).unwrap_or(0);
        let origin = docs.find(text, |origin| origin.written.start.abs_diff(near));
        let fence = origin.as_ref().map_or("", |origin| docs.fence(origin));

        if !fence.contains("compile_fail") {
            let renamed = self.renamed(text).unwrap_or_else(|_| text.to_owned());
            let mut command = self.command(&self.linked())?;
            let moved = origin.filter(|_| !reads_its_place(text)).and_then(|origin| {
                let lines = docs.lay_out(&renamed, &origin)?;
                command.env(LINE, "0");
                Some("\n".repeat(origin.written.start - 1) + &lines.join("\n"))
            });
            command.arg("-").stderr(Stdio::null());
            if run(command, &moved.unwrap_or(renamed))? == 0 {
                return Ok(0);
            }
        }
        let mut command = self.command(&self.arguments)?;
        command.arg("-");
        let status = run(command, text)?;
        // With unstable flags rustdoc demands the error codes on the fence, and otherwise it does not.
        if !plan.rustc_version.contains("nightly") && env::var(BOOTSTRAP).as_deref() != Ok("1") {
            let words = fence.split(|c: char| !c.is_alphanumeric());
            let codes = words.filter(|word| word.starts_with("E0") && status != 0);
            codes.for_each(|code| eprintln!("note: stable Rust does not look for error[{code}]"));
        }
        Ok(status)
    }

    fn bundle(&self, input: &Path) -> Result<i32> {
        if let Ok(command) = self.checked_bundle(input)
            && run(command, "")? == 0
        {
            return Ok(0);
        }
        let mut command = self.command(&self.arguments)?;
        command.arg(input);
        run(command, "")
    }

    /// Each doctest moves to its own lines of a file that rustc knows by the name of the real one.
    fn checked_bundle(&self, input: &Path) -> Result<Command> {
        const START: &str = "\npub mod __doctest_";
        let text = fs::read_to_string(input)?;
        let renamed = self.renamed(&text).unwrap_or_else(|_| text.clone());
        let sources = self.documented_files();
        let mut docs = Docs::default();
        sources.iter().for_each(|(_, text)| docs.add(text));

        let mut files = vec![Vec::<Option<String>>::new(); sources.len()];
        let mut parts = text.split(START).zip(renamed.split(START));
        let mut root = parts.next().unwrap_or_default().1.to_owned();
        for (original, renamed) in parts {
            let [original, renamed] = [original, renamed].map(|part| format!("{START}{part}"));
            let is_taken = |origin: &Origin| {
                let mut lines = origin.written.start - 1..=origin.written.end;
                lines.any(|line| matches!(files[origin.file].get(line), Some(Some(_))))
            };
            let origin = docs.find(&original, |origin| usize::from(is_taken(origin)));
            let origin = origin.filter(|origin| !is_taken(origin) && !reads_its_place(&original));
            match origin.and_then(|origin| Some((docs.lay_out(&renamed, &origin)?, origin))) {
                Some((lines, Origin { file, written, .. })) => {
                    let len = files[file].len().max(written.end + 1);
                    files[file].resize(len, None);
                    files[file]
                        .splice(written.start - 1..=written.end, lines.into_iter().map(Some));
                }
                None => root += &renamed,
            }
        }

        let mirror = Mirror::new(&self.unit(input)?, &self.scratch.join("lines"));
        for ((path, _), lines) in sources.iter().zip(files).filter(|(_, lines)| !lines.is_empty()) {
            let lines = Vec::from_iter(lines.into_iter().map(Option::unwrap_or_default));
            mirror.write(path, lines.join("\n").as_bytes())?;
            root += &format!("\ninclude!({:?});", mirror.path_of(path));
        }
        // rustc names the crate after its file. A path that is the same in each run keeps seeds so.
        let name = Path::new(input.file_name().unwrap_or_default());
        mirror.write(name, root.as_bytes())?;
        let mut arguments = self.linked();
        mirror.add_remaps(&mut arguments, sources.iter().map(|(path, _)| &**path).chain([name]));
        let mut command = self.command(&arguments)?;
        command.arg(mirror.path_of(name)).stderr(Stdio::null());
        Ok(command)
    }

    /// The files of the crate under test, with their text.
    fn documented_files(&self) -> Vec<(PathBuf, String)> {
        let own = format!("{}=", env::var("CARGO_CRATE_NAME").unwrap_or_default());
        let library = self.arguments.values("--extern").find_map(|value| value.strip_prefix(&own));
        let paths = library.map(|library| DepInfo::of_library(library.as_ref()).files);
        let read = |path: PathBuf| {
            let text = fs::read_to_string(&path).ok()?;
            Some((ordcheck_files::normalized(&path), text))
        };
        paths.into_iter().flatten().filter_map(read).collect()
    }

    /// The text with each call renamed that rustc says is std's.
    fn renamed(&self, text: &str) -> Result<String> {
        if !may_hold_a_site(text) {
            return Ok(text.to_owned());
        }
        let input = self.scratch.join("doctest.rs");
        fs::write(&input, text)?;
        let unit = self.unit(&input)?;
        let outside = dependencies::interface(&unit, self.home);
        let sources = Sources::read(&unit, &DepInfo::default(), outside)?;
        if sources.candidates.is_empty() {
            return Ok(text.to_owned());
        }
        let answers = probe::ask(&unit, &Mirror::new(&unit, self.scratch), &sources, self.scratch)?;
        let edition = self.arguments.value("--edition").unwrap_or("2015");
        let edits = Rewrite::new(&sources, &answers).edits(edition).swap_remove(0);
        Ok(Edits::new(edits).apply(text))
    }

    /// The command as cargo would give it for a unit.
    fn unit(&self, input: &Path) -> Result<Invocation> {
        let mut arguments = self.arguments.clone();
        arguments.remove("--color", "");
        arguments.remove("-o", "");
        arguments.set("--error-format", "json");
        arguments.set("--emit", "dep-info");
        arguments.set("--out-dir", self.scratch);
        let start = [&**self.rustc, "--crate-name".as_ref(), "doctest".as_ref(), input.as_ref()];
        let rest = arguments.0.into_iter().chain(["-Cmetadata=0".to_owned()]).map(OsString::from);
        let words = Vec::from_iter(start.into_iter().map(OsString::from).chain(rest));
        Invocation::parse(&words, self.scratch).context("cargo did not start this doctest")
    }

    /// rustc finds the runtime in the facades' sysroot.
    fn linked(&self) -> Arguments {
        let mut arguments = self.arguments.clone();
        arguments.0.push(format!("--extern={}", crate::runtime_build::CRATE_NAME));
        arguments
    }

    fn command(&self, arguments: &Arguments) -> Result<Command> {
        let file = self.scratch.join("doctest-arguments");
        fs::write(&file, arguments.0.join("\n"))?;
        Ok(compile::command(&[self.rustc.clone(), format!("@{}", file.display()).into()]))
    }
}

/// Whether the doctest's result could depend on where its lines are.
fn reads_its_place(text: &str) -> bool {
    ["line!", "column!", "file!", "Location", "location()"].iter().any(|word| text.contains(word))
}

fn run(mut rustc: Command, stdin: &str) -> Result<i32> {
    let mut child = rustc.stdin(Stdio::piped()).spawn().context("cannot run rustc")?;
    // rustc closes its input early only if it has failed, which its status shows.
    let _ = child.stdin.take().expect("stdin is piped").write_all(stdin.as_bytes());
    Ok(child.wait()?.code().unwrap_or(compile::FAILURE))
}
