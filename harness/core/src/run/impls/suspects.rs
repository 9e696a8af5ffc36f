//! Rules out the parts of a key's type that keep a law, and lists what is left.

use std::ptr;

use super::Crates;
use super::body::{Body, Key, Trait};
use super::printed::{self, Texts};
use super::source::Impl;
use super::types::{self, DEEPEST, Defined, Type};
use crate::report::{BrokenLaw, Law};

pub(super) enum Suspect<'a> {
    /// A type with an `impl` that may break the law, or with two that may disagree.
    Type { name: &'a str, impls: Vec<&'a Impl> },
    /// A type whose code cannot be seen, such as one that a macro makes.
    Unknown,
}

impl Suspect<'_> {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Suspect::Type { name, .. } => Some(name),
            Suspect::Unknown => None,
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Type { impls: a, .. }, Self::Type { impls: b, .. }) => ptr::eq(a[0], b[0]),
            (Self::Unknown, Self::Unknown) => true,
            _ => false,
        }
    }
}

/// All that may have broken the law, for witnesses that print as `texts`.
pub(super) fn of<'a>(crates: &'a Crates, broken: &BrokenLaw, texts: Texts<'_>) -> Vec<Suspect<'a>> {
    let key = types::named(crates, &broken.type_name);
    let search = |weighs_evidence, texts: &Texts<'_>| {
        let mut search = Search { crates, law: broken.law, weighs_evidence, seen: Vec::new() };
        let mut distinct: Vec<Suspect<'a>> = Vec::new();
        for suspect in search.suspects(&key, texts, 0) {
            if !distinct.iter().any(|known| known.is(&suspect)) {
                distinct.push(suspect);
            }
        }
        distinct
    };
    // A `Debug` may hide what differs, so the witnesses only choose among several suspects.
    let all = search(false, &None);
    if all.len() > 1 { search(true, &texts) } else { all }
}

struct Search<'a> {
    crates: &'a Crates,
    law: Law,
    /// Whether an `impl` that visibly breaks the law clears the types of its fields.
    weighs_evidence: bool,
    /// The types that have been searched whole.
    seen: Vec<Type<'a>>,
}

/// The code that answers for one trait of a type, after any that only passes its answer on.
struct Code<'a> {
    of: Trait,
    /// `None` if it is derived.
    written: Option<&'a Impl>,
    body: Body,
}

impl Code<'_> {
    fn reads(&self, field: &str) -> bool {
        self.body.fields.as_ref().is_none_or(|fields| fields.contains(field))
    }

    /// The fields that it compares or hashes as they are.
    fn plain_fields(&self) -> impl Iterator<Item = &str> {
        self.body.keys.iter().flatten().filter_map(Key::field)
    }

    /// Whether each of its keys is one of `other`'s too.
    fn is_within(&self, other: &Self) -> bool {
        let both = self.body.keys.as_ref().zip(other.body.keys.as_ref());
        both.is_some_and(|(own, others)| {
            own.iter().all(|it| others.iter().any(|other| other.words == it.words))
        })
    }
}

