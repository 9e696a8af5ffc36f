//! Just enough JSON to write records, since the library has no dependencies.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Object(Vec<String>);

impl Object {
    fn raw(mut self, key: &str, json: Option<String>) -> Self {
        self.0.push(format!("\"{key}\":{}", json.as_deref().unwrap_or("null")));
        self
    }

    pub(super) fn number(self, key: &str, value: impl Into<Option<u64>>) -> Self {
        self.raw(key, value.into().map(|number| number.to_string()))
    }

    pub(super) fn text<'a>(self, key: &str, value: impl Into<Option<&'a str>>) -> Self {
        self.raw(key, value.into().map(quoted))
    }

    pub(super) fn list(self, key: &str, items: impl Iterator<Item = Object>) -> Self {
        let items: Vec<String> = items.map(Object::finish).collect();
        self.raw(key, Some(format!("[{}]", items.join(","))))
    }

    pub(super) fn finish(self) -> String {
        format!("{{{}}}", self.0.join(","))
    }
}

fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\0'..' ' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}
