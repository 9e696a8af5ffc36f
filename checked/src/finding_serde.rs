//! serde support for findings, with the field names of the records.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::finding::{Element, FaultKind, Finding, Severity};

macro_rules! serialize_by_name {
    ($($type:ident),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    )+};
}

serialize_by_name!(FaultKind, Severity);

macro_rules! serialize_fields {
    ($type:ident: $($field:ident),+ $(; not $private:ident)?) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // The pattern stops the build if a field is added and not listed.
                let Self { $($field),+ $(, $private: _)? } = self;
                let count = [$(stringify!($field)),+].len();
                let mut fields = serializer.serialize_struct(stringify!($type), count)?;
                $(fields.serialize_field(stringify!($field), $field)?;)+
                fields.end()
            }
        }
    };
}

serialize_fields!(Element: index, text);
serialize_fields!(
    Finding: kind, severity, file, line, column, operation, message, witness, elements, help;
    not broken
);
