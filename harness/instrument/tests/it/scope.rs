use ordcheck_instrument::Scope;

use crate::project::{Project, Run, text};

pub(crate) fn dependencies_and_build_scripts_are_checked_on_request() {
    let mut project = Project::new("scope.txt");
    let packages = |run: &Run| {
        let mut packages: Vec<String> = run.sites.sites.iter().map(|s| s.package.clone()).collect();
        packages.sort();
        packages.join(" ")
    };
    let manifest = "--manifest-path app/Cargo.toml";
    let run = project.checked(&format!("run {manifest}")).expect_success();
    assert_eq!(packages(&run), "app outside");
    run.assert_each_checked_site_was_reached(&project);

    project.options.scope = Scope::Deps;
    project.options.build_scripts = true;
    let run = project.checked(&format!("run {manifest}")).expect_success();
    assert_eq!(packages(&run), "app app outside vendored");
    let operations = run.records("site").map(|site| text(&site["operation"]));
    let mut operations = Vec::from_iter(operations);
    operations.sort();
    assert_eq!(operations, ["binary_search", "binary_search", "insert", "sort", "sort"]);
}
