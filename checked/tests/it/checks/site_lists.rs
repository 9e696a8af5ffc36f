//! The list of sites to shuffle, as people write and save it.

use ordcheck::Settings;
use ordcheck::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Whether `sites` selects this file's search, or else why it is refused.
fn selects(sites: &str) -> Result<bool, String> {
    let settings = std::panic::catch_unwind(|| Settings::new().shuffle_seed(1).sites(sites));
    let settings = settings.map_err(|panic| *panic.downcast::<String>().unwrap())?;
    Ok(settings.scope(|| [1, 1].checked().binary_search(&1)) != [1, 1].binary_search(&1))
}

fn file_selects(contents: impl AsRef<[u8]>) -> Result<bool, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    selects(&format!("@{}", file.path().display()))
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    for start in ["", "\u{feff}"] {
        assert_eq!(file_selects(format!("{start}site_lists.rs\r\n\r\nother.rs:3 \r\n")), Ok(true));
        assert_eq!(file_selects(format!("{start}other.rs")), Ok(false));
        assert_eq!(file_selects(format!("{start}\r\n")), Ok(false));
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    assert!(file_selects("all\nevery").unwrap_err().contains(":2: `every` is not"));
    assert!(file_selects(b"\xff\xfea\0").unwrap_err().ends_with("it is not UTF-8"));
    assert!(file_selects(vec![0; (16 << 20) + 1]).unwrap_err().ends_with("larger than 16 MiB"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_list_is_read_or_refused_by_name(
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<char>()), 1..4),
    ) {
        let mut text = Vec::from_iter("none,-src\\a.rs:41:13, 5c1d0e7a9b3f2468,./b.rs:7".chars());
        for (place, character) in damage {
            *place.get_mut(&mut text) = character;
        }
        if let Err(message) = selects(&String::from_iter(text)) {
            prop_assert!(message.starts_with("ordcheck: ") && message.contains('`'), "{message}");
        }
    }
}
