//! `cargo ordcheck build`, on build scripts and macros that need no registry.

use serde_json::Value;

use crate::support::{Outcome, Project};

const WRITE: &str = r#"
fn write(name: &str, text: String) {
    std::fs::write(format!("{}/{name}", std::env::var("OUT_DIR").unwrap()), text).unwrap();
}"#;
const INCLUDE: &str = r#"pub const TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/text"));"#;

/// A workspace whose members lie in `crates`.
fn workspace() -> Project {
    Project::new().file("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['crates/*']\n")
}

/// Adds a library. `more` ends its manifest.
fn member(project: Project, name: &str, more: &str, library: &str) -> Project {
    let manifest =
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{more}");
    project
        .file(format!("crates/{name}/Cargo.toml"), manifest)
        .file(format!("crates/{name}/src/lib.rs"), library)
}

/// Adds a library that includes the file `text` of a script with this `body`, which starts on line 2.
fn scripted(project: Project, name: &str, body: &str) -> Project {
    let script = format!("fn main() {{\n{body}\n}}{WRITE}");
    member(project, name, "", INCLUDE).file(format!("crates/{name}/build.rs"), script)
}

/// Each finding in `report.json`, as `KIND FILE:LINE`, in order.
fn findings(project: &Project) -> Vec<String> {
    let describe =
        |it: &Value| format!("{} {}:{}", it["kind"], it["file"], it["line"]).replace('"', "");
    let report = project.json("report.json");
    let mut findings = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(describe));
    findings.sort();
    findings
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn each_kind_of_fault_in_a_build_script_is_traced_to_its_line() {
    let faulty = r#"let mut ranks = [(1, 'a'), (1, 'b'), (0, 'c')];
        ranks.sort_unstable_by_key(|rank| rank.0);
        let names = std::collections::HashSet::from(["a", "b", "c"]);
        let names: Vec<_> = names.iter().collect();
        let files = std::fs::read_dir("data").unwrap().map(|it| it.unwrap().path()).collect::<Vec<_>>();
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 86_400;
        let _ = [3, 1, 2, 0].binary_search(&1);
        write("text", format!("{ranks:?}\n{names:?}\n{files:?}\n{now}\n"));"#;
    let project = scripted(workspace(), "faulty", faulty);
    let project = scripted(project, "random", r#"write("text", std::process::id().to_string());"#)
        .file("crates/faulty/data/a", "")
        .file("crates/faulty/data/b", "")
        .file(".cargo/config.toml", "build.rustflags = ['--remap-path-prefix=crates=/elsewhere']");
    project
        .run("build --json report.json")
        .exits(1)
        .says("Found hash-order error at crates/faulty/build.rs:5")
        .says("the generator is the build script of `faulty` 0.1.0")
        .says("OUT_DIR/text: first differs at line 2")
        .says("depends on the clock");
    let expected = [
        "dir-order crates/faulty/build.rs:6",
        "hash-order crates/faulty/build.rs:5",
        "nondeterministic crates/faulty/build.rs:7",
        "nondeterministic crates/random/build.rs:1",
        "tie-dependence crates/faulty/build.rs:3",
        "unsorted crates/faulty/build.rs:8",
    ];
    assert_eq!(findings(&project), expected);
}

#[test]
fn a_file_that_a_macro_writes_and_includes_is_its_output() {
    let macros = r#"#[proc_macro] pub fn filed(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
        let names = std::collections::HashSet::from(["a", "b"]);
        let text: String = names.iter().map(|name| format!("pub fn {name}() {{}}")).collect();
        let path = format!("{}/items.rs", std::env::var("OUT_DIR").unwrap());
        std::fs::write(&path, text).unwrap();
        format!("include!({path:?});").parse().unwrap()
    }"#;
    let project = member(workspace(), "macros", "[lib]\nproc-macro = true", macros);
    let dependency = "[dependencies]\nmacros.path = '../macros'";
    let project = member(project, "user", dependency, "macros::filed!();")
        .file("crates/user/build.rs", "fn main() {}");
    project.run("build --json report.json").exits(1);
    assert_eq!(findings(&project), ["hash-order crates/macros/src/lib.rs:3"]);
}

