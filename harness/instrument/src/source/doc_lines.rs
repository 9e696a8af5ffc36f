//! Finds a doctest in the documentation that it came from, and lays it out on the same lines.
//!
//! rustdoc compiles a doctest inside generated code, so its lines are not those of the user's file.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::file::SourceFile;
use super::lexer::Kind;

/// The lines of some files, as rustdoc would put them into a doctest.
#[derive(Default)]
pub(crate) struct Docs<'a> {
    /// For each file, the column and the text of each line.
    files: Vec<Vec<(usize, &'a str)>>,
    /// The file and line of each text that may be in a doctest.
    places: HashMap<&'a str, Vec<(usize, usize)>>,
}

/// Some lines of a doctest, and where they are written. Lines count from 0.
pub(crate) struct Origin {
    pub(crate) file: usize,
    pub(crate) written: Range<usize>,
    first_line: usize,
}

fn is_fence(text: &str) -> bool {
    text.starts_with("```") || text.starts_with("~~~")
}

/// rustdoc drops a comment that ends a doctest.
fn without_comment(text: &str) -> &str {
    text.split_once("//").map_or(text, |(code, _)| code).trim()
}

impl<'a> Docs<'a> {
    pub(crate) fn add(&mut self, text: &'a str) {
        let (mut lines, mut is_fenced) = (Vec::new(), false);
        for line in text.lines().map(str::trim_end) {
            let start = line.trim_start();
            let comment = start.strip_prefix("///").or(start.strip_prefix("//!"));
            let shown = comment.or(start.strip_prefix("* ")).unwrap_or(start).trim_start();
            let code = match shown.strip_prefix('#') {
                Some(rest) if rest.is_empty() || rest.starts_with([' ', '#']) => rest.trim_start(),
                _ => shown,
            };
            let (column, code) = (line.len() - code.len(), without_comment(code));
            is_fenced ^= is_fence(code);
            if (is_fenced || comment.is_some()) && code.len() > 1 {
                self.places.entry(code).or_default().push((self.files.len(), lines.len()));
            }
            lines.push((column, code));
        }
        self.files.push(lines);
    }

    /// Where most of `doctest` is written. Of equal places it takes the one of least `distance`.
    pub(crate) fn find(
        &self,
        doctest: &str,
        distance: impl Fn(&Origin) -> usize,
    ) -> Option<Origin> {
        /// The most lines that rustdoc adds.
        const GENERATED: usize = 8;
        let lines = Vec::from_iter(doctest.lines().map(without_comment));
        let mut origins = Vec::new();
        for (first_line, text) in lines.iter().enumerate() {
            for &(file, start) in self.places.get(text).into_iter().flatten() {
                let pairs = lines[first_line..].iter().zip(&self.files[file][start..]);
                let len = pairs.take_while(|(ours, theirs)| **ours == theirs.1).count();
                if start > 0 && 2 * len + GENERATED >= lines.len() {
                    origins.push(Origin { file, written: start..start + len, first_line });
                }
            }
        }
        origins.into_iter().max_by_key(|origin| {
            let Range { start, end } = origin.written;
            let around = [start - 1, end].map(|line| self.files[origin.file].get(line));
            let fences = around.iter().flatten().filter(|line| is_fence(line.1)).count();
            (end - start, fences, Reverse(distance(origin)))
        })
    }

    /// The line that opens the doctest's block, which holds its attributes.
    pub(crate) fn fence(&self, origin: &Origin) -> &'a str {
        let before = self.files[origin.file][..origin.written.start].iter();
        before.map(|line| line.1).rfind(|text| is_fence(text)).unwrap_or_default()
    }

    /// `doctest` as the lines from just before `origin` to just after it, which take all that
    /// rustdoc has added. Nothing if those parts cannot each be joined into one line.
    pub(crate) fn lay_out(&self, doctest: &str, origin: &Origin) -> Option<Vec<String>> {
        let lines = Vec::from_iter(doctest.split_inclusive('\n'));
        let (before, rest) = lines.split_at(origin.first_line);
        let (written, after) = rest.split_at(origin.written.len());
        let joined = |lines: &[&str]| {
            let is_remark = |line: &&str| *line == "//" || line.starts_with("// ");
            let lines =
                Vec::from_iter(lines.iter().map(|it| it.trim()).filter(|it| !is_remark(it)));
            let is_whole =
                |line: &&str| !line.contains("//") && line.matches('"').count().is_multiple_of(2);
            lines.iter().all(is_whole).then(|| lines.join(" "))
        };

        let tokens = SourceFile::new(doctest.to_owned()).tokens;
        let literals = Vec::from_iter(tokens.iter().filter(|token| token.kind == Kind::Literal));
        let mut offset: usize = before.iter().map(|line| line.len()).sum();
        let mut laid_out = vec![joined(before)?];
        for (line, (column, _)) in
            written.iter().zip(&self.files[origin.file][origin.written.clone()])
        {
            let is_in_literal = literals.iter().any(|it| it.start < offset && offset < it.end);
            offset += line.len();
            let line = line.strip_suffix('\n').unwrap_or(line);
            laid_out.push(match is_in_literal {
                true => line.to_owned(),
                false => " ".repeat(*column) + line.trim_start(),
            });
        }
        laid_out.push(joined(after)?);
        Some(laid_out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doctest_gets_its_lines_and_columns_back_and_keeps_its_strings() {
        let mut docs = Docs::default();
        docs.add(
            "/// ```\n/// f(\"a\n///  b\");\n/// # g();\n/// h();\n/// ```\n\
             /// ```no_run\n/// f(\"a\n///  b\");\n/// # g(); // last\n/// ```",
        );
        let doctest = "#![allow(unused)]\n// why\nfn main() {\nf(\"a\n b\");\ng();\n}\nuse x;";
        let origin = docs.find(doctest, |_| 0).unwrap();
        assert_eq!((origin.written.clone(), docs.fence(&origin)), (7..10, "```no_run"));
        assert_eq!(
            docs.lay_out(doctest, &origin).unwrap(),
            ["#![allow(unused)] fn main() {", "    f(\"a", " b\");", "      g();", "} use x;"]
        );
        assert!(docs.find("fn main() {\nother();\n}", |_| 0).is_none());
    }
}
