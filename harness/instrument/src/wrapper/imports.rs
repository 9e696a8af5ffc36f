//! Finds the modules that must import the runtime's traits.

use std::ops::Range;

use ordcheck_files::normalized;

use super::sources::Sources;
use crate::runtime_build::CRATE_NAME;
use crate::source::Edit;

/// A file's own module, or an inline one in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Module {
    pub(super) file: usize,
    /// The offset of the closing brace of an inline module.
    close: Option<usize>,
}

pub(super) struct Modules<'a> {
    sources: &'a Sources,
    /// For each file, the bytes of its inline modules, with the macro that makes each.
    inline: Vec<Vec<(Range<usize>, Option<&'a str>)>>,
    /// For each file, the file and offset of an `include!` of it.
    included_at: Vec<Option<(usize, usize)>>,
}

impl<'a> Modules<'a> {
    pub(super) fn new(sources: &'a Sources) -> Self {
        let mut included_at = vec![None; sources.files.len()];
        for (includer, file) in sources.files.iter().enumerate() {
            for path in &file.includes {
                let named = normalized(&file.path.with_file_name("").join(&path.text));
                let included =
                    sources.files.iter().position(|file| normalized(&file.path) == named);
                if let Some(included) = included.filter(|&included| included != 0) {
                    included_at[included] = Some((includer, path.bytes.start));
                }
            }
        }
        Self {
            sources,
            inline: sources.files.iter().map(|file| file.source.modules()).collect(),
            included_at,
        }
    }

    /// The innermost module around an offset.
    pub(super) fn around(&self, mut file: usize, mut offset: usize) -> Module {
        // Bounded, since includes that are configured out may form a circle.
        for _ in 0..self.inline.len() {
            let inline = self.inline[file].iter().rfind(|(bytes, _)| bytes.contains(&offset));
            match (inline, self.included_at[file]) {
                (Some((bytes, _)), _) => return Module { file, close: Some(bytes.end) },
                (None, Some(includer)) => (file, offset) = includer,
                (None, None) => break,
            }
        }
        Module { file, close: None }
    }

    /// The modules in a macro's body, in which its arguments may end up.
    pub(super) fn made_by(&self, name: &str) -> impl Iterator<Item = Module> {
        self.inline.iter().enumerate().flat_map(move |(file, modules)| {
            let made = modules.iter().filter(move |(_, maker)| *maker == Some(name));
            made.map(move |(bytes, _)| Module { file, close: Some(bytes.end) })
        })
    }

    /// The import goes last, where it moves no line.
    pub(super) fn import(&self, module: Module, edition: &str) -> Edit {
        let import = if edition == "2015" {
            format!(
                "extern crate {CRATE_NAME} as __ordcheck; \
                 #[allow(unused_imports)] use self::__ordcheck::runtime::prelude::*;"
            )
        } else {
            format!("#[allow(unused_imports)] use ::{CRATE_NAME}::runtime::prelude::*;")
        };
        let end = self.sources.files[module.file].source.text.len();
        match module.close {
            Some(close) => Edit::insert(close, import),
            None => Edit::insert(end, format!("\n{import}\n")),
        }
    }
}
