//! The things whose use is counted.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::digest::digest;
use super::stored::{StoredBackend, StoredDefinition};
use crate::Error;

/// One thing that a generator made code from, such as a selection rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    name: String,
    file: String,
    line: u32,
    digest: Option<String>,
}

impl Definition {
    /// The definition called `name`, written at `file:line`.
    pub fn new(name: impl Into<String>, file: impl Into<String>, line: u32) -> Self {
        Self { name: name.into(), file: file.into(), line, digest: None }
    }

    /// Adds what the definition says, so that editing it makes older records stale.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self { digest: Some(digest(text.as_bytes())), ..self }
    }

    /// Its name, which no other definition of its backend has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it is written in.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its line in that file.
    pub fn line(&self) -> u32 {
        self.line
    }
}

/// All the definitions of one backend, as a slice in the order given. Cloning is cheap.
///
/// Two lists are the same definitions if they have the same names and texts, in any order and
/// at any lines.
///
/// ```
/// use ordcheck_probe::{Definition, Definitions, Target};
///
/// let target = Target::new("thumb", "ARM", "Thumb");
/// let rules = Definitions::new(
///     target.backend(),
///     [Definition::new("add", "arm.rules", 1), Definition::new("mul", "arm.rules", 2)],
/// )?;
///
/// // The generated code counts each rule that it applies.
/// let recorder = rules.recorder();
/// recorder.hit(1);
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = recorder.save_in(&folder)?;
///
/// // The generator reads what `cargo ordcheck coverage --out PATH` merged.
/// let usage = rules.read_profile(&path)?;
/// assert_eq!(usage.hottest_first(), [1, 0]);
/// assert_eq!(usage.unused().map(|rule| rule.name()).collect::<Vec<_>>(), ["add"]);
/// # Ok::<(), ordcheck_probe::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Definitions {
    backend: Arc<str>,
    list: Arc<[Definition]>,
}

impl Definitions {
    /// The definitions of `backend`, which is usually a [`Target::backend`](crate::Target::backend).
    ///
    /// # Errors
    ///
    /// [`Error::DuplicateDefinition`] if two share a name.
    pub fn new(
        backend: &str,
        definitions: impl IntoIterator<Item = Definition>,
    ) -> Result<Self, Error> {
        let list: Arc<[Definition]> = definitions.into_iter().collect();
        let mut by_name = BTreeMap::new();
        for definition in list.iter() {
            if let Some(earlier) = by_name.insert(&definition.name, definition) {
                return Err(Error::DuplicateDefinition {
                    name: definition.name.clone(),
                    places: [earlier, definition].map(|d| format!("{}:{}", d.file, d.line)),
                });
            }
        }
        Ok(Self { backend: backend.into(), list })
    }

    /// The backend's name.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    pub(super) fn to_stored(&self, counts: impl Iterator<Item = u64>) -> StoredBackend {
        let stored = |(definition, count): (&Definition, u64)| {
            let Definition { name, file, line, digest } = definition.clone();
            StoredDefinition { name, file, line, digest, count }
        };
        StoredBackend {
            backend: self.backend().to_owned(),
            records: 0,
            sources: Vec::new(),
            definitions: self.iter().zip(counts).map(stored).collect(),
        }
    }
}

impl Deref for Definitions {
    type Target = [Definition];

    fn deref(&self) -> &[Definition] {
        &self.list
    }
}
