//! Targets, and the backends that they share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;

use crate::Error;

/// Something to generate code for. `arm`, `armeb` and `thumb` are targets of the backend `ARM`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    name: String,
    backend: String,
    description: String,
}

impl Target {
    /// A target called `name`, served by `backend`.
    pub fn new(
        name: impl Into<String>,
        backend: impl Into<String>,
        description: impl Into<String>,
    ) -> Self {
        Self { name: name.into(), backend: backend.into(), description: description.into() }
    }

    /// The name that users type.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name that coverage is recorded under.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// One line for the listing.
    pub fn description(&self) -> &str {
        &self.description
    }
}

/// Targets by name. `Display` lists them in the manner of `llc --version`.
///
/// ```
/// use ordcheck_probe::{Target, TargetRegistry};
///
/// let mut targets = TargetRegistry::new();
/// targets.register(Target::new("arm", "ARM", "ARM"))?;
/// targets.register(Target::new("thumb", "ARM", "Thumb"))?;
/// assert_eq!(targets.lookup("thumb")?.backend(), "ARM");
/// assert_eq!(targets.lookup("thmub").unwrap_err().to_string(), "unknown target `thmub`; try `thumb`");
/// # Ok::<(), ordcheck_probe::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TargetRegistry {
    by_name: BTreeMap<String, Target>,
}

impl TargetRegistry {
    /// A registry with no targets.
    pub const fn new() -> Self {
        Self { by_name: BTreeMap::new() }
    }

    /// Adds a target.
    ///
    /// # Errors
    ///
    /// [`Error::DuplicateTarget`] if its name is taken. The earlier target stays.
    pub fn register(&mut self, target: Target) -> Result<(), Error> {
        match self.by_name.entry(target.name.clone()) {
            Entry::Occupied(earlier) => Err(Error::DuplicateTarget {
                name: target.name,
                backend: earlier.get().backend.clone(),
            }),
            Entry::Vacant(place) => {
                place.insert(target);
                Ok(())
            }
        }
    }

    /// The target with exactly this name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownTarget`], with the names that were probably meant.
    pub fn lookup(&self, name: &str) -> Result<&Target, Error> {
        self.by_name.get(name).ok_or_else(|| Error::UnknownTarget {
            name: name.to_owned(),
            candidates: self.candidates(name),
        })
    }

    /// Every target, in order of name.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = &Target> {
        self.by_name.values()
    }

    /// Each backend's name with its targets, both in order of name.
    pub fn backends(&self) -> BTreeMap<&str, Vec<&Target>> {
        let mut backends = BTreeMap::<_, Vec<_>>::new();
        for target in self.targets() {
            backends.entry(target.backend()).or_default().push(target);
        }
        backends
    }

    fn candidates(&self, name: &str) -> Vec<String> {
        let typed = name.to_lowercase();
        let distance = |target: &Target| {
            if target.backend.eq_ignore_ascii_case(name) {
                0
            } else {
                strsim::osa_distance(&typed, &target.name.to_lowercase())
            }
        };
        let nearest = self.targets().map(distance).min();
        let close = nearest.filter(|&edits| edits <= typed.len().div_ceil(3));
        self.targets()
            .filter(|target| close.is_none_or(|edits| distance(target) == edits))
            .map(|target| target.name.clone())
            .collect()
    }
}

impl fmt::Display for TargetRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  Registered Targets:")?;
        let width = self.targets().map(|target| target.name.chars().count()).max().unwrap_or(0);
        for Target { name, backend, description } in self.targets() {
            writeln!(f, "    {name:width$} - {description} [{backend}]")?;
        }
        Ok(())
    }
}
