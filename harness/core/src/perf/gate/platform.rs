//! What figures depend on, besides the program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::perf::measure::valgrind_version;
use crate::run::{environment, process};

/// The toolchain and the machine. An empty field is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(super) struct Platform {
    pub toolchain: String,
    pub target: String,
    pub rustflags: String,
    pub libc: String,
    pub valgrind: String,
    /// Libraries choose their loops by these at run time.
    pub cpu_features: String,
    pub cpu: String,
}

/// A field of [`Platform`], with the name that reports give it.
pub(super) type Field = (&'static str, fn(&Platform) -> &str);

const TOOLCHAIN: Field = ("toolchain", |platform| &platform.toolchain);
const TARGET: Field = ("target", |platform| &platform.target);
const RUSTFLAGS: Field = ("rustflags", |platform| &platform.rustflags);
const LIBC: Field = ("C library", |platform| &platform.libc);
const VALGRIND: Field = ("valgrind", |platform| &platform.valgrind);
const CPU_FEATURES: Field = ("CPU features", |platform| &platform.cpu_features);
const CPU: Field = ("CPU", |platform| &platform.cpu);

pub(super) const FOR_COUNTS: &[Field] = &[TARGET];
pub(super) const FOR_MEMORY: &[Field] = &[TARGET, TOOLCHAIN, LIBC];
pub(super) const FOR_INSTRUCTIONS: &[Field] =
    &[TARGET, TOOLCHAIN, RUSTFLAGS, LIBC, VALGRIND, CPU_FEATURES];
pub(super) const FOR_TIME: &[Field] = &[TARGET, TOOLCHAIN, RUSTFLAGS, LIBC, CPU];

impl Platform {
    /// This machine, with the toolchain and the flags that cargo would use in `folder`.
    pub(super) fn detect(folder: &Path) -> Self {
        let cargo = cargo_config2::Config::load_with_cwd(folder).ok();
        let mut rustc =
            environment::command(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        let version = output_of(rustc.arg("-vV").current_dir(folder));
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let configured = cargo.as_ref().and_then(|cargo| cargo.build.target.as_ref()?.first());
        let target = match configured.map(|target| target.triple()).or(host) {
            Some(target) => target.to_owned(),
            None => format!("{}-{}", env::consts::ARCH, env::consts::OS),
        };
        let flags = cargo.as_ref().and_then(|cargo| cargo.rustflags(target.as_str()).ok()?);
        let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpu_info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Platform {
            toolchain: version.lines().next().unwrap_or_default().to_owned(),
            rustflags: flags.map(|flags| code_flags(&flags.flags)).unwrap_or_default(),
            target,
            // By its full path, so that the answer does not depend on `PATH`.
            libc: output_of(environment::command("/usr/bin/getconf").arg("GNU_LIBC_VERSION")),
            valgrind: valgrind_version().unwrap_or_default(),
            cpu_features: cpu_features().join(" "),
            cpu: model.unwrap_or_default().1.trim().to_owned(),
        }
    }

    /// How `saved` differs from this platform in the first of `fields` in which it does.
    pub(super) fn difference(&self, saved: &Platform, fields: &[Field]) -> Option<String> {
        let (name, read) = fields.iter().find(|(_, read)| read(self) != read(saved))?;
        let show =
            |text: &str| if text.is_empty() { "none".to_owned() } else { format!("`{text}`") };
        let (then, now) = (show(read(saved)), show(read(self)));
        Some(format!("the baseline has the {name} {then}, and this run {now}"))
    }
}

/// What `command` prints, or nothing if it fails.
fn output_of(command: &mut Command) -> String {
    let output = process::output(command.stdin(Stdio::null())).unwrap_or_default();
    String::from_utf8_lossy(&output).trim().to_owned()
}

/// `flags` without lint levels, which CI often sets and which change no code.
fn code_flags(flags: &[String]) -> String {
    const LINT_LEVELS: [&str; 8] =
        ["-A", "-W", "-D", "-F", "--allow", "--warn", "--deny", "--forbid"];
    let mut flags = flags.iter();
    let mut kept = Vec::new();
    while let Some(flag) = flags.next() {
        if LINT_LEVELS.contains(&flag.as_str()) {
            flags.next();
        } else if !LINT_LEVELS.iter().any(|level| flag.starts_with(level)) {
            kept.push(flag.as_str());
        }
    }
    kept.join(" ")
}

/// The features that valgrind passes on to a program, and that libraries commonly test for.
fn cpu_features() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    let features = [
        ("sse4.2", is_x86_feature_detected!("sse4.2")),
        ("avx", is_x86_feature_detected!("avx")),
        ("avx2", is_x86_feature_detected!("avx2")),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let features: [(&str, bool); 0] = [];
    features.into_iter().filter_map(|(name, is_present)| is_present.then_some(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lint_levels_do_not_count_as_flags() {
        let flags =
            ["-D", "warnings", "-C", "target-cpu=native", "-Wunused", "--deny=x"].map(String::from);
        assert_eq!(code_flags(&flags), "-C target-cpu=native");
    }

    #[test]
    fn another_cpu_spoils_times_but_not_instructions() {
        let saved = Platform { cpu: "A".into(), ..Platform::default() };
        let here = Platform::default();
        assert_eq!(here.difference(&saved, FOR_INSTRUCTIONS), None);
        assert_eq!(
            here.difference(&saved, FOR_TIME).unwrap(),
            "the baseline has the CPU `A`, and this run none"
        );
    }
}
