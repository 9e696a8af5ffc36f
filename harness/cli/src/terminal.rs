//! The two output streams, used as cargo uses them: progress on stderr, the answer on stdout.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use ordcheck_harness::report::{Detail, Event, ExitStatus, view};
use ordcheck_harness::run::process::Interrupted;

use crate::cargo_term::CargoTerm;
use crate::options::TerminalOptions;
use crate::progress::Bar;

const STATUS: Style = AnsiColor::BrightGreen.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Where text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

pub(crate) struct Terminal {
    is_quiet: bool,
    /// How many times `-v` was given.
    pub(crate) verbosity: u8,
    color: ColorChoice,
    bar: Bar,
}

impl Terminal {
    pub(crate) fn new(options: &TerminalOptions, defaults: &CargoTerm) -> Self {
        // `Auto` leaves the rest to `NO_COLOR` and the stream.
        let color = options.color.unwrap_or(defaults.color);
        match color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        }
        .write_global();
        let is_quiet = options.quiet || (options.verbose == 0 && defaults.is_quiet);
        let is_coloured =
            anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        let wants_bar = !is_quiet && !defaults.hides_progress;
        Self { is_quiet, verbosity: options.verbose, color, bar: Bar::new(wants_bar, is_coloured) }
    }

    pub(crate) fn detail(&self) -> Detail {
        match self.verbosity {
            _ if self.is_quiet => Detail::Least,
            0 => Detail::Usual,
            _ => Detail::All,
        }
    }

    /// Our `--quiet` and `--color`, for the cargo commands that we run.
    pub(crate) fn cargo_flags(&self) -> Vec<String> {
        let color = (self.color != ColorChoice::Auto).then(|| format!("--color={}", self.color));
        self.is_quiet.then(|| "--quiet".to_owned()).into_iter().chain(color).collect()
    }

    pub(crate) fn show_progress(&self, event: Event<'_>) {
        match event {
            Event::Building(what) => {
                self.bar.build_started();
                self.status("Building", what);
            }
            Event::Built => self.bar.build_finished(),
            Event::Found(line) => self.status("Found", line),
            Event::Planned(steps) => self.bar.plan(steps),
            Event::Advanced(steps) => self.bar.advance(steps),
            Event::Started(label) if self.verbosity > 1 => self.status("Running", label),
            Event::Status(text) if self.verbosity > 1 || self.bar.is_line_due() => {
                self.status("Working", text)
            }
            Event::Started(text) | Event::Status(text) => self.bar.label(&view::visible(text)),
        }
    }

    pub(crate) fn clear_progress(&self) {
        self.bar.clear();
    }

    /// Writes styled text. A reader that has gone away is no error, and changes no exit status.
    pub(crate) fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        let result = self.bar.suspend(|| match stream {
            Stream::Stdout => write_and_flush(anstream::stdout().lock(), text),
            Stream::Stderr => write_and_flush(anstream::stderr().lock(), text),
        });
        result.or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })
    }

    /// A line such as cargo's `   Compiling foo`, unless `-q` was given.
    pub(crate) fn status(&self, verb: &str, message: impl Display) {
        if !self.is_quiet {
            let message = view::visible(&message.to_string()).into_owned();
            self.say(&format!("{STATUS}{verb:>12}{STATUS:#} {message}\n"));
        }
    }

    pub(crate) fn warning(&self, message: impl Display) {
        if !self.is_quiet {
            let message = view::visible(&message.to_string()).into_owned();
            self.say(&format!("{WARNING}warning{WARNING:#}: {message}\n"));
        }
    }

    /// Shows the error that ended the command, and returns the exit status for it.
    pub(crate) fn fail(&self, error: &anyhow::Error) -> ExitCode {
        self.say(&view::error(error));
        match error.downcast_ref::<Interrupted>() {
            Some(interrupted) => ExitCode::from(128 + interrupted.signal as u8),
            None => ExitStatus::Unable.into(),
        }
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