impl<'a> Search<'a> {
    fn suspects<'t>(
        &mut self,
        key: &Type<'a>,
        texts: &Texts<'t>,
        depth: usize,
    ) -> Vec<Suspect<'a>> {
        if self.is_cleared_by(texts) || self.seen.contains(key) {
            return Vec::new();
        }
        let mut within = |parts: &[Type<'a>], texts: &dyn Fn(usize) -> Texts<'t>| {
            let parts = parts.iter().enumerate();
            parts.flat_map(|(index, it)| self.suspects(it, &texts(index), depth + 1)).collect()
        };
        match key {
            Type::Lawful | Type::Float => Vec::new(),
            Type::Tuple(parts) => within(parts, &|it| printed::field(texts, "", &it.to_string())),
            Type::Wrapper(name, parts) => within(parts, &|_| match &**name {
                "Box" | "Rc" | "Arc" | "Cow" => texts.clone(),
                "Option" => printed::field(texts, "Some", "0"),
                _ => printed::field(texts, name, "0"),
            }),
            Type::Defined(defined, arguments) if depth < DEEPEST => {
                self.seen.extend(texts.is_none().then(|| key.clone()));
                let found = match self.law {
                    Law::OrdMatchesBorrow | Law::HashMatchesBorrow => self.borrowing(*defined),
                    _ => self.in_defined(*defined, arguments, texts, depth),
                };
                found.unwrap_or(vec![Suspect::Unknown])
            }
            Type::Defined(..) | Type::Unknown => vec![Suspect::Unknown],
        }
    }

    /// Whether a part that is the same in all witnesses cannot be the cause. It can wherever a
    /// `cmp` that never says `Equal` would explain the fault.
    fn is_cleared_by(&self, texts: &Texts<'_>) -> bool {
        let needs_a_difference = match self.law {
            Law::TiesAreEqual | Law::EqualsHashAlike => true,
            Law::OrdIsTotal => texts.as_ref().is_some_and(|texts| texts.len() == 3),
            _ => false,
        };
        needs_a_difference && printed::are_alike(texts)
    }

    /// The two traits that the law is about. Where one must follow from the other, it is first.
    fn traits(&self) -> [Trait; 2] {
        match self.law {
            Law::OrdIsTotal | Law::OrdIsSteady | Law::OrdMatchesBorrow => [Trait::Ord; 2],
            Law::HashIsSteady | Law::HashMatchesBorrow => [Trait::Hash; 2],
            Law::EqIsReflexive => [Trait::PartialEq; 2],
            Law::OrdMatchesPartialOrd => [Trait::Ord, Trait::PartialOrd],
            Law::TiesAreEqual => [Trait::PartialEq, Trait::Ord],
            Law::EqualsTie => [Trait::Ord, Trait::PartialEq],
            Law::EqualsHashAlike => [Trait::Hash, Trait::PartialEq],
        }
    }

    fn in_defined(
        &mut self,
        defined: Defined<'a>,
        arguments: &[Type<'a>],
        texts: &Texts<'_>,
        depth: usize,
    ) -> Option<Vec<Suspect<'a>>> {
        let (definition, traits) = (defined.1, self.traits());
        let (first, second) = (self.code(defined, traits[0])?, self.code(defined, traits[1])?);
        if traits[0] != traits[1] && first.of == second.of {
            return Some(Vec::new());
        }
        let texts_of = |field: &str| {
            let (name, field) = field.split_once('.').unwrap_or((&definition.name, field));
            printed::field(texts, name, field).filter(|_| definition.derives.contains("Debug"))
        };
        let read = definition.fields.iter().filter(|(it, _)| first.reads(it) && second.reads(it));
        let read: Vec<_> =
            read.map(|(name, it)| (name, defined.type_of(self.crates, it, arguments))).collect();

        let (keys, others) = (first.body.keys.as_ref(), second.body.keys.as_ref());
        let is_float =
            |field: &str| read.iter().any(|(it, key)| *it == field && *key == Type::Float);
        let keeps_law = match self.law {
            Law::OrdIsTotal => keys.is_some(),
            Law::OrdIsSteady | Law::HashIsSteady => {
                keys.is_some_and(|it| it.len() == first.plain_fields().count())
            }
            Law::EqIsReflexive => keys.is_some() && !first.plain_fields().any(is_float),
            Law::OrdMatchesPartialOrd => keys.is_some() && keys == others,
            _ => first.is_within(&second),
        };
        let is_evident = match self.law {
            Law::OrdMatchesPartialOrd => keys.zip(others).is_some_and(|(a, b)| {
                a.iter().zip(b).any(|(a, b)| a.words == b.words && a.is_reversed != b.is_reversed)
            }),
            _ => first
                .plain_fields()
                .any(|it| !second.reads(it) && !printed::are_alike(&texts_of(it))),
        };

        let impls = if keeps_law { Vec::new() } else { self.parties(defined, [&first, &second]) };
        let mut suspects = Vec::new();
        if !(self.weighs_evidence && is_evident) {
            for (field, key) in &read {
                suspects.extend(self.suspects(key, &texts_of(field), depth + 1));
            }
        }
        if !impls.is_empty() {
            // Such code reads fields whose types need not have these traits at all.
            suspects.retain(|suspect| suspect.name().is_some());
            suspects.insert(0, Suspect::Type { name: &definition.name, impls });
        }
        Some(suspects)
    }

    /// The hand-written `impl`s behind two traits that may break the law.
    fn parties(&self, defined: Defined<'a>, codes: [&Code<'a>; 2]) -> Vec<&'a Impl> {
        let mut impls = Vec::new();
        for code in codes {
            // An `eq` of all the fields says what equality is, so the other trait is wrong.
            let is_as_derived = code.of == Trait::PartialEq
                && self.law != Law::EqIsReflexive
                && code.is_within(&derived(defined, code.of))
                && derived(defined, code.of).is_within(code);
            impls.extend(code.written.filter(|_| !is_as_derived));
            let called = code.body.calls.and_then(|called| self.code(defined, called));
            impls.extend(called.filter(|it| it.body.keys.is_none()).and_then(|it| it.written));
        }
        if impls.is_empty() && self.law == Law::EqIsReflexive {
            impls = defined.impls(self.crates, Trait::Eq);
        }
        impls.sort_by_key(|found| found.of as u8);
        impls.dedup_by_key(|found| found.of);
        impls
    }

    /// The promise that a borrowed form behaves alike is the key's own, whatever its fields do.
    fn borrowing(&self, defined: Defined<'a>) -> Option<Vec<Suspect<'a>>> {
        let [borrow] = defined.impls(self.crates, Trait::Borrow)[..] else { return None };
        let impls = self.code(defined, self.traits()[0])?.written.into_iter().chain([borrow]);
        Some(vec![Suspect::Type { name: &defined.1.name, impls: impls.collect() }])
    }

    /// `None` unless the source has exactly one `impl` or `derive` for it.
    fn code(&self, defined: Defined<'a>, mut of: Trait) -> Option<Code<'a>> {
        for _ in Trait::ALL {
            let is_derived = defined.1.derives.contains(&format!("{of:?}"));
            match (&defined.impls(self.crates, of)[..], is_derived) {
                ([], true) => return Some(derived(defined, of)),
                (&[found], false) => match found.body.defers_to() {
                    Some(other) => of = other,
                    None => {
                        return Some(Code { of, written: Some(found), body: found.body.clone() });
                    }
                },
                _ => break,
            }
        }
        None
    }
}

fn derived<'a>(defined: Defined<'a>, of: Trait) -> Code<'a> {
    let keys = defined.1.fields.iter().map(|(name, _)| Key::of_field(name));
    Code { of, written: None, body: Body { keys: Some(keys.collect()), ..Body::default() } }
}
