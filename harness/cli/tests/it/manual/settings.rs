//! Each TOML fence is an `ordcheck.toml`, or a part of the sample's file that its mark names.

use ordcheck_harness::perf::gate;
use ordcheck_harness::run::config::Config;

use super::pages::pages;
use super::sample::Sample;
use crate::support::Project;

#[test]
fn each_toml_fence_is_loaded_by_its_reader() {
    let (sample, project) = (Sample::new(), Project::new());
    for page in pages() {
        for fence in page.fences().iter().filter(|fence| fence.language == "toml") {
            let text = fence.lines.join("\n");
            if fence.mark.is_empty() {
                project.write("ordcheck.toml", &text);
                let loaded = Config::load(project.root()).and_then(|it| gate::check_keys(&it));
                loaded.unwrap_or_else(|error| panic!("{}: {error:?}", fence.place));
            } else {
                let file = sample.project.read(fence.mark);
                assert!(file.contains(&text), "{}: the sample has\n{file}", fence.place);
            }
        }
    }
}
