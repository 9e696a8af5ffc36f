use std::time::Duration;

use proptest::prelude::*;

use super::{Config, Template};
use crate::report::{Diagnostic, Finding, Kind, Mode, Place};

const FIXTURE: &str = include_str!("../../../tests/fixtures/formats/ordcheck-v1.toml");
const START: &str = "[[generator]]\nname = 'g'\ncommand = ['gen']\n";

fn parse(text: &str) -> Result<Config, Diagnostic> {
    Config::parse("/project/ordcheck.toml".into(), text)
}

#[test]
fn every_key_is_read_also_with_a_bom_and_crlf() {
    for text in [FIXTURE.to_owned(), format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"))] {
        let config = parse(&text).unwrap();
        let [package, command, _] = &config.generators[..] else { panic!("{config:?}") };
        assert_eq!((package.profile(), package.seeds(), package.repeat()), ("dev", 5, 2));
        assert_eq!(
            (package.timeout(), command.timeout()),
            (Duration::from_millis(1500), Duration::from_secs(120))
        );
        assert_eq!(command.modes(), [Mode::Plain, Mode::Full]);
        assert_eq!(command.args, [Template::literal("one\ntwo")]);
    }
}

#[test]
fn each_mistake_points_at_its_line_and_suggests_the_fix() {
    let mistakes = [
        ("inptus = ['a']", "unknown key `inptus`", "did you mean `inputs`?"),
        ("default_features = false", "unknown key", "did you mean `default-features`?"),
        ("inputs = 'a'", "expected an array", "inputs = [\"inputs/*.json\"]"),
        ("args = ['a', 1]", "expected a string", "args = ["),
        ("status = 'one'", "expected a whole number", "status = 1"),
        ("env.LEVEL = 3", "expected a string", "env.NAME"),
        ("modes = ['plain', 'ful']", "unknown value `ful`", "did you mean `full`?"),
        ("override.fast.args = []", "unknown value `fast`", "`cached`"),
        ("variant.a.arg = []", "unknown key `arg`", "did you mean `args`?"),
        ("variant.a = ['-x']", "wrong type", "variant.NAME.args"),
        ("args = ['{inptu}']", "unknown placeholder", "did you mean `{input}`?"),
        ("args = ['{input}']", "has no value here", "inputs = "),
        ("timeout = 'soon'", "not a time", "timeout = \"30s\""),
        ("golden\u{a0}= 'golden'", "", "U+00A0"),
        ("golden = “golden”", "", "U+201C"),
        ("timeout = 0", "more than zero", "timeout = "),
        ("repeat = 0", "above 0", "repeat = 5"),
        ("modes = []", "nothing would run", "leave the key out"),
        ("normalize = [['(', '']]", "not a valid regex: unclosed group", "normalize = [["),
        ("normalize = ['a', 'b']", "expected an array", "normalize = [["),
        ("normalize = [[\"\\d\", '']]", "escape", "single quotes"),
        ("ignore = ['[']", "not a valid pattern", "ignore = "),
        ("bin = 'x'", "`bin` needs `package`", "cargo package"),
        ("random.command = ['make']", "never given `{seed}`", "random.command"),
        ("variant.'../up'.args = []", "cannot be a name", "letters"),
        ("[[allow]]", "needs the key `kind`", "kind = "),
        ("[[generators]]", "unknown key `generators`", "did you mean `generator`?"),
    ];
    for (line, message, help) in mistakes {
        let error = parse(&format!("{START}{line}\n")).expect_err(line);
        assert_eq!(error.excerpt.as_ref().unwrap().line_and_column().0, 4, "{error}");
        assert!(error.message.contains(message), "{error}");
        assert!(error.help.as_ref().is_some_and(|said| said.contains(help)), "{error}");
    }
}

#[test]
fn a_later_version_is_named_before_its_keys_are_doubted() {
    assert!(parse("version = 2\nnew-key = 1").unwrap_err().message.contains("not 2"));
}

#[test]
fn names_are_unique_whatever_their_case() {
    let error = parse(&format!("{START}{}", START.replace("'g'", "'G'"))).unwrap_err();
    assert_eq!(error.excerpt.unwrap().line_and_column(), (5, 8));
}

