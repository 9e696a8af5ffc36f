//! Follows the names in a type to their definitions, through modules, imports and aliases.

use std::ptr;

use super::Crates;
use super::body::Trait;
use super::source::{Crate, Definition, Impl};
use super::written::Written;

/// Aliases and generic types can be nested without end.
pub(super) const DEEPEST: usize = 32;

/// The names that need no import, or that come from a module of std's through `*`.
const IN_STD: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    String Vec Box Option Result Reverse Rc Arc VecDeque BTreeMap BTreeSet";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type<'a> {
    /// Its traits keep every law.
    Lawful,
    Float,
    Tuple(Vec<Type<'a>>),
    /// One of std's, such as `Reverse` or `Vec`, which leaves comparing to its arguments.
    Wrapper(String, Vec<Type<'a>>),
    Defined(Defined<'a>, Vec<Type<'a>>),
    Unknown,
}

/// A definition in its crate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Defined<'a>(&'a Crate, pub &'a Definition);

/// A library and a program may both have one file as a module.
impl PartialEq for Defined<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.1.place, &self.1.name) == (&other.1.place, &other.1.name)
    }
}

/// A module or a function, from which names are looked up.
type Scope<'a> = (&'a Crate, &'a [String]);

enum Item<'a> {
    Scope(Scope<'a>),
    Defined(Defined<'a>),
    /// The last part of a path into std.
    Std(String),
}

/// The type that `type_name` gave.
pub(super) fn named<'a>(crates: &'a Crates, type_name: &str) -> Type<'a> {
    Resolver::new(crates).resolve(&Written::of_type_name(type_name), None, 0)
}

impl<'a> Defined<'a> {
    /// The type of a field, in a value whose type has these generic `arguments`.
    pub(super) fn type_of(
        self,
        crates: &'a Crates,
        field: &Written,
        arguments: &[Type<'a>],
    ) -> Type<'a> {
        Resolver::new(crates).resolve(field, Some((self, arguments)), 0)
    }

    pub(super) fn impls(self, crates: &'a Crates, of: Trait) -> Vec<&'a Impl> {
        let is_for_this = |found: &&'a Impl| {
            let Written::Named { path, .. } = &found.target else { return false };
            let mut resolver = Resolver::new(crates);
            let item = resolver.find(path, Some((self.0, &found.scope)));
            matches!(resolver.type_of(item, Vec::new(), 0), Type::Defined(it, _) if it == self)
        };
        self.0.impls.iter().filter(|found| found.of == of).filter(is_for_this).collect()
    }
}

struct Resolver<'a> {
    crates: &'a Crates,
    /// The imports that have been followed for a name, since they may go round in a circle.
    followed: Vec<(&'a Vec<String>, String)>,
}

impl<'a> Resolver<'a> {
    fn new(crates: &'a Crates) -> Self {
        Resolver { crates, followed: Vec::new() }
    }

