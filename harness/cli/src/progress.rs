//! The progress bar. It is drawn only on a terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const TEMPLATE: &str = "{prefix:>12.cyan.bold} [{bar:27}] {pos}/{len}: {wide_msg}";
const PLAIN_TEMPLATE: &str = "{prefix:>12} [{bar:27}] {pos}/{len}: {wide_msg}";
const REDRAW: Duration = Duration::from_millis(100);
/// Without a bar, each message is a line of a log.
const BETWEEN_LINES: Duration = Duration::from_secs(5);

/// Counts steps, and shows the count while nothing else is writing to stderr.
pub(crate) struct Bar {
    is_wanted: bool,
    is_coloured: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    planned: u64,
    done: u64,
    builds_running: u32,
    drawn: Option<ProgressBar>,
    last_line: Option<Instant>,
}

impl Bar {
    pub(crate) fn new(is_wanted: bool, is_coloured: bool) -> Self {
        let is_wanted = is_wanted && !ProgressDrawTarget::stderr().is_hidden();
        Self { is_wanted, is_coloured, state: Mutex::default() }
    }

    /// Whether a passing message should get a line: no bar shows it, and none came just before.
    pub(crate) fn is_line_due(&self) -> bool {
        let state = &mut *self.state();
        let is_due = state.drawn.is_none()
            && state.last_line.is_none_or(|last| last.elapsed() >= BETWEEN_LINES);
        if is_due {
            state.last_line = Some(Instant::now());
        }
        is_due
    }

    pub(crate) fn plan(&self, steps: u64) {
        self.update(|state| state.planned += steps);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.update(|state| state.done += steps);
    }

    pub(crate) fn label(&self, text: &str) {
        if let Some(drawn) = &self.state().drawn {
            drawn.set_message(text.to_owned());
        }
    }

    /// Gives stderr to cargo, which draws a bar of its own.
    pub(crate) fn build_started(&self) {
        self.update(|state| state.builds_running += 1);
    }

    pub(crate) fn build_finished(&self) {
        self.update(|state| state.builds_running = state.builds_running.saturating_sub(1));
    }

    /// Forgets all steps, which takes the bar off the screen.
    pub(crate) fn clear(&self) {
        self.update(|state| (state.planned, state.done) = (0, 0));
    }

    /// Hides the bar while `write` runs.
    pub(crate) fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.state().drawn {
            Some(drawn) => drawn.suspend(write),
            None => write(),
        }
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        let state = &mut *self.state();
        change(state);
        if self.is_wanted && state.planned > 0 && state.builds_running == 0 {
            let drawn = state.drawn.get_or_insert_with(|| self.draw(state.planned));
            drawn.set_length(state.planned);
            drawn.set_position(state.done);
        } else if let Some(drawn) = state.drawn.take() {
            drawn.finish_and_clear();
        }
    }

    fn draw(&self, length: u64) -> ProgressBar {
        let template = if self.is_coloured { TEMPLATE } else { PLAIN_TEMPLATE };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(length).with_style(style.progress_chars("=> "));
        bar.set_prefix("Running");
        bar.enable_steady_tick(REDRAW);
        bar
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
