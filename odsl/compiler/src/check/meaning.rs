//! What an op computes, and which ops hold the constants that come of it.

use super::Checker;
use super::expr::{check_as, check_boxed, check_expr, convert, expected_sort};
use super::layout::{Layout, layout_of};
use super::member::op_named;
use super::name::check_name;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::model::primitive::Primitive;
use crate::model::{Arity, FieldKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, ExprKind, Ident, MemberKind, StmtKind};
use crate::syntax::walk::{Node, walk};
use crate::typed::{Expr, Kind};

/// The last `means` of a definition.
pub(super) fn check_meaning<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
) -> Checked<Option<Expr>> {
    let Some((block, scope)) =
        layout.last(|it| if let MemberKind::Means(block) = it { Some(block) } else { None })
    else {
        return Ok(None);
    };
    let is_plain = |field: &ast::Field, arity: &Arity| match field.kind {
        FieldKind::Result => *arity == Arity::Single,
        kind => matches!(kind, FieldKind::Operand | FieldKind::Attr),
    };
    if let Some(field) = layout.fields.iter().find(|it| !is_plain(it.ast, &it.model.arity)) {
        let message =
            "a meaning is for an op with single results, and with no regions or successors";
        return Err(cx.report(
            Diagnostic::error("misplaced", block.span, message)
                .label(field.model.span, "this is in the way"),
        ));
    }
    let mut inside = scope.clone();
    inside.is_meaning = true;
    let meaning = check_as(cx, block, &inside, &Ty::Unit)?;
    let given = assigned_names(block);
    let mut results = layout.indices(FieldKind::Result).map(|index| &layout.fields[index].model);
    if let Some(result) =
        results.find(|it| !given.contains(&&*it.name)).filter(|_| !cx.reporter.has_error())
    {
        let error = Diagnostic::error(
            "missing-result",
            block.span,
            format!("this meaning never gives `{}` a value", result.name),
        );
        return Err(cx.report(
            error.label(result.span, "declared here").help(format!("add `{} = ...;`", result.name)),
        ));
    }

    Ok(Some(meaning))
}

fn assigned_names(block: &ast::Expr) -> Vec<&str> {
    let mut names = Vec::new();
    walk(Node::Expr(block), |node, _| {
        if let Node::Expr(ast::Expr { kind: ExprKind::Block { stmts, .. }, .. }) = node {
            names.extend(stmts.iter().filter_map(|stmt| match &stmt.kind {
                StmtKind::Assign { result, .. } => Some(&*result.text),
                _ => None,
            }));
        }
        true
    });
    names
}

/// `poison if condition;` and its kin.
pub(super) fn check_verdict<'a>(
    cx: &mut Checker<'a>,
    word: &Ident,
    condition: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    expect_meaning(
        cx,
        word.span,
        format!("`{} if` can stand only in a `means`", word.text),
        scope,
    )?;
    let verdict = match &*word.text {
        "poison" => Primitive::Poison,
        "undefined" => Primitive::Undefined,
        "inexact" => Primitive::Inexact,
        _ => Primitive::Unfolded,
    };
    let then = Box::new(Kind::Primitive(verdict, Vec::new()).at(Ty::Unit, word.span));
    Ok(Kind::If { condition: check_boxed(cx, condition, scope, &Ty::Bool)?, then, otherwise: None }
        .at(Ty::Unit, word.span))
}

/// `result = value;`
pub(super) fn check_assignment<'a>(
    cx: &mut Checker<'a>,
    name: &Ident,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    expect_meaning(
        cx,
        name.span,
        "only the results of a `means` are assigned; a `let` never changes".into(),
        scope,
    )?;
    let layout = cx.layouts.around(scope).cloned().expect("a meaning is a member");
    let index = cx.field_named(&layout, name)?;
    if layout.fields[index].model.kind != FieldKind::Result {
        return Err(cx.error("wrong-kind", name.span, format!("`{}` is no result", name.text)));
    }
    let result =
        check_name(cx, name, name.span, &Scope::of(scope.module).inside(scope.owner), None)?;
    let value = check_expr(cx, value, scope, None)?.unwrapped();
    let (give, ty) = match &value.ty {
        Ty::Int | Ty::BigInt => (Primitive::GiveInt, Ty::BigInt),
        Ty::Float | Ty::ApFloat => (Primitive::GiveFloat, Ty::ApFloat),
        Ty::Bool => (Primitive::GiveBool, Ty::Bool),
        Ty::Value => (Primitive::GiveSame, Ty::Value),
        Ty::Tuple(_) => (Primitive::GiveComplex, Ty::Tuple(vec![Ty::ApFloat; 2])),
        other => {
            return Err(expected_sort(
                cx,
                "a number, a pair of floats or an operand",
                other,
                value.span,
            ));
        }
    };
    Ok(Kind::Primitive(give, vec![result, convert(cx, value, &ty)?]).at(Ty::Unit, name.span))
}

fn expect_meaning(cx: &mut Checker, span: Span, message: String, scope: &Scope) -> Checked<()> {
    if scope.is_meaning { Ok(()) } else { Err(cx.error("misplaced", span, message)) }
}

/// `constants a.b, c.d;`
pub(super) fn check_constants<'a>(
    cx: &mut Checker<'a>,
    ops: &'a [ast::Expr],
    scope: &Scope<'a>,
) -> Checked<()> {
    for op in ops {
        if scope
            .pass
            .map_or(cx.model[scope.module].is_library, |it| cx.model[it].module != scope.module)
        {
            let message =
                "only a dialect, or whoever declares a pass, says what holds its constants";
            return Err(cx.error("header", op.span, message.into()));
        }
        let id = op_named(cx, op, scope)?;
        let layout = layout_of(cx, id)?;
        let count = |kind| layout.indices(kind).count();
        let is_constant = layout.traits.iter().any(|&it| cx.model[it].full_name == "ConstantLike");
        if !is_constant
            || count(FieldKind::Attr) == 0
            || count(FieldKind::Operand) != 0
            || count(FieldKind::Result) != 1
        {
            let message = format!("`{}` cannot hold constants", cx.model[id].full_name);
            let note =
                "that takes a `ConstantLike` op with an attribute, one result and no operands";
            return Err(cx.report(Diagnostic::error("wrong-kind", op.span, message).note(note)));
        }
        match scope.pass {
            Some(pass) => cx.model[pass].constants.push(id),
            None => cx.model[scope.module].constants.push(id),
        }
    }
    Ok(())
}
