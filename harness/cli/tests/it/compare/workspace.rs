//! One cargo workspace of generators. It lasts between tests and runs, so that they share its builds.

use std::fs;
use std::path::{Path, PathBuf};

use ordcheck_harness::run::process::FileLock;

use crate::support::{Project, QUICK_LIBRARY, checkout};

const TABLES: &str = include_str!("fixture/tables.rs");

/// The line of `tables` that ends in the comment `mark`.
pub(super) fn line_of(mark: &str) -> u64 {
    TABLES.lines().position(|line| line.ends_with(&format!("// {mark}"))).unwrap() as u64 + 1
}

/// The one site in `many` whose ties reach the output; its sites start on line 10.
pub(super) const GUILTY_OF_MANY: u64 = 10 + 617;

/// A project whose generator `g` is `package` of the shared workspace, with more keys.
pub(super) fn generator(package: &str, keys: &str) -> Project {
    let manifest = workspace().join("Cargo.toml");
    Project::new().config(&format!("profile = 'dev'\n[[generator]]\nname = 'g'\npackage = '{package}'\nmanifest-path = {manifest:?}\n{keys}"))
}

/// A project that runs `tables` with the first argument `job`.
pub(super) fn tables(job: &str, keys: &str) -> Project {
    generator("tables", &format!("args = ['{job}']\n{keys}"))
}

/// Makes `project` build in the shared workspace's folder, where the library is built already.
pub(crate) fn sharing_builds(project: Project) -> Project {
    project
        .file(".cargo/config.toml", format!("build.target-dir = {:?}", workspace().join("target")))
}

fn workspace() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare-workspace");
    let _alone = FileLock::exclusive(&root.join("writing.lock")).unwrap();
    let write = |path: &str, text: &str| {
        let path = root.join(path);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    };
    let package = |name: &str, tables: &str, file: &str, source: &str| {
        write(
            &format!("{name}/Cargo.toml"),
            &format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n{tables}\n"),
        );
        write(&format!("{name}/{file}"), source);
    };
    let library = format!("path = {:?}", checkout().join("checked"));
    let uses_library = format!("[dependencies]\nordcheck = {{ {library} }}");
    let unsorted = "use ordcheck::prelude::*;\npub fn find() -> bool { [3, 1, 2].checked().binary_search(&1).is_ok() }\n";
    let main = format!("{unsorted}fn main() {{ println!(\"{{}}\", find()); }}");

    let members = "['tables', 'many', 'indirect', 'leaky', 'scripted', 'unmodified']";
    write(
        "Cargo.toml",
        &format!(
            "[workspace]\nresolver = '3'\nmembers = {members}\nexclude = ['middle']\n{QUICK_LIBRARY}"
        ),
    );
    package(
        "tables",
        &format!("[dependencies]\nrenamed = {{ package = 'ordcheck', {library} }}"),
        "src/main.rs",
        TABLES,
    );
    package("many", &uses_library, "src/main.rs", &thousand_sites());
    package("middle", &format!("{uses_library}\n[workspace]"), "src/lib.rs", unsorted);
    let calls_middle = "fn main() { println!(\"{}\", middle::find()); }";
    package(
        "indirect",
        "[dependencies]\nmiddle.path = '../middle'",
        "examples/demo.rs",
        calls_middle,
    );
    write("indirect/src/lib.rs", "");
    package(
        "leaky",
        &format!("[dependencies]\nordcheck = {{ {library}, features = ['expensive-checks'] }}"),
        "src/main.rs",
        &main,
    );
    package(
        "scripted",
        &format!("[build-dependencies]\nordcheck = {{ {library} }}\n[features]\nextra-rows = []"),
        "build.rs",
        BUILD_SCRIPT,
    );
    write("scripted/src/lib.rs", "");
    package("unmodified", "", "src/main.rs", UNMODIFIED);
    write(
        "unmodified/build.rs",
        &UNMODIFIED
            .replace(
                "println!(",
                "std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/x\", format!(",
            )
            .replace("); // end", ")).unwrap();"),
    );
    root
}

const BUILD_SCRIPT: &str = r#"use ordcheck::prelude::*;
fn main() {
    let names = ["CARGO_PKG_NAME", "CARGO_FEATURE_EXTRA_ROWS", "CARGO_CFG_TARGET_FAMILY", "PROFILE"];
    let values = names.map(|name| std::env::var(name).unwrap_or_default()).join(" ");
    let found = [1, 2].checked().binary_search(&2).is_ok() && std::path::Path::new("build.rs").exists();
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/table.rs", format!("{values} {found}")).unwrap();
}"#;

const UNMODIFIED: &str = r#"fn main() {
    let mut pairs = [(1, 'a'), (1, 'b')];
    pairs.sort_unstable_by_key(|pair| pair.0);
    println!("{pairs:?}"); // end
}"#;

/// A thousand sorts with ties. The program adds a byte to the file `runs` each time it starts.
fn thousand_sites() -> String {
    let start = r#"use ordcheck::prelude::*;
use std::io::Write;
fn key(pair: &(u8, char)) -> u8 { pair.0 }
fn main() {
    let mut runs = std::fs::File::options().append(true).create(true).open("runs").unwrap();
    runs.write_all(b".").unwrap();
    let mut lists = vec![[(1, 'a'), (1, 'b')]; 1000];
    let mut next = lists.iter_mut();
    let mut next = || next.next().unwrap();
"#;
    let sites = "    next().checked_mut().sort_unstable_by_key(key);\n".repeat(1000);
    format!("{start}{sites}    println!(\"{{:?}}\", lists[{}]);\n}}\n", GUILTY_OF_MANY - 10)
}
