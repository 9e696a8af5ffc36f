//! Compares two expansions of one crate, use by use.
//!
//! A use is compared only with one that has the same input. If a macro's input has changed, the
//! macro that wrote it is to blame.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ordcheck_files::resolved;
use ordcheck_instrument::generators::Use;
use regex::Regex;

use crate::run::output::{Blob, Output, Part};

/// Appends the files in `work_dir` that the output includes, since a macro may write its real
/// output to a file and return only an `include!` of that.
pub(super) fn add_written_files(used: &mut Use, work_dir: &Path) {
    static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"include(?:_str|_bytes)?\s*!\s*[(\[{]\s*"([^"]+)""#).expect("it is valid")
    });
    let paths = INCLUDE.captures_iter(&used.output).map(|found| resolved(Path::new(&found[1])));
    let written = paths.filter(|path| path.starts_with(resolved(work_dir)));
    for bytes in Vec::from_iter(written.filter_map(|path| fs::read(path).ok())) {
        used.output.push('\n');
        used.output.push_str(&String::from_utf8_lossy(&bytes));
    }
}

/// Each use in `control`, with its counterpart in `other` if there is one.
fn pairs<'a>(control: &'a [Use], other: &'a [Use]) -> Vec<(&'a Use, Option<&'a Use>)> {
    let key = |it: &'a Use| (&it.function, &it.file, it.line, it.column, it.input);
    let mut waiting: HashMap<_, Vec<&Use>> = HashMap::new();
    for counterpart in other.iter().rev() {
        waiting.entry(key(counterpart)).or_default().push(counterpart);
    }
    control.iter().map(|own| (own, waiting.get_mut(&key(own)).and_then(Vec::pop))).collect()
}

/// The uses in `control` whose output is another in `other`.
pub(super) fn changed<'a>(control: &'a [Use], other: &'a [Use]) -> Vec<&'a Use> {
    let has_changed =
        |(own, other): &(&Use, Option<&Use>)| other.is_some_and(|it| it.output != own.output);
    pairs(control, other).into_iter().filter(has_changed).map(|(own, _)| own).collect()
}

/// The first use in `control` that `other` never came to.
pub(super) fn first_missing<'a>(control: &'a [Use], other: &'a [Use]) -> Option<&'a Use> {
    pairs(control, other).into_iter().find(|(_, other)| other.is_none()).map(|(own, _)| own)
}

/// What the macro `function` returned in `other`, with a part for each of its uses in `control`.
pub(super) fn output(control: &[Use], other: &[Use], function: &str) -> Output {
    let pairs = pairs(control, other).into_iter().filter(|(own, _)| own.function == function);
    let texts = pairs.map(|(own, other)| other.unwrap_or(own).laid_out());
    let parts = named(control, function).into_iter().zip(texts);
    Output { parts: parts.map(|((part, _), text)| (part, Blob::from_bytes(text.into()))).collect() }
}

/// The uses of `function`, each with the name of its part. One line may expand to many.
pub(super) fn named<'a>(control: &'a [Use], function: &str) -> Vec<(Part, &'a Use)> {
    let mut counts = BTreeMap::new();
    let name = |it: &'a Use| {
        let count = counts.entry((&it.file, it.line, it.column)).or_insert(0);
        *count += 1;
        let repeat = if *count > 1 { format!(" ({count})") } else { String::new() };
        (Part::File(PathBuf::from(format!("{}:{}:{}{repeat}", it.file, it.line, it.column))), it)
    };
    control.iter().filter(|it| it.function == function).map(name).collect()
}

#[cfg(test)]
mod tests {
    use ordcheck_instrument::generators::MacroKind;

    use super::*;

    fn used(function: &str, input: u64, output: &str) -> Use {
        Use {
            kind: MacroKind::Function,
            function: function.into(),
            name: function.into(),
            file: "lib.rs".into(),
            line: 1,
            column: 1,
            input,
            output: output.into(),
            faults: Vec::new(),
        }
    }

    #[test]
    fn a_macro_whose_input_changed_is_not_blamed_for_it() {
        let control = [used("outer", 1, "inner!(a b)"), used("inner", 2, "a b")];
        let other = [used("outer", 1, "inner!(b a)"), used("inner", 3, "b a")];
        assert_eq!(changed(&control, &other), [&control[0]]);
        assert_eq!(output(&control, &other, "inner"), output(&control, &control, "inner"));
        assert_ne!(output(&control, &other, "outer"), output(&control, &control, "outer"));
    }

    #[test]
    fn uses_on_one_line_are_matched_in_turn() {
        let control = [used("next", 1, "0"), used("next", 1, "1")];
        assert!(changed(&control, &control).is_empty());
        assert_eq!(output(&control, &control, "next").parts.len(), 2);
        assert_eq!(first_missing(&control, &control[..1]), Some(&control[1]));
    }
}
