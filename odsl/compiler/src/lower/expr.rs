//! Lowers expressions.
//!
//! A draft has no IR values. It has their types, and maybe their names. So the type of a lowered
//! expression is its own, except that one of those may stand in wherever that has `value`.

use odsl_ir::DYNAMIC;

use super::Lowering;
use super::body::{Key, OP, Subject};
use super::call::{
    add_op, construct, fill_op, lower_args, lower_free_call, lower_own_call, lower_primitive,
    lower_recursion,
};
use super::coerce::{
    coerce, lower_case_of, lower_conversion, lower_declared, lower_narrowing, map_optional, unify,
};
use super::control::{lower_arms, lower_each, lower_fold, lower_match, lower_or_else};
use super::field::field_of;
use super::format::place::read_in;
use super::pattern::{test, test_among, test_equal};
use super::stmt::{lower_block, lower_stmts};
use super::variable::read_variable;
use crate::model::plan::{Comparison, Each, Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::ShapedKind;
use crate::typed::{self, Kind, Let, Literal, Read};

/// What should stand for an IR value, where a draft has a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Types,
    /// The values themselves in a builder, and their names in a parser.
    Values,
}

impl Want {
    /// What it takes to make a `ty`.
    pub(super) fn of(ty: &Ty) -> Self {
        if ty.has(&Ty::Value) || ty.has(&Ty::Operand) { Want::Values } else { Want::Types }
    }

    /// For something that must go together with a value of type `other`.
    pub(super) fn beside(self, other: &Ty) -> Self {
        if self == Want::Values { self } else { Want::of(other) }
    }
}

pub(super) fn lower_expr(cx: &mut Lowering, expr: &typed::Expr) -> Checked<Typed> {
    lower_for(cx, expr, Want::Types)
}

pub(super) fn lower_as(cx: &mut Lowering, expr: &typed::Expr, ty: &Ty) -> Checked<Expr> {
    let value = lower_for(cx, expr, Want::of(ty))?;
    coerce(cx, value, ty, expr.span)
}

/// With nothing standing in for anything.
pub(super) fn lower_exact(cx: &mut Lowering, expr: &typed::Expr) -> Checked<Expr> {
    lower_as(cx, expr, &expr.ty)
}

pub(super) fn lower_for(cx: &mut Lowering, expr: &typed::Expr, want: Want) -> Checked<Typed> {
    let want = if want == Want::Values { Want::of(&expr.ty) } else { want };
    match &expr.kind {
        // Nobody wrote these, so they do not count as nesting.
        Kind::Convert(value) => lower_conversion(cx, value, &expr.ty, want),
        Kind::Ascribe(value) => Ok(lower_as(cx, value, &expr.ty)?.of(expr.ty.clone())),
        _ => cx.nested(expr.span, |cx| lower_kind(cx, expr, want)),
    }
}

