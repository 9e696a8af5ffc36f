//! Picks the calls of `collect`, `extend`, `from` and `from_iter` that may fill an ordered
//! container. rustc's note names only the trait, and trying them all would cost too much.

use std::collections::HashSet;

use super::file::SourceFile;
use super::lexer::Kind;

const CONTAINERS: [&str; 3] = ["BTreeSet", "BTreeMap", "BinaryHeap"];

/// How far back a statement's start is looked for, in tokens of its own level.
const LONGEST_STATEMENT: usize = 256;

pub(super) struct Filling<'a> {
    file: &'a SourceFile,
    /// The containers, and each alias, variable and field that the file declares as one.
    names: HashSet<&'a str>,
}

impl<'a> Filling<'a> {
    pub(super) fn new(file: &'a SourceFile) -> Self {
        let mut names = HashSet::new();
        let mentions = file.words().filter(|(_, word)| CONTAINERS.contains(word));
        for (index, container) in mentions {
            names.insert(container);
            names.extend(declared_name(file, index));
        }
        let aliases: Vec<usize> = file
            .words()
            .filter(|(_, word)| word.starts_with(char::is_uppercase) && names.contains(word))
            .map(|(index, _)| index)
            .collect();
        names.extend(aliases.into_iter().filter_map(|index| declared_name(file, index)));
        Self { file, names }
    }

    /// False for a call of one of these methods that shows no sign of a container.
    pub(super) fn is_plausible(&self, name: usize) -> bool {
        let file = self.file;
        let is_path = file.before(name, 1) == ":";
        match file.at(name) {
            "collect" | "extend" | "from" | "from_iter" if self.names.is_empty() => false,
            "collect" if file.at(name + 1) == ":" => self.is_container_type(name + 4),
            "collect" => self.is_collected_into_container(name),
            "extend" => !is_path && self.names.contains(file.before(name, 2)),
            "from" | "from_iter" => is_path && self.names.contains(self.type_before(name)),
            _ => true,
        }
    }

    /// Whether the path that starts at `index` ends in a container's name.
    fn is_container_type(&self, index: usize) -> bool {
        let in_path = |&at: &usize| self.file.is(at, Kind::Word) || self.file.at(at) == ":";
        let last = (index..).take_while(in_path).last();
        last.is_some_and(|last| self.names.contains(self.file.at(last)))
    }

    /// The type's name in `Type::name` or `Type::<T>::name`.
    fn type_before(&self, name: usize) -> &str {
        if self.file.before(name, 3) != ">" {
            return self.file.before(name, 3);
        }
        let mut before = self.file.siblings_before(name).take(LONGEST_STATEMENT);
        let open = before.find(|&at| self.file.at(at) == "<" && self.file.before(at, 1) == ":");
        open.map_or("", |open| self.file.before(open, 3))
    }

    /// Whether `collect()` ends a `let`, an assignment, a field or a function of such a type.
    fn is_collected_into_container(&self, name: usize) -> bool {
        let file = self.file;
        if !matches!(file.at(name + 3), ";" | "," | "}") {
            return false;
        }
        let statement = file.siblings_before(name).take(LONGEST_STATEMENT);
        for at in statement.take_while(|&at| file.at(at) != ";") {
            let is_lone_colon =
                file.at(at) == ":" && file.before(at, 1) != ":" && file.at(at + 1) != ":";
            if (is_lone_colon || file.at(at) == "=") && self.names.contains(file.before(at, 1)) {
                return true;
            }
        }
        let Some(body) = file.tokens[name].parent.filter(|_| file.at(name + 3) == "}") else {
            return false;
        };
        let signature = file.siblings_before(body).take_while(|&at| file.at(at) != "fn");
        let mut arrows = signature.take(LONGEST_STATEMENT);
        let arrow = arrows.find(|&at| [file.before(at, 1), file.at(at)] == ["-", ">"]);
        arrow.is_some_and(|arrow| self.is_container_type(arrow + 1))
    }
}

/// The name in `name: Type`, `name: &mut path::Type`, `name = Type` or `name<T> = Type`.
fn declared_name(file: &SourceFile, mut type_name: usize) -> Option<&str> {
    while [file.before(type_name, 2), file.before(type_name, 1)] == [":", ":"] {
        type_name -= 2 + usize::from(file.is(type_name.wrapping_sub(3), Kind::Word));
    }
    let is_borrow = |&at: &usize| matches!(file.at(at), "&" | "mut") || file.is(at, Kind::Lifetime);
    let mut before = file.siblings_before(type_name).skip_while(is_borrow);
    before.next().filter(|&at| matches!(file.at(at), ":" | "="))?;
    let mut name = before.next()?;
    if file.at(name) == ">" {
        name = before.take(LONGEST_STATEMENT).find(|&at| file.at(at) == "<")?.checked_sub(1)?;
    }
    file.is(name, Kind::Word).then(|| file.at(name))
}
