//! The limits on how far one item may expand.

use std::mem;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// How deep expressions may nest, counting through classes, fragments and calls.
const MAX_DEPTH: usize = 400;
/// How many nodes one item may expand to, counting each call at the size of its function.
const MAX_NODES: usize = 500_000;
/// How many `if`s may stand in one another's `else`, where there is another way.
pub(crate) const LONGEST_CHAIN: usize = 64;

/// How much has been expanded for the current item.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meter {
    pub(super) depth: usize,
    deepest: usize,
    nodes: usize,
}

/// How deep and how large something is, with the functions that it calls.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    depth: usize,
    nodes: usize,
}

impl Cost {
    pub(super) const NODE: Cost = Cost { depth: 1, nodes: 1 };

    /// Of a list that becomes a chain of `if`s or `and`s, each inside the one before.
    pub(crate) fn chain(links: usize) -> Cost {
        Cost { depth: links, nodes: 0 }
    }

    pub(crate) fn without_depth(self) -> Cost {
        Cost { depth: 0, ..self }
    }
}

impl Meter {
    /// Fails past a limit, with a diagnostic only the first time.
    pub(super) fn charge(&mut self, span: Span, cost: Cost) -> Result<(), Option<Box<Diagnostic>>> {
        if self.nodes > MAX_NODES {
            return Err(None);
        }
        self.nodes += cost.nodes;
        self.deepest = self.deepest.max(self.depth + cost.depth);
        let message = if self.depth + cost.depth > MAX_DEPTH {
            format!("this nests deeper than the limit of {MAX_DEPTH}")
        } else if self.nodes > MAX_NODES {
            format!("this expands past the limit of {MAX_NODES} nodes")
        } else {
            return Ok(());
        };
        self.nodes = MAX_NODES + 1;
        let note = "classes, constraints, fragments and calls count at their full size";
        Err(Some(Box::new(Diagnostic::error("limit", span, message).note(note))))
    }

    /// Starts counting afresh at the current depth, and gives the count so far.
    pub(super) fn restart(&mut self) -> Meter {
        mem::replace(self, Meter { depth: self.depth, deepest: self.depth, nodes: 0 })
    }

    /// Goes back to the count that `restart` gave, and says what was used since.
    pub(super) fn resume(&mut self, outer: Meter) -> Cost {
        let inner = mem::replace(self, outer);
        Cost { depth: inner.deepest - outer.depth, nodes: inner.nodes }
    }
}
