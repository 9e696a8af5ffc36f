//! Keeps `architecture.md` true: its paths exist, and imports go the way that it says.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use imports::{Import, imports_of};

const PAGE: &str = include_str!("../../architecture.md");
const HARNESS: &str = "harness/core/src";

/// The root file of each crate in which no imports may form a circle.
const CRATES: &[&str] = &[
    "checked/src/lib.rs",
    "harness/probe/src/lib.rs",
    "harness/cli/src/main.rs",
    "harness/core/src/lib.rs",
    "harness/files/src/lib.rs",
    "harness/instrument/src/lib.rs",
];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

#[test]
fn every_path_on_the_page_exists() {
    let is_a_path =
        |span: &&str| (span.contains('/') || span.ends_with(".rs")) && !span.contains(' ');
    let paths: Vec<&str> = code_spans(PAGE).filter(is_a_path).collect();
    assert!(paths.len() > 20, "{paths:?}");
    for path in paths {
        let exists = ["", HARNESS].iter().any(|top| repository().join(top).join(path).exists());
        assert!(exists, "`{path}` is neither in the repository nor in `{HARNESS}`");
    }
}

#[test]
fn each_part_of_the_harness_imports_only_from_the_rows_below_it() {
    let table = PAGE.lines().skip_while(|line| !line.starts_with("| part |")).skip(2);
    let mut rows = BTreeMap::from([("fuzzing", 0)]);
    for (row, line) in (1..).zip(table.take_while(|line| line.starts_with('|'))) {
        let parts = code_spans(line.split('|').nth(1).unwrap());
        rows.extend(parts.map(|part| (part.trim_end_matches('/'), row)));
    }
    let row = |part: &str| *rows.get(part).unwrap_or_else(|| panic!("the page lacks `{part}/`"));
    for Import { from, to } in imports_of(&repository().join(HARNESS).join("lib.rs")) {
        if let (Some(above), Some(below)) = (from.first(), to.first()) {
            assert!(above == below || row(above) < row(below), "{from:?} imports {to:?}");
            let spawns =
                ["run::cargo", "run::environment", "run::generator", "run::process::child"];
            let to = to.join("::");
            assert!(
                above != "blame" || !spawns.iter().any(|it| to.starts_with(it)),
                "blame imports {to}"
            );
        }
    }
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let circles = CRATES.iter().flat_map(|root| {
        circles(&imports_of(&repository().join(root)))
            .into_iter()
            .map(move |it| format!("{root}: {it}"))
    });
    let circles: Vec<String> = circles.collect();
    assert!(circles.is_empty(), "these imports lie on a circle:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_seen_through_re_exports_and_between_folders() {
    let found = |source: &str| {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("circle.rs");
        std::fs::write(&root, source).unwrap();
        circles(&imports_of(&root)).len()
    };
    let a = "pub use a::{A, f as g}; mod a { use super::b::B; }";
    assert_eq!(found(&format!("{a} mod b {{ fn f() {{ dbg!(crate::g()); }} }}")), 2);
    assert_eq!(found(&format!("{a} mod b {{ #[cfg(test)] use crate::A; }}")), 0);
    let a = "mod a { mod x { use crate::b::y::Y; } mod y {} }";
    assert_eq!(found(&format!("{a} mod b {{ mod x {{ use crate::a::y::Y; }} mod y {{}} }}")), 2);
}

/// The imports that lie on a circle among the files and folders of some one folder.
fn circles(imports: &BTreeSet<Import>) -> Vec<String> {
    // An import joins two entries of the innermost folder that holds both of its ends.
    let entries = |Import { from, to }: &Import| {
        let depth = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        [from, to].map(|module| (module[..depth].to_vec(), module.get(depth).cloned()))
    };
    let edges: BTreeSet<_> = imports.iter().map(entries).collect();
    let leads_back = |import: &&Import| {
        let [start, next] = entries(import);
        let (mut pending, mut seen) = (vec![&next], BTreeSet::new());
        while let Some(entry) = pending.pop() {
            let onward = edges.iter().filter(|[from, _]| from == entry).map(|[_, to]| to);
            pending.extend(onward.filter(|&to| seen.insert(to)));
        }
        seen.contains(&start)
    };
    let describe = |it: &Import| format!("`{}` imports `{}`", it.from.join("::"), it.to.join("::"));
    imports.iter().filter(leads_back).map(describe).collect()
}
