//! What a hand-written `cmp`, `partial_cmp`, `eq` or `hash` does, as far as its form shows.
//!
//! Code that takes the same keys from both sides and compares those is as lawful as the keys are.
//! Of any other code, only the fields that it reads are known.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{BinOp, Expr, FnArg, ImplItem, Pat, Stmt, UnOp};

/// Each prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    Ord,
    PartialOrd,
    PartialEq,
    Eq,
    Hash,
    Borrow,
}

impl Trait {
    pub(super) const ALL: [Self; 6] =
        [Self::Ord, Self::PartialOrd, Self::PartialEq, Self::Eq, Self::Hash, Self::Borrow];

    fn of_method(name: &str) -> Option<Self> {
        match name {
            "cmp" => Some(Self::Ord),
            "partial_cmp" => Some(Self::PartialOrd),
            "eq" => Some(Self::PartialEq),
            "hash" => Some(Self::Hash),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    /// What it compares or hashes in turn, if that is all that it does.
    pub keys: Option<Vec<Key>>,
    /// The fields that it reads. `None` if it may read any.
    pub fields: Option<BTreeSet<String>>,
    /// Another of the type's traits, which it calls.
    pub calls: Option<Trait>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Key {
    /// Its expression, with `self` for the value on either side.
    pub words: Vec<String>,
    pub is_reversed: bool,
}

impl Key {
    pub(super) fn of_field(name: &str) -> Self {
        Key { words: ["self", ".", name].map(String::from).into(), is_reversed: false }
    }

    /// The field's name, if the key is just one field.
    pub(super) fn field(&self) -> Option<&str> {
        match &self.words[..] {
            [value, dot, name] if value == "self" && dot == "." => Some(name),
            _ => None,
        }
    }
}

impl Body {
    pub(super) fn of(item: &syn::ItemImpl, of: Trait) -> Self {
        let methods = item.items.iter().filter_map(|item| match item {
            ImplItem::Fn(method) => Some(method),
            _ => None,
        });
        let (main, others): (Vec<_>, Vec<_>) =
            methods.partition(|it| Trait::of_method(&it.sig.ident.to_string()) == Some(of));
        // An operator that is written apart can disagree with all the rest.
        let has_operators =
            matches!(of, Trait::PartialOrd | Trait::PartialEq) && !others.is_empty();
        let ([method], false) = (&main[..], has_operators) else { return Body::default() };
        let Some(FnArg::Typed(second)) = method.sig.inputs.last() else { return Body::default() };
        let other = (of != Trait::Hash).then(|| second.pat.to_token_stream().to_string());
        let mut reader = Reader { other, locals: HashMap::new() };

        let all = reader.words(&method.block);
        let is_value = |index: &usize| reader.is_value(&all[*index]);
        let fields = (0..all.len()).filter(is_value).map(|index| match &all[index + 1..] {
            [dot, name, next, ..] if dot == "." && next != "(" => Some(name.clone()),
            _ => None,
        });
        let calls = all.windows(3).find_map(|three| match three {
            [value, dot, name] if reader.is_value(value) && dot == "." => Trait::of_method(name),
            [name, open, value] if open == "(" && value == "self" => Trait::of_method(name),
            _ => None,
        });
        let (fields, calls) = (fields.collect(), calls.filter(|&called| called != of));
        let mut body = Body { keys: reader.block(&method.block), fields, calls };
        if body.keys.iter().flatten().any(|key| key.words == ["self"]) && body.defers_to().is_none()
        {
            body.keys = None;
        }
        body
    }

    /// The trait whose answer it only passes on, as `Some(self.cmp(other))` does.
    pub(super) fn defers_to(&self) -> Option<Trait> {
        let [key] = self.keys.as_deref()? else { return None };
        self.calls.filter(|_| key.words == ["self"] && !key.is_reversed)
    }
}

struct Reader {
    /// The name of the value that `self` is compared with. A `hash` has none.
    other: Option<String>,
    /// What each `let` stands for.
    locals: HashMap<String, Vec<String>>,
}

impl Reader {
    fn is_value(&self, word: &String) -> bool {
        word == "self" || Some(word) == self.other.as_ref()
    }

    /// The words of `code`, with each local variable spelt out.
    fn words(&self, code: &impl ToTokens) -> Vec<String> {
        /// Each `let` can double the length.
        const LONGEST_LOCAL: usize = 200;

        let mut all: Vec<String> = Vec::new();
        for word in words(code.to_token_stream()) {
            let is_member = all.last().is_some_and(|last| last == ".");
            match self.locals.get(&word).filter(|it| !is_member && it.len() <= LONGEST_LOCAL) {
                Some(value) => all.extend_from_slice(value),
                None => all.push(word),
            }
        }
        all
    }

    fn block(&mut self, block: &syn::Block) -> Option<Vec<Key>> {
        let mut keys = Vec::new();
        for statement in &block.stmts {
            match statement {
                Stmt::Local(local) => {
                    let Pat::Ident(name) = &local.pat else { return None };
                    let value = self.words(bare(&local.init.as_ref()?.expr));
                    self.locals.insert(name.ident.to_string(), value);
                }
                Stmt::Expr(code, _) if self.other.is_none() => keys.extend(self.hashed(code)?),
                Stmt::Expr(code, None) => keys.extend(self.compared(code)?),
                _ => return None,
            }
        }
        Some(keys)
    }

    fn hashed(&self, code: &Expr) -> Option<Vec<Key>> {
        let value = match call(code)? {
            (name, arguments) if name == "hash" => *arguments.first()?,
            (name, arguments) if name.starts_with("write") => *arguments.get(1)?,
            _ => return None,
        };
        let key = |part| Key { words: self.words(part), is_reversed: false };
        Some(parts(value).into_iter().map(key).collect())
    }

    fn compared(&mut self, code: &Expr) -> Option<Vec<Key>> {
        let ends_in_equal = |code: &dyn ToTokens| {
            words(code.to_token_stream())
                .iter()
                .rfind(|it| *it != ")")
                .is_some_and(|it| it == "Equal")
        };
        match bare(code) {
            Expr::Block(it) => self.block(&it.block),
            Expr::Closure(it) => self.compared(&it.body),
            Expr::Binary(it) => match it.op {
                BinOp::And(_) => self.in_turn(&it.left, &it.right),
                BinOp::Eq(_) if ends_in_equal(&it.right) => self.compared(&it.left),
                BinOp::Eq(_) => self.pair(&it.left, &it.right),
                _ => None,
            },
            Expr::Match(it) => match &it.arms[..] {
                [tie, rest]
                    if ends_in_equal(&tie.pat)
                        && self.words(&rest.pat) == self.words(&rest.body) =>
                {
                    self.in_turn(&it.expr, &tie.body)
                }
                _ => None,
            },
            code => {
                let (name, arguments) = call(code)?;
                match (&*name, &arguments[..]) {
                    ("cmp" | "partial_cmp" | "eq", [left, right]) => self.pair(left, right),
                    // It orders floats in another way than their own traits do.
                    ("total_cmp", [left, right]) => {
                        changed(self.pair(left, right), |key| key.words.push(name.clone()))
                    }
                    ("then" | "then_with", [first, second]) => self.in_turn(first, second),
                    ("reverse", [inner]) => {
                        changed(self.compared(inner), |it| it.is_reversed ^= true)
                    }
                    ("Some" | "unwrap" | "expect" | "is_eq", [inner, ..]) => self.compared(inner),
                    _ => None,
                }
            }
        }
    }

    fn in_turn(&mut self, first: &Expr, second: &Expr) -> Option<Vec<Key>> {
        Some([self.compared(first)?, self.compared(second)?].concat())
    }

    /// The keys, if the two sides differ only in which value they take them from.
    fn pair(&self, left: &Expr, right: &Expr) -> Option<Vec<Key>> {
        let side = |code: &Expr| {
            let mut words = self.words(code);
            let values: BTreeSet<bool> =
                words.iter().filter(|it| self.is_value(it)).map(|it| it != "self").collect();
            words.iter_mut().filter(|it| self.is_value(it)).for_each(|it| *it = "self".into());
            Some(Key { words, is_reversed: *values.first().filter(|_| values.len() == 1)? })
        };
        let key = |(left, right)| {
            let (left, right) = (side(left)?, side(right)?);
            (left.words == right.words && left.is_reversed != right.is_reversed).then_some(left)
        };
        parts(left).into_iter().zip(parts(right)).map(key).collect()
    }
}

fn changed(mut keys: Option<Vec<Key>>, change: impl FnMut(&mut Key)) -> Option<Vec<Key>> {
    keys.iter_mut().flatten().for_each(change);
    keys
}

/// The name of the function or method that `code` calls, and its arguments with any receiver.
fn call(code: &Expr) -> Option<(String, Vec<&Expr>)> {
    match code {
        Expr::MethodCall(it) => {
            Some((it.method.to_string(), [&*it.receiver].into_iter().chain(&it.args).collect()))
        }
        Expr::Call(it) => Some((words(it.func.to_token_stream()).pop()?, it.args.iter().collect())),
        _ => None,
    }
}

/// `code` without the brackets, `&` and `*` around it.
fn bare(code: &Expr) -> &Expr {
    match code {
        Expr::Paren(it) => bare(&it.expr),
        Expr::Reference(it) => bare(&it.expr),
        Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => bare(&it.expr),
        _ => code,
    }
}

/// The members of a tuple, or else `code` itself.
fn parts(code: &Expr) -> Vec<&Expr> {
    match bare(code) {
        Expr::Tuple(it) => it.elems.iter().flat_map(parts).collect(),
        code => vec![code],
    }
}

/// The tokens in one list, with each bracket as a word of its own.
pub(super) fn words(tokens: TokenStream) -> Vec<String> {
    let of_token = |token| match token {
        TokenTree::Group(group) => {
            let is_round = group.delimiter() == Delimiter::Parenthesis;
            let [open, close] = if is_round { ["(", ")"] } else { ["{", "}"] };
            [vec![open.to_owned()], words(group.stream()), vec![close.to_owned()]].concat()
        }
        token => vec![token.to_string().trim_start_matches("r#").to_owned()],
    };
    tokens.into_iter().flat_map(of_token).collect()
}
