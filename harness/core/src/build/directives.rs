//! The `cargo:` lines of a build script, without what cannot change the build.

use std::collections::{BTreeMap, BTreeSet};

/// What a script has told cargo.
#[derive(Debug, Default)]
pub(super) struct Directives {
    /// A set, since rustc takes them as one.
    cfgs: BTreeSet<String>,
    /// By name. The last value counts.
    variables: BTreeMap<String, String>,
    /// Likewise. These go to the scripts of the dependents.
    pub metadata: BTreeMap<String, String>,
    /// The values of each kind of line for the linker, whose order counts within a kind.
    pub linker: BTreeMap<String, Vec<String>>,
}

impl Directives {
    pub(super) fn parse(stdout: &str) -> Self {
        let mut found = Self::default();
        let pair = |text: &str| text.split_once('=').map(|(a, b)| (a.to_owned(), b.to_owned()));
        for line in stdout.lines().filter_map(|line| line.trim().strip_prefix("cargo:")) {
            let is_new_form = line.starts_with(':');
            let Some((key, value)) = pair(&line[usize::from(is_new_form)..]) else { continue };
            match &*key {
                "rerun-if-changed" | "rerun-if-env-changed" | "warning" | "rustc-check-cfg" => {}
                "error" if is_new_form => {}
                "metadata" if is_new_form => found.metadata.extend(pair(&value)),
                "rustc-cfg" => drop(found.cfgs.insert(value)),
                "rustc-env" => found.variables.extend(pair(&value)),
                _ if key.starts_with("rustc-") => found.linker.entry(key).or_default().push(value),
                _ => drop(found.metadata.insert(key, value)),
            }
        }
        found
    }

    /// The lines in a fixed order, with only the variables for which `is_read` holds.
    pub(super) fn text(&self, is_read: impl Fn(&str) -> bool) -> String {
        let line = |key: &str, value: &str| format!("cargo::{key}={value}\n");
        let named = |key, (name, value)| line(key, &format!("{name}={value}"));
        let variables = self.variables.iter().filter(|(name, _)| is_read(name));
        let linker =
            self.linker.iter().flat_map(|(key, values)| values.iter().map(|it| line(key, it)));
        (self.cfgs.iter().map(|cfg| line("rustc-cfg", cfg)))
            .chain(variables.map(|pair| named("rustc-env", pair)))
            .chain(linker)
            .chain(self.metadata.iter().map(|pair| named("metadata", pair)))
            .collect()
    }

    /// The folders in which the linker looks for libraries.
    pub(super) fn searched(&self) -> impl Iterator<Item = &str> {
        let values = |key| self.linker.get(key).into_iter().flatten();
        let flags = values("rustc-flags").flat_map(|flags| flags.split_whitespace());
        let paths = values("rustc-link-search").map(String::as_str).chain(flags);
        paths.map(|path| {
            let path = path.strip_prefix("-L").unwrap_or(path);
            let kinds = ["native=", "all=", "crate=", "dependency=", "framework="];
            kinds.iter().find_map(|kind| path.strip_prefix(kind)).unwrap_or(path)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(a: &str, b: &str) -> bool {
        let text = |lines: &str| {
            let stdout =
                String::from_iter(lines.split(' ').map(|line| format!("cargo:{line}\r\n")));
            Directives::parse(&stdout).text(|name| name != "UNREAD")
        };
        text(a) == text(b)
    }

    #[test]
    fn only_what_can_change_the_build_is_compared() {
        assert!(agree("rerun-if-changed=a :warning=1", ":rerun-if-env-changed=B warning=2"));
        assert!(agree("rustc-cfg=a rustc-cfg=b", ":rustc-cfg=b rustc-cfg=a rustc-cfg=b"));
        assert!(agree("rustc-env=A=1 rustc-env=B=2", "rustc-env=B=2 rustc-env=A=1"));
        assert!(agree("rustc-env=UNREAD=1", "rustc-env=UNREAD=2"));
        assert!(agree("root=a rustc-link-lib=z", "rustc-link-lib=z :metadata=root=a"));

        assert!(!agree("rustc-cfg=a", "rustc-cfg=b"));
        assert!(!agree("rustc-env=A=1 rustc-env=A=2", "rustc-env=A=2 rustc-env=A=1"));
        assert!(!agree("rustc-link-lib=y rustc-link-lib=z", "rustc-link-lib=z rustc-link-lib=y"));
        assert!(!agree("root=a", "root=b"));
    }

    #[test]
    fn a_searched_folder_loses_its_kind() {
        let stdout = "cargo:rustc-link-search=native=/a=b\ncargo:rustc-flags=-L/c\n";
        assert_eq!(Vec::from_iter(Directives::parse(stdout).searched()), ["/a=b", "/c"]);
    }
}
