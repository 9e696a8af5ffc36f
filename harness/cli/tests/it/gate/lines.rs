//! Hot lines and their growth, in the gate and in `profile`.

use super::bare_package;

/// The scan on line 9 is about a tenth of the run at 2,000.
const MAIN: &str = r#"#[derive(PartialEq)]
struct Name(u64, u8);

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let (mut seen, mut length) = (Vec::new(), 0);
    for n in 0..text.trim().parse().unwrap() {
        length += (0..100).map(|k| format!("<script>{k}:{n};").len()).sum::<usize>();
        if !seen.contains(&Name(n, 0)) {
            seen.push(Name(n, 0));
        }
    }
    println!("{length} {}", seen.len());
}
"#;

#[test]
#[ignore = "needs valgrind"]
fn a_mild_quadratic_is_named_at_its_line() {
    let project = bare_package(MAIN).file("in/a", "500").file("in/b", "1000").file("in/c", "2000");
    let config = project.read("ordcheck.toml") + "args = ['{input}']\ninputs = ['in/*']\n";
    project.write("ordcheck.toml", config + "gate.regression = false");
    let named = "grows as about n², which is steeper than n log n\n --> src/main.rs:9";
    project.run("gate --json r.json").exits(1).says(named);
    let report = project.json("r.json");
    assert_eq!(report["gate"]["checks"][0]["verdict"], "pass", "the whole run is not too steep");
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);

    project.run("profile --mode plain --save p.json --html r.html").exits(0).says(named);
    let counted = &project.json("p.json")["profile"]["cases"][2]["runs"][0]["counted"];
    let share = |rank: usize| {
        let [part, whole] =
            [&counted["lines"][rank], counted].map(|it| it["instructions"].as_f64());
        (counted["lines"][rank]["line"].as_u64().unwrap(), part.unwrap() / whole.unwrap())
    };
    assert!(matches!([share(0), share(1)], [(8, 0.75..), (9, 0.05..0.25)]), "{counted}");
    let page = project.read("r.html");
    assert!(page.contains("<title>main.rs:9 (if !seen.contains(") && !page.contains("<script"));

    project.run("profile --load p.json --deny-warnings").exits(1).says(named).says("Hot line");
    project.write("src/main.rs", MAIN.replace("!seen.contains(&Name(n, 0))", "n > 0"));
    let changes = project.run("profile in/c --mode plain --baseline p.json").exits(0);
    changes.says("gone  if !seen.contains(").never_says("format!");
}
