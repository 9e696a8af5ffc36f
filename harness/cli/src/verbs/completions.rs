//! `cargo ordcheck completions`.

use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::command_line::CommandLine;
use crate::terminal::{Stream, Terminal};

const EXAMPLES: &str = "\
Examples:
  cargo ordcheck completions bash > ~/.local/share/bash-completion/completions/cargo-ordcheck
  cargo ordcheck completions zsh > ~/.zfunc/_cargo-ordcheck
  cargo ordcheck completions fish > ~/.config/fish/completions/cargo-ordcheck.fish";

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<ExitCode> {
        // Into memory first: clap_complete panics if its writer fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut CommandLine::command(),
            "cargo-ordcheck",
            &mut script,
        );
        let script = String::from_utf8_lossy(&script);
        terminal
            .write(Stream::Stdout, &script)
            .context("cannot write the script")?;
        Ok(ExitCode::SUCCESS)
    }
}
