//! The names in `runtime/catalogue.rs`, which lists the calls that get checks.

use std::collections::BTreeSet;

/// A method of std's whose calls are renamed.
#[derive(Debug)]
pub(crate) struct Method {
    pub(crate) name: &'static str,
    /// The runtime's name for it.
    pub(crate) alias: &'static str,
    /// Where std defines it, as the starts of paths within its `library` folder.
    files: &'static [&'static str],
    /// What it is called on, in the manual's words.
    owner: &'static str,
    /// Whether it has nothing to check for integers and strings.
    pub(crate) is_idle_if_plain: bool,
}

/// New code for a file of another crate.
#[derive(Debug)]
pub(crate) struct Patch {
    pub(crate) package: &'static str,
    /// The file's path from the folder of the crate's root, or one for each place that it has had.
    pub(crate) files: &'static str,
    /// The functions whose body the code becomes. Without any, it is added to the file.
    pub(crate) functions: &'static [&'static str],
    pub(crate) code: &'static str,
}

macro_rules! catalogue {
    (
        replaced { $($replaced:ident: $checked:literal,)* }
        patched {
            $($package:ident { $($file:literal $([$($function:ident)*])? { $($code:tt)* })* })*
        }
        $(
            $group:ident $owner:literal defined in $files:tt
            impl<$parameter:ident $(: $bound:ident as $bound_alias:ident)?> $types:tt {$(
                $(#[$attribute:meta])*
                fn $name:ident as $alias:ident $(unless $plain:ident)? [$($signature:tt)*] $body:tt
            )*}
        )*
    ) => {
        /// What the facade replaces in every crate, and what is checked of each.
        const REPLACED: &[(&str, &str)] = &[$((stringify!($replaced), $checked)),*];

        pub(crate) const PATCHES: &[Patch] = &[$($(Patch {
            package: stringify!($package),
            files: $file,
            functions: &[$($(stringify!($function)),*)?],
            code: stringify!($($code)*),
        },)*)*];

        const METHODS: &[Method] = &[$($(Method {
            name: stringify!($name),
            alias: stringify!($alias),
            files: &$files,
            owner: $owner,
            is_idle_if_plain: !stringify!($($plain)?).is_empty(),
        },)*)*];

        /// std's traits and modules with renamed calls, each with the runtime's name for it.
        const TRAITS: &[(&str, &str)] = &[("cmp", "CMp"), $($((stringify!($bound), stringify!($bound_alias)),)?)*];
    };
}

include!("../runtime/catalogue.rs");

pub(crate) fn method(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == name)
}

pub(crate) fn trait_alias(name: &str) -> Option<&'static str> {
    TRAITS.iter().find(|(own, _)| *own == name).map(|(_, alias)| *alias)
}

/// Whether the method `name` that `file` of std's `library` folder defines is a checked one.
pub(crate) fn is_checked(name: &str, file: &str) -> bool {
    let mut named = METHODS.iter().filter(|method| method.name == name);
    named.any(|method| method.files.iter().any(|start| file.starts_with(start)))
}

/// Whether a plain search finds something in `text` that may be a call to rename.
pub(crate) fn may_hold_a_site(text: &str) -> bool {
    names_a_method(text, |_| true) || text.contains("core::cmp::{")
}

fn names_a_method(text: &str, is_wanted: fn(&Method) -> bool) -> bool {
    let word_at = |at: usize| text[at..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let has_shorter_form = |name: &str| {
        METHODS.iter().any(|other| other.name.len() < name.len() && name.starts_with(other.name))
    };
    METHODS.iter().filter(|method| !has_shorter_form(method.name)).any(|shortest| {
        text.match_indices(shortest.name).any(|(at, _)| {
            text[..at].trim_end().ends_with(['.', ':', '#'])
                && word_at(at).and_then(method).is_some_and(is_wanted)
        })
    })
}

/// Whether a plain search finds anything in Rust source that gets a check or is shuffled.
pub fn mentions_a_checked_call(text: &str) -> bool {
    let is_called = |name: &&str| text.contains(&format!(".{name}("));
    names_a_method(text, |method| !method.is_idle_if_plain)
        || PATCHES.iter().any(|it| text.contains(it.package) && it.functions.iter().any(is_called))
        || REPLACED.iter().any(|(name, _)| *name != "cmp" && text.contains(name))
}

/// The manual's table of what is checked, in Markdown.
pub fn table_of_checked_calls() -> String {
    let mut rows: Vec<(String, String)> = Vec::new();
    for method in METHODS {
        match rows.iter_mut().find(|(owner, _)| owner == method.owner) {
            Some((_, names)) => *names += &format!(", `{}`", method.name),
            None => rows.push((method.owner.to_owned(), format!("`{}`", method.name))),
        }
    }
    rows.extend(REPLACED.iter().map(|(name, checked)| (format!("`{name}`"), (*checked).into())));
    for patches in PATCHES.chunk_by(|a, b| a.package == b.package) {
        let names = BTreeSet::from_iter(patches.iter().flat_map(|patch| patch.functions));
        let names = Vec::from_iter(names.into_iter().map(|name| format!("`{name}`")));
        rows.push((patches[0].package.to_owned(), names.join(", ")));
    }
    let rows = rows.iter().map(|(owner, checked)| format!("| {owner} | {checked} |\n"));
    format!("| on | what is checked |\n|---|---|\n{}", rows.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_call_keeps_its_width_and_is_found_by_the_plain_search() {
        for Method { name, alias, .. } in METHODS {
            assert!(name != alias && name.eq_ignore_ascii_case(alias), "{name}");
            assert_eq!(method(name).unwrap().alias, *alias);
            for call in [format!("v.{name}("), format!("T::\n {name}("), format!("v.r#{name}(")] {
                assert!(may_hold_a_site(&call), "{call}");
            }
        }
        assert!(!mentions_a_checked_call("// A resort, of a sort."));
        assert!(!may_hold_a_site("self.max_len + Self::minimum()"));
        assert!(!mentions_a_checked_call("a.max(b).cmp(&c)"));
        assert!(mentions_a_checked_call("use std::collections::HashSet;"));
    }
}
