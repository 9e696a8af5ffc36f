use crate::project::Project;

pub(crate) fn findings_name_the_lines_of_the_documentation() {
    let project = Project::new("doctests.txt");
    let run = project.checked("test --doc").expect_success();
    assert!(!run.output.contains("FAILED") && !run.output.contains("warning"), "{}", run.output);
    project.assert_marked_findings(&run);
    for found in run.records("finding") {
        let text = project.read(found["file"].as_str().unwrap());
        let line = text.lines().nth(found["line"].as_u64().unwrap() as usize - 1).unwrap();
        let call = &line[found["column"].as_u64().unwrap() as usize - 1..];
        assert!(
            found["operation"].as_str().unwrap().ends_with(call.split('(').next().unwrap()),
            "{call}"
        );
    }
}
