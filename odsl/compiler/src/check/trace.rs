//! A record of how the checker resolved each name, for editors.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Checker;
use super::scope::Scope;
use crate::source::Span;

/// What was found out about a name. A declaration is known by the span of its own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    /// It is a word of the language, such as `index`, even if a field has the same name.
    BuiltIn,
    /// It stands for this item.
    Item(Span),
    /// It was looked for among the members, cases or forms of this item.
    LookedUpIn(Span),
    /// It stands among the parents of a definition, and brings in this class.
    Inherits(Span),
}

/// One name can have many facts, since a class is checked wherever it is used. The default trace
/// keeps none.
#[derive(Default)]
pub(crate) struct Trace(pub(crate) Option<RefCell<BTreeSet<(Span, Fact)>>>);

impl Trace {
    pub(super) fn note(&self, name: Span, fact: Fact) {
        if let Some(facts) = &self.0 {
            facts.borrow_mut().insert((name, fact));
        }
    }
}

impl Checker<'_> {
    /// Notes that `name` is looked for in the definition that `scope` lies in, if there is one.
    pub(super) fn trace_member(&self, name: Span, scope: &Scope) {
        if let Some(owner) = scope.owner {
            self.trace.note(name, Fact::LookedUpIn(self.model[owner].span));
        }
    }
}
