//! `cargo ordcheck completions`.

use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal::{Stream, Terminal};

const EXAMPLES: &str = "\
Examples:
  source <(cargo ordcheck completions bash)                    In ~/.bashrc
  cargo ordcheck completions fish | source                     In config.fish
  cargo ordcheck completions zsh > ~/.zfunc/_cargo-ordcheck    With ~/.zfunc in $fpath

These three complete both `cargo ordcheck` and `cargo-ordcheck`; other shells, only the second.";

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, terminal: &Terminal, command: &Command) -> anyhow::Result<ExitCode> {
        let (name, through_cargo) = match self.shell {
            // clap_complete's bash script completes no flag if the program's name has a hyphen.
            Shell::Bash => ("ordcheck", include_str!("through_cargo.bash")),
            Shell::Fish => ("cargo-ordcheck", include_str!("through_cargo.fish")),
            // Cargo's zsh completion calls a subcommand's own.
            _ => ("cargo-ordcheck", ""),
        };
        // Into memory first: clap_complete panics if its writer fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut visible(command), name, &mut script);
        let script = String::from_utf8_lossy(&script) + through_cargo;
        terminal.write(Stream::Stdout, &script).context("cannot write the script")?;
        Ok(ExitCode::SUCCESS)
    }
}

/// clap_complete offers hidden verbs and flags too, and clap cannot remove them.
fn visible(command: &Command) -> Command {
    let name: &str = command.get_name().to_owned().leak();
    let verbs = command.get_subcommands().filter(|verb| !verb.is_hide_set());
    Command::new(name)
        .about(command.get_about().cloned().unwrap_or_default())
        .version(command.get_version().map(|_| env!("CARGO_PKG_VERSION")))
        .args(command.get_arguments().filter(|flag| !flag.is_hide_set()).cloned())
        .subcommands(verbs.map(visible))
}
