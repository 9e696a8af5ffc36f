//! Reads a crate's types, imports and `impl`s of the comparing traits.
//!
//! No macro is expanded and no `cfg` is evaluated. What is missing or there twice counts as unknown.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use ordcheck_files::{read_text, resolved};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, Fields, GenericParam, Generics, UseTree};

use super::body::{Body, Trait, words};
use super::written::{Written, name};

const LARGEST_FILE: u64 = 4 << 20;

/// The names that lead from a crate's root to a module or a function.
pub(super) type ScopePath = Vec<String>;

#[derive(Debug, Default)]
pub(super) struct Crate {
    pub scopes: HashMap<ScopePath, Scope>,
    pub impls: Vec<Impl>,
}

#[derive(Debug, Default)]
pub(super) struct Scope {
    /// Otherwise it is a function, which sees the names around it.
    pub is_module: bool,
    pub definitions: Vec<Definition>,
    /// Each name that `use` brings in, or `*`, with the path.
    pub imports: Vec<(String, Vec<String>)>,
}

/// A struct, an enum or an alias.
#[derive(Debug)]
pub(super) struct Definition {
    pub name: String,
    pub scope: ScopePath,
    /// The file and the line.
    pub place: (PathBuf, usize),
    pub parameters: Vec<String>,
    pub alias_of: Option<Written>,
    /// An enum's are called `Variant.field`. Markers, which hold nothing, are left out.
    pub fields: Vec<(String, Written)>,
    pub derives: BTreeSet<String>,
}

#[derive(Debug)]
pub(super) struct Impl {
    pub of: Trait,
    pub target: Written,
    pub scope: ScopePath,
    pub path: PathBuf,
    pub line: u32,
    pub column: u32,
    pub body: Body,
}

impl Crate {
    /// Files that cannot be read or parsed are left out.
    pub(super) fn read(root: &Path) -> Self {
        /// The parser recurses as deeply as the code nests.
        const STACK: usize = 256 << 20;

        let read = || {
            let mut reader = Reader::default();
            reader.enter(None, true, |it| it.read_file(root, root.with_file_name("")));
            reader.found
        };
        // The thread also takes the parser's copy of each file with it when it ends.
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, read);
            thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_default()
        })
    }
}

#[derive(Default)]
struct Reader {
    found: Crate,
    scope: ScopePath,
    /// The files that are being read, the innermost last.
    files: Vec<PathBuf>,
    /// Where the files of the current module's children are.
    folder: PathBuf,
    /// The folder that `#[path]` starts from.
    path_base: PathBuf,
}

impl Reader {
    fn read_file(&mut self, path: &Path, folder: PathBuf) {
        let text = read_text(path, LARGEST_FILE).ok();
        let Some(file) = text.and_then(|text| syn::parse_file(&text).ok()) else { return };
        // A `cfg` may hide a module that includes itself.
        if self.files.iter().all(|open| resolved(open) != resolved(path)) {
            (self.folder, self.path_base) = (folder, path.with_file_name(""));
            self.files.push(path.to_owned());
            self.visit_file(&file);
            self.files.pop();
        }
    }

    fn enter(&mut self, name: Option<String>, is_module: bool, read: impl FnOnce(&mut Self)) {
        let outer = (self.scope.clone(), self.folder.clone(), self.path_base.clone());
        self.scope.extend(name);
        self.current().is_module |= is_module;
        read(self);
        (self.scope, self.folder, self.path_base) = outer;
    }

    fn current(&mut self) -> &mut Scope {
        self.found.scopes.entry(self.scope.clone()).or_default()
    }

    fn file(&self) -> PathBuf {
        self.files.last().cloned().unwrap_or_default()
    }

