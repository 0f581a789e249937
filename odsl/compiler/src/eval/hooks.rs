//! The hooks of interpreted definitions. All of them share these few functions, which find their
//! plans in the payload that the dialect was registered with.

use std::any::Any;
use std::sync::Arc;

use odsl_ir::__private::{Call, Cx, Draft, OpDef, ParametricDef, Params};
use odsl_ir::{Datum, Op, OpKind, Result};
use smallvec::SmallVec;

use super::machine::{Ambient, Program};
use super::unit::Unit;
use super::value::{Native, Val};
use crate::model::{Definition, DefinitionId, DefinitionKind, FunctionId, Hooks, Method, ModuleId};

/// An interpreted dialect. Its definitions are in the order of its description.
pub(super) struct Payload {
    pub(super) unit: Arc<Unit>,
    pub(super) ops: Vec<DefinitionId>,
    pub(super) types: Vec<DefinitionId>,
    pub(super) attributes: Vec<DefinitionId>,
    /// The table of each extension.
    extensions: Vec<Vec<FunctionId>>,
}

impl Payload {
    pub(super) fn new(unit: Arc<Unit>, module: ModuleId) -> Self {
        let model = &unit.model;
        let [ops, types, attributes] =
            [DefinitionKind::Op, DefinitionKind::Type, DefinitionKind::Attribute]
                .map(|kind| model.definitions_of(module, kind).collect());
        let tables = model
            .extensions_of(module)
            .into_iter()
            .map(|it| it.methods.iter().map(|row| row.1).collect());
        let extensions = tables.collect();
        Self { unit, ops, types, attributes, extensions }
    }
}

/// Gives `$def` each hook whose condition holds, and lists the conditions.
macro_rules! attach {
    ($def:ident, $($hook:ident if $wanted:expr => $function:expr,)*) => {{
        $(let $def = if $wanted { $def.$hook($function) } else { $def };)*
        ($def, [$($wanted),*])
    }};
}

/// Also tells which hooks the op has.
pub(super) fn attach_to_op(def: OpDef, op: &Definition) -> (OpDef, [bool; 13]) {
    let hooks = &op.hooks;
    attach! {
        def,
        parse if hooks.parse.is_some() => |cx, parser, draft| {
            Callee::of_kind(cx, draft.kind()).run(|hooks| hooks.parse, Ambient::ParseOp(parser, draft))
        },
        print if hooks.print.is_some() => |cx, printer, op| {
            run_on(cx, op, |hooks| hooks.print, Ambient::PrintOp(printer))
        },
        replay if hooks.replay.is_some() => |cx, draft, op| {
            run_on(cx, op, |hooks| hooks.replay, Ambient::Draft(draft))
        },
        verify if hooks.verify.is_some() => |cx, op| {
            run_on(cx, op, |hooks| hooks.verify, Ambient::None)
        },
        verify_regions if hooks.verify_regions.is_some() => |cx, op| {
            run_on(cx, op, |hooks| hooks.verify_regions, Ambient::None)
        },
        verify_symbols if hooks.verify_symbols.is_some() => |cx, op| {
            run_on(cx, op, |hooks| hooks.verify_symbols, Ambient::None)
        },
        defaults if hooks.defaults.is_some() => |cx, draft| {
            Callee::of_kind(cx, draft.kind()).run(|hooks| hooks.defaults, Ambient::Draft(draft))
        },
        complete if hooks.complete.is_some() => |cx, draft| {
            Callee::of_kind(cx, draft.kind()).run(|hooks| hooks.complete, Ambient::Draft(draft))
        },
        bodies if hooks.bodies.is_some() => |cx, draft| {
            Callee::of_kind(cx, draft.kind()).run(|hooks| hooks.bodies, Ambient::Draft(draft))
        },
        names if hooks.names.is_some() => |cx, op, names| {
            run_on(cx, op, |hooks| hooks.names, Ambient::Names(names))
        },
        terminator_operands if hooks.terminator_operands.is_some() => |cx, draft, ops| {
            let callee = Callee::of_kind(cx, draft.kind());
            let (hook, ops) = (callee.hook(|hooks| hooks.terminator_operands), ops.into_val(cx));
            Ok(Native::from_val(cx, callee.run_with(hook, Ambient::Draft(draft), &[ops])?))
        },
        means if hooks.means.is_some() => |cx, op| {
            run_on(cx, op, |hooks| hooks.means, Ambient::None)
        },
        effects if hooks.effects.is_some() => |cx, op, effects| {
            run_on(cx, op, |hooks| hooks.effects, Ambient::Effects(effects))
        },
    }
}

/// Also tells which hooks the type or attribute has.
pub(super) fn attach_to_parametric(
    def: ParametricDef,
    defined: &Definition,
) -> (ParametricDef, [bool; 5]) {
    let hooks = &defined.hooks;
    attach! {
        def,
        parse if hooks.parse.is_some() => |cx, parser, params| {
            Callee::of_params(cx, params).run(|hooks| hooks.parse, Ambient::ParseParams(parser, params))
        },
        print if hooks.print.is_some() => |cx, printer, params| {
            Callee::of_params(cx, params).run(|hooks| hooks.print, Ambient::PrintParams(printer, params))
        },
        verify if hooks.verify.is_some() => |cx, params| {
            Callee::of_params(cx, params).run(|hooks| hooks.verify, Ambient::ReadParams(params))
        },
        complete if hooks.complete.is_some() => |cx, params| {
            Callee::of_params(cx, params).run(|hooks| hooks.complete, Ambient::WriteParams(params))
        },
        defaults if hooks.defaults.is_some() => |cx, params| {
            Callee::of_params(cx, params).run(|hooks| hooks.defaults, Ambient::WriteParams(params))
        },
    }
}

