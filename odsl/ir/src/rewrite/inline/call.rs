//! What the prelude's `CallLike` says of an op.

use crate::base::key::Key;
use crate::context::dialect::{Traits, dialect_of};
use crate::hook::{Cx, call_method};
use crate::{Datum, Ir, Op, Region, Result, SymbolTables, Value};

static CALL: Key = Key::new("CallLike");
static TARGET: Key = Key::new("CallTarget");

/// The body of `op`, if it is a function and no declaration.
pub(super) fn body_of(ir: &Ir<'_>, op: Op) -> Option<Region> {
    op.regions(ir).first().copied().filter(|body| !body.is_empty(ir) && op.lists(ir, &TARGET))
}

pub(super) fn is_function(ir: &Ir<'_>, op: Op) -> bool {
    body_of(ir, op).is_some()
}

/// An op that is `CallLike`.
#[derive(Clone, Copy)]
pub(super) struct Call(pub(super) Op);

impl Call {
    pub(super) fn of(ir: &Ir<'_>, op: Op) -> Option<Self> {
        op.lists(ir, &CALL).then_some(Self(op))
    }

    /// The calls that `function` makes, in the order of the text.
    pub(super) fn all_in(ir: &Ir<'_>, function: Op) -> Vec<Self> {
        let (mut calls, mut walk) = (Vec::new(), function.walk(ir));
        walk.next();
        while let Some(op) = walk.next() {
            calls.extend(Self::of(ir, op));
            if is_function(ir, op) || op.is(ir, Traits::SYMBOL_TABLE) {
                walk.skip_nested();
            }
        }
        calls
    }

    /// The function that is called, if that is known and has a body.
    pub(super) fn callee(self, ir: &Ir<'_>, tables: &mut SymbolTables) -> Result<Option<Op>> {
        static CALLED: Key = Key::new("called_symbol");
        let Datum::Attr(reference) = self.ask(ir, &CALLED, &[])? else { return Ok(None) };
        Ok(tables.resolve(ir, self.0, reference).filter(|&op| is_function(ir, op)))
    }

    pub(super) fn arguments(self, ir: &Ir<'_>) -> Result<Vec<Value>> {
        static ARGUMENTS: Key = Key::new("call_arguments");
        let Datum::List(items) = self.ask(ir, &ARGUMENTS, &[])? else { return Ok(Vec::new()) };
        let as_value = |item| if let Datum::Value(value) = item { Some(value) } else { None };
        Ok(items.into_iter().filter_map(as_value).collect())
    }

    pub(super) fn can_inline(self, ir: &Ir<'_>, callee: Op) -> Result<bool> {
        static CAN_INLINE: Key = Key::new("can_inline");
        Ok(self.ask(ir, &CAN_INLINE, &[callee.into()])? == Datum::Bool(true))
    }

    pub(super) fn jump_op(self, ir: &Ir<'_>) -> Result<Option<String>> {
        static JUMP: Key = Key::new("jump_op");
        self.op_name(ir, &JUMP)
    }

    pub(super) fn cast_op(self, ir: &Ir<'_>) -> Result<Option<String>> {
        static CAST: Key = Key::new("cast_op");
        self.op_name(ir, &CAST)
    }

    /// A call may name an op of a dialect that it does not import, which the context may lack.
    fn op_name(self, ir: &Ir<'_>, method: &Key) -> Result<Option<String>> {
        let Datum::Str(name) = self.ask(ir, method, &[])? else { return Ok(None) };
        Ok(ir.context().dialect(dialect_of(&name)).is_some().then_some(name))
    }

    fn ask(self, ir: &Ir<'_>, method: &Key, arguments: &[Datum]) -> Result<Datum> {
        call_method(&Cx::with_ir(ir), self.0.into(), method, arguments)
    }
}
