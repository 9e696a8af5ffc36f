//! The names in `runtime/catalogue.rs`, which lists the calls that get checks.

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
}

macro_rules! catalogue {
    (
        replaced { $($replaced:ident: $checked:literal,)* }
        $(
            $group:ident $owner:literal defined in $files:tt impl<$parameter:ident> $types:tt {
                $($(#[$attribute:meta])* fn $name:ident as $alias:ident $signature:tt $body:tt)*
            }
        )*
    ) => {
        /// What the facade replaces in every crate, and what is checked of each.
        const REPLACED: &[(&str, &str)] = &[$((stringify!($replaced), $checked)),*];

        const METHODS: &[Method] = &[$($(Method {
            name: stringify!($name),
            alias: stringify!($alias),
            files: &$files,
            owner: $owner,
        },)*)*];
    };
}

include!("../runtime/catalogue.rs");

pub(crate) fn method(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == name)
}

/// Whether the method `name` that `file` of std's `library` folder defines is a checked one.
pub(crate) fn is_checked(name: &str, file: &str) -> bool {
    let mut named = METHODS.iter().filter(|method| method.name == name);
    named.any(|method| method.files.iter().any(|start| file.starts_with(start)))
}

/// Whether a plain search finds something in `text` that may be a call to rename.
pub(crate) fn may_hold_a_site(text: &str) -> bool {
    let has_shorter_form = |name: &str| {
        METHODS.iter().any(|other| other.name.len() < name.len() && name.starts_with(other.name))
    };
    METHODS.iter().filter(|method| !has_shorter_form(method.name)).any(|method| {
        let mut places = text.match_indices(method.name);
        places.any(|(at, _)| text[..at].trim_end().ends_with(['.', ':', '#']))
    })
}

/// Whether a plain search finds anything in Rust source that gets a check or is shuffled.
pub fn mentions_a_checked_call(text: &str) -> bool {
    may_hold_a_site(text) || REPLACED.iter().any(|(name, _)| text.contains(name))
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
        assert!(mentions_a_checked_call("use std::collections::HashSet;"));
    }
}
