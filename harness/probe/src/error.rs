//! The probe's one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a look-up, a declaration or a file was refused.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A target of this name is registered already.
    #[non_exhaustive]
    DuplicateTarget {
        /// The name given twice.
        name: String,
        /// The backend of the target that has it.
        backend: String,
    },
    /// No target has this name.
    #[non_exhaustive]
    UnknownTarget {
        /// The name asked for.
        name: String,
        /// The targets that were probably meant, or all of them if none is close.
        candidates: Vec<String>,
    },
    /// Two definitions of one backend share a name.
    #[non_exhaustive]
    DuplicateDefinition {
        /// The name given twice.
        name: String,
        /// The two places, as `file:line`.
        places: [String; 2],
    },
    /// A coverage file was made from other definitions.
    #[non_exhaustive]
    Stale {
        /// The coverage file.
        path: PathBuf,
        /// The backend whose definitions differ.
        backend: String,
        /// One way in which they differ.
        difference: String,
    },
    /// A file ends before its contents do, as when its writer was killed.
    #[non_exhaustive]
    CutShort {
        /// The file.
        path: PathBuf,
    },
    /// A file is not in the expected format.
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// A file or folder could not be read or written.
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's error, which the message includes.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn malformed(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Malformed { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DuplicateTarget { name, backend } => {
                write!(f, "target `{name}` is registered already, for backend `{backend}`")
            }
            Self::UnknownTarget { name, candidates } => match candidates.as_slice() {
                [] => write!(f, "unknown target `{name}`; no target is registered"),
                [only] => write!(f, "unknown target `{name}`; try `{only}`"),
                all => write!(f, "unknown target `{name}`; try one of `{}`", all.join("`, `")),
            },
            Self::DuplicateDefinition { name, places: [first, second] } => {
                write!(f, "{second}: `{name}` is defined already, at {first}")
            }
            Self::Stale { path, backend, difference } => write!(
                f,
                "`{}` is stale: it was made from other definitions of backend `{backend}` ({difference})",
                path.display()
            ),
            Self::CutShort { path } => write!(f, "`{}` is cut short", path.display()),
            Self::Malformed { path, cause } => {
                write!(f, "cannot read `{}`: {cause}", path.display())
            }
            Self::Io { path, cause } => write!(f, "cannot use `{}`: {cause}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
