use crate::project::{Project, Run};

fn skipped_for<'a>(run: &'a Run, reason: &str) -> Vec<&'a str> {
    let units = run.sites.skipped_units.iter();
    units.filter(|unit| unit.reason.contains(reason)).map(|unit| &*unit.name).collect()
}

pub(crate) fn a_library_for_c_without_std_still_links() {
    let project = Project::new("without_std.txt");
    let run = project.checked("build").expect_success();
    assert_eq!(skipped_for(&run, "`firmware` is built without it"), ["firmware", "table"]);
}

pub(crate) fn two_dylibs_still_link() {
    let project = Project::new("dylibs.txt");
    let run = project.checked("run").expect_success();
    project.assert_marked_sites(&run);
    assert_eq!(skipped_for(&run, "several dylibs"), ["inner", "left", "right"]);
}