fn lower_kind(
    cx: &mut Lowering,
    typed::Expr { kind, ty, span }: &typed::Expr,
    want: Want,
) -> Checked<Typed> {
    let plan = match kind {
        Kind::Literal(literal) => lower_literal(literal),
        Kind::Text(pieces) => {
            let pieces =
                pieces.iter().map(|piece| lower_expr(cx, piece).and_then(|it| shown(cx, it)));
            Expr::joined(pieces.collect::<Checked<Vec<_>>>()?)
        }
        Kind::Read(read, name) => return lower_read(cx, read, ty, want, *name),
        Kind::Convert(_) | Kind::Ascribe(_) => unreachable!("the caller lowers these"),
        Kind::Narrow(value, known) => lower_narrowing(cx, value, *known, ty.content())?,
        Kind::CaseOf(value, id) => lower_case_of(cx, value, *id)?,
        Kind::Declared(value, id) => lower_declared(cx, value, *id, ty)?,
        Kind::List(items) => {
            let items = items.iter().map(|item| Ok((lower_for(cx, item, want)?, item.span)));
            let items = items.collect::<Checked<_>>()?;
            let (items, ty) = unify(cx, items)?;
            return Ok(Expr::List(ty.clone(), items).of(ty.list()));
        }
        Kind::Tuple(items) => {
            let parts =
                items.iter().map(|item| lower_for(cx, item, want).map(|it| (it.expr, it.ty)));
            let (parts, types) = parts.collect::<Checked<_>>()?;
            return Ok(Expr::Tuple(parts).of(Ty::Tuple(types)));
        }
        Kind::Project(tuple, position) => return Ok(project(lower_expr(cx, tuple)?, *position)),
        Kind::FieldOf(owner, kind, field) => {
            let owner = lower_exact(cx, owner)?;
            return field_of(cx, *kind, owner, field);
        }
        Kind::Index(list, position) => {
            let (name, list) = (Expr::text(cx.spell(list.span)), lower_for(cx, list, want)?);
            let item = Primitive::Item.on([list.expr, lower_exact(cx, position)?, name]);
            return Ok(item.of(list.ty.item().clone()));
        }
        Kind::Slice { list, from, to } => {
            return cx.lazily(|cx| {
                let list = lower_for(cx, list, want)?;
                let list = if to.is_none() { cx.body.keep("items", list) } else { list };
                let (len, slice) = match list.ty {
                    Ty::Str => (Primitive::StrLen, Primitive::StrSlice),
                    _ => (Primitive::Len, Primitive::Slice),
                };
                let from = from.as_ref().map_or(Ok(Expr::Int(0)), |it| lower_exact(cx, it))?;
                let to = match to {
                    Some(to) => lower_exact(cx, to)?,
                    None => len.on([list.expr.clone()]),
                };
                Ok(slice.on([list.expr, from, to]).of(list.ty))
            });
        }
        Kind::Shaped { kind, dims, element } => lower_shaped(cx, *kind, dims.as_deref(), element)?,
        Kind::Not(operand) => lower_exact(cx, operand)?.negated(),
        Kind::And(left, right) => {
            lower_exact(cx, left)?.and(cx.lazy_test(|cx| lower_exact(cx, right))?)
        }
        Kind::Or(left, right) => {
            lower_exact(cx, left)?.or(cx.lazy_test(|cx| lower_exact(cx, right))?)
        }
        Kind::Compare(how, left, right) => {
            let first = lower_expr(cx, left)?;
            let second = lower_for(cx, right, Want::of(&first.ty))?;
            match how {
                Comparison::Equal | Comparison::NotEqual => {
                    test_equal(cx, (first, left.span), (second, right.span))?
                        .negated_if(*how == Comparison::NotEqual)
                }
                _ => first.expr.compare(*how, second.expr),
            }
        }
        Kind::Has(optional) => lower_expr(cx, optional)?.expr.into_presence(),
        Kind::IsEmpty(value) => {
            let Typed { expr, ty } = lower_expr(cx, value)?;
            match ty {
                Ty::List(_) => expr.has_items().negated(),
                _ if cx.body.subject == Subject::Parsed && !cx.body.is_replay => {
                    Primitive::IsEmptyRegion.on([expr])
                }
                _ => Primitive::Blocks.on([expr]).has_items().negated(),
            }
        }
        Kind::OrElse(optional, fallback) => return lower_or_else(cx, optional, fallback, want),
        Kind::Is(subject, pattern) => {
            let subject = lower_expr(cx, subject)?;
            cx.lazy_test(|cx| test(cx, pattern, &subject))?
        }
        Kind::In(item, among) => {
            let value = lower_expr(cx, item)?;
            cx.lazy_test(|cx| test_among(cx, value, item.span, among))?
        }
        Kind::Primitive(primitive, args) => return lower_primitive(cx, *primitive, args, ty, want),
        Kind::Each { how, binding, list, filters, body } => {
            return lower_each(cx, *how, binding, list, filters, body, want);
        }
        Kind::Fold { total, start, binding, list, step } => {
            return cx.lazily(|cx| lower_fold(cx, total, start, binding, list, step, want));
        }
        Kind::If { condition, then, otherwise } => {
            let mut arms = vec![(lower_exact(cx, condition)?, &**then)];
            arms.extend(otherwise.as_deref().map(|value| (Expr::Bool(true), value)));
            return lower_arms(cx, arms, None, want);
        }
        Kind::Match(subject, arms) => return cx.lazily(|cx| lower_match(cx, subject, arms, want)),
        Kind::Block(stmts, tail) => {
            return cx.lazily(|cx| lower_block(cx, stmts, tail.as_deref(), want));
        }
        Kind::Build { arguments, types, stmts } => {
            return cx.lazily(|cx| {
                let terms = Primitive::StartBody.on([lower_exact(cx, types)?]).of(Ty::Term.list());
                cx.body.define(arguments, terms);
                lower_stmts(cx, stmts)?;
                Ok(Primitive::FinishBody.on([]).of(Ty::Body))
            });
        }
        Kind::Call(function, args) => return lower_free_call(cx, function, args, want, *span),
        Kind::Recurse(key, args) => return lower_recursion(cx, *key, args, ty),
        Kind::OwnCall(function, args) => lower_own_call(cx, function, args, *span)?,
        Kind::Extern(id, args) => Expr::Extern(*id, lower_args(cx, args)?),
        Kind::Method { op, name, args } => Expr::Method {
            op: Box::new(lower_exact(cx, op)?),
            name: odsl_ir::__private::Key::intern(name),
            args: lower_args(cx, args)?,
            result: ty.clone(),
        },
        Kind::Construct(id, arguments) if cx.model[*id].kind == DefinitionKind::Op => {
            add_op(cx, *id, arguments, ty)?
        }
        Kind::Update(op, arguments) => {
            let start = Primitive::StartCopy.on([lower_exact(cx, op)?]);
            fill_op(cx, start, arguments, ty)?
        }
        Kind::Splice(region, exits, jump) => Primitive::Splice.on([
            lower_exact(cx, region)?,
            lower_exact(cx, exits)?,
            Expr::key(&cx.model[*jump].full_name),
        ]),
        Kind::Construct(id, arguments) => construct(cx, *id, arguments)?,
    };
    Ok(plan.of(ty.clone()))
}

