//! What a check found, before anything is printed.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::elements::Elements;
use crate::finding::{FaultKind, Finding, Severity};

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) severity: Severity,
    pub(crate) message: &'static str,
    /// The observations, with `{0}`, `{1}` and `{2}` for the elements at `indexes`.
    pub(crate) witness: String,
    pub(crate) indexes: Vec<usize>,
    pub(crate) help: &'static str,
}

impl Fault {
    pub(crate) fn error(
        kind: FaultKind,
        message: &'static str,
        witness: impl Into<String>,
        indexes: &[usize],
        help: &'static str,
    ) -> Self {
        Self {
            kind,
            severity: Severity::Error,
            message,
            witness: witness.into(),
            indexes: indexes.into(),
            help,
        }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn into_finding(self, elements: &Elements<'_>) -> Finding {
        let (operation, at) = (elements.audit.operation, elements.audit.location);
        let (witness, elements) = elements.witness(&self.witness, &self.indexes);
        Finding {
            kind: self.kind,
            severity: self.severity,
            file: at.file().into(),
            line: at.line(),
            column: at.column(),
            operation,
            message: self.message.into(),
            witness,
            elements,
            help: self.help.into(),
        }
    }
}

pub(crate) fn symbol(ordering: Ordering) -> &'static str {
    match ordering {
        Ordering::Less => "<",
        Ordering::Equal => "==",
        Ordering::Greater => ">",
    }
}