    /// `within` is the definition in which the type is written, with its generic arguments.
    fn resolve(
        &mut self,
        written: &Written,
        within: Option<(Defined<'a>, &[Type<'a>])>,
        depth: usize,
    ) -> Type<'a> {
        let mut all = |parts: &[Written]| {
            parts.iter().map(|part| self.resolve(part, within, depth + 1)).collect::<Vec<_>>()
        };
        let (path, arguments) = match written {
            _ if depth > DEEPEST => return Type::Unknown,
            Written::Unknown => return Type::Unknown,
            Written::Address => return Type::Lawful,
            Written::Tuple(parts) => return Type::Tuple(all(parts)),
            Written::List(part) => {
                return Type::Wrapper("Vec".into(), all(std::slice::from_ref(part)));
            }
            Written::Named { path, arguments } => (path, all(arguments)),
        };
        if let (Some((owner, given)), [name]) = (within, &path[..]) {
            if let Some(index) = owner.1.parameters.iter().position(|it| it == name) {
                return given.get(index).cloned().unwrap_or(Type::Unknown);
            } else if name == "Self" {
                return Type::Defined(owner, given.to_vec());
            }
        }
        self.followed.clear();
        let item = self.find(path, within.map(|(owner, _)| (owner.0, &owner.1.scope[..])));
        self.type_of(item, arguments, depth)
    }

    fn type_of(
        &mut self,
        item: Option<Item<'a>>,
        arguments: Vec<Type<'a>>,
        depth: usize,
    ) -> Type<'a> {
        match item {
            Some(Item::Defined(it)) => match &it.1.alias_of {
                Some(written) => self.resolve(written, Some((it, &arguments)), depth + 1),
                None => Type::Defined(it, arguments),
            },
            Some(Item::Std(name)) => match &*name {
                "f32" | "f64" => Type::Float,
                "PhantomData" | "NonNull" | "Discriminant" => Type::Lawful,
                _ => Type::Wrapper(name, arguments),
            },
            Some(Item::Scope(_)) | None => Type::Unknown,
        }
    }

    /// What `path` means in a scope, or with no scope if it starts with a crate.
    fn find(&mut self, path: &[String], from: Option<Scope<'a>>) -> Option<Item<'a>> {
        let (first, rest) = path.split_first()?;
        if let Some(scope) = from {
            let start = match &**first {
                "crate" => Some(Item::Scope((scope.0, &[]))),
                _ => self.visible(scope, first),
            };
            if let Some(found) = start.and_then(|start| self.follow(start, rest)) {
                return Some(found);
            }
        }
        let is_known = rest.is_empty() && IN_STD.split(' ').any(|name| name == first);
        if is_known || matches!(&**first, "std" | "core" | "alloc") {
            return path.last().cloned().map(Item::Std);
        }
        let roots = self.crates.named(first).into_iter().map(|it| Item::Scope((it, &[])));
        only(roots.filter_map(|root| self.follow(root, rest)).collect())
    }

    fn follow(&mut self, start: Item<'a>, path: &[String]) -> Option<Item<'a>> {
        let Some((name, rest)) = path.split_first() else { return Some(start) };
        let next = match start {
            Item::Std(_) => Item::Std(name.clone()),
            // Only the types inside its methods lie below a type.
            Item::Defined(Defined(source, it)) => child((source, &it.scope), &it.name)
                .and_then(|owner| child(owner, name))
                .map(Item::Scope)?,
            Item::Scope(scope) => self.member(scope, name)?,
        };
        self.follow(next, rest)
    }

    /// Looks in `scope`, and from a function outward as far as its module.
    fn visible(&mut self, (source, path): Scope<'a>, name: &str) -> Option<Item<'a>> {
        let outer = || (source, &path[..path.len() - 1]);
        match source.scopes.get(path)?.is_module {
            true => self.member((source, path), name),
            false if matches!(name, "self" | "super") => self.visible(outer(), name),
            false => self.member((source, path), name).or_else(|| self.visible(outer(), name)),
        }
    }

    fn member(&mut self, (source, path): Scope<'a>, name: &str) -> Option<Item<'a>> {
        let scope = source.scopes.get(path)?;
        let definitions = scope.definitions.iter().filter(|it| it.name == name);
        let defined: Vec<_> = definitions.map(|it| Item::Defined(Defined(source, it))).collect();
        let child = child((source, path), name);
        match name {
            "self" => return Some(Item::Scope((source, path))),
            "super" => return self.visible((source, path.split_last()?.1), "self"),
            _ if !defined.is_empty() => return only(defined),
            _ if child.is_some_and(|(_, it)| source.scopes[it].is_module) => {
                return child.map(Item::Scope);
            }
            _ => {}
        }
        for imported in [name, "*"] {
            let mut found = Vec::new();
            for (_, target) in scope.imports.iter().filter(|(it, _)| it == imported) {
                if self.followed.iter().any(|it| ptr::eq(it.0, target) && it.1 == name) {
                    continue;
                }
                self.followed.push((target, name.to_owned()));
                match self.find(target, Some((source, path))) {
                    item if imported == name => found.extend(item),
                    Some(Item::Scope(module)) => found.extend(self.member(module, name)),
                    _ => {}
                }
            }
            if !found.is_empty() {
                return only(found);
            }
        }
        child.map(Item::Scope)
    }
}

fn child<'a>((source, path): Scope<'a>, name: &str) -> Option<Scope<'a>> {
    let (path, _) = source.scopes.get_key_value(&[path, &[name.to_owned()]].concat())?;
    Some((source, path))
}

/// The item, unless there are several different ones.
fn only(mut items: Vec<Item<'_>>) -> Option<Item<'_>> {
    items.dedup_by(|a, b| matches!((a, b), (Item::Defined(a), Item::Defined(b)) if a == b));
    items.pop().filter(|_| items.is_empty())
}