#[test]
fn each_limit_is_named_at_the_place_that_passes_it() {
    let dotted = "a.".repeat(70);
    for (text, limit) in [
        (format!("args = {}", "[".repeat(100_000)), "16 levels"),
        (format!("{dotted}a = 1"), "16 levels"),
        (
            format!("{}1{}", format!("{dotted}a = {{").repeat(70) + "a = ", "}".repeat(70)),
            "16 levels",
        ),
        (format!("prepare = [{}]", "'',".repeat(100_000)), "100000 values"),
        (format!("env.{} = ''", "A".repeat(1024)), "1024 bytes in a key"),
        (format!("args = ['{}']", "a".repeat((128 << 10) + 1)), "131072 bytes in a string"),
        ("repeat = 40_000".to_owned(), "at most 100000"),
    ] {
        let error = parse(&format!("{START}{text}")).expect_err(limit);
        assert!(error.message.contains(limit), "{}", error.message);
        assert_eq!(error.excerpt.unwrap().line_and_column().0, 4, "{limit}");
    }
    let error = parse(&START.repeat(1001)).unwrap_err();
    assert_eq!(error.message, "there can be at most 1000 generators");
    assert_eq!(error.excerpt.unwrap().line_and_column().0, 3001);
}

#[test]
fn an_allow_knows_its_line() {
    let unused = parse(FIXTURE).unwrap().allows.entries;
    let starts = (1..).zip(FIXTURE.lines()).filter(|&(_, line)| line == "[[allow]]");
    assert!(unused.iter().map(|it| it.config_line).eq(starts.map(|(number, _)| number)));
}

#[test]
fn only_placeholders_are_replaced_and_only_once() {
    let cases = [
        ("{dir}/{stem}.h", "<{dir}>/<{stem}>.h"),
        ("awk '{print}' {input}", "awk '{print}' <{input}>"),
        ("echo ${out} {{out}} {item}", "echo ${out} {out} {item}"),
        ("{\"a\":{out}}", "{\"a\":<{out}>}"),
        ("{é{", "{é{"),
    ];
    for (text, expected) in cases {
        let template = Template::try_from(text.to_owned()).unwrap();
        assert_eq!(template.expand(|placeholder| format!("<{placeholder}>").into()), expected);
    }
}

#[test]
fn an_allow_covers_its_kind_at_whole_parts_of_a_path() {
    let allows = parse(FIXTURE).unwrap().allows;
    let covers = |kind, file: &str, line| {
        let place = Place { file: file.to_owned(), line, column: 1 };
        !allows.covering(&Finding::error(kind, "").at(&place)).is_empty()
    };
    assert!(covers(Kind::TieDependence, "src/minimize.rs", 40));
    assert!(covers(Kind::TieDependence, "/registry/lalr-1.0/src/minimize.rs", 40));
    assert!(!covers(Kind::TieDependence, "src/minimize.rs", 41));
    assert!(!covers(Kind::TieDependence, "resrc/minimize.rs", 40));
    assert!(!covers(Kind::Unsorted, "src/minimize.rs", 40));
    assert!(covers(Kind::Comparator, "vendor/old/lib.rs", 7));
    assert!(allows.tie_places().eq(["src/minimize.rs:40"]));
}

#[test]
fn an_allowed_folder_gives_no_term_that_the_library_refuses() {
    for folder in ["src", ".", "../tools/", "vendor/old-1.0-beta"] {
        let text = format!("[[allow]]\nkind = 'tie-dependence'\nfile = '{folder}'\nreason = 'any'");
        assert_eq!(parse(&text).unwrap().allows.tie_places().count(), 0, "{folder}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_place_inside_it(at in 0..FIXTURE.len() - 8, cut in 0..8usize, text in "[\\[\\]{}\"'=.,a1é\n]{0,3}") {
        let damaged = format!("{}{text}{}", &FIXTURE[..at], &FIXTURE[at + cut..]);
        if let Err(error) = parse(&damaged) {
            let excerpt = error.excerpt.unwrap();
            prop_assert!(damaged.get(excerpt.span).is_some());
        }
    }
}
