//! Each verb's flags, its help, and the call into the harness.

mod build;
mod compare;
mod completions;
mod coverage;
mod gate;
mod init;
mod profile;
mod test;
mod trials;

use std::process::ExitCode;

use clap::{Command, Subcommand};

use crate::terminal::Terminal;

// Each verb's summary and help are on its own type.
#[derive(Debug, Subcommand)]
pub(crate) enum Verb {
    Compare(compare::Compare),
    Bless(compare::Bless),
    Gate(gate::Gate),
    Profile(profile::Profile),
    Coverage(coverage::Coverage),
    #[command(flatten)]
    Cargo(test::CargoVerb),
    Build(build::Build),
    Init(init::Init),
    Completions(completions::Completions),
    Trials(trials::Trials),
}

impl Verb {
    /// `command` describes the whole command line, for completions.
    pub(crate) fn run(
        self,
        terminal: &Terminal,
        command: fn() -> Command,
    ) -> anyhow::Result<ExitCode> {
        match self {
            Self::Compare(verb) => verb.run(terminal),
            Self::Bless(verb) => verb.run(terminal),
            Self::Gate(verb) => verb.run(terminal),
            Self::Profile(verb) => verb.run(terminal),
            Self::Coverage(verb) => verb.run(terminal),
            Self::Cargo(verb) => verb.run(terminal),
            Self::Build(verb) => verb.run(terminal),
            Self::Init(verb) => verb.run(terminal),
            Self::Completions(verb) => verb.run(terminal, &command()),
            Self::Trials(verb) => Ok(verb.run()),
        }
    }
}
