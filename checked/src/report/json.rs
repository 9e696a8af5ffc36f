//! Just enough JSON to write records, since the library has no dependencies.

use crate::os::SystemVec;

/// The text of an object, but for its closing brace.
pub(crate) struct Object(SystemVec<u8>);

impl Object {
    pub(crate) fn new() -> Self {
        Self(b"{"[..].into())
    }

    pub(crate) fn with(mut self, key: &str, value: impl Value) -> Self {
        let comma = if self.0.len() > 1 { "," } else { "" };
        self.0.add(format_args!("{comma}\"{key}\":"));
        value.write(&mut self.0);
        self
    }

    pub(crate) fn into_line(mut self) -> SystemVec<u8> {
        self.0.extend(b"}\n");
        self.0
    }
}

pub(crate) trait Value {
    fn write(self, json: &mut SystemVec<u8>);
}

macro_rules! written_as_displayed {
    ($($name:ty),*) => {$(
        impl Value for $name {
            fn write(self, json: &mut SystemVec<u8>) {
                json.add(format_args!("{self}"));
            }
        }
    )*};
}
written_as_displayed!(bool, u32, u64, usize);

impl Value for &str {
    fn write(self, json: &mut SystemVec<u8>) {
        json.extend(b"\"");
        for byte in self.bytes() {
            match byte {
                b'"' | b'\\' => json.extend(&[b'\\', byte]),
                ..b' ' => json.add(format_args!("\\u{byte:04x}")),
                _ => json.extend(&[byte]),
            }
        }
        json.extend(b"\"");
    }
}

impl<T: Value> Value for Option<T> {
    fn write(self, json: &mut SystemVec<u8>) {
        match self {
            Some(value) => value.write(json),
            None => json.extend(b"null"),
        }
    }
}

impl Value for Object {
    fn write(self, json: &mut SystemVec<u8>) {
        json.extend(&self.0);
        json.extend(b"}");
    }
}

/// A number, as a text of 16 hex digits.
pub(crate) struct Hex(pub(crate) u64);

impl Value for Hex {
    fn write(self, json: &mut SystemVec<u8>) {
        json.add(format_args!("\"{:016x}\"", self.0));
    }
}

pub(crate) struct List<I>(pub(crate) I);

impl<I: Iterator<Item: Value>> Value for List<I> {
    fn write(self, json: &mut SystemVec<u8>) {
        json.extend(b"[");
        for (index, item) in self.0.enumerate() {
            json.extend(if index > 0 { b"," } else { b"" });
            item.write(json);
        }
        json.extend(b"]");
    }
}
