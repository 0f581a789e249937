//! Which ops a lowering must take away, leaves alone, or only gives other types.

use crate::context::dialect::KindMap;
use crate::context::dialect::pass::{Duty, PassDef};
use crate::hook::Leftovers;
use crate::hook::pass::Clauses;
use crate::{Context, Ir, Op, OpKind, Result};

pub(super) struct Legality<'ctx> {
    ctx: &'ctx Context,
    pass: &'static PassDef,
    clauses: KindMap<Duties<'ctx>>,
}

/// What a pass says of one kind of op.
struct Duties<'ctx> {
    is_always_legal: bool,
    legal_if: Clauses<'ctx>,
    illegal: Clauses<'ctx>,
    retype: Clauses<'ctx>,
}

impl<'ctx> Legality<'ctx> {
    pub(super) fn new(ctx: &'ctx Context, pass: &'static PassDef) -> Self {
        Self { ctx, pass, clauses: KindMap::default() }
    }

    pub(super) fn is_legal(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        self.duties(op.kind(ir)).is_legal(ir, leftovers, op)
    }

    pub(super) fn is_illegal(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        let duties = self.duties(op.kind(ir));
        Ok(holds(&duties.illegal, ir, leftovers, op)? && !duties.is_legal(ir, leftovers, op)?)
    }

    pub(super) fn is_retyped(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        holds(&self.duties(op.kind(ir)).retype, ir, leftovers, op)
    }

    #[inline]
    fn duties(&mut self, kind: OpKind) -> &Duties<'ctx> {
        let clauses = |duty| self.pass.clauses(self.ctx, kind, duty);
        self.clauses.get_or_insert_with(kind, || Duties {
            is_always_legal: !clauses(Duty::Legal).is_empty(),
            legal_if: clauses(Duty::LegalIf),
            illegal: clauses(Duty::Illegal),
            retype: clauses(Duty::Retype),
        })
    }
}

impl Duties<'_> {
    fn is_legal(&self, ir: &Ir<'_>, leftovers: &mut Leftovers, op: Op) -> Result<bool> {
        Ok(self.is_always_legal || holds(&self.legal_if, ir, leftovers, op)?)
    }
}

#[inline]
fn holds(clauses: &Clauses<'_>, ir: &Ir<'_>, leftovers: &mut Leftovers, op: Op) -> Result<bool> {
    if clauses.is_empty() {
        return Ok(false);
    }
    leftovers.lend(ir, |it| clauses.hold(&it.0, op)).map_err(|error| op.blame(ir, error))
}
