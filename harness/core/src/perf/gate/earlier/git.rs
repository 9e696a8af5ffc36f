//! Reads a git repository. Nothing here writes to its working tree, index, refs or worktree list.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use ordcheck_files::{canonical, slashed};

use crate::report::Diagnostic;
use crate::run::environment;

pub(super) struct Repository {
    /// The top of the working tree.
    pub top: PathBuf,
}

impl Repository {
    /// The repository whose working tree holds `folder`.
    pub(super) fn around(folder: &Path) -> Result<Self> {
        let top = run(git(folder).args(["rev-parse", "--show-toplevel"]))?;
        Ok(Repository { top: canonical(&path_from(top.trim_ascii_end()))? })
    }

    /// What git prints for the fixed `words`, followed by `last`.
    fn text(&self, words: &str, last: impl AsRef<OsStr>) -> Result<String> {
        let output = run(git(&self.top).args(words.split(' ')).arg(last))?;
        Ok(String::from_utf8_lossy(&output).trim().to_owned())
    }

    /// The full name of the commit that `revision` means.
    pub(super) fn commit(&self, revision: &str) -> Result<String> {
        // In two steps, since a suffix would become part of a pattern such as `:/text`.
        let resolve = |name: &str| self.text("rev-parse --verify --quiet --end-of-options", name);
        let found = resolve(revision).and_then(|object| resolve(&format!("{object}^{{commit}}")));
        let commit = found.ok().filter(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let error =
            Diagnostic::new(format!("`{revision}` names no commit in `{}`", self.top.display()));
        Ok(commit.ok_or(error.help("a shallow clone lacks older commits: fetch it first"))?)
    }

    /// The commit that gave `file` the content that it has now, if history shows which it was.
    pub(super) fn commit_that_wrote(&self, file: &Path) -> Option<String> {
        let line = self.text("log -1 --format=%H%x20%P --no-show-signature --", file).ok()?;
        let (commit, parents) = line.split_once(' ').unwrap_or((&line, ""));
        // The oldest commit of a shallow clone seems to have written every file.
        let is_shallow =
            || self.text("rev-parse", "--is-shallow-repository").is_ok_and(|it| it == "true");
        let relative = slashed(file.strip_prefix(&self.top).ok()?);
        let committed = self.text("rev-parse", format!("{commit}:{relative}")).ok()?;
        let is_unedited = self.text("hash-object --", file).ok()? == committed;
        (!commit.is_empty() && is_unedited && !(parents.is_empty() && is_shallow()))
            .then(|| commit.to_owned())
    }

    /// Whether git ignores `file`, and so whatever project it belongs to.
    pub(super) fn ignores(&self, file: &Path) -> bool {
        let mut git = git(&self.top);
        git.env_remove("GIT_LITERAL_PATHSPECS").args(["check-ignore", "--quiet", "--"]).arg(file);
        run(&mut git).is_ok()
    }

    /// Every file that is tracked or not ignored, relative to the top. A submodule is one folder.
    pub(super) fn files(&self) -> Result<Vec<PathBuf>> {
        let words = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let listing = run(git(&self.top).args(words))?;
        let names = listing.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        Ok(names.map(path_from).collect())
    }

    /// Writes the files of `commit` and of its submodules into `folder`. Returns the submodules
    /// whose commits are not at hand.
    pub(super) fn export(&self, commit: &str, folder: &Path) -> Result<Vec<PathBuf>> {
        let (mut missing, mut stores) = (Vec::new(), None);
        let mut waiting = export_one(&self.git_folder()?, commit, folder)?;
        while let Some((path, pinned)) = waiting.pop() {
            let stores: &Vec<PathBuf> = stores.get_or_insert_with(|| self.submodule_stores());
            let has_it = |store: &&PathBuf| {
                run(in_store(store, folder).args(["cat-file", "-e", &pinned])).is_ok()
            };
            let relative = path.strip_prefix(folder)?.to_owned();
            match stores.iter().find(has_it) {
                Some(store) => waiting.extend(export_one(store, &pinned, &path)?),
                None if self.top.join(&relative).join(".git").exists() => bail!(
                    "the submodule `{}` lacks the commit {pinned}: fetch it first",
                    relative.display()
                ),
                None => missing.push(relative),
            }
        }
        Ok(missing)
    }

    fn git_folder(&self) -> Result<PathBuf> {
        Ok(self.text("rev-parse", "--absolute-git-dir")?.into())
    }

    /// The git folders of all submodules, nested ones too. Git keeps that of a submodule that was
    /// moved or removed, under a name that says nothing of its place in another commit.
    fn submodule_stores(&self) -> Vec<PathBuf> {
        let common = self.text("rev-parse", "--git-common-dir").map(|it| self.top.join(it));
        let mut waiting: Vec<_> =
            self.git_folder().into_iter().chain(common).map(|it| it.join("modules")).collect();
        // A repository that was cloned in place keeps its own folder.
        let list = "git rev-parse --absolute-git-dir";
        let listed = self.text("submodule --quiet foreach --recursive", list).unwrap_or_default();
        let mut stores: Vec<PathBuf> = listed.lines().map(PathBuf::from).collect();
        while let Some(folder) = waiting.pop() {
            if folder.join("HEAD").is_file() {
                waiting.push(folder.join("modules"));
                stores.push(folder);
            } else {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                let folders = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
                waiting.extend(folders.map(|entry| entry.path()));
            }
        }
        stores
    }
}

/// Writes the files of `commit` in the git folder `store` into `folder`. Returns the place and the
/// commit of each of its submodules.
fn export_one(store: &Path, commit: &str, folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir()?;
    // `git archive` would leave out what `.gitattributes` marks as not for release.
    let with_own_index = || {
        let mut command = in_store(store, folder);
        command.env("GIT_INDEX_FILE", scratch.path().join("index"));
        for setting in ["splitIndex", "sparseCheckout", "fsmonitor"] {
            command.arg("-c").arg(format!("core.{setting}=false"));
        }
        let mut no_hooks = OsString::from("core.hooksPath=");
        no_hooks.push(scratch.path());
        command.arg("-c").arg(no_hooks);
        command
    };
    run(with_own_index().args(["read-tree", "--no-recurse-submodules", commit]))?;
    run(with_own_index().args(["checkout-index", "--all", "--force"]))?;

    let entries = run(with_own_index().args(["ls-files", "--stage", "-z"]))?;
    let submodule = |entry: &[u8]| {
        let entry = String::from_utf8_lossy(entry.strip_prefix(b"160000 ")?);
        let (fields, path) = entry.split_once('\t')?;
        Some((folder.join(path), fields.split(' ').next()?.to_owned()))
    };
    Ok(entries.split(|&byte| byte == 0).filter_map(submodule).collect())
}

/// Git for the git folder `store`, with `folder` in place of its working tree.
fn in_store(store: &Path, folder: &Path) -> Command {
    let mut command = git(folder);
    command.env("GIT_DIR", store).env("GIT_WORK_TREE", folder);
    command
}

fn git(folder: &Path) -> Command {
    let mut command = environment::command("git");
    // A hook that runs the gate is given these, for a folder other than ours.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(name);
    }
    command.current_dir(folder).env("GIT_LITERAL_PATHSPECS", "1").stdin(Stdio::null());
    command
}

