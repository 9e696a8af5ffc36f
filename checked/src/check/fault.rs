//! What a check found, before anything is printed.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::elements::Elements;
use crate::finding::{FaultKind, Finding, Law, Severity};

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) severity: Severity,
    pub(crate) message: &'static str,
    /// The observations, with `{0}`, `{1}` and `{2}` for the elements at `indexes`.
    pub(crate) witness: String,
    pub(crate) indexes: Vec<usize>,
    pub(crate) help: &'static str,
    /// What the keys' traits break, if the order comes from them.
    pub(crate) law: Option<Law>,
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
            law: (kind == FaultKind::Comparator).then_some(Law::ORD_IS_TOTAL),
        }
    }

    pub(super) fn breaking(self, law: Law) -> Self {
        Self { law: Some(law), ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn into_finding(self, elements: &Elements<'_>) -> Finding {
        let (operation, at) = (elements.audit.operation, elements.audit.location);
        let broken = self.law.and_then(|law| Some((law, elements.key_type(&self.indexes)?)));
        // Answers that change may be the work of a key function.
        let broken =
            broken.filter(|&(law, key)| law != Law::ORD_IS_STEADY || key == elements.type_name());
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
            broken,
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
