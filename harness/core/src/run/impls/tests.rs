use ordcheck_files::write_atomically;

use super::Crates;
use crate::report::Law::{self, *};
use crate::report::{BrokenLaw, Element, Finding, Kind};

const APP: &str = r#"
use std::cmp::{Ordering, Reverse};
use dep::Size as Area;
use keys::*;
mod keys;
#[path = "elsewhere/twin.rs"] mod twin;

type Queued<T> = Reverse<Box<T>>;
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)] struct Job<T> { id: u8, what: Queued<T>, next: Option<Box<Self>> }
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)] struct Pair { name: Caseless, slot: Slot }
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)] enum Either { Name(Forward), Size { area: Area } }
#[derive(PartialEq, Eq, PartialOrd, Ord)] struct Tagged(ByMacro, Wrapping);
make_type!(ByMacro);

fn main() {
    #[derive(PartialEq, Eq, PartialOrd)] struct Slot(u8);
    impl Ord for Slot { fn cmp(&self, o: &Self) -> Ordering { o.0.cmp(&self.0) } } // local
}
"#;

const KEYS: &str = r#"
use super::*;
mod orders;

#[derive(Debug, PartialEq, Eq)] pub struct Slot { hour: u8, room: Caseless }
#[derive(Debug)] pub struct Caseless(String);
impl Ord for Caseless { fn cmp(&self, other: &Self) -> Ordering { fold(self, other) } } // caseless ord
impl PartialOrd for Caseless { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(self.cmp(other)) } }
impl PartialEq for Caseless { fn eq(&self, other: &Self) -> bool { self.0.eq_ignore_ascii_case(&other.0) } } // caseless eq
impl PartialEq<str> for Caseless { fn eq(&self, other: &str) -> bool { false } }
impl Hash for Caseless { fn hash<H: Hasher>(&self, state: &mut H) { self.0.hash(state); } } // caseless hash
impl Borrow<str> for Caseless { fn borrow(&self) -> &str { &self.0 } } // borrow

pub struct Forward { a: String, b: u8 }
impl Ord for Forward {
    fn cmp(&self, rhs: &Self) -> Ordering {
        let lower = self.a.to_lowercase();
        match lower.cmp(&rhs.a.to_lowercase()) { Ordering::Equal => rhs.b.cmp(&self.b), unequal => unequal }
    }
}
impl PartialEq for Forward { fn eq(&self, other: &Self) -> bool { self.cmp(other) == Ordering::Equal } }

#[derive(PartialEq)] pub struct Around<T>(T, u8);
impl<T: Ord> Ord for Around<T> { fn cmp(&self, other: &Self) -> Ordering { (&self.0, other.1).cmp(&(&other.0, self.1)) } }

pub struct Wrapping(u8);
impl Ord for Wrapping { fn cmp(&self, other: &Self) -> Ordering { self.partial_cmp(other).unwrap() } }
impl PartialOrd for Wrapping { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { (self.0.wrapping_sub(other.0) as i8).partial_cmp(&0) } } // wrapping

#[derive(PartialEq, PartialOrd)] pub struct Score(f64);
impl Eq for Score {} // score eq
impl Ord for Score { fn cmp(&self, other: &Self) -> Ordering { self.partial_cmp(other).unwrap_or(Ordering::Equal) } } // score ord

#[derive(PartialEq)] pub struct Twice(u8, u8);
#[cfg(unix)] impl Ord for Twice { fn cmp(&self, other: &Self) -> Ordering { self.0.cmp(&other.0) } }
#[cfg(not(unix))] impl Ord for Twice { fn cmp(&self, other: &Self) -> Ordering { self.1.cmp(&other.1) } }

#[derive(PartialEq)] pub struct State { cost: Caseless, item: u8 }
impl Ord for State { fn cmp(&self, other: &Self) -> Ordering { other.cost.cmp(&self.cost) } } // state
"#;

const ORDERS: &str = "
impl Ord for super::Slot { fn cmp(&self, other: &Self) -> Ordering { self.hour.cmp(&other.hour) } } // slot
";

const TWIN: &str = "
pub struct Slot(u8, u8);
impl Ord for Slot { fn cmp(&self, other: &Self) -> Ordering { self.0.cmp(&other.0) } } // twin
impl PartialEq for Slot { fn eq(&self, other: &Self) -> bool { self.1 == other.1 && self.0 == other.0 } }
";

const DEP: &str = "
pub use inner::Size;
mod inner {
    #[derive(PartialEq)] pub struct Size { w: u32, h: u32 }
    impl Ord for Size { fn cmp(&self, other: &Self) -> Ordering { (self.w * self.h).cmp(&(other.w * other.h)) } } // size
}";