/// Unlike `process::output`, this leaves git the terminal, where a filter such as LFS may ask for
/// a password.
fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().context("cannot run `git`")?;
    if !output.status.success() {
        bail!("git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(output.stdout)
}

fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Scratch(tempfile::TempDir);

    impl Scratch {
        fn new() -> Self {
            let scratch = Scratch(tempfile::tempdir().unwrap());
            scratch.git("init -q");
            scratch
        }

        fn git(&self, words: &str) {
            let identity = "-c user.name=test -c user.email=test@example.invalid -c protocol.file.allow=always";
            let mut command = git(self.0.path());
            command
                .env("GIT_CONFIG_GLOBAL", self.0.path().join("none"))
                .env_remove("GIT_LITERAL_PATHSPECS");
            run(command.args(identity.split(' ')).args(words.split(' '))).unwrap();
        }

        fn commit(&self, name: &str, text: &str) {
            fs::write(self.0.path().join(name), text).unwrap();
            self.git("add -A");
            self.git("commit -qm change");
        }

        fn open(&self) -> Repository {
            Repository::around(self.0.path()).unwrap()
        }
    }

    fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        entries
            .filter_map(|entry| Some((entry.path().to_owned(), fs::read(entry.path()).ok()?)))
            .collect()
    }

    #[test]
    fn an_export_has_the_old_files_and_changes_nothing() {
        let (scratch, inner, out) = (Scratch::new(), Scratch::new(), tempfile::tempdir().unwrap());
        inner.commit("inner.txt", "pinned");
        scratch.git(&format!("submodule add -q {} sub", inner.0.path().display()));
        scratch.commit(".gitattributes", "a.txt export-ignore");
        scratch.commit("a.txt", "old");
        scratch.commit("a.txt", "new");
        fs::write(scratch.0.path().join("a.txt"), "staged").unwrap();
        scratch.git("add a.txt");

        let (repository, before) = (scratch.open(), contents(scratch.0.path()));
        repository.export(&repository.commit("HEAD~1").unwrap(), out.path()).unwrap();
        assert_eq!(fs::read_to_string(out.path().join("a.txt")).unwrap(), "old");
        assert_eq!(fs::read_to_string(out.path().join("sub/inner.txt")).unwrap(), "pinned");
        assert!(contents(scratch.0.path()) == before);
    }

    #[test]
    fn a_submodule_is_exported_after_it_was_moved_or_removed() {
        let (scratch, inner) = (Scratch::new(), Scratch::new());
        inner.commit("inner.txt", "pinned");
        scratch.git(&format!("submodule add -q {} libs/sub", inner.0.path().display()));
        scratch.commit("a.txt", "old");
        let repository = scratch.open();
        let commit = repository.commit("HEAD").unwrap();
        let exported = || {
            let out = tempfile::tempdir().unwrap();
            let missing = repository.export(&commit, out.path()).unwrap();
            (fs::read_to_string(out.path().join("libs/sub/inner.txt")).ok(), missing)
        };
        for change in ["mv libs/sub moved", "rm -qf moved"] {
            scratch.git(change);
            scratch.commit("a.txt", change);
            assert_eq!(exported(), (Some("pinned".into()), vec![]), "{change}");
        }
        fs::remove_dir_all(scratch.0.path().join(".git/modules")).unwrap();
        assert_eq!(exported(), (None, vec!["libs/sub".into()]));
    }

    #[test]
    fn what_is_no_commit_is_refused() {
        let scratch = Scratch::new();
        scratch.commit("a.txt", "text");
        for revision in ["nowhere", "--output=x", "HEAD:a.txt", "^HEAD", ""] {
            let error = scratch.open().commit(revision).unwrap_err();
            assert!(error.to_string().contains("names no commit"), "{revision}");
        }
    }

    #[test]
    fn the_commit_of_a_file_is_known_only_where_history_shows_it() {
        let (scratch, clone) = (Scratch::new(), Scratch::new());
        scratch.commit("baseline", "saved");
        scratch.commit("code", "later");
        let writer =
            |repository: Repository| repository.commit_that_wrote(&repository.top.join("baseline"));
        assert_eq!(writer(scratch.open()), scratch.open().commit("HEAD~1").ok());

        clone.git(&format!("pull -q --depth=1 file://{}", scratch.0.path().display()));
        assert_eq!(writer(clone.open()), None);
        fs::write(scratch.0.path().join("baseline"), "edited").unwrap();
        assert_eq!(writer(scratch.open()), None);
    }
}
