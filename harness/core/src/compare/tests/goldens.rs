//! Where goldens lie, and how an output is compared with them.

use super::simulation::{Process, Project, changes, project, steady};

/// A project that runs one mode, with these keys from line 5 on.
pub(super) fn plain(keys: &str) -> Project {
    project(&format!("modes = ['plain']\n{keys}"))
}

/// A program that writes each of `parts`, with `text` in it.
pub(super) fn writes(parts: &str, text: &str) -> impl Fn(&mut Process<'_>) + Sync {
    move |process| parts.split_whitespace().for_each(|part| process.write(part, text))
}

#[test]
fn a_golden_is_missing_then_right_then_wrong_at_a_line() {
    let project = plain("golden = 'golden'");
    let outcome = project.compare(steady);
    let notes = &outcome.only("golden-missing ordcheck.toml:5").notes;
    assert_eq!(notes, &["there is no `golden/g/output.stdout`"]);

    project.write("golden/g/output.stdout", "1\n2\n3\n4\n5\n");
    assert_eq!(project.compare(writes("stdout", "1\n2\n3\n4\n5\n")).row(), "ok ok");

    let outcome = project.compare(writes("stdout", "1\n2\n3\n4\nfive\n"));
    assert_eq!(outcome.row(), "ok golden-mismatch");
    let finding = outcome.only("golden-mismatch golden/g/output.stdout:5");
    assert_eq!(changes(finding), ["-5", "+five"]);
    assert!(finding.help.as_ref().unwrap().ends_with("`cargo ordcheck bless g`"));
}

#[test]
fn a_binary_golden_is_wrong_at_its_first_line() {
    let project = plain("golden = 'golden'");
    project.write("golden/g/output.stdout", &"\0".repeat(100));
    let outcome = project.compare(writes("stdout", &"\0".repeat(101)));
    outcome.only("golden-mismatch golden/g/output.stdout:1");
}

#[test]
fn a_mismatch_is_believed_once_the_output_is_seen_to_repeat() {
    let (two, three) = ("['plain', 'off']", "['plain', 'off', 'full']");
    for (modes, golden, row) in [
        (two, "golden/g/output.stdout", "nondeterministic ok"),
        (three, "golden/g/output.stdout", "ok ok ok golden-mismatch"),
        (two, "elsewhere", "ok ok golden-missing"),
    ] {
        let project = project(&format!("modes = {modes}\ngolden = 'golden'")).having(&[golden]);
        assert_eq!(project.compare(|process| process.print(process.repeats)).row(), row);
    }
}

#[test]
fn an_empty_file_counts_and_an_empty_stream_does_not() {
    let project = plain("golden = 'golden'\nignore = ['*.log']");
    project.write("golden/g/output.stdout", "");
    project.write("golden/g/output.files/empty", "");
    project.write("golden/g/output.files/ignored.log", "");
    assert!(project.compare(writes("empty", "")).passed());
    project.compare(writes("other", "")).only("golden-mismatch golden/g/output.files/empty:1");
}

#[test]
fn a_golden_is_normalized_unless_it_matches_as_it_is_or_is_a_digest() {
    let project = plain("golden = 'golden'\nnormalize = [['a', 'aa']]");
    project.write("golden/g/output.stdout", "a");
    assert!(project.compare(writes("stdout", "aa")).passed());
    assert!(project.compare(writes("stdout", "a")).passed());

    let project = plain("golden = 'golden'\nnormalize = [['a', 'aa']]\ndigest-over = 0");
    project.bless(steady);
    let outcome = project.compare(writes("stdout", "new"));
    let diff = outcome.only("golden-mismatch golden/g/output.stdout.sha256:1").diff.as_ref();
    assert!(diff.unwrap().files[0].summary.starts_with("only a digest is stored"));
}

#[test]
fn only_a_file_named_as_a_digest_is_read_as_one() {
    let project = plain("golden = 'golden'");
    let damaged = "ordcheck-digest 1 abc";
    project.bless(writes("stdout", damaged));
    assert!(project.compare(writes("stdout", damaged)).passed());
    project.write("golden/g/output.stderr.sha256", damaged);
    project.fails_to_bless(steady, "output.stderr.sha256`: it is cut short or damaged");
}

#[test]
fn the_one_file_of_a_template_may_be_a_digest() {
    let project = plain("golden = 'table.rs'\nargs = ['{out}']\ndigest-over = 0");
    project.bless(writes("out.rs", "text"));
    assert!(project.path("table.rs.sha256").exists());
    assert!(project.compare(writes("out.rs", "text")).passed());
}

