//! What a pass says of types, of ops and of its options. Each clause becomes a function of one of those.

use std::slice;

use odsl_ir::__private::Duty;

use crate::check::Checker;
use crate::check::constant::docs_of;
use crate::check::expr::{check_as, check_pinned, convert};
use crate::check::pattern::check_pattern;
use crate::check::quote::quote_expr;
use crate::check::scope::{Closure, Entity, Scope, application};
use crate::check::stmt::check_stmts;
use crate::diagnostic::Diagnostic;
use crate::model::pass::{self, Ops};
use crate::model::{ClauseId, DefinitionKind, Known, ModuleId, Ty};
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Legality, PassClause};
use crate::syntax::one_line;
use crate::typed::{Clause, Expr, Kind, Literal, Local, Read};

/// A clause, but for where it stands.
struct Said {
    duty: Duty,
    ops: Ops,
    source: String,
    subject: (Local, Ty),
    answer: Expr,
}

pub(in crate::check) fn check_clause<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    clause: &'a PassClause,
    scope: &Scope<'a>,
) -> Checked<()> {
    let said = match clause {
        PassClause::Option(_) => Vec::new(),
        PassClause::Convert { pattern, value } => vec![check_convert(cx, pattern, value, scope)?],
        PassClause::Legality { verdict, ops, condition } => {
            let check = |op| check_legality(cx, *verdict, op, condition.as_ref(), scope);
            Vec::from_iter(ops.iter().map(check)).into_iter().collect::<Checked<_>>()?
        }
        PassClause::Require(stmt) => {
            let (stmts, _) = check_stmts(cx, slice::from_ref(stmt), scope);
            vec![Said {
                duty: Duty::Require,
                ops: Ops::All,
                source: one_line(cx.env.sources.text(stmt.span)),
                subject: (cx.local("unused", Ty::Type, scope).0, Ty::Type),
                answer: Kind::Block(stmts, None).at(Ty::Unit, stmt.span),
            }]
        }
    };
    let (pass, docs) = (scope.pass.ok_or(Stop::Reported)?, docs_of(cx, &item.docs, scope));
    for Said { duty, ops, source, subject, answer } in said {
        cx.program.clauses.push(Clause { id: ClauseId(cx.model.clauses.len()), subject, answer });
        let (module, docs, span) = (scope.module, docs.clone(), item.span);
        cx.model.clauses.push(pass::Clause {
            module,
            pass,
            docs,
            span,
            source,
            duty,
            ops,
            function: None,
        });
    }
    Ok(())
}

fn check_convert<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Said> {
    let (span, optional) = (value.span, Ty::Type.optional());
    let test = check_pattern(cx, pattern, scope, &Ty::Type)?;
    let ty = matched_ty(cx, pattern, scope)?;
    let (it, inner) = cx.local("it", ty.clone(), scope);
    let converted = check_pinned(cx, value, &inner, Some(&Ty::Type))?;
    let subject = Read::Local(it.id).at(ty.clone(), pattern.span).converted(&Ty::Type);
    let answer = Kind::If {
        condition: Box::new(subject.wrapped(|subject| Kind::Is(subject, Box::new(test)), Ty::Bool)),
        then: Box::new(convert(cx, converted, &Ty::Type)?.converted(&optional)),
        otherwise: Some(Box::new(
            Literal::Absent.at(Ty::Never.optional(), span).converted(&optional),
        )),
    };
    let source =
        format!("convert {} => {};", quote_expr(cx, pattern, scope), quote_expr(cx, value, scope));
    Ok(Said {
        duty: Duty::Convert,
        ops: Ops::All,
        source,
        subject: (it, ty),
        answer: answer.at(optional, span),
    })
}

/// What is known of a type that matches `pattern`.
fn matched_ty<'a>(cx: &mut Checker<'a>, pattern: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Ty> {
    let Closure { expr, scope } = scope.follow(pattern);
    match &application(expr).0.kind {
        ExprKind::Binary(BinaryOp::Where, first, _) => matched_ty(cx, first, &scope),
        ExprKind::Defined(kind @ DefinitionKind::Type, name) => {
            cx.defined(*kind, name, &scope).map(|id| cx.model.ty_of(id))
        }
        _ => Ok(Ty::Type),
    }
}

fn check_legality<'a>(
    cx: &mut Checker<'a>,
    verdict: Legality,
    named: &'a ast::Expr,
    condition: Option<&'a ast::Expr>,
    scope: &Scope<'a>,
) -> Checked<Said> {
    let ops = ops_named(cx, named, scope)?;
    let ty = if let Ops::Known(known) = ops { Ty::Known(Box::new(Ty::Op), known) } else { Ty::Op };
    let (op, inner) = cx.local("self", ty.clone(), scope);
    let answer = match condition {
        Some(condition) => check_as(cx, condition, &inner, &Ty::Bool)?,
        None => Literal::Bool(true).at(Ty::Bool, named.span),
    };
    let (word, duty) = match verdict {
        Legality::Illegal => ("illegal", Duty::Illegal),
        Legality::Legal if condition.is_some() => ("legal", Duty::LegalIf),
        Legality::Legal => ("legal", Duty::Legal),
        Legality::Retype => ("retype", Duty::Retype),
    };
    let condition = condition.map(|it| format!(" if {}", quote_expr(cx, it, scope)));
    let source =
        format!("{word} {}{};", quote_expr(cx, named, scope), condition.unwrap_or_default());
    Ok(Said { duty, ops, source, subject: (op, ty), answer })
}

fn ops_named<'a>(cx: &mut Checker<'a>, named: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Ops> {
    let Closure { expr, scope } = scope.follow(named);
    match (cx.callee(expr, &scope), &expr.kind) {
        (_, ExprKind::Wildcard) => Ok(Ops::All),
        (Some(Entity::Op(id)), _) => Ok(Ops::Known(Known::Definition(id))),
        (Some(Entity::Template(_, _, Some(id))), _) if cx.model[id].subject.is_none() => {
            Ok(Ops::Known(Known::Trait(id)))
        }
        (_, ExprKind::Name(name))
            if let Some(id) =
                cx.model.modules.iter().position(|it| it.name == name.text && !it.is_library) =>
        {
            let help = format!("add `import {};`", name.text);
            let missing = || {
                Diagnostic::error(
                    "unknown-name",
                    name.span,
                    format!("`{}` is not imported here", name.text),
                )
            };
            let is_in_sight = cx.module_named(&name.text, &scope).is_some();
            is_in_sight
                .then_some(Ops::Dialect(ModuleId(id)))
                .ok_or_else(|| cx.report(missing().help(help)))
        }
        (None, ExprKind::Name(name)) => {
            let dialects = cx
                .model
                .modules
                .iter()
                .filter(|it| !it.is_library)
                .map(|it| it.name.clone())
                .collect();
            Err(cx.unknown_item("dialect or trait", name, &scope, dialects))
        }
        _ => Err(cx.expected_item("an op", expr, &scope)),
    }
}
