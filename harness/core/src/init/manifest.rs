//! Adds the test target and its dependency to a manifest, and changes nothing else in it.

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

/// Whether the manifest declares a `harness = false` test called `name`.
pub(super) fn has_own_harness(text: &str, name: &str) -> bool {
    let manifest: toml::Table = text.trim_start_matches('\u{feff}').parse().unwrap_or_default();
    let mut tests = manifest.get("test").and_then(toml::Value::as_array).into_iter().flatten();
    tests.any(|test| {
        test.get("name") == Some(&name.into()) && test.get("harness") == Some(&false.into())
    })
}

/// `text` with a `harness = false` test called `name`, and with `ordcheck-harness = dependency`.
pub(super) fn with_test(
    text: &str,
    name: &str,
    dependency: Option<Value>,
    is_edition_2015: bool,
) -> Result<String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut manifest: DocumentMut = body.replace("\r\n", "\n").parse()?;
    // A closing comment belongs to what is above it, and new tables would come in between.
    let mut closing = manifest.trailing().as_str().unwrap_or_default().to_owned();
    manifest.set_trailing("");
    let mut new_table = || {
        let mut table = Table::new();
        let comment = std::mem::take(&mut closing);
        let comment = comment.trim_end();
        let gap = if comment.is_empty() { "\n" } else { "\n\n" };
        table.decor_mut().set_prefix(format!("{comment}{gap}"));
        table.set_position(Some(isize::MAX));
        table
    };

    if let Some(dependency) = dependency {
        let old_key = Some("dev_dependencies").filter(|key| manifest.contains_key(key));
        let key = old_key.unwrap_or("dev-dependencies");
        let dependencies = manifest.entry(key).or_insert_with(|| new_table().into());
        let dependencies =
            dependencies.as_table_like_mut().context("`dev-dependencies` is no table")?;
        dependencies.entry("ordcheck-harness").or_insert(dependency.into());
    }
    // In the 2015 edition, declaring one test stops cargo from finding the others.
    if is_edition_2015 && !manifest.contains_key("test") {
        manifest["package"]["autotests"].or_insert(value(true));
    }
    match manifest.entry("test").or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(tests) => {
            let mut test = new_table();
            test["name"] = value(name);
            test["harness"] = value(false);
            tests.push(test);
        }
        tests => {
            let test =
                InlineTable::from_iter([("name", Value::from(name)), ("harness", false.into())]);
            tests.as_array_mut().context("`test` is no array")?.push(test);
        }
    }
    manifest.set_trailing(closing);
    let byte_order_mark = &text[..text.len() - body.len()];
    Ok(byte_order_mark.to_owned() + &with_line_ends_of(body, &manifest.to_string()))
}

/// toml_edit writes line feeds. Old lines get their own ends back, and new ones the first line's.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let is_crlf = |line: &str| line.ends_with("\r\n");
    let usual = old.split_inclusive('\n').next().is_some_and(is_crlf);
    let mut old_lines = old.split_inclusive('\n').peekable();
    let mut text = String::with_capacity(new.len());
    for line in new.lines() {
        let kept = old_lines.next_if(|old| old.trim_end_matches(['\r', '\n']) == line);
        let crlf = kept.filter(|old| old.ends_with('\n')).map_or(usual, is_crlf);
        text.extend([line, if crlf { "\r\n" } else { "\n" }]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: &str = "\n[[test]]\nname = \"ordcheck\"\nharness = false\n";

    fn edited(text: &str) -> String {
        with_test(text, "ordcheck", Some("1".into()), false).unwrap()
    }

    #[test]
    fn comments_spacing_and_order_survive() {
        let head =
            "# Top\n[package]\nname   = 'a'  # why\n\n[dev-dependencies]\nz = { version='1' }\n";
        let tail = "\n[[test]]\nname = 'other'\n\n[features]\n# none yet\n";
        let expected = format!("{head}ordcheck-harness = \"1\"\n{tail}{TEST}");
        assert_eq!(edited(&format!("{head}{tail}")), expected);
    }

    #[test]
    fn a_byte_order_mark_and_line_ends_survive() {
        let text = "\u{feff}[package]\r\nname = 'a'\nversion = '1.0.0'";
        let added = format!("\n\n[dev-dependencies]\nordcheck-harness = \"1\"\n{TEST}");
        assert_eq!(edited(text), text.to_owned() + &added.replace('\n', "\r\n"));
    }

    #[test]
    fn every_spelling_of_the_two_tables_is_extended() {
        for text in [
            "test = [{ name = 'a' }]\ndev-dependencies = { z = '1' }\n[package]\n",
            "dev-dependencies.z = '1'\n[package]\n[[test]]\nname = 'a'\n",
            "[package]\n[[test]]\nname = 'a'\n[dev-dependencies.z]\nversion = '1'\n",
        ] {
            let manifest: toml::Table = edited(text).parse().unwrap();
            assert_eq!(manifest["dev-dependencies"].as_table().unwrap().len(), 2, "{text}");
            assert_eq!(manifest["test"][0]["name"].as_str(), Some("a"), "{text}");
            assert_eq!(manifest["test"][1]["harness"].as_bool(), Some(false), "{text}");
        }
    }

    #[test]
    fn the_2015_edition_keeps_finding_its_other_tests() {
        let text = with_test("[package]\nname = 'a'\n", "ordcheck", None, true).unwrap();
        assert_eq!(text, format!("[package]\nname = 'a'\nautotests = true\n{TEST}"));
    }
}
