//! The report files and GitHub's views, from a real run whose names and output are full of markup.

use std::os::unix::fs::MetadataExt;

use crate::support::{Outcome, Project};

const INPUT: &str = "inputs/<img src=x onerror=alert(1)> $(touch hit) 'a,b'\x1b.txt";

const CONFIG: &str = r#"
[[generator]]
name = "tables"
command = ["./generate", "{input}"]
inputs = ["inputs/*"]
modes = ["plain", "full"]
"#;

/// Differs under `full` for every input but one, and leaves a warning as the library would.
const GENERATOR: &str = r#"
echo '::error::forged'
[ "$ORDCHECK_MODE" = full ] || exit 0
cp record "$ORDCHECK_REPORT_DIR/ordcheck-1-0.jsonl"
[ "$1" = inputs/fine ] || printf '<script>document.title="ran"</script>\033[2J\n'
"#;

const RECORD: &str = r#"{"version":1,"record":"finding","site":"0000000000000001","file":"src/main.rs","line":2,"column":7,"operation":"sort","kind":"inconsistent-traits","severity":"warning","message":"`Ord` ties what `Eq` tells apart","witness":"<b>1</b> == <b>2</b>"}
"#;

fn project() -> Project {
    Project::new()
        .config(CONFIG)
        .script("generate", GENERATOR)
        .file("record", RECORD)
        .file("src/main.rs", "fn main() {\n    v.sort(); // </td><script>\n}\n")
        .file("inputs/fine", "")
        .file(INPUT, "")
}