/// The comments on the lines that are shown for this fault, joined by `+`, and then any note.
fn shown(law: Law, type_name: &str, texts: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    for (file, text) in [
        ("main.rs", APP),
        ("keys.rs", KEYS),
        ("keys/orders.rs", ORDERS),
        ("elsewhere/twin.rs", TWIN),
        ("dep/lib.rs", DEP),
    ] {
        write_atomically(&root.join(file), text.as_bytes()).unwrap();
    }
    let roots = [("app", "main.rs"), ("dep", "dep/lib.rs"), ("dep", "missing.rs")];
    let crates = Crates::new(roots.into_iter().map(|(name, file)| (name.into(), root.join(file))));
    let element = |text: &&str| Element { index: None, text: Some((*text).to_owned()) };
    let mut finding = Finding {
        broken: Some(BrokenLaw { law, type_name: type_name.to_owned() }),
        elements: texts.iter().map(element).collect(),
        ..Finding::error(Kind::Comparator, "")
    };
    crates.add_impls(&mut finding, root);
    let comments = finding.related.iter().map(|related| {
        let text = std::fs::read_to_string(root.join(&related.place.file)).unwrap();
        let line = text.lines().nth(related.place.line as usize - 1).unwrap();
        line.split_once("// ").map_or(line, |(_, comment)| comment).to_owned()
    });
    comments.chain(finding.notes).collect::<Vec<_>>().join("+")
}

#[test]
fn the_impl_is_found_wherever_it_is_and_whatever_wraps_the_type() {
    for (law, type_name, expected) in [
        (TiesAreEqual, "app::keys::Slot", "slot"),
        (TiesAreEqual, "app::twin::Slot", "twin"),
        (OrdMatchesPartialOrd, "app::main::{{closure}}::Slot", "local"),
        (
            TiesAreEqual,
            "core::cmp::Reverse<(u8, &[alloc::boxed::Box<dep::inner::Size>; 2])>",
            "size",
        ),
        (TiesAreEqual, "app::Job<app::Job<app::twin::Slot>>", "twin"),
        (TiesAreEqual, "app::Either", "size"),
        (TiesAreEqual, "app::keys::State", "state"),
    ] {
        assert_eq!(shown(law, type_name, &[]), expected, "{type_name}");
    }
}

#[test]
fn each_law_leads_to_the_traits_that_it_is_about() {
    for (law, name, expected) in [
        (OrdIsTotal, "Wrapping", "wrapping"),
        (OrdIsTotal, "Score", "score ord"),
        (OrdMatchesPartialOrd, "Score", "score ord"),
        (EqIsReflexive, "Score", "score eq"),
        (OrdIsSteady, "Caseless", "caseless ord"),
        (EqualsTie, "Caseless", "caseless ord+caseless eq"),
        (EqualsHashAlike, "Caseless", "caseless eq+caseless hash"),
        (OrdMatchesBorrow, "Caseless", "caseless ord+borrow"),
        (HashMatchesBorrow, "Caseless", "caseless hash+borrow"),
    ] {
        assert_eq!(shown(law, &format!("app::keys::{name}"), &[]), expected, "{law:?} {name}");
    }
}

#[test]
fn an_impl_that_keeps_the_law_is_passed_over() {
    assert_eq!(shown(OrdIsTotal, "(app::keys::Forward, app::keys::Wrapping)", &[]), "wrapping");
    assert_eq!(shown(OrdIsTotal, "app::keys::Around<app::keys::Wrapping>", &[]), "wrapping");
    assert_eq!(shown(TiesAreEqual, "app::keys::Around<dep::inner::Size>", &[]), "size");
    assert_eq!(
        shown(OrdMatchesPartialOrd, "(app::keys::Caseless, app::keys::Score)", &[]),
        "score ord"
    );
}

#[test]
fn among_several_suspects_only_the_witnesses_choose() {
    let pair = |name: &str, room: &str| {
        format!(
            "Pair {{ name: Caseless({name:?}), slot: Slot {{ hour: 9, room: Caseless({room:?}) }} }}"
        )
    };
    let (base, room, name) = (pair("a, \"(", "x"), pair("a, \"(", "y"), pair("b", "x"));
    assert_eq!(shown(TiesAreEqual, "app::Pair", &[&base, &room]), "slot");
    assert_eq!(shown(TiesAreEqual, "app::Pair", &[&base, &name]), "caseless ord+caseless eq");
    let undecided = "the fault is in the traits of one of these: `Caseless`, `Slot`";
    assert_eq!(shown(TiesAreEqual, "app::Pair", &[&room, &name]), undecided);
    assert_eq!(shown(TiesAreEqual, "app::Pair", &[]), undecided);

    let state = |cost| format!("State {{ cost: Caseless({cost:?}), item: 1 }}");
    assert_eq!(shown(OrdIsTotal, "app::keys::State", &[&state("a"), &state("b")]), "caseless ord");
}

#[test]
fn nothing_is_shown_where_unseen_code_may_be_at_fault() {
    for type_name in ["app::Tagged", "app::keys::Twice", "other::Slot", "dyn app::Key", "<", ""] {
        assert_eq!(shown(OrdIsTotal, type_name, &[]), "", "{type_name}");
    }
}
