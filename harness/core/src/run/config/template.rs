//! Strings with placeholders such as `{input}`.

use std::ffi::OsString;
use std::fmt;

use serde::Deserialize;

/// A name in braces that is replaced for each run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    /// The input's path.
    Input,
    /// The emptied folder whose files count as output.
    Out,
    /// The input's file name without its extension.
    Stem,
    /// The folder that holds the input.
    Dir,
    /// The variant's name.
    Variant,
    /// The seed of a random input.
    Seed,
}

impl Placeholder {
    const ALL: [Placeholder; 6] =
        [Self::Input, Self::Out, Self::Stem, Self::Dir, Self::Variant, Self::Seed];

    /// Those that need an input.
    pub(crate) const OF_INPUT: [Placeholder; 3] = [Self::Input, Self::Stem, Self::Dir];

    const fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Out => "out",
            Self::Stem => "stem",
            Self::Dir => "dir",
            Self::Variant => "variant",
            Self::Seed => "seed",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|placeholder| placeholder.name() == name)
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.name())
    }
}

/// Text with placeholders. Other braces stay as they are, since arguments hold shell, awk and JSON:
/// so does `${input}`, and `{{input}}` gives `{input}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Template {
    /// Each placeholder, with the text before it.
    parts: Vec<(String, Placeholder)>,
    tail: String,
}

impl Template {
    /// Text in which nothing is replaced.
    pub(crate) fn literal(text: impl Into<String>) -> Self {
        Template { parts: Vec::new(), tail: text.into() }
    }

    /// Whether it holds `placeholder`.
    pub(crate) fn uses(&self, placeholder: Placeholder) -> bool {
        self.parts.iter().any(|&(_, used)| used == placeholder)
    }

    /// Whether it holds no placeholder.
    pub(crate) fn is_literal(&self) -> bool {
        self.parts.is_empty()
    }

    /// The text before the first placeholder.
    pub(crate) fn head(&self) -> &str {
        self.parts.first().map_or(&self.tail, |(text, _)| text)
    }

    /// The text after the last placeholder.
    pub(crate) fn tail(&self) -> &str {
        &self.tail
    }

    /// Replaces in one pass, so that braces in a file's name stay text.
    pub(crate) fn expand(&self, value: impl Fn(Placeholder) -> OsString) -> OsString {
        let mut result = OsString::new();
        for (text, placeholder) in &self.parts {
            result.push(text);
            result.push(value(*placeholder));
        }
        result.push(&self.tail);
        result
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expand(|placeholder| placeholder.to_string().into()).display().fmt(f)
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.contains('\0') {
            return Err("a program cannot be given a NUL character".to_owned());
        }
        let is_script = text.contains(char::is_whitespace);
        let mut template = Template::default();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            template.tail += before;
            let length = after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len());
            let (name, beyond) = after.split_at(length);
            let closed = beyond.strip_prefix('}').filter(|_| !template.tail.ends_with('$'));
            rest = match (closed, Placeholder::named(name)) {
                (Some(beyond), Some(_))
                    if template.tail.ends_with('{') && beyond.starts_with('}') =>
                {
                    template.tail += name;
                    beyond
                }
                (Some(beyond), Some(placeholder)) => {
                    template.parts.push((std::mem::take(&mut template.tail), placeholder));
                    beyond
                }
                _ => {
                    if let Some(meant) = misspelt(name).filter(|_| closed.is_some() && !is_script) {
                        return Err(format!(
                            "unknown placeholder `{{{name}}}`: did you mean `{meant}`?"
                        ));
                    }
                    template.tail.push('{');
                    after
                }
            };
        }
        template.tail += rest;
        Ok(template)
    }
}

fn misspelt(name: &str) -> Option<Placeholder> {
    match name.to_lowercase().as_str() {
        "output" | "outdir" => Some(Placeholder::Out),
        "in" | "file" => Some(Placeholder::Input),
        name => Placeholder::ALL.into_iter().find(|placeholder| {
            let typos = usize::from(placeholder.name().len() > 4);
            strsim::damerau_levenshtein(name, placeholder.name()) <= typos
        }),
    }
}
