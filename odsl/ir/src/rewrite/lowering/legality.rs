//! Which ops a lowering must take away, leaves alone, or only gives other types.

use crate::base::intern::FastMap;
use crate::context::dialect::pass::{Duty, PassDef};
use crate::hook::Leftovers;
use crate::hook::pass::Clauses;
use crate::{Context, Ir, Op, OpKind, Result};

pub(super) struct Legality<'ctx> {
    ctx: &'ctx Context,
    pass: &'static PassDef,
    clauses: FastMap<(OpKind, Duty), Clauses<'ctx>>,
}

impl<'ctx> Legality<'ctx> {
    pub(super) fn new(ctx: &'ctx Context, pass: &'static PassDef) -> Self {
        Self { ctx, pass, clauses: FastMap::default() }
    }

    pub(super) fn is_legal(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        Ok(self.holds(Duty::Legal, ir, leftovers, op)?
            || self.holds(Duty::LegalIf, ir, leftovers, op)?)
    }

    pub(super) fn is_illegal(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        Ok(self.holds(Duty::Illegal, ir, leftovers, op)? && !self.is_legal(ir, leftovers, op)?)
    }

    pub(super) fn is_retyped(
        &mut self,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        self.holds(Duty::Retype, ir, leftovers, op)
    }

    fn holds(
        &mut self,
        duty: Duty,
        ir: &Ir<'_>,
        leftovers: &mut Leftovers,
        op: Op,
    ) -> Result<bool> {
        let kind = op.kind(ir);
        let clauses = self
            .clauses
            .entry((kind, duty))
            .or_insert_with(|| self.pass.clauses(self.ctx, kind, duty));
        if clauses.is_empty() {
            return Ok(false);
        }
        leftovers.lend(ir, |it| clauses.hold(&it.0, op)).map_err(|error| op.blame(ir, error))
    }
}
