//! Cargo's own `--config KEY=VALUE` and `--config FILE`, a flag whose name we share.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::run::config::table_within_limits;

/// The tables of cargo's configuration. Ours has a `profile` too, but that is a string.
const CARGOS_TABLES: &str = "alias build cache cargo-new credential-alias doc env \
    future-incompat-report http install net patch profile registries registry resolver source \
    target term unstable";

/// Whether the value of a `--config` flag is cargo's, rather than the path of an `ordcheck.toml`.
pub fn is_for_cargo(setting: &str) -> bool {
    if !Path::new(setting).is_file() {
        return setting.contains('=');
    }
    let is_cargos = |(key, value): (&String, &Value)| {
        (value.is_table() && CARGOS_TABLES.split_whitespace().any(|table| table == key))
            || matches!(key.as_str(), "include" | "paths")
    };
    read(setting).is_some_and(|(table, _)| !table.is_empty() && table.iter().all(is_cargos))
}

/// The program that the last `--config=` among `flags` to do so names as `build.KEY`.
pub(super) fn tool(flags: &[String], key: &str) -> Option<PathBuf> {
    flags.iter().rev().find_map(|flag| {
        let (table, base) = read(flag.strip_prefix("--config=")?)?;
        let program = table.get("build")?.get(key)?.as_str()?;
        Some(if program.contains(['/', '\\']) { base.join(program) } else { program.into() })
    })
}

/// The variables that the value of a `--config` flag forces on every program.
pub(crate) fn forced_variables(setting: &str) -> Vec<String> {
    let variables = read(setting).and_then(|(mut table, _)| table.remove("env")?.try_into().ok());
    let variables: Table = variables.unwrap_or_default();
    let forced = variables.into_iter().filter(|(_, it)| it.get("force") == Some(&true.into()));
    forced.map(|(name, _)| name).collect()
}

/// The flag that keeps a build's intermediate files in `folder`, whatever the user has set.
pub(crate) fn build_dir_flag(folder: &Path) -> String {
    // A JSON string is a TOML string too, and on one line.
    format!("--config=build.build-dir={}", serde_json::Value::from(folder.to_string_lossy()))
}

/// Whether `profile` descends from `release`, for cargo run in `folder` on the workspace at `root`.
pub(crate) fn is_release(profile: &str, folder: &Path, root: &Path) -> bool {
    // Cargo refuses a circle of profiles.
    const LONGEST_CHAIN: usize = 100;

    let folder = std::path::absolute(folder).unwrap_or_default();
    let files = cargo_config2::Walk::new(&folder).chain([root.join("Cargo.toml")]);
    let files: Vec<Table> =
        files.filter_map(|it| fs::read_to_string(it).ok()?.parse().ok()).collect();
    let parent = |profile: &String| {
        let variable =
            format!("CARGO_PROFILE_{}_INHERITS", profile.to_uppercase().replace('-', "_"));
        std::env::var(variable).ok().or_else(|| {
            let inherits = |file: &Table| {
                Some(file.get("profile")?.get(profile)?.get("inherits")?.as_str()?.to_owned())
            };
            files.iter().find_map(inherits)
        })
    };
    let mut chain = std::iter::successors(Some(profile.to_owned()), parent).take(LONGEST_CHAIN);
    chain.any(|profile| profile == "release" || profile == "bench")
}

/// The keys, and the folder that their paths start from: for a file, the one above its own.
fn read(setting: &str) -> Option<(Table, PathBuf)> {
    match fs::read_to_string(setting) {
        Ok(text) => {
            let base = std::path::absolute(setting).ok()?.ancestors().nth(2)?.to_owned();
            Some((table_within_limits(&text)?, base))
        }
        Err(_) => Some((table_within_limits(setting)?, std::env::current_dir().ok()?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(folder: &Path, text: &str) -> String {
        let path = folder.join("a=b.toml");
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    #[test]
    fn a_file_is_cargos_if_all_its_keys_are() {
        let folder = tempfile::tempdir().unwrap();
        let is_cargos = |text| is_for_cargo(&file(folder.path(), text));
        assert!(is_cargos("\u{feff}[profile.dev]\r\nopt-level = 1\r\n[env]\r\nA = 'b'"));
        for ours in ["", "profile = 'dev'", "[[allow]]\n[env]", "[build"] {
            assert!(!is_cargos(ours), "{ours}");
        }
        assert!(is_for_cargo("build.jobs=1") && !is_for_cargo("missing.toml"));
    }

    #[test]
    fn a_deeply_nested_file_is_left_for_our_own_reader_to_refuse() {
        let folder = tempfile::tempdir().unwrap();
        let level = format!("{{{}=", ["b"; 70].join("."));
        let text = format!("env={}1{}", level.repeat(70), "}".repeat(70));
        assert!(!is_for_cargo(&file(folder.path(), &text)));
    }

    #[test]
    fn the_last_setting_names_the_tool() {
        let folder = tempfile::tempdir().unwrap();
        let in_file = file(folder.path(), "build.rustc-wrapper = 'bin/wrap'");
        let mut settings =
            ["build.rustc-wrapper='cache'", &in_file, "a=1"].map(|it| format!("--config={it}"));
        let above = folder.path().parent().unwrap();
        assert_eq!(tool(&settings, "rustc-wrapper"), Some(above.join("bin/wrap")));
        settings.reverse();
        assert_eq!(tool(&settings, "rustc-wrapper"), Some("cache".into()));
        assert_eq!(tool(&settings, "rustc"), None);
    }
}
