//! What can be learnt from a crate's text, and edits of it. Nothing here runs rustc.

mod bodies;
mod candidates;
mod doc_lines;
mod edits;
mod file;
mod includes;
mod layout;
mod lexer;
mod macros;
mod patches;
mod plain;
mod relevance;

pub(crate) use bodies::{Outline, outline};
pub(crate) use candidates::{Candidate, Form, candidates};
pub(crate) use doc_lines::{Docs, Origin};
pub(crate) use edits::{Edit, Edits};
pub(crate) use file::SourceFile;
pub(crate) use includes::NamedPath;
pub(crate) use layout::laid_out;
pub(crate) use macros::Macros;
pub(crate) use patches::patched;
pub(crate) use plain::may_define_an_order;
pub(crate) use relevance::relevant;
