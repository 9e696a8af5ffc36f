//! Patterns find their inputs, and names their cases.

use std::fs;

use super::inputs::Inputs;
use super::{named, select};
use crate::run::config::{Config, FILE_NAME};

const FILES: [&str; 6] =
    ["in/.hidden", "in/a.txt", "in/b.td", "in/sub/c.txt", "golden/d.txt", "target/e.txt"];

fn project(inputs: &str) -> (tempfile::TempDir, Config) {
    let folder = tempfile::tempdir().unwrap();
    for file in FILES.map(|file| folder.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let keys = "[[generator]]\nname = 'g'\ncommand = ['x']\ngolden = 'golden'";
    fs::write(folder.path().join(FILE_NAME), format!("{keys}\ninputs = [{inputs}]")).unwrap();
    let config = Config::load(folder.path()).unwrap();
    (folder, config)
}

#[test]
fn a_case_that_is_listed_is_also_found_by_its_name_alone() {
    for (inputs, expected) in [
        ("'in/*'", "in/a.txt in/b.td in/sub"),
        ("'in/*/'", "in/sub"),
        ("'in/.*'", "in/.hidden"),
        ("'**/*.txt'", "in/a.txt in/sub/c.txt"),
        ("'./in/**', '!sub'", "in/a.txt in/b.td"),
        ("'in/*.{td,txt}', 'in/a.txt'", "in/a.txt in/b.td"),
    ] {
        let (_folder, config) = project(inputs);
        let names: Vec<_> = select(&config, &[]).unwrap().into_iter().map(|it| it.name).collect();
        assert_eq!(names.join(" ").replace("g::", ""), expected, "{inputs}");
        assert!(names.iter().all(|name| named(&config, name).unwrap().is_some()), "{inputs}");
    }
}

#[test]
fn too_many_inputs_are_refused_at_their_pattern() {
    let (_folder, config) = project("'in/*'");
    let mut inputs = Inputs::new(&config, &config.generators[0]).unwrap();
    inputs.most = 3;
    assert_eq!(inputs.all().unwrap().len(), 3);
    inputs.most = 2;
    let error = inputs.all().unwrap_err().to_string();
    assert!(error.ends_with("ordcheck.toml:5:11: `in/*` matches more than 2 inputs"), "{error}");
}

#[test]
fn a_pattern_that_is_too_deep_to_compile_is_an_error() {
    let deep = format!("{}{}", "{a,b*".repeat(99), "}".repeat(99));
    let error = select(&project(&format!("'{deep}'")).1, &[]).unwrap_err().to_string();
    assert!(error.contains("is not a valid pattern"), "{error}");
    let error = select(&project("'in/*'").1, &[deep]).unwrap_err().to_string();
    assert!(error.starts_with("no generator or input is named"), "{error}");
}
