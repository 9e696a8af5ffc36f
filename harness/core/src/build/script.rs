//! What of a build script's output reaches the compiler or the linker.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{read_text_lossy, relative_to, resolved};
use ordcheck_instrument::generators::{ARE_EFFECTS_SEEN, Effects, Script, Step};

use super::directives::Directives;
use super::session::Session;
use crate::run::output::{Blob, BlobWriter, Output, Part, list_tree};

/// What a linker takes from a folder that it searches.
const LINKED: [&str; 9] = ["a", "so", "dylib", "lib", "rlib", "res", "x", "ld", "lds"];
/// What the C compiler of a dependent's script takes from a folder that it is told of.
const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

/// The parts of a script's output that later steps of the build have read.
#[derive(Debug)]
pub(super) struct Consumed {
    /// Files, by their paths under `OUT_DIR`.
    files: BTreeSet<PathBuf>,
    /// Files among the sources, which the script writes or might write.
    sources: BTreeSet<PathBuf>,
    /// `None` if a macro may have read any variable unseen.
    variables: Option<BTreeSet<String>>,
}

impl Consumed {
    pub(super) fn new(session: &Session<'_>, step: &Step, script: &Script, own: &Effects) -> Self {
        let graph = &session.graph;
        let others = graph.steps.iter().filter(|(other, _)| other.folder != step.folder);
        let compiled = || graph.crates().flat_map(|(_, built, _)| &built.files);
        // rustc spells a path as it was given, and a generator's log has the real one.
        let spellings = [script.out_dir.clone(), resolved(&script.out_dir)];
        let under_out_dir = |file: &PathBuf| {
            let mut folders = spellings.iter().filter(|folder| starts_like(file, folder));
            folders.find_map(|folder| file.strip_prefix(folder).ok()).map(Path::to_owned)
        };
        let read = compiled().chain(others.flat_map(|(_, effects)| &effects.read));
        let files = read.filter_map(under_out_dir).collect();

        // A script may write a file only if that is not up to date.
        let touched = own.changed.iter().chain(&own.read);
        let touched: BTreeSet<_> = touched.filter(|file| under_out_dir(file).is_none()).collect();
        let (mut sources, mut variables) = (BTreeSet::new(), Some(BTreeSet::new()));
        for (_, built, effects) in graph.crates() {
            if built.out_dir.as_ref() != Some(&script.out_dir) {
                continue;
            }
            if !touched.is_empty() {
                let read = built.files.iter().map(|it| resolved(it)).chain(effects.read.clone());
                sources.extend(read.filter(|file| touched.contains(file)));
            }
            variables = variables.filter(|_| ARE_EFFECTS_SEEN && !effects.has_children);
            if let Some(variables) = &mut variables {
                variables.extend(built.variables.iter().chain(&effects.variables).cloned());
            }
        }
        Consumed { files, sources, variables }
    }

    /// What counts of the run that has just filled `OUT_DIR`, and printed the file `stdout`.
    pub(super) fn output(
        &self,
        session: &Session<'_>,
        script: &Script,
        stdout: &Path,
    ) -> Result<Output> {
        let mut directives = Directives::parse(&read_text_lossy(stdout, 1 << 30)?);
        // Cargo passes these on only for a package with a `links` key.
        directives.metadata.retain(|_, _| script.links.is_some());
        let is_read = |name: &str| self.variables.as_ref().is_none_or(|read| read.contains(name));
        let mut output = Output::from_stdout(Blob::from_bytes(directives.text(is_read).into()));

        let listed = list_tree(&script.out_dir, &[]).context("cannot list `OUT_DIR`")?;
        let linked = listed.into_iter().map(|(name, _)| name);
        let linked =
            linked.filter(|name| is_for_another_tool(&directives, &script.out_dir.join(name)));
        let generated = linked.chain(self.files.iter().cloned());
        let generated =
            generated.map(|it| (Path::new("OUT_DIR").join(&it), script.out_dir.join(it)));
        let root = resolved(session.workspace.root());
        let sources = self.sources.iter().map(|file| (relative_to(&root, file), file.clone()));
        for (name, path) in generated.chain(sources).filter(|(_, path)| path.is_file()) {
            let blob = BlobWriter::new(session.scratch.path(), &[]).read_file(&path);
            let blob = blob.with_context(|| format!("cannot read `{}`", path.display()))?;
            output.parts.insert(Part::File(name), blob);
        }
        Ok(output)
    }
}

/// A quick test before `strip_prefix`, since each script is asked about every file of the build.
fn starts_like(file: &Path, folder: &Path) -> bool {
    file.as_os_str().as_encoded_bytes().starts_with(folder.as_os_str().as_encoded_bytes())
}

/// Whether the linker or a C compiler may read `file`. Neither lists what it has read.
fn is_for_another_tool(directives: &Directives, file: &Path) -> bool {
    let is_among =
        |list: &[&str]| file.extension().is_some_and(|it| list.iter().any(|own| it == *own));
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_named = |value: &String| {
        let before = value.strip_suffix(&*name);
        before.is_some_and(|it| it.is_empty() || it.ends_with(['/', '\\', '=', ',', ':', 'T']))
    };
    let mut told = directives.metadata.values().flat_map(std::env::split_paths);
    is_among(&LINKED) && directives.searched().any(|folder| file.parent() == Some(folder.as_ref()))
        || directives.linker.values().flatten().any(is_named)
        || is_among(&HEADERS) && told.any(|folder| folder.is_absolute() && file.starts_with(folder))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn libraries_named_files_and_offered_headers_count_and_logs_do_not() {
        let directives = Directives::parse(
            "cargo:rustc-link-search=native=/out\ncargo:rustc-link-arg=-Wl,--version-script=/out/v.map\n\
             cargo:rustc-link-arg=-Tmemory\ncargo:include=/out/include\n",
        );
        let counts = |file: &str| is_for_another_tool(&directives, file.as_ref());
        assert!(
            ["/out/libz.a", "/out/v.map", "/out/memory", "/out/include/z/z.h"].map(counts)
                == [true; 4]
        );
        assert!(
            ["/out/build.log", "/out/tmp/libz.a", "/out/z.h", "/out/map"].map(counts) == [false; 4]
        );
    }
}
