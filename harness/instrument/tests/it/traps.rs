use crate::project::Project;

pub(crate) fn only_calls_that_are_safe_to_rename_are_renamed() {
    let project = Project::new("traps.txt");
    let before = project.files();
    // The fixture's own tests say whether its behaviour has changed.
    let run = project.checked("test --workspace").expect_success();
    project.assert_marked_sites(&run);
    assert!(!run.output.contains("warning"), "{}", run.output);
    let skipped: Vec<&str> = run.sites.skipped_units.iter().map(|unit| &*unit.name).collect();
    assert_eq!(skipped, ["derive"]);
    assert!(project.files() == before, "a source file changed");

    let generated = run.sites.sites.iter().find(|site| site.file.ends_with("generated.rs"));
    assert_eq!(generated.map(|site| site.skipped.is_none()), Some(cfg!(unix)).filter(|&is| is));
}

pub(crate) fn warnings_panics_and_errors_show_the_real_source() {
    let project = Project::new("messages.txt");
    let same_as_plain = |arguments| {
        let (checked, plain) = (project.checked(arguments), project.plain(arguments));
        // A panic names its thread's id.
        let unnumbered = |text: &str| -> Vec<String> {
            let lines = text.lines().map(|line| line.rsplit(") panicked").next().unwrap());
            lines.map(str::to_owned).collect()
        };
        assert_eq!(unnumbered(&checked.output), unnumbered(&plain.output));
        assert_eq!(checked.succeeded, plain.succeeded);
        checked
    };
    let run = same_as_plain("run -q");
    project.assert_marked_sites(&run);
    assert!(run.output.contains("let unused = ports.binary_search(&80);"), "{}", run.output);
    assert!(run.output.contains("assertion failed: ports.binary_search(&81).is_ok()"));

    project.edit("src/main.rs", "(&80)", "(\"80\")");
    assert!(same_as_plain("build -q").output.contains("mismatched types"));
    project.edit("src/main.rs", "(\"80\")", "(&80)");
    project.edit("src/main.rs", "fn main", "#[deny(unused)] fn main");
    assert!(!same_as_plain("build -q").succeeded);
}
