//! One file for each verb: its flags, its help, and the call into the harness.

mod bless;
mod compare;
mod completions;
mod coverage;
mod gate;
mod init;
mod instrumented;
mod profile;
mod trials;

use std::process::ExitCode;

use clap::Subcommand;

use crate::terminal::Terminal;

// Each verb's summary and help are on its own type.
#[derive(Debug, Subcommand)]
pub(crate) enum Verb {
    Compare(compare::Compare),
    Bless(bless::Bless),
    Gate(gate::Gate),
    Profile(profile::Profile),
    Coverage(coverage::Coverage),
    #[command(flatten)]
    Instrumented(instrumented::Instrumented),
    Init(init::Init),
    Completions(completions::Completions),
    Trials(trials::Trials),
}

impl Verb {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        match self {
            Self::Compare(verb) => verb.run(terminal),
            Self::Bless(verb) => verb.run(terminal),
            Self::Gate(verb) => verb.run(terminal),
            Self::Profile(verb) => verb.run(terminal),
            Self::Coverage(verb) => verb.run(terminal),
            Self::Instrumented(verb) => verb.run(terminal),
            Self::Init(verb) => verb.run(terminal),
            Self::Completions(verb) => verb.run(terminal),
            Self::Trials(verb) => Ok(verb.run()),
        }
    }
}
