//! Keeps what rules have worked out about symbols and dominance in step with edits.

use std::mem;

use crate::context::dialect::Traits;
use crate::hook::Leftovers;
use crate::{Edit, Ir, Name, Op};

/// The edits since the last refresh, as far as they matter.
#[derive(Default)]
pub(in crate::rewrite) struct Staleness {
    /// False until a rule has worked anything out. Under most passes none ever does.
    is_listening: bool,
    has_changed_flow: bool,
    /// A symbol may have another name.
    has_changed_symbols: bool,
    /// A table, a symbol with its name, and whether that came or went.
    moves: Vec<(Op, Op, Name, bool)>,
}

impl Staleness {
    #[inline]
    pub(in crate::rewrite) fn hear(&mut self, ir: &Ir<'_>, edit: Edit) {
        if self.is_listening {
            self.note(ir, edit);
        }
    }

    fn note(&mut self, ir: &Ir<'_>, edit: Edit) {
        let (Edit::Attached(op) | Edit::Changed(op) | Edit::Detaching(op)) = edit else {
            self.has_changed_flow |= matches!(edit, Edit::Block(_));
            return;
        };
        self.has_changed_flow |= op.has_control(ir) && !op.successors(ir).is_empty();
        if !op.is(ir, Traits::SYMBOL) {
            return;
        }
        match (edit, op.parent_op(ir).zip(op.symbol_name(ir))) {
            (Edit::Changed(_), _) => self.has_changed_symbols = true,
            (_, Some((table, name))) => {
                self.moves.push((table, op, name, edit == Edit::Attached(op)))
            }
            (_, None) => {}
        }
    }

    /// Drops or mends what the edits have made wrong.
    #[inline]
    pub(in crate::rewrite) fn refresh(&mut self, leftovers: &mut Leftovers) {
        if self.is_listening {
            self.mend(leftovers);
        } else if leftovers.has_analyses() {
            // The edits that followed the first analysis went unheard.
            leftovers.forget_dominance();
            leftovers.forget_symbols();
            self.is_listening = true;
        }
    }

    fn mend(&mut self, leftovers: &mut Leftovers) {
        if mem::take(&mut self.has_changed_flow) {
            leftovers.forget_dominance();
        }
        if mem::take(&mut self.has_changed_symbols) {
            leftovers.forget_symbols();
        }
        for (table, op, name, is_inside) in self.moves.drain(..) {
            if let Some(tables) = leftovers.symbol_tables() {
                tables.update(table, name, op, is_inside);
            }
        }
    }
}
