use crate::project::{Project, Run};

fn skipped_for<'a>(run: &'a Run, reason: &str) -> Vec<&'a str> {
    let units = run.sites.skipped_units.iter();
    units.filter(|unit| unit.reason.contains(reason)).map(|unit| &*unit.name).collect()
}

pub(crate) fn a_library_for_c_without_std_still_links() {
    let project = Project::new("without_std.txt");
    let run = project.checked("build").expect_success();
    assert_eq!(skipped_for(&run, "`firmware` is built without it"), ["firmware", "table"]);
    assert_eq!(run.sites.unchecked_containers.unwrap(), "`firmware` is built without std");
}

pub(crate) fn two_dylibs_still_link() {
    let project = Project::new("dylibs.txt");
    let run = project.checked("run").expect_success();
    project.assert_marked_sites(&run);
    assert_eq!(skipped_for(&run, "several dylibs"), ["inner", "left", "right"]);
}

pub(crate) fn a_crate_that_only_the_facades_break_is_built_without_them() {
    let mut project = Project::new("facade_failure.txt");
    let failure = project.checked("run").facade_failure;
    assert_eq!(failure.as_deref(), Some("`app` does not compile with the checked ones"));

    project.options.without_facade = failure.clone();
    let run = project.checked("run").expect_success();
    project.assert_marked_sites(&run);
    assert_eq!(run.sites.unchecked_containers, failure);

    project.options.without_facade = None;
    project.write("src/main.rs", "fn main() { misspelt() }");
    let run = project.checked("run");
    assert!(!run.succeeded && run.facade_failure.is_none(), "{}", run.output);
}
