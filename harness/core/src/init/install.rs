//! How the workflow gets `cargo-ordcheck`: from where the user's own copy came.

use std::path::Path;
use std::process::{Command, Stdio};

use ordcheck_files::{relative_to, slashed};

use super::source::without_login;
use super::{GitReference, Source};
use crate::report::shell_command;

pub(super) struct Install {
    pub command: String,
    /// The folder that it reads, if that is on this machine and not in the repository.
    pub local_folder: Option<String>,
}

impl Install {
    /// From the first of `sources` that another machine can reach, or else from the first.
    /// `workspace` is where the command runs, and `repository` is what that machine checks out.
    pub(super) fn choose(sources: &[Source], workspace: &Path, repository: &Path) -> Option<Self> {
        let all = sources.iter().map(|source| {
            let outside = source.local_folder().filter(|folder| !folder.starts_with(repository));
            match (outside.and_then(|folder| cloned_from(folder, source)), outside) {
                (Some(remote), _) => {
                    Install { command: command(&remote, None), local_folder: None }
                }
                (None, Some(folder)) => {
                    Install { command: command(source, None), local_folder: Some(slashed(folder)) }
                }
                (None, None) => {
                    Install { command: command(source, Some(workspace)), local_folder: None }
                }
            }
        });
        all.min_by_key(|install| install.local_folder.is_some())
    }
}

/// A checkout is named from `folder`, if one is given.
fn command(source: &Source, folder: Option<&Path>) -> String {
    let mut words = ["cargo", "install", "--locked"].map(String::from).to_vec();
    match source {
        Source::Registry => words.push(format!("cargo-ordcheck@{}", env!("CARGO_PKG_VERSION"))),
        Source::Git { url, reference } => {
            words.extend(["--git".to_owned(), without_login(url)]);
            words
                .extend(reference.iter().flat_map(|at| [format!("--{}", at.key), at.name.clone()]));
            words.push("cargo-ordcheck".to_owned());
        }
        Source::Checkout(top) => {
            let package = top.join("harness/cli");
            let package = folder.map_or(package.clone(), |folder| relative_to(folder, &package));
            words.extend(["--path".to_owned(), slashed(&package)]);
        }
    }
    shell_command(words)
}

/// The repository that the one in `folder` was cloned from, at the commit of `source` if it has that.
fn cloned_from(folder: &Path, source: &Source) -> Option<Source> {
    let git = |words: &[&str]| {
        let mut git = Command::new("git");
        // The folder may lie in another repository, which says nothing of ours.
        git.arg("--git-dir").arg(folder.join(".git")).args(words).stdin(Stdio::null());
        let output = git.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8(output.stdout).ok()?.trim().to_owned()).filter(|it| !it.is_empty())
    };
    let url = for_cargo(&git(&["config", "--get", "remote.origin.url"])?)?;
    let revision = match source {
        Source::Git { reference: Some(reference), .. } => &reference.name,
        _ => "HEAD",
    };
    let commit = git(&["rev-parse", "--verify", "--end-of-options", revision]).filter(|commit| {
        git(&["for-each-ref", "--contains", commit, "refs/remotes/origin"]).is_some()
    });
    let reference = commit.map(|name| GitReference { key: "rev".to_owned(), name });
    Some(Source::Git { url, reference })
}

/// Git's address of a repository as cargo takes it, unless it is on this machine.
fn for_cargo(address: &str) -> Option<String> {
    match (address.split_once("://"), address.split_once(':')) {
        (Some((scheme, _)), _) => (scheme != "file").then(|| address.to_owned()),
        // A job has no key for SSH, and GitHub's public repositories need none.
        (None, Some(("git@github.com", path))) => Some(format!("https://github.com/{path}")),
        (None, Some((host, path))) if host.len() > 1 && !host.contains('/') => {
            Some(format!("ssh://{host}/{}", path.trim_start_matches('/')))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(sources: &[Source]) -> (String, bool) {
        let install = Install::choose(sources, Path::new("/r/w"), Path::new("/r")).unwrap();
        let words = install.command.replace("cargo install --locked ", "");
        (words, install.local_folder.is_some())
    }

    #[test]
    fn a_source_that_others_can_reach_comes_first_and_has_no_token() {
        let [outside, inside] = ["/o", "/r/tools/o"].map(|top| Source::Checkout(top.into()));
        let git = Source::Git { url: "https://me:token@example.org/o".into(), reference: None };
        assert_eq!(chosen(&[inside]), ("--path ../tools/o/harness/cli".into(), false));
        assert_eq!(chosen(std::slice::from_ref(&outside)), ("--path /o/harness/cli".into(), true));
        assert_eq!(
            chosen(&[outside, git]),
            ("--git https://example.org/o cargo-ordcheck".into(), false)
        );
    }

    #[test]
    fn a_clone_is_installed_from_its_origin_and_at_its_commit_once_that_is_pushed() {
        let clone = tempfile::tempdir().unwrap();
        let git = |words: &str| {
            let mut git = Command::new("git");
            git.arg("-C").arg(clone.path()).args(["-c", "user.name=a", "-c", "user.email=a@b"]);
            let output = git.args(words.split(' ')).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let install = || chosen(&[Source::Checkout(clone.path().into())]);
        git("init");
        git("commit --allow-empty --no-gpg-sign -m a");
        git("remote add origin /a/folder");
        assert!(install().1);
        git("remote set-url origin git@example.org:o.git");
        assert_eq!(install(), ("--git ssh://git@example.org/o.git cargo-ordcheck".into(), false));
        git("update-ref refs/remotes/origin/main HEAD");
        assert!(install().0.contains(&format!("--rev {} ", git("rev-parse HEAD").trim())));
    }
}
