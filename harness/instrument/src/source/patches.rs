//! Gives the functions that the catalogue lists for a dependency their checked bodies.

use super::edits::{Edit, Edits};
use super::file::SourceFile;
use super::lexer::Kind;
use crate::catalogue::Patch;
use crate::runtime_build::CRATE_NAME;

const PARAMETERS: [&str; 3] = ["FIRST", "SECOND", "THIRD"];
const CHECKS: &str = "use crate::__ordcheck::runtime::ecosystem as checks;";

/// The text of a file with those of `patches` that are for it. No line moves.
pub(crate) fn patched<'a>(
    text: String,
    is_root: bool,
    patches: impl Iterator<Item = &'a Patch>,
) -> String {
    let file = SourceFile::new(text);
    let (mut edits, mut items) = (Vec::new(), String::new());
    if is_root {
        items += &format!("\nextern crate {CRATE_NAME} as __ordcheck;");
    }
    for patch in patches {
        let code = patch.code.replace('\n', " ");
        if patch.functions.is_empty() {
            items += &format!("\nconst _: () = {{ {CHECKS} {code} }};");
        }
        let keywords = file.words().filter(|&(_, word)| word == "fn").map(|(at, _)| at);
        for keyword in keywords.filter(|&at| patch.functions.contains(&file.at(at + 1))) {
            edits.extend(replace(&file, keyword, &code).into_iter().flatten());
        }
    }
    Edits::new(edits).apply(&file.text) + &items
}

/// Nothing for a declaration, or for the impl of a trait, which only shares the name.
fn replace(file: &SourceFile, keyword: usize, code: &str) -> Option<[Edit; 2]> {
    let body = file.body_of(keyword)?;
    let header = file.tokens[keyword].parent.into_iter().flat_map(|at| file.siblings_before(at));
    if header.take_while(|&at| !matches!(file.at(at), ";" | "{")).any(|at| file.at(at) == "for") {
        return None;
    }
    let name = file.at(keyword + 1);
    let is_stable = !name.contains("unstable");
    let mut code = code.replace("NAME", &format!("checks::Name::<{is_stable}>({name:?})"));
    let list = file.siblings_from(keyword).find(|&at| file.at(at) == "(")?;
    let parameters = file
        .siblings_from(list + 1)
        .filter(|&at| file.is(at, Kind::Word) && file.at(at + 1) == ":" && file.at(at + 2) != ":");
    for (placeholder, parameter) in PARAMETERS.into_iter().zip(parameters) {
        code = code.replace(placeholder, file.at(parameter));
    }

    let bytes = file.tokens[body].start..file.tokens[file.tokens[body].partner].end;
    let receivers = file
        .words_in(file.inside(body))
        .filter(|&(at, word)| word == "self" && file.at(at + 1) != ":" && code.contains("THIS"));
    let within = |at: usize| file.tokens[at].start - bytes.start..file.tokens[at].end - bytes.start;
    let renamed = Edits::new(receivers.map(|(at, _)| Edit::replace(within(at), "THIS")).collect());
    let original = renamed.apply(&file.text[bytes.clone()]);
    let code = match code.contains("BODY") {
        true => code.replace("BODY", &original),
        false => code + &"\n".repeat(original.matches('\n').count()),
    };
    let start = keyword - usize::from(file.before(keyword, 1) == "pub");
    Some([
        Edit::insert(file.tokens[start].start, "#[track_caller] "),
        Edit::replace(bytes, format!("{{ {CHECKS} {code} }}")),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_function_changes_and_no_line_moves() {
        let text = "trait A { fn f(&self); }\nimpl A for B { fn f(&self) {} }\n\
            impl B { pub fn f<K>(self, mut a: K::X, b: u8) {\nself.g(self::h) } }\nfn last() {}";
        let with = |code| {
            let patch = Patch { package: "", files: "", functions: &["f"], code };
            patched(text.to_owned(), false, [&patch].into_iter()).replace(CHECKS, "")
        };
        let wrapped = with("run(FIRST,\nSECOND, |THIS| BODY)");
        let changed = "#[track_caller] pub fn f<K>(self, mut a: K::X, b: u8) \
            {  run(a, b, |THIS| {\nTHIS.g(self::h) }) }";
        let original = "pub fn f<K>(self, mut a: K::X, b: u8) {\nself.g(self::h) }";
        assert_eq!(wrapped, text.replace(original, changed));
        assert_eq!(with("other()").lines().count(), text.lines().count());
    }
}