#[test]
fn one_run_writes_every_view_that_is_asked_for() {
    let project = project();
    let outcome = project.run("compare --json out/r.json --junit out/r.xml --html out/r.html");
    outcome.exits(1).never_says("\x1b").says("v.sort();");
    assert_eq!(project.json("out/r.json")["exit_status"], 1);
    for file in ["out/r.xml", "out/r.html"] {
        let text = project.read(file);
        assert!(text.contains("side-effect") && text.contains("onerror=alert(1)"), "{text}");
        assert!(
            !text.contains("<img") && !text.contains("<script") && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn the_command_to_reproduce_survives_the_shell() {
    let project = project();
    let shown = project.run("compare").exits(1).stdout;
    let command = shown.lines().find_map(|line| line.split_once("reproduce: ")).expect(&shown).1;
    Outcome::of(project.command("bash").args(["-c", command])).exits(1).says("0 of 1 case ok");
    assert!(!project.path("hit").exists());
}

#[test]
fn json_on_stdout_has_the_stream_to_itself() {
    let outcome = project().run("compare --json - --github").exits(1);
    let report: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(report["version"], 1);
    assert!(outcome.stderr.contains("error[side-effect]"), "{outcome}");
}

#[test]
fn a_run_that_cannot_start_replaces_the_last_runs_report() {
    let project = project();
    project.run("compare fine --json r.json").exits(0);
    project.write("ordcheck.toml", "nonsense");
    project.run("compare --json r.json").exits(2);
    let report = project.json("r.json");
    assert_eq!(report["exit_status"], 2);
    assert!(report["problems"][0].as_str().unwrap().contains("ordcheck.toml"), "{report}");
}

#[test]
fn a_file_that_cannot_be_written_is_an_error_but_costs_no_other_view() {
    let project = project();
    project
        .run("compare fine --json generate/r.json --html r.html")
        .exits(2)
        .says("generate/r.json");
    let page = project.read("r.html");
    assert!(page.contains("could not finish") && page.contains("inputs/fine"), "{page}");
}

#[test]
fn the_last_runs_report_outlives_neither_a_usage_error_nor_a_kill() {
    let project = project();
    std::os::unix::fs::symlink("r.json", project.path("link")).unwrap();
    for words in ["compare --nonsense --json r.json", "test --mode x --json=link"] {
        project.run("compare fine --json r.json").exits(0);
        project.run(words).exits(2);
        assert_eq!(project.json("r.json")["exit_status"], 2, "{words}");
    }
    project.run("compare fine --json r.json").exits(0);
    let project = project.script("generate", "kill -9 $PPID");
    assert_eq!(project.run("compare fine --json r.json").status, None);
    assert_eq!(project.json("r.json")["problems"][0], "the command did not finish");
}

#[test]
fn a_report_replaces_no_source_file_and_no_input() {
    let project = project().file("inputs/fine", "mine");
    for file in ["inputs/fine", "ordcheck.toml", "src/main.rs"] {
        let before = project.read(file);
        project.run(&format!("compare --json {file}")).exits(2).says("would replace");
        project.run(&format!("compare --nonsense --sarif={file}")).exits(2);
        assert_eq!(project.read(file), before);
    }
    for _ in 0..2 {
        project.run("compare fine --json inputs/r.json").exits(0);
    }
}

#[test]
fn under_github_actions_findings_are_annotated_and_summarised() {
    let project = project().file("summary.md", "earlier\n");
    let under_actions = |words| {
        let mut command = project.ordcheck(words);
        command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", project.root());
        Outcome::of(command.env("GITHUB_STEP_SUMMARY", project.path("summary.md"))).exits(1)
    };
    under_actions("compare --no-github").never_says("::warning");
    assert_eq!(project.read("summary.md"), "earlier\n");

    let stdout = under_actions("compare").stdout;
    let token = stdout.lines().next().unwrap().strip_prefix("::stop-commands::").expect(&stdout);
    let (_, obeyed) = stdout.split_once(&format!("\n::{token}::\n")).unwrap();
    let commands: Vec<&str> = obeyed.lines().collect();
    assert_eq!(commands.len(), 2, "{obeyed}");
    assert!(commands[0].starts_with("::error ") && !obeyed.contains("forged"), "{obeyed}");
    assert!(commands[1].starts_with("::warning file=src/main.rs,line=2,col=7,"), "{obeyed}");
    assert!(project.read("summary.md").starts_with("earlier\n## ordcheck compare failed"));
}

/// Loads the page in a frame, as it is, and writes what the browser made of it into its own body.
const INSPECTOR: &str = r##"<!doctype html><iframe src="r.html" width="400" height="600"></iframe><script>
onload = () => {
  const page = frames[0].document, all = (selector) => [...page.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const visibleRows = () => all(".matrix tbody tr").filter((row) => row.offsetHeight > 0).length;
  const seen = {
    title: page.title,
    foreign: all("script, img, link, [src], [onerror]").length,
    cases: texts(".matrix tbody th"),
    added: texts(".added td"),
    marked: texts(".marked td, .marked mark"),
    linked: all(".cell a").map((link) => page.querySelector(link.hash + " .kind").textContent),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    isStyled: frames[0].getComputedStyle(page.querySelector(".pill")).backgroundColor != "rgba(0, 0, 0, 0)",
    rows: [visibleRows()],
  };
  page.querySelector("label").click();
  seen.rows.push(visibleRows());
  document.body.textContent = "@@" + JSON.stringify(seen).replace(/[<>&]/g, (c) => "\\u00" + c.charCodeAt(0).toString(16)) + "@@";
};
</script>"##;

#[test]
#[ignore = "needs chromium"]
fn a_browser_shows_the_page_with_markup_as_text() {
    let project = project().file("inspector.html", INSPECTOR);
    project.run("compare --html r.html").exits(1);

    let mut browser = project.command(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    browser.args(["--allow-file-access-from-files", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", project.path("browser").display()));
    let is_root = project.root().metadata().unwrap().uid() == 0;
    browser.args(is_root.then_some("--no-sandbox"));
    let dom = Outcome::of(browser.arg(project.path("inspector.html"))).exits(0).stdout;

    let seen: serde_json::Value =
        serde_json::from_str(dom.rsplit("@@").nth(1).expect(&dom)).expect(&dom);
    let expected = serde_json::json!({
        "title": "ordcheck compare failed",
        "foreign": 0,
        "cases": [format!("tables::{}", INPUT.replace('\x1b', r"\u{1b}")), "tables::inputs/fine"],
        "added": [r#"<script>document.title="ran"</script>␛[2J"#],
        "marked": ["name = \"tables\"", "\"tables\"", "    v.sort(); // </td><script>", "sort"],
        "linked": ["side-effect"],
        "overflows": false,
        "isStyled": true,
        "rows": [2, 1],
    });
    assert_eq!(seen, expected);
}

#[test]
fn a_report_goes_to_a_descriptor_even_if_that_is_a_file() {
    let project = Project::new().config("[[generator]]\nname = 'g'\ncommand = ['echo']");
    let command = "cargo ordcheck compare --json /dev/fd/3 3> report.json";
    Outcome::of(project.command("sh").args(["-c", command])).exits(0);
    assert_eq!(project.json("report.json")["exit_status"], 0);
}
