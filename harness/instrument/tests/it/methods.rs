use std::collections::BTreeSet;

use crate::project::Project;

pub(crate) fn every_method_is_checked_where_the_sites_say_and_keeps_its_result() {
    let project = Project::new("methods.txt");
    // The same calls on elements that are not `Debug`, in a file as Windows tools save it.
    let calls = project.read("src/shown.rs");
    let calls = calls.replace("#[derive(Debug)]", "").replace('\n', "\r\n");
    project.write("src/opaque.rs", &format!("\u{feff}{calls}"));

    let run = project.checked("run").expect_success();
    project.assert_marked_sites(&run);
    run.assert_each_checked_site_was_reached(&project);
    assert_eq!(run.results(), project.plain("run").expect_success().results());

    let witnesses: BTreeSet<(&str, bool)> = run
        .records("finding")
        .map(|found| {
            (found["file"].as_str().unwrap(), found["witness"].to_string().contains("Key(9)"))
        })
        .collect();
    assert_eq!(witnesses, [("src/opaque.rs", false), ("src/shown.rs", true)].into());
}