/// These paths are a stored format: a later release must find what this one wrote.
#[test]
fn a_folder_holds_each_case_under_the_path_of_its_input() {
    let inputs = ["_/b", "sub/50%@a", "sub/x"];
    let project = plain("golden = 'sub/golden'\ninputs = ['_/*', 'sub/*']\nvariant.v.args = []");
    let project = project.having(&inputs);
    project.bless(writes("stdout", "text"));
    let expected = ["50%25%40a@v.stdout", "_/%5F/b@v.stdout", "x@v.stdout"];
    assert_eq!(project.files("sub/golden/g"), expected);

    let project = plain("golden = 'golden'");
    project.bless(writes("stdout stderr a/b", "text"));
    assert_eq!(project.files("golden/g"), ["output.files/a/b", "output.stderr", "output.stdout"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_of_any_length_or_encoding_gets_a_golden() {
    use std::os::unix::ffi::OsStrExt;

    let [fits, too_long] = [241, 242].map(|length| "x".repeat(length));
    let project = plain("golden = 'golden'\ninputs = ['in/*']");
    let project = project.having(&[&format!("in/{fits}"), &format!("in/{too_long}")]);
    std::fs::write(project.path("in").join(std::ffi::OsStr::from_bytes(b"\xff")), "").unwrap();
    project.bless(steady);
    let [short, whole, foreign] = &project.files("golden/g/in")[..] else { panic!() };
    assert!(short.starts_with(&format!("{}%-", &fits[..50])) && short.len() == 71, "{short}");
    assert_eq!([whole, foreign], [&format!("{fits}.stdout"), "\u{fffd}.stdout"]);
}

#[test]
fn a_template_names_the_main_part_of_the_output() {
    let out = "args = ['{out}']";
    // The template, more keys, what is there already, what is written, and the goldens.
    for (template, keys, present, parts, goldens) in [
        ("{stem}.h", out, "", "stdout stderr f", "a.h a.h.files/f a.h.stderr"),
        ("{stem}.stdout", "", "", "stdout stderr", "a.stderr a.stdout"),
        ("{stem}.stderr", "", "", "stdout stderr", "a.stderr a.stdout"),
        ("{stem}", "", "", "stdout", "a"),
        ("{stem}.h", out, "", "f stderr", "a.h a.h.stderr"),
        ("{stem}.h", out, "", "f g", "a.h/f a.h/g"),
        ("{stem}.h", out, "a.h", "f g", "a.h a.h.files/f a.h.files/g"),
        ("{stem}.h", out, "a.h/f", "f", "a.h/f"),
        ("{stem}", out, "", "f", "a/f"),
        ("{stem}", out, "a", "f", "a"),
        ("{stem}.err", "", "", "stderr", "a.err"),
        ("{stem}.h", "", "a.h.stderr", "stderr", "a.h.stderr"),
    ] {
        let project = plain(&format!("inputs = ['a']\ngolden = 'e/{template}'\n{keys}"));
        let project = project.having(&["a"]);
        present.split_whitespace().for_each(|file| project.write(&format!("e/{file}"), "old"));
        project.bless(writes(parts, "text"));
        assert_eq!(project.files("e").join(" "), goldens, "{template} for {parts}");
        assert!(project.compare(writes(parts, "text")).passed(), "{template} for {parts}");
    }
}

#[test]
fn a_template_s_golden_follows_an_output_that_changes_its_parts() {
    let outputs = ["stdout f", "f", "stdout", "f g", "stderr", "f", "stdout", "stderr", "f g"];
    for (template, start) in [("{stem}.h", "f g"), ("{stem}", "a")] {
        let keys = format!("inputs = ['a']\nargs = ['{{out}}']\ngolden = 'e/{template}'");
        let project = plain(&format!("{keys}\ndigest-over = 8")).having(&["a"]);
        project.bless(writes(start, "text"));
        for parts in ["stdout"].iter().chain(&outputs) {
            project.bless(writes(parts, parts));
            assert!(project.compare(writes(parts, parts)).passed(), "{template} for {parts}");
        }
    }
}

#[test]
fn a_stream_that_is_gone_is_a_mismatch_though_the_one_file_is_right() {
    let project = plain("args = ['{out}']\ngolden = 'table.rs'");
    project.bless(writes("stdout f", "text"));
    project.compare(writes("f", "text")).only("golden-mismatch table.rs:1");
}

#[test]
fn a_plain_path_is_a_file_if_it_is_one_or_looks_like_one_and_has_no_input() {
    for (keys, present, golden) in [
        ("golden = 'e/all.rs'", "a", "all.rs"),
        ("golden = 'e/all'", "e/all", "all"),
        ("golden = 'e/all'", "a", "all/g/output.stdout"),
        ("golden = 'e/v1.0'", "e/v1.0/g/output.stdout", "v1.0/g/output.stdout"),
        ("golden = 'e/v1.0'\ninputs = ['a']", "a", "v1.0/g/_/a.stdout"),
    ] {
        let project = plain(keys).having(&[present]);
        project.bless(steady);
        assert_eq!(project.files("e"), [golden]);
    }
}

#[test]
fn a_golden_in_the_wrong_place_is_refused() {
    for (golden, words) in [
        (".", "a folder of their own"),
        ("e/{dir}/../../../x", "outside `e`"),
        ("e/{dir}/..", "outside `e`"),
        ("{input}", "is or holds an input"),
        ("ordcheck.toml", "is or holds an input"),
        ("e/{dir}.h", "would share the golden `e/in.h`"),
        ("folder/{stem}", "`folder/a` is a folder"),
    ] {
        let project = plain(&format!("inputs = ['in/*']\ngolden = '{golden}'"));
        project.having(&["in/a", "in/b", "folder/a/file"]).fails_to_bless(steady, words);
    }
}

#[cfg(unix)]
#[test]
fn a_golden_too_large_to_be_an_output_is_refused_unread() {
    let project = plain("golden = 'huge.txt'");
    std::fs::File::create(project.path("huge.txt")).unwrap().set_len((8 << 30) + 1).unwrap();
    project.fails_to_bless(steady, "`huge.txt`: it is larger than 8 GiB");
}
