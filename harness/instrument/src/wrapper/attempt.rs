//! One run of rustc that is meant to build a unit, and what cargo gets to hear of it.

use std::process::Command;

use anyhow::Result;

use super::compile;
use super::messages::Message;

#[derive(Default)]
pub(super) struct Attempt {
    pub(super) succeeded: bool,
    pub(super) errors: Vec<Message>,
    /// The lines that cargo has not seen.
    held: Vec<String>,
}

impl Attempt {
    /// Holds rustc's messages back until the attempt is known to be the last. For a library that
    /// is when its metadata is ready, so cargo can still start the dependents early.
    ///
    /// `shown` gives the line that the user should see for a message, if any. `has_announced` says
    /// whether cargo has heard of the metadata, which it must not do twice.
    pub(super) fn run(
        command: Command,
        has_announced: &mut bool,
        shown: impl Fn(&str, &Message) -> Option<String>,
    ) -> Result<Self> {
        let mut attempt = Self::default();
        attempt.succeeded = compile::stream(command, |line, message| {
            if message.emit.as_deref() != Some("metadata") {
                attempt.held.extend(shown(line, &message));
                attempt.errors.extend(Some(message).filter(Message::is_error));
            } else if attempt.errors.is_empty() && !std::mem::replace(has_announced, true) {
                attempt.held.push(line.to_owned());
                attempt.show();
            }
        })?;
        if attempt.succeeded {
            attempt.show();
        }
        Ok(attempt)
    }

    pub(super) fn show(&mut self) {
        self.held.drain(..).for_each(|line| compile::forward(&line));
    }
}
