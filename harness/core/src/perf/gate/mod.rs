//! The performance gate: overhead, regression and growth.
//!
//! `judge` reads the costs that are known, and either answers or names the runs that it still needs.
//! `collect` makes those runs, until it needs none. `session` has the steps around that.

mod baseline;
mod collect;
mod config;
mod cost;
mod earlier;
mod findings;
mod history;
mod inputs;
mod judge;
mod paired;
mod platform;
mod report;
mod sections;
mod series;
mod session;
mod tree_runner;
mod wording;

pub use config::{Evidence, check_keys};
pub(super) use series::{SeriesMember, project_folder, series_members};
pub use session::{Options, gate};

use baseline::{Baseline, Figures, SavedCase, SavedGenerator};
use config::{Budgets, GateKeys, Growth, Size};
use cost::{Cost, Span, Timing};
use inputs::Input;
use judge::{GatedCase, Judgement, Key, Past, RunKind, Tree};
use platform::Platform;
use report::{
    Check, Comparison, GateReport, GrownPart, InputChange, InputState, Metric, Point, Question,
    Series, Verdict,
};
use tree_runner::TreeRunner;
