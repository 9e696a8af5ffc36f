//! Where in the configuration file each key and value stands.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::report::{Diagnostic, Excerpt, Finding};

/// Real values lie about six deep, as `generator.0.variant.c.args.0` does.
pub(super) const DEEPEST: usize = 16;
const MOST_VALUES: usize = 100_000;
const LONGEST_KEY: usize = 1024;
/// Linux gives a program no longer argument or variable.
const LONGEST_STRING: usize = 128 << 10;

/// The file's text, and the span of each value under a path such as `generator.0.inputs.2`.
#[derive(Default)]
pub(super) struct Source {
    path: PathBuf,
    pub(super) text: Arc<str>,
    spans: BTreeMap<String, Range<usize>>,
}

impl Source {
    /// Refuses a file that is past a limit, before anything else is made of it.
    pub(super) fn new(path: PathBuf, text: Arc<str>) -> Result<Self, Diagnostic> {
        let mut source = Source { path, text: Arc::clone(&text), spans: BTreeMap::new() };
        let document = DeValue::Table(DeTable::parse_recoverable(&text).0.into_inner());
        let indexed = source.index("", 1, &document);
        drop_without_recursion(document);
        indexed.map(|()| source)
    }

    fn index(&mut self, prefix: &str, depth: usize, value: &DeValue<'_>) -> Result<(), Diagnostic> {
        let members = value.as_table().into_iter().flatten();
        let items = value.as_array().into_iter().flat_map(|items| items.iter().enumerate());
        let children = (members.map(|(key, child)| (format!("{prefix}{}", key.get_ref()), child)))
            .chain(items.map(|(index, child)| (format!("{prefix}{index}"), child)));
        for (path, child) in children {
            let length = child.get_ref().as_str().map_or(0, str::len);
            for (measure, most, what) in [
                (depth, DEEPEST, "levels of tables and arrays"),
                (self.spans.len() + 1, MOST_VALUES, "values in the file"),
                (path.len(), LONGEST_KEY, "bytes in a key, with those of its tables"),
                (length, LONGEST_STRING, "bytes in a string"),
            ] {
                if measure > most {
                    let error = Diagnostic::new(format!("there can be at most {most} {what}"));
                    return Err(error.at(self.excerpt(child.span())));
                }
            }
            self.index(&format!("{path}."), depth + 1, child.get_ref())?;
            self.spans.insert(path, child.span());
        }
        Ok(())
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

/// Any TOML that is within the limits of a configuration.
pub(crate) fn table_within_limits(text: &str) -> Option<toml::Table> {
    Source::new(PathBuf::new(), text.into()).ok()?;
    text.parse().ok()
}

/// Dotted keys inside inline tables can nest thousands deep, which would overflow the stack.
fn drop_without_recursion(value: DeValue<'_>) {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            DeValue::Table(table) => {
                pending.extend(table.into_iter().map(|(_, it)| it.into_inner()))
            }
            DeValue::Array(items) => pending.extend(items.into_iter().map(|it| it.into_inner())),
            _ => {}
        }
    }
}

/// A table of the configuration file, for errors and findings that point into it.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub(super) source: Arc<Source>,
    pub(super) table: String,
}

impl Origin {
    /// The value of `key`, such as `inputs.2`. If that is not written, the table that would hold it.
    pub(crate) fn excerpt(&self, key: &str) -> Excerpt {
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
    pub(crate) fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.excerpt(key))
    }

    /// Places `finding` at `key`, for when it has no line in the generator's own source.
    pub(crate) fn place(&self, key: &str, finding: Finding) -> Finding {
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
