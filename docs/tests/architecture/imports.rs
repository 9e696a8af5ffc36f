//! Finds which modules of a crate use which others, leaving out tests.
//!
//! It reads tokens rather than a syntax tree, so that it also sees the paths inside macro calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The parts of a path such as `run::config`.
type Names = Vec<String>;

/// The module `from` uses something that the module `to` defines, whoever re-exports it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Import {
    pub from: Names,
    pub to: Names,
}

#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, with its path.
    uses: Vec<(String, Names)>,
    /// Each path in the rest of its code.
    paths: BTreeSet<Names>,
    has_children: bool,
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

/// The imports of the crate whose root file is `root`.
pub(crate) fn imports_of(root: &Path) -> BTreeSet<Import> {
    let mut modules = Crate::default();
    modules.read(&[], root.parent().unwrap(), tokens_of(root));
    let mut imports = BTreeSet::new();
    for (from, module) in &modules.0 {
        // A parent's `use` mostly passes a name on, so it counts only where its code has the name.
        let uses = module.uses.iter().filter(|_| !module.has_children).map(|(_, path)| path);
        let is_used =
            |path: &&Names| path.len() > 1 || module.uses.iter().any(|it| it.0 == path[0]);
        for path in module.paths.iter().filter(is_used).chain(uses) {
            let others = modules.resolve(from, path).into_iter().filter(|to| to != from);
            imports.extend(others.map(|to| Import { from: from.clone(), to }));
        }
    }
    imports
}

impl Crate {
    /// Adds the `tokens` of the module `name`, whose children's files lie in `folder`.
    fn read(&mut self, name: &[String], folder: &Path, tokens: TokenStream) {
        self.0.entry(name.to_vec()).or_default();
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let module = self.0.get_mut(name).unwrap();
            let item_length =
                || rest.iter().position(ends_an_item).map_or(rest.len(), |end| end + 1);
            let length = match (&*word(first), &rest[1..]) {
                ("#", [TokenTree::Group(attribute), ..]) => {
                    match &*attribute.to_string().replace(' ', "") {
                        "[cfg(test)]" | "[cfg(any())]" => item_length(),
                        text if text.starts_with("[cfg(all(test,") => item_length(),
                        _ => 2,
                    }
                }
                // Neither a visibility nor a field or method is a path.
                ("pub", [TokenTree::Group(_), ..]) | (".", [TokenTree::Ident(_), ..]) => 2,
                ("use", [next, ..]) if word(next) != "<" => {
                    let end = rest.iter().position(|token| word(token) == ";").unwrap();
                    read_use(&rest[1..end], &[], &mut module.uses);
                    end
                }
                ("mod", [TokenTree::Ident(child), body, ..]) => {
                    module.has_children = true;
                    let folder = folder.join(child.to_string());
                    let tokens = match body {
                        TokenTree::Group(body) => body.stream(),
                        _ if folder.join("mod.rs").exists() => tokens_of(&folder.join("mod.rs")),
                        _ => tokens_of(&folder.with_extension("rs")),
                    };
                    self.read(&[name, &[child.to_string()]].concat(), &folder, tokens);
                    3
                }
                _ if matches!(first, TokenTree::Ident(_)) => {
                    let (path, length) = read_path(rest);
                    module.paths.insert(path);
                    length
                }
                _ => {
                    if let TokenTree::Group(group) = first {
                        self.read(name, folder, group.stream());
                    }
                    1
                }
            };
            rest = &rest[length..];
        }
    }

    /// The modules that define what `path` names in `module`. With `cfg` there can be several.
    fn resolve(&self, module: &[String], path: &[String]) -> Vec<Names> {
        let Some((first, rest)) = path.split_first() else { return vec![module.to_vec()] };
        let child = [module, std::slice::from_ref(first)].concat();
        let is_child = self.0.contains_key(&child);
        // In `use anyhow::anyhow`, the first part is not the name that is brought in.
        let leads_on =
            |(name, target): &&(String, Names)| name == first && (target[0] != *first || is_child);
        let uses: Vec<_> = self.0[module].uses.iter().filter(leads_on).collect();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(module, rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            _ if is_child && (uses.is_empty() || !rest.is_empty()) => self.resolve(&child, rest),
            _ if uses.is_empty() => vec![module.to_vec()],
            _ => {
                uses.iter().flat_map(|(_, to)| self.resolve(module, &[to, rest].concat())).collect()
            }
        }
    }
}

fn tokens_of(file: &Path) -> TokenStream {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    text.parse().unwrap()
}

/// The text of a token, unless it is a group.
fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

fn ends_an_item(token: &TokenTree) -> bool {
    word(token) == ";"
        || matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace)
}

/// The path at the start of `tokens`, and how many of them it takes.
fn read_path(tokens: &[TokenTree]) -> (Names, usize) {
    let mut path = vec![word(&tokens[0])];
    while let Some([a, b, TokenTree::Ident(next), ..]) = tokens.get(3 * path.len() - 2..)
        && word(a) + &word(b) == "::"
    {
        path.push(next.to_string());
    }
    let length = 3 * path.len() - 2;
    (path, length)
}

/// Reads a list such as `a::{self, b as c}, d`, all of which lies below `prefix`.
fn read_use(tokens: &[TokenTree], prefix: &[String], uses: &mut Vec<(String, Names)>) {
    for tree in tokens.split(|token| word(token) == ",").filter(|tree| !tree.is_empty()) {
        let words = tree.iter().map(word).take_while(|word| word != "as");
        let parts = words.filter(|word| !matches!(&**word, "" | ":" | "self"));
        let path: Names = prefix.iter().cloned().chain(parts).collect();
        match tree {
            [.., TokenTree::Group(list)] => read_use(&Vec::from_iter(list.stream()), &path, uses),
            [.., keyword, name] if word(keyword) == "as" => uses.push((word(name), path)),
            _ => uses.push((path.last().unwrap().clone(), path)),
        }
    }
}
