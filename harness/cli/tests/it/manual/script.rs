//! The commands of one shell fence, or of one verb's examples.

use super::pages::{Fence, pages};
use crate::support::Project;

/// Words that show a need for more than Rust. `codegen` is built by `cargo test --workspace`.
const OTHER_PROGRAMS: [&str; 4] = ["nextest", "--against", "fish", "codegen"];
const HIDDEN_VERB: &str = "trials";

/// What is done with a script. A fence chooses by its mark.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Trial {
    /// Run in the sample project.
    Sample,
    /// Run in a copy of this repository, up to any compilation.
    Checkout,
    /// Only parsed.
    NoRun,
}

pub(super) struct Script {
    pub(super) place: String,
    pub(super) trial: Trial,
    pub(super) commands: Vec<String>,
}

impl Script {
    pub(super) fn all() -> Vec<Script> {
        let pages = pages();
        let fences = pages.iter().flat_map(|page| page.fences());
        let overview = help("");
        let listed = section(&overview, "Commands:").filter_map(|line| line.split(' ').next());
        let verbs = listed.filter(|verb| *verb != "help").chain(["", HIDDEN_VERB]);
        fences.filter_map(Script::of_fence).chain(verbs.map(Script::of_help)).collect()
    }

    pub(super) fn needs_only_rust(&self) -> bool {
        let mut words = self.commands.iter().flat_map(|command| command.split(' '));
        !words.any(|word| OTHER_PROGRAMS.contains(&word))
    }

    fn of_fence(fence: Fence<'_>) -> Option<Script> {
        let Fence { place, language, mark, lines } = fence;
        let prompt = match language {
            "sh" | "bash" | "shell" => "",
            "console" => "$ ",
            _ => return None,
        };
        let trial = match mark {
            "" => Trial::Sample,
            "checkout" => Trial::Checkout,
            "no_run" => Trial::NoRun,
            _ => panic!("{place}: `{mark}` is neither `checkout` nor `no_run`"),
        };
        let text = lines.join("\n").replace("\\\n", " ");
        let commands = text.lines().filter_map(|line| line.strip_prefix(prompt));
        Some(Script::new(place, trial, commands))
    }

    fn of_help(verb: &str) -> Script {
        let (name, help) = (format!("cargo ordcheck {verb}"), help(verb));
        // Two spaces start an example's description.
        let examples = || section(&help, "Examples:").filter_map(|line| line.split("  ").next());
        assert!(examples().any(|example| example.contains(&name)), "{help}");
        Script::new(format!("{name} --help"), Trial::Sample, examples())
    }

    fn new<'a>(place: String, trial: Trial, lines: impl Iterator<Item = &'a str>) -> Script {
        let commands = lines.map(|line| line.split(" #").next().unwrap().trim());
        let commands = commands.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let commands: Vec<String> = commands.map(str::to_owned).collect();
        assert!(!commands.is_empty(), "{place} has no command");
        Script { place, trial, commands }
    }
}

fn help(verb: &str) -> String {
    Project::new().run(&format!("{verb} --help")).exits(0).stdout
}

/// The indented lines below a heading.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let (_, rest) = help.split_once(heading).unwrap_or_else(|| panic!("no {heading} in {help}"));
    rest.lines().skip(1).map_while(|line| line.strip_prefix("  "))
}