    fn define(
        &mut self,
        ident: &syn::Ident,
        generics: &Generics,
        attrs: &[Attribute],
    ) -> &mut Definition {
        let parameters = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Lifetime(_) => None,
            GenericParam::Type(it) => Some(name(&it.ident)),
            GenericParam::Const(it) => Some(name(&it.ident)),
        });
        // This also reads a `derive` inside a `cfg_attr`.
        let derives = attrs.iter().flat_map(|it| {
            words(it.meta.to_token_stream()).into_iter().skip_while(|word| word != "derive")
        });
        let definition = Definition {
            name: name(ident),
            scope: self.scope.clone(),
            place: (self.file(), ident.span().start().line),
            parameters: parameters.collect(),
            alias_of: None,
            fields: Vec::new(),
            derives: derives.collect(),
        };
        let definitions = &mut self.current().definitions;
        let index = definitions.len();
        definitions.push(definition);
        &mut definitions[index]
    }

    fn import(&mut self, tree: &UseTree, before: &[String]) {
        let with = |last: &syn::Ident| match name(last) {
            last if last == "self" && !before.is_empty() => before.to_vec(),
            last => [before, &[last]].concat(),
        };
        let import = match tree {
            UseTree::Path(it) => return self.import(&it.tree, &with(&it.ident)),
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.import(it, before)),
            UseTree::Glob(_) => ("*".to_owned(), before.to_vec()),
            UseTree::Rename(it) => (name(&it.rename), with(&it.ident)),
            UseTree::Name(it) => (with(&it.ident).pop().unwrap_or_default(), with(&it.ident)),
        };
        self.current().imports.push(import);
    }
}

impl Visit<'_> for Reader {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let (name, given) = (name(&item.ident), item.attrs.iter().find_map(path_attribute));
        let (given, folder) = (given.map(|it| self.path_base.join(it)), self.folder.join(&name));
        self.enter(Some(name), true, |reader| match (&item.content, given) {
            (Some(_), given) => {
                reader.folder = given.unwrap_or(folder);
                reader.path_base = reader.folder.clone();
                visit::visit_item_mod(reader, item);
            }
            (None, Some(file)) => reader.read_file(&file, file.with_file_name("")),
            (None, None) => {
                for file in [folder.with_extension("rs"), folder.join("mod.rs")] {
                    reader.read_file(&file, folder.clone());
                }
            }
        });
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.enter(Some(name(&item.sig.ident)), false, |it| it.visit_block(&item.block));
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, &[]);
    }

    fn visit_item_type(&mut self, item: &syn::ItemType) {
        self.define(&item.ident, &item.generics, &[]).alias_of = Some(Written::of(&item.ty));
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.define(&item.ident, &item.generics, &item.attrs).fields = fields("", &item.fields);
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let of = |it: &syn::Variant| fields(&format!("{}.", name(&it.ident)), &it.fields);
        // Which variant a value is counts as a field too.
        let all = item.variants.iter().flat_map(of).chain([(".".to_owned(), Written::Address)]);
        self.define(&item.ident, &item.generics, &item.attrs).fields = all.collect();
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let target = Written::of(&item.self_ty);
        if let Some(of) = item.trait_.as_ref().and_then(|(path, _)| trait_of(path, &target)) {
            let start = item.impl_token.span.start();
            self.found.impls.push(Impl {
                of,
                target: target.clone(),
                scope: self.scope.clone(),
                path: self.file(),
                line: start.line as u32,
                column: start.column as u32 + 1,
                body: Body::of(item, of),
            });
        }
        // `type_name` calls a type that is defined in a method `Owner::method::Type`.
        let owner = target.name().unwrap_or("impl").to_owned();
        self.enter(Some(owner), false, |reader| visit::visit_item_impl(reader, item));
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.enter(Some(name(&item.sig.ident)), false, |it| it.visit_block(&item.block));
    }
}

/// The trait at `path`, unless it is another one or compares `target` with another type.
fn trait_of(path: &syn::Path, target: &Written) -> Option<Trait> {
    let written = Written::of_path(path);
    let of = Trait::ALL.into_iter().find(|it| written.name() == Some(&format!("{it:?}")))?;
    let Written::Named { arguments, .. } = written else { return None };
    let is_target = |it: &Written| it.name() == Some("Self") || it.name() == target.name();
    (of == Trait::Borrow || arguments.iter().all(is_target)).then_some(of)
}

fn fields(prefix: &str, fields: &Fields) -> Vec<(String, Written)> {
    let all = fields.iter().enumerate().map(|(index, field)| {
        let name = field.ident.as_ref().map_or(index.to_string(), name);
        (format!("{prefix}{name}"), Written::of(&field.ty))
    });
    all.filter(|(_, written)| written.name() != Some("PhantomData")).collect()
}

fn path_attribute(attribute: &Attribute) -> Option<String> {
    let pair = attribute.meta.require_name_value().ok().filter(|it| it.path.is_ident("path"))?;
    Some(syn::parse2::<syn::LitStr>(pair.value.to_token_stream()).ok()?.value())
}
