//! Where in the configuration file each key and value stands.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::report::Finding;
use crate::support::{Diagnostic, Excerpt};

/// The file's text, and the span of each value under a path such as `generator.0.inputs.2`.
#[derive(Default)]
pub(super) struct Source {
    path: PathBuf,
    text: Arc<str>,
    spans: BTreeMap<String, Range<usize>>,
}

impl Source {
    pub(super) fn new(path: PathBuf, text: Arc<str>) -> Self {
        let mut source = Source { path, text: Arc::clone(&text), spans: BTreeMap::new() };
        source.index("", &DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner()));
        source
    }

    fn index(&mut self, prefix: &str, value: &DeValue<'_>) {
        let children: Vec<_> = match value {
            DeValue::Table(table) => {
                table.iter().map(|(key, child)| (key.get_ref().to_string(), child)).collect()
            }
            DeValue::Array(items) => {
                items.iter().enumerate().map(|(n, child)| (n.to_string(), child)).collect()
            }
            _ => Vec::new(),
        };
        for (key, child) in children {
            let path = format!("{prefix}{key}");
            self.index(&format!("{path}."), child.get_ref());
            self.spans.insert(path, child.span());
        }
    }

    pub(super) fn excerpt(&self, span: Range<usize>) -> Excerpt {
        Excerpt { path: self.path.clone(), text: Arc::clone(&self.text), span }
    }

    /// The path of the innermost value that holds `span`.
    pub(super) fn path_at(&self, span: &Range<usize>) -> Option<&str> {
        let holders =
            self.spans.iter().filter(|(_, at)| at.start <= span.start && span.end <= at.end);
        holders.min_by_key(|(_, at)| at.len()).map(|(path, _)| path.as_str())
    }
}

/// A table of the configuration file, for errors and findings that point into it.
#[derive(Clone, Default)]
pub struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) table: String,
}

impl Origin {
    /// The value of `key`, such as `inputs.2`; or, if it is not written, of what would hold it.
    pub fn excerpt(&self, key: &str) -> Excerpt {
        let path = format!("{}.{key}", self.table);
        let mut path = path.trim_matches('.');
        loop {
            match (self.source.spans.get(path), path.rsplit_once('.')) {
                (Some(span), _) => return self.source.excerpt(span.clone()),
                (None, Some((parent, _))) => path = parent,
                (None, None) => return self.source.excerpt(0..0),
            }
        }
    }

    /// An error that points at `key`.
    pub fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.excerpt(key))
    }

    /// `finding`, placed at `key`: for what has no line in the generator's own source.
    pub fn place(&self, key: &str, finding: Finding) -> Finding {
        let excerpt = self.excerpt(key);
        let (line, column) = excerpt.line_and_column();
        Finding {
            file: excerpt.path.file_name().map(|name| name.to_string_lossy().into_owned()),
            line: Some(line),
            column: Some(column),
            path: Some(excerpt.path),
            ..finding
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.table, self.source.path.display())
    }
}
