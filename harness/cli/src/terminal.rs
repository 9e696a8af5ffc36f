//! The two output streams, used as cargo uses them: progress on stderr, the answer on stdout.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clap::ColorChoice;

use crate::options::TerminalOptions;

const STATUS: Style = AnsiColor::BrightGreen.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

/// Where text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

pub(crate) struct Terminal {
    pub(crate) is_quiet: bool,
    /// How many times `-v` was given.
    pub(crate) verbosity: u8,
    pub(crate) color: ColorChoice,
}

impl Terminal {
    pub(crate) fn new(options: &TerminalOptions) -> Self {
        let color = options.color();
        match color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        }
        .write_global();
        Self { is_quiet: options.quiet, verbosity: options.verbose, color }
    }

    /// Writes styled text. A reader that has gone away is no error, and changes no exit status.
    pub(crate) fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        let result = match stream {
            Stream::Stdout => write_and_flush(anstream::stdout().lock(), text),
            Stream::Stderr => write_and_flush(anstream::stderr().lock(), text),
        };
        result.or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })
    }

    /// A line such as cargo's `   Compiling foo`, unless `-q` was given.
    pub(crate) fn status(&self, verb: &str, message: impl Display) {
        if !self.is_quiet {
            self.say(&format!("{STATUS}{verb:>12}{STATUS:#} {message}\n"));
        }
    }

    pub(crate) fn warning(&self, message: impl Display) {
        if !self.is_quiet {
            self.say(&format!("{WARNING}warning{WARNING:#}: {message}\n"));
        }
    }

    pub(crate) fn error(&self, error: &anyhow::Error) {
        self.say(&format!("{ERROR}error{ERROR:#}: {error:#}\n"));
    }

    fn say(&self, text: &str) {
        // If stderr cannot be written, there is nowhere left to say so.
        let _ = self.write(Stream::Stderr, text);
    }
}

fn write_and_flush(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
