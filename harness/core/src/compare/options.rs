//! What to compare, and how.

use crate::report::{Extent, Mode};
use crate::run::config::{Config, FILE_NAME, Generator};
use crate::run::process::default_jobs;

/// The choices of one `compare` or `bless`. The default runs everything as configured.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cases to run, as `cases::cases` takes them; all if empty.
    pub names: Vec<String>,
    /// Only these of each generator's modes, and its baseline; all if empty.
    pub modes: Vec<Mode>,
    /// How many runs at once; by default one for each core.
    pub jobs: Option<usize>,
    /// How many shuffle seeds to try.
    pub seeds: Option<u32>,
    /// The first seed: of the inputs with `random`, and otherwise of the shuffle.
    pub seed: Option<u64>,
    /// Runs this many random inputs instead of the usual ones.
    pub random: Option<u32>,
    /// Looks for the smallest input that shows each finding. With `random` that is always done.
    pub shrink: bool,
}

impl Options {
    pub(super) fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(default_jobs)
    }

    /// The modes to run, the baseline first. Empty if `generator` has none of those asked for.
    pub(super) fn modes_of(&self, generator: &Generator) -> Vec<Mode> {
        let (baseline, listed) = (generator.baseline(), generator.modes());
        let asked = |mode: &Mode| self.modes.is_empty() || self.modes.contains(mode);
        let mut modes: Vec<Mode> =
            listed.into_iter().filter(|mode| *mode != baseline && asked(mode)).collect();
        if !modes.is_empty() || asked(&baseline) {
            modes.insert(0, baseline);
        }
        modes
    }

    /// The shuffle seeds. They are fixed, so that a run gives the same verdict every time.
    pub(super) fn seeds_of(&self, generator: &Generator) -> impl Iterator<Item = u64> {
        let first = self.seed.filter(|_| self.random.is_none());
        let count = self.seeds.unwrap_or(if first.is_some() { 1 } else { generator.seeds() });
        (0..count.max(1)).map(move |step| first.unwrap_or(1).wrapping_add(step.into()))
    }

    /// What this runs of `config`.
    pub(super) fn extent(&self, config: &Config) -> Extent {
        let listed = |words: Vec<String>| (!words.is_empty()).then(|| words.join(" "));
        let modes = self.modes.iter().map(|mode| format!("--mode {mode}")).collect();
        // Folders can hold several configurations, which share their known findings.
        let name = config.path.file_name().filter(|&name| name != FILE_NAME);
        let random = self.random.map(|count| format!("{count} from {:?}", self.seed));
        let shuffled =
            config.generators.iter().filter(|it| self.modes_of(it).contains(&Mode::Shuffle));
        let seeds = shuffled.map(|generator| Vec::from_iter(self.seeds_of(generator))).max();
        Extent::of("compare")
            .given(name.map(|name| name.to_string_lossy()))
            .given(random)
            .only(listed(self.names.clone()))
            .only(listed(modes))
            .shuffled(&seeds.unwrap_or_default())
    }

    /// Whether every case of `generator` is asked for.
    pub(super) fn takes_all_of(&self, generator: &Generator) -> bool {
        self.random.is_none() && (self.names.is_empty() || self.names.contains(&generator.name))
    }
}