type Selector = fn(&Hooks) -> Option<FunctionId>;

fn run_on<'a, T: Native<'a>>(
    cx: &'a Cx<'a>,
    op: Op,
    hook: Selector,
    ambient: Ambient<'_, '_, '_>,
) -> Result<T> {
    let callee = Callee::of_kind(cx, op.kind(cx.ir_for_fields()?));
    Ok(T::from_val(cx, callee.run_with(callee.hook(hook), ambient, &[Val::Op(op)])?))
}

/// Runs any method.
pub(super) fn call(cx: &Cx<'_>, op: Op, call: Call<'_>) -> Result<Datum> {
    let callee = Callee::of_kind(cx, op.kind(cx.ir()?));
    let method = callee.definition.callable_methods().nth(call.position).expect(IN_TABLE);
    callee.run_method(method, Ambient::None, Some(op), call.arguments)?.to_datum()
}

/// Runs any named builder.
pub(super) fn build(cx: &Cx<'_>, draft: &mut Draft, call: Call<'_>) -> Result<()> {
    let callee = Callee::of_kind(cx, draft.kind());
    let builder = callee.definition.callable_builders().nth(call.position).expect(IN_TABLE);
    callee.run_method(builder, Ambient::Draft(draft), None, call.arguments).map(drop)
}

/// Runs any method of an extension.
pub(super) fn extend(cx: &Cx<'_>, call: Call<'_>) -> Result<Datum> {
    let (payload, index) = payload_of(call.payload);
    let program = payload.unit.program();
    let code = program.code(payload.extensions[index][call.position]);
    // Every decision tree takes just its op.
    if let [Datum::Op(op)] = *call.arguments {
        return program.run(cx, code, Ambient::None, &[Val::Op(op)])?.to_datum();
    }
    let args = call
        .arguments
        .iter()
        .zip(&code.locals)
        .map(|(arg, param)| Val::from_datum(cx, arg, &param.ty));
    program.run(cx, code, Ambient::None, &args.collect::<Result<SmallVec<[_; 4]>>>()?)?.to_datum()
}

#[inline]
fn payload_of(found: Option<(&(dyn Any + Send + Sync), usize)>) -> (&Payload, usize) {
    found
        .and_then(|(payload, index)| Some((payload.downcast_ref()?, index)))
        .expect("these hooks are registered only with a payload")
}

const IN_TABLE: &str = "the table was made from this definition";

/// The definition whose hook was called.
#[derive(Clone, Copy)]
struct Callee<'a> {
    cx: &'a Cx<'a>,
    program: Program<'a>,
    definition: &'a Definition,
}

impl<'a> Callee<'a> {
    #[inline]
    fn of_kind(cx: &'a Cx<'a>, kind: OpKind) -> Self {
        Self::find(cx, kind.payload(cx.context()), |payload| &payload.ops)
    }

    fn of_params(cx: &'a Cx<'a>, params: &Params) -> Self {
        let is_type = params.is_type(cx.context());
        Self::find(cx, params.payload(cx.context()), |payload| {
            if is_type { &payload.types } else { &payload.attributes }
        })
    }

    #[inline]
    fn find(
        cx: &'a Cx<'a>,
        found: Option<(&'a (dyn Any + Send + Sync), usize)>,
        table: impl FnOnce(&Payload) -> &[DefinitionId],
    ) -> Self {
        let (payload, index) = payload_of(found);
        let program = payload.unit.program();
        Self { cx, program, definition: &program.model[table(payload)[index]] }
    }

    #[inline]
    fn hook(self, hook: Selector) -> FunctionId {
        hook(&self.definition.hooks).expect("a hook is attached only if it has a plan")
    }

    #[inline]
    fn run(self, hook: Selector, ambient: Ambient<'_, '_, '_>) -> Result<()> {
        self.run_with(self.hook(hook), ambient, &[]).map(drop)
    }

    #[inline]
    fn run_with(
        self,
        function: FunctionId,
        ambient: Ambient<'_, '_, '_>,
        args: &[Val<'a>],
    ) -> Result<Val<'a>> {
        self.program.run(self.cx, self.program.code(function), ambient, args)
    }

    fn run_method(
        self,
        method: &Method,
        ambient: Ambient<'_, '_, '_>,
        op: Option<Op>,
        args: &[Datum],
    ) -> Result<Val<'a>> {
        let params = &method.signature.params;
        let args = args.iter().zip(params).map(|(arg, (_, ty))| Val::from_datum(self.cx, arg, ty));
        let args = op.map(|op| Ok(Val::Op(op))).into_iter().chain(args);
        self.run_with(method.function, ambient, &args.collect::<Result<SmallVec<[_; 4]>>>()?)
    }
}
