//! Types that other crates cannot name, which keep them from calling or overriding hidden methods.

use crate::check::{Answers, Audit};

#[derive(Clone, Copy)]
pub struct Hook;

pub(crate) const HOOK: Hook = Hook;

#[derive(Clone, Copy)]
pub struct Asking<'a>(pub(crate) &'a Audit);

pub struct TraitAnswers(pub(crate) Answers);
