//! The places where a file names another by its path: `include!` and `#[path]`.

use std::ops::Range;

use super::file::{Role, SourceFile};

/// A path in the source, as far as it can be read without expanding macros.
pub(crate) struct NamedPath {
    /// The bytes of the expression that gives the path.
    pub(crate) bytes: Range<usize>,
    /// The path's start, up to the first part that only a macro's caller knows.
    pub(crate) text: String,
    /// Whether an environment variable gives that start.
    pub(crate) is_from_variable: bool,
}

impl SourceFile {
    /// The path of each `include!`. `variable` gives the value of an environment variable.
    pub(crate) fn includes(&self, variable: &dyn Fn(&str) -> Option<String>) -> Vec<NamedPath> {
        let path = |group: usize| {
            let mut tokens = self.inside(group);
            tokens.end -= usize::from(self.before(tokens.end, 1) == ",");
            let bytes = self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end;
            let mut path = NamedPath { bytes, text: String::new(), is_from_variable: false };
            self.evaluate(tokens, variable, &mut path);
            path
        };
        self.uses_of(&["include"]).map(path).filter(|path| !path.text.is_empty()).collect()
    }

    /// The path of each `#[path]` on a module, also within `cfg_attr`.
    pub(crate) fn module_paths(&self) -> Vec<NamedPath> {
        let is_on_module = |attribute: usize| {
            let mut item = self.siblings_from(attribute).map(|index| self.at(index));
            item.find(|word| !matches!(*word, "[" | "#" | "pub" | "(")) == Some("mod")
        };
        let path = |(index, _)| {
            let attribute = self.ancestors(index).find(|&g| self.role(g) == Role::Attribute)?;
            let text = self.string_at(index + 2).filter(|_| is_on_module(attribute))?.to_owned();
            let literal = self.tokens[index + 2];
            Some(NamedPath { bytes: literal.start..literal.end, text, is_from_variable: false })
        };
        let keys =
            self.words().filter(|&(index, word)| word == "path" && self.at(index + 1) == "=");
        keys.filter_map(path).collect()
    }

    /// Appends the value of a list of literals, `env!` and `concat!`. Stops at anything else.
    fn evaluate(
        &self,
        tokens: Range<usize>,
        variable: &dyn Fn(&str) -> Option<String>,
        path: &mut NamedPath,
    ) -> Option<()> {
        for index in self.siblings_from(tokens.start).take_while(|index| tokens.contains(index)) {
            match (self.at(index), self.role(index)) {
                ("(" | "[" | "{", Role::MacroCall("concat")) => {
                    self.evaluate(self.inside(index), variable, path)?;
                }
                ("(" | "[" | "{", Role::MacroCall("env")) => {
                    path.is_from_variable |= path.text.is_empty();
                    path.text += &variable(self.string_at(index + 1)?)?;
                }
                ("," | ":" | "!" | "std" | "core" | "concat" | "env", _) => {}
                _ => path.text += self.string_at(index)?,
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(paths: Vec<NamedPath>) -> Vec<String> {
        paths.into_iter().map(|path| path.text).collect()
    }

    #[test]
    fn every_spelling_of_an_included_path_is_read_as_far_as_it_is_known() {
        let file = SourceFile::new(
            r#"include!("a.rs.in"); include! { env!("GEN"), } include!(unknown!());
            include!(::core::concat!(std::env!("GEN", "unset"), r"/b", concat!("/", $name, ".rs")));"#
                .into(),
        );
        let variable = |name: &str| (name == "GEN").then(|| "/out".to_owned());
        assert_eq!(texts(file.includes(&variable)), ["a.rs.in", "/out", "/out/b/"]);
    }

    #[test]
    fn only_a_modules_path_attribute_names_a_file() {
        let file = SourceFile::new(
            r#"#[route(path = "/users")] fn f() { let path = "/x"; }
            #[path = "/a.rs"] mod a; #[cfg_attr(unix, path = "/b.rs")] #[doc(hidden)] pub(crate) mod b;"#
                .into(),
        );
        assert_eq!(texts(file.module_paths()), ["/a.rs", "/b.rs"]);
    }
}