#[test]
fn a_macro_is_blamed_by_itself_with_its_use_and_can_be_allowed() {
    let macros = r#"use proc_macro::TokenStream;
        fn constants(names: impl Iterator<Item = String>) -> TokenStream {
            names.map(|name| format!("pub const {name}: u8 = 0;")).collect::<String>().parse().unwrap()
        }
        fn names(input: TokenStream) -> std::collections::HashSet<String> {
            input.into_iter().map(|it| it.to_string()).collect()
        }
        #[proc_macro] pub fn leaky(input: TokenStream) -> TokenStream {
            format!("macros::echo! {{ {} }}", constants(names(input).into_iter())).parse().unwrap()
        }
        #[proc_macro] pub fn sorted(input: TokenStream) -> TokenStream {
            let mut names: Vec<_> = names(input).into_iter().collect();
            names.sort();
            constants(names.into_iter())
        }
        #[proc_macro] pub fn echo(input: TokenStream) -> TokenStream { input }
        #[proc_macro_derive(Random)] pub fn random(_: TokenStream) -> TokenStream {
            constants([format!("N{}", std::process::id())].into_iter())
        }"#;
    let user =
        "macros::sorted!(A B C);\nmacros::leaky!(D E F);\n#[derive(macros::Random)] pub struct S;";
    let project = member(workspace(), "macros", "[lib]\nproc-macro = true", macros);
    let project = member(project, "user", "[dependencies]\nmacros.path = '../macros'", user);
    let project = member(project, "top", "[dependencies]\nuser.path = '../user'", "");
    project
        .run("build -p top --json report.json")
        .exits(1)
        .says("the generator is `leaky!` of `macros` 0.1.0")
        .says("it affects the use in `user` 0.1.0 at crates/user/src/lib.rs:2:1")
        .says("dependency path: top 0.1.0 -> user 0.1.0 -> macros 0.1.0")
        .says("the output of `#[derive(Random)]` is flaky")
        .says("cargo ordcheck build --seed 1 -p top");
    let file = "crates/macros/src/lib.rs";
    assert_eq!(
        findings(&project),
        [format!("hash-order {file}:9"), format!("nondeterministic {file}:17")]
    );

    let allow = |kind| format!("[[allow]]\nkind = '{kind}'\nfile = '{file}'\nreason = 'known'\n");
    project.write("ordcheck.toml", allow("hash-order") + &allow("nondeterministic"));
    project.run("build -p top").exits(0).never_says("Found").never_says("matched nothing");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn what_cannot_change_the_build_passes_and_is_not_run_again() {
    let harmless = r#"let names = std::collections::HashSet::from(["a", "b", "c"]);
        for name in &names {
            println!("cargo:rerun-if-changed=src/../build.rs\ncargo:rerun-if-env-changed={name}");
            println!("cargo:rustc-cfg={name}\ncargo:warning={name}\ncargo:rustc-env=UNREAD={name}");
        }
        write("log", format!("{names:?} {:?}", std::time::SystemTime::now()));
        write("text", "steady".into());
        count("ordered");"#;
    let count = r#"fn count(name: &str) {
        let path = format!("{}/{name}", env!("COUNTS"));
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap_or_default() + "x").unwrap();
    }"#;
    let project = scripted(workspace(), "ordered", &format!("{harmless}\n{count}"));
    let plain = format!("write(\"text\", String::new()); count(\"plain\");\n{count}");
    let (project, counts) = (scripted(project, "plain", &plain), Project::new());
    let files = project.files("");
    for _ in 0..2 {
        let mut command = project.ordcheck("build --target-dir elsewhere");
        Outcome::of(command.env("COUNTS", counts.root())).exits(0).says("2 build scripts");
        // Each ran once in the build, and then under four seeds or once.
        assert_eq!([counts.read("ordered"), counts.read("plain")], ["xxxxx", "xx"]);
    }
    let mut left = project.files("");
    left.retain(|file| {
        !file.starts_with("elsewhere/ordcheck/") && file != "elsewhere/CACHEDIR.TAG"
    });
    assert_eq!(left, files);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_source_file_that_a_script_writes_is_compared_and_put_back() {
    let script = r#"fn main() {
        let names = std::collections::HashSet::from(["A", "B", "C"]);
        let lines = names.iter().map(|name| format!("pub struct {name};\n"));
        std::fs::write("src/made.rs", lines.collect::<String>()).unwrap();
    }"#;
    let project = member(workspace(), "own", "", "pub mod made;\npub use made::A;")
        .file("crates/own/build.rs", script)
        .file("crates/own/src/made.rs", "// old");
    for _ in 0..2 {
        project
            .run("build --json report.json")
            .exits(1)
            .says("crates/own/src/made.rs: first differs");
        assert_eq!(findings(&project), ["hash-order crates/own/build.rs:3"]);
        assert_eq!(project.read("crates/own/src/made.rs"), "// old");
    }
}

#[test]
fn a_build_that_fails_is_status_2_with_cargos_message_and_the_fault_behind_it() {
    let project = scripted(
        workspace(),
        "broken",
        r#"[3, 2, 1].binary_search(&3).expect("no entry"); write("", "".into());"#,
    );
    project
        .run("build --json report.json")
        .exits(2)
        .says("failed to run custom build command for `broken")
        .says("no entry");
    assert_eq!(findings(&project), ["unsorted crates/broken/build.rs:2"]);
    project.run("build --no-such-flag").exits(2).says("unexpected argument '--no-such-flag'");
}

#[test]
fn init_makes_the_tests_check_a_build_script_and_writes_no_toy() {
    let body = r#"write("text", format!("{:?}", std::collections::HashSet::from([1, 2, 3])));"#;
    let project = scripted(workspace(), "leaky", body);
    project.run("init").exits(0).says("with `cargo ordcheck build --workspace`");
    let mut written = project.files("");
    written.retain(|file| file.contains("ordcheck"));
    let workflow = ".github/workflows/ordcheck.yml";
    assert_eq!(written, [workflow, "crates/leaky/tests/ordcheck_build.rs", "ordcheck.toml"]);
    assert!(!project.read(workflow).contains("ordcheck compare"));
    Outcome::of(&mut project.shell("cargo test --test ordcheck_build"))
        .exits(101)
        .says("error[hash-order]");
    project.run("compare").exits(2).says("run `cargo ordcheck build` instead");
    project.run("init").exits(0).never_says("Creating");
}

#[test]
fn a_macro_that_only_tests_use_is_said_to_be_unchecked_and_init_adds_them() {
    let macros = "#[proc_macro] pub fn echo(input: proc_macro::TokenStream) -> proc_macro::TokenStream { input }";
    let project = member(workspace(), "macros", "[lib]\nproc-macro = true", macros)
        .file("crates/macros/tests/echo.rs", "macros::echo!();");
    let unchecked = "nothing in this build uses the macros of `macros`";
    project.run("build").exits(0).says(unchecked);
    project.run("init").exits(0).says("`cargo ordcheck build --workspace --all-targets`");
    project
        .run("build --workspace --all-targets")
        .exits(0)
        .says("1 macro use")
        .never_says(unchecked);
}
