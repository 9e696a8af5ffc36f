use std::collections::BTreeSet;

use crate::project::Project;

pub(crate) fn rayon_itertools_and_indexmap_are_checked_at_the_callers_line() {
    let mut project = Project::new("ecosystem.txt");
    let run = project.checked("run").expect_success();
    assert!(!run.output.contains("warning"), "{}", run.output);
    assert_eq!(run.sites.skipped_units, []);
    project.assert_marked_findings(&run);
    assert!(run.records("finding").all(|found| !found["witness"].to_string().contains("of type")));

    // Each result is a line of the source, and what the call there gives.
    project.settings.push(("ORDCHECK_SHUFFLE_SEED", "1".to_owned()));
    let shuffled = project.checked("run").expect_success();
    let pairs = run.results().into_iter().zip(shuffled.results());
    let changed = pairs.filter(|(plain, shuffled)| plain != shuffled);
    let changed =
        BTreeSet::from_iter(changed.map(|(it, _)| it.split(' ').nth(1).unwrap().to_owned()));
    let source = project.read("src/main.rs");
    let marked = (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("// shuffled"));
    assert_eq!(changed, marked.map(|(number, _): (u32, _)| number.to_string()).collect());
    let tied = BTreeSet::from_iter(shuffled.records("tie").map(|tie| tie["line"].to_string()));
    assert!(changed.is_subset(&tied), "{tied:?}");
}
