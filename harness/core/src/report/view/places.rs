//! Where a finding is shown by the tools that want a file and a line for each.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ordcheck_files::resolved;

use super::facts::{self, Role};
use super::{source, visible};
use crate::report::{Finding, Place, UserLine};

/// A word or a line of a file on this machine.
pub(super) struct Mark {
    pub(super) path: PathBuf,
    pub(super) line: u32,
    /// The whole line. It is empty if the file cannot be read.
    pub(super) text: String,
    /// Counted in characters, from 1.
    pub(super) columns: Range<usize>,
    /// Counted from the start of the file.
    pub(super) bytes: Range<usize>,
}

impl Mark {
    fn new(path: &Path, line: u32, column: Option<u32>) -> Self {
        let is_small =
            fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= source::MAX_FILE_BYTES);
        let whole = is_small.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
        let (line, column) = (line.max(1), column.filter(|&column| column > 0));
        let above: usize = whole.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let rest = whole[above..].trim_start_matches('\u{feff}');
        let text = rest.lines().next().unwrap_or_default();
        let marked = source::token_at(text, column).or_else(|| source::token_at(text, None));
        let marked = marked.unwrap_or_default();
        let [first, last] = [marked.start, marked.end].map(|end| text[..end].chars().count() + 1);
        let (start, named) = (whole.len() - rest.len(), column.unwrap_or(1) as usize);
        Mark {
            path: resolved(path),
            line,
            text: text.to_owned(),
            columns: if text.is_empty() { named..named } else { first..last },
            bytes: start + marked.start..start + marked.end,
        }
    }

    /// The user's own line. A finding with no place is shown at the top of the project's manifest.
    pub(super) fn of(finding: &Finding, root: &Path) -> Self {
        match (&finding.user_line, source::path_of(finding, root)) {
            (Some(UserLine { place, path }), _) => Mark::new(path, place.line, Some(place.column)),
            (None, Some(path)) => Mark::new(&path, finding.line.unwrap_or(1), finding.column),
            (None, None) => Mark::new(&root.join("Cargo.toml"), 1, None),
        }
    }

    /// The finding's other places that exist here, each with what is there.
    pub(super) fn related(finding: &Finding, root: &Path) -> Vec<(Mark, String)> {
        // The compiler names files from the workspace, which need not be the configuration's folder.
        let own = finding.path.as_deref().zip(finding.file.as_deref()).and_then(|(path, file)| {
            path.ancestors().nth(Path::new(file).iter().count()).filter(|_| path.ends_with(file))
        });
        let mark = |place: &Place, message: &str| {
            let mut paths = own.into_iter().chain(root.ancestors()).map(|it| it.join(&place.file));
            let path = paths.find(|path| path.is_file())?;
            Some((Mark::new(&path, place.line, Some(place.column)), visible::line(message).into()))
        };
        let site = finding.place().filter(|_| finding.user_line.is_some());
        let site = site.iter().map(|place| mark(place, "the fault is met here"));
        let related =
            finding.related.iter().map(|it| mark(&it.place, &format!("{} here", it.message)));
        let partners = finding.together_with.iter();
        let partners = partners.map(|place| mark(place, "it matters only together with this"));
        let callers = facts::callers(finding).skip(finding.user_line.iter().count());
        let callers = callers.map(|place| mark(place, "called from here"));
        site.chain(related).chain(partners).chain(callers).flatten().collect()
    }
}

/// The message and the facts, a line each. With `names_site`, the finding's own place follows the
/// message.
pub(super) fn lines(finding: &Finding, names_site: bool) -> Vec<String> {
    let site = facts::location(finding).filter(|_| names_site).map(|place| format!("at {place}"));
    let facts = facts::facts(finding).into_iter().map(|fact| match fact.role {
        Role::Proof => fact.text,
        role => format!("{}: {}", role.label(), fact.text),
    });
    [visible::line(&finding.message).into_owned()].into_iter().chain(site).chain(facts).collect()
}

/// Code hosts name files from the top of the repository, which `checkout` may be above.
pub(super) fn repository_root(root: &Path, checkout: Option<&Path>) -> PathBuf {
    let root = resolved(root);
    let checkout = checkout.map(resolved).filter(|checkout| root.starts_with(checkout));
    let inside = |folder: &&Path| checkout.as_ref().is_none_or(|top| folder.starts_with(top));
    let git = root.ancestors().take_while(inside).find(|folder| folder.join(".git").exists());
    git.map(Path::to_owned).or(checkout).unwrap_or(root)
}
