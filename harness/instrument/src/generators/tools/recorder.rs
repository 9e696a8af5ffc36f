//! Stands in for `proc_macro` in a macro crate, and logs each use of its macros.
//!
//! rustc lists a crate's macros by calling the constructors of `bridge::client::ProcMacro`. Those
//! here wrap each function, so no source is edited, and entry points that a macro wrote count too.
//! `../uses.rs` reads the log.

#![feature(proc_macro_internals, proc_macro_span)]
#![allow(internal_features)]

extern crate proc_macro as real;

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;

pub use real::*;

pub mod bridge {
    pub mod client {
        use real::TokenStream;
        use real::bridge::client::ProcMacro as Real;

        use crate::Use;

        #[repr(transparent)]
        pub struct ProcMacro(Real);

        // rustc takes only functions without state, so these closures cannot hold the macro's name.
        impl ProcMacro {
            pub const fn custom_derive<F: Fn(TokenStream) -> TokenStream + Copy>(
                name: &'static str,
                attributes: &'static [&'static str],
                expand: F,
            ) -> Self {
                Self(Real::custom_derive(name, attributes, move |item| {
                    Use::start("derive", std::any::type_name::<F>(), &[&item]).end(expand(item))
                }))
            }

            pub const fn attr<F: Fn(TokenStream, TokenStream) -> TokenStream + Copy>(
                name: &'static str,
                expand: F,
            ) -> Self {
                Self(Real::attr(name, move |arguments, item| {
                    Use::start("attribute", std::any::type_name::<F>(), &[&arguments, &item])
                        .end(expand(arguments, item))
                }))
            }

            pub const fn bang<F: Fn(TokenStream) -> TokenStream + Copy>(
                name: &'static str,
                expand: F,
            ) -> Self {
                Self(Real::bang(name, move |input| {
                    Use::start("function", std::any::type_name::<F>(), &[&input]).end(expand(input))
                }))
            }
        }
    }
}

/// A use that is being expanded. It is logged when it is dropped, so that a panic is logged too.
struct Use {
    /// `None` unless this run of rustc is watched.
    folder: Option<PathBuf>,
    fields: Vec<String>,
    output: Option<String>,
}

impl Use {
    fn start(kind: &str, function: &str, inputs: &[&TokenStream]) -> Self {
        let folder = std::env::var_os("ORDCHECK_REPORT_DIR").map(PathBuf::from);
        let mut fields = Vec::new();
        if folder.is_some() {
            let mut input = DefaultHasher::new();
            inputs.iter().for_each(|tokens| tokens.to_string().hash(&mut input));
            let written = (kind == "derive").then(|| Span::call_site().source_text()).flatten();
            let outermost = Span::call_site().source();
            fields = vec![
                kind.to_owned(),
                function.to_owned(),
                written.unwrap_or_default(),
                outermost.file(),
                outermost.line().to_string(),
                outermost.column().to_string(),
                input.finish().to_string(),
            ];
        }
        Self { folder, fields, output: None }
    }

    fn end(mut self, output: TokenStream) -> TokenStream {
        self.output = self.folder.is_some().then(|| output.to_string());
        output
    }
}

impl Drop for Use {
    fn drop(&mut self) {
        let Some(folder) = &self.folder else { return };
        self.fields.push(self.output.take().unwrap_or_else(|| "(the macro panics)".to_owned()));
        let fields = self.fields.iter().map(|field| field.replace('\0', "\\0"));
        let entry = format!("\0{}\0", Vec::from_iter(fields).join("\0"));
        // The library marks each fault in a file of this name, which shows the use that met it.
        let log = File::options().append(true).open(folder.join("tests.log"));
        if log.and_then(|mut log| log.write_all(entry.as_bytes())).is_err() {
            // The harness trusts no run that lacks this file.
            let _ = std::fs::remove_file(folder.join("intact"));
        }
    }
}