fn lower_literal(literal: &Literal) -> Expr {
    match literal {
        Literal::Unit => Expr::Unit,
        Literal::Bool(value) => Expr::Bool(*value),
        Literal::Int(value) => Expr::Int(*value),
        Literal::Float(value) => Expr::Float(value.to_bits()),
        Literal::Str(text) => Expr::text(text),
        Literal::Scalar(ty) => Expr::Scalar(*ty),
        Literal::Map(text) => Primitive::AsMap.on([Primitive::PooledAttr.on([Expr::key(text)])]),
        Literal::Absent => Expr::Absent(Ty::Never),
    }
}

fn lower_read(cx: &mut Lowering, read: &Read, ty: &Ty, want: Want, span: Span) -> Checked<Typed> {
    let program = cx.program;
    match (read, cx.body.subject) {
        (Read::Local(id), _) => cx.body.named(*id).ok_or(Stop::Unavailable(span)),
        (Read::Let(member), _) => read_let(cx, member),
        (Read::Owner, Subject::Finished(_)) => Ok(OP.of(ty.clone())),
        (Read::Owner, _) | (_, Subject::Detached) => Err(Stop::Unavailable(span)),
        (Read::Place(owner, place), _) => read_in(cx, &program[*owner], *place, want, span),
        (Read::Variable(owner, index), _) => read_variable(cx, &program[*owner], *index, span),
    }
}

/// A member `let` is worked out where it is first needed.
pub(super) fn read_let(cx: &mut Lowering, Let { index, name, value }: &Let) -> Checked<Typed> {
    if let Some(local) = cx.body.cached(Key::Let(*index)) {
        return Ok(cx.body.read(local));
    }
    let value = if cx.body.is_in_loop() {
        let value = cx.lazily(|cx| lower_expr(cx, value))?;
        cx.body.once_for_all_turns(Key::LazyLet(*index), name, value)
    } else {
        lower_expr(cx, value)?
    };
    Ok(cx.body.remember(Key::Let(*index), name, value))
}

pub(super) fn project(Typed { expr, ty }: Typed, position: usize) -> Typed {
    let Ty::Tuple(mut parts) = ty else { unreachable!("only a tuple has numbered members") };
    expr.project(position).of(parts.swap_remove(position))
}

/// A value as a piece of a message.
pub(super) fn shown(cx: &mut Lowering, value: Typed) -> Checked<Expr> {
    Ok(match with_case_names(cx, value)?.expr {
        Expr::Int(number) if number != DYNAMIC => Expr::text(number.to_string()),
        expr => expr,
    })
}

/// At run time the case of an enum is only a number.
fn with_case_names(cx: &mut Lowering, value: Typed) -> Checked<Typed> {
    fn holds_cases(ty: &Ty) -> bool {
        match ty {
            Ty::List(item) | Ty::Optional(item) => holds_cases(item),
            _ => matches!(ty, Ty::Enum(_)),
        }
    }
    match value.ty {
        Ty::Enum(id) => Ok(Primitive::CaseName.on([Expr::Enum(id), value.expr]).of(Ty::Str)),
        Ty::List(_) if holds_cases(&value.ty) => cx.each(Each::Map, "case", value, with_case_names),
        Ty::Optional(_) if holds_cases(&value.ty) => map_optional(cx, value, with_case_names),
        _ => Ok(value),
    }
}

fn lower_shaped(
    cx: &mut Lowering,
    kind: ShapedKind,
    dims: Option<&[typed::Expr]>,
    element: &typed::Expr,
) -> Checked<Expr> {
    let mut runs = Vec::new();
    for dim in dims.unwrap_or_default() {
        match (lower_exact(cx, dim)?, &dim.ty, runs.last_mut()) {
            (size, Ty::Int, Some(Expr::List(_, sizes))) => sizes.push(size),
            (size, Ty::Int, _) => runs.push(Expr::List(Ty::Int, vec![size])),
            (sizes, ..) => runs.push(sizes),
        }
    }
    let shape = runs.into_iter().reduce(|left, right| Primitive::Concat.on([left, right]));
    let shape = shape.unwrap_or(Expr::List(Ty::Int, Vec::new()));
    let (element, no_attr) = (lower_exact(cx, element)?, || Expr::Absent(Ty::Attr));
    let ranked =
        |shape: Expr| if dims.is_some() { shape.present() } else { Expr::Absent(Ty::Int.list()) };
    Ok(match kind {
        ShapedKind::Vector => {
            Primitive::VectorType.on([shape, element, Expr::List(Ty::Bool, Vec::new())])
        }
        ShapedKind::Tensor => Primitive::TensorType.on([ranked(shape), element, no_attr()]),
        ShapedKind::MemRef => {
            Primitive::MemRefType.on([ranked(shape), element, no_attr(), no_attr()])
        }
    })
}
