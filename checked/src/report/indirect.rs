//! Tells the places that only stand between the user's line and a check.

/// Whether `file` belongs to std or serde, which call us without `#[track_caller]`, or to this
/// crate, which is where a call through a function pointer or from our own glue seems to come from.
pub(crate) fn is_indirect(file: &str) -> bool {
    is_ours(file) || is_std(file) || folders(file).any(is_serde)
}

fn folders(file: &str) -> impl Iterator<Item = &str> + Clone {
    file.split(['/', '\\'])
}

fn is_ours(file: &str) -> bool {
    let folder = &file!()[..file!().len() - "report/indirect.rs".len()];
    let stands_for_a_user = |rest: &str| cfg!(test) && rest.starts_with("tests");
    // Rust 1.89 gives the whole path of code that is compiled as part of another crate.
    let is_start =
        |before: &str| before.is_empty() || before.starts_with('/') && before.ends_with('/');
    // A bare `src/` could be any crate's.
    folder.len() > "src/".len()
        && file
            .split_once(folder)
            .is_some_and(|(before, rest)| is_start(before) && !stands_for_a_user(rest))
}

/// A project may have a `library/core` of its own, but not below a toolchain's folder.
fn is_std(file: &str) -> bool {
    let is_toolchain = |folder: &str| folder == "rustlib" || folder.starts_with("rustc");
    let below = folders(file).skip_while(|folder| !is_toolchain(folder));
    let mut pairs = below.clone().zip(below.skip(1));
    pairs.any(|pair| matches!(pair, ("library", "core" | "alloc" | "std" | "test")))
}

fn is_serde(folder: &str) -> bool {
    folder.split_once('-').is_some_and(|(name, version)| {
        version.starts_with(|c: char| c.is_ascii_digit())
            && (name == "serde" || name.starts_with("serde_"))
    })
}

#[cfg(test)]
mod tests {
    use super::is_indirect;

    #[test]
    fn std_and_serde_are_known_however_they_were_installed() {
        for file in [
            "/rustc/5980/library/core/src/iter/traits/iterator.rs",
            "/rustc/5980\\library\\alloc\\src\\vec\\mod.rs",
            "/toolchains/stable/lib/rustlib/src/rust/library/core/src/ops/function.rs",
            "/usr/src/rustc-1.89.0/library/std/src/rt.rs",
            "/registry/src/index/serde_json-1.0.1/src/de.rs",
        ] {
            assert!(is_indirect(file), "{file}");
        }
    }

    #[test]
    fn a_projects_folders_may_have_the_same_names() {
        for file in [
            "library/core/src/lib.rs",
            "/home/app/library/test/search.rs",
            "serde_support/src/lib.rs",
            "src/report/indirect.rs",
        ] {
            assert!(!is_indirect(file), "{file}");
        }
    }
}
