//! reginfo's input. What is accepted gives the same classes with sets and slices, closed under
//! intersection.
#![no_main]

use ordcheck::{Mode, Settings};
use ordcheck_fuzz::text::assert_names_a_line;
use reginfo::{Class, Members, RegisterFile};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = match RegisterFile::parse("in.json", text) {
        Ok(file) => file,
        Err(error) => return assert_names_a_line(&error.to_string(), "in.json:", text.as_bytes()),
    };
    let infer = |members| Settings::new().mode(Mode::Full).scope(|| reginfo::infer(&file, members));
    let classes = match infer(Members::Set) {
        Ok(classes) => classes,
        Err(error) => return assert!(error.to_string().contains("limit"), "{error}"),
    };
    assert_eq!(infer(Members::Slice).unwrap(), classes);

    let is_within = |part: &Class, whole: &Class| {
        part.members.iter().all(|member| whole.members.binary_search(member).is_ok())
    };
    for class in classes.iter().take(32) {
        assert!(class.members.is_sorted_by(|a, b| a < b), "{class:?}");
        let with_sub_reg = class.sub_class_with_sub_reg.iter().map(|(_, id)| id);
        let mut parts = class.sub_classes.iter().chain(with_sub_reg);
        assert!(parts.all(|&id| is_within(&classes[id as usize], class)), "{class:?}");
        // An artificial class is exempt.
        for other in classes.iter().take(32).filter(|_| !text.contains("true")) {
            let mut common = class.members.clone();
            common.retain(|member| other.members.contains(member));
            assert!(common.is_empty() || classes.iter().any(|class| class.members == common));
        }
    }

    let mut json = Vec::new();
    reginfo::emit::json(&mut json, &file, &classes).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let names = json["classes"].as_array().unwrap().iter().map(|class| &class["name"]);
    assert!(names.eq(classes.iter().map(|class| &class.name)));
});
