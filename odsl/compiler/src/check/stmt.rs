//! Statements: bindings, loops, rules and tables.

use super::Checker;
use super::describe::describe;
use super::expr::{
    check_as, check_ascribed, check_boxed, check_expr, check_list, check_settled, check_text,
    expected_sort,
};
use super::meaning::{check_assignment, check_verdict};
use super::name::{check_subject, project};
use super::pattern::check_pattern;
use super::scope::{Meaning, Scope};
use super::types::resolve_ty;
use crate::diagnostic::Diagnostic;
use crate::model::Ty;
use crate::source::Span;
use crate::stage::{Checked, Cost, LONGEST_CHAIN, Stage, counted, listing};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Ident, StmtKind};
use crate::typed::{Binding, Blame, Expr, Kind, Message, Require, Row, Stmt, Table};

/// The statements that have no error, and the scope after them.
pub(super) fn check_stmts<'a>(
    cx: &mut Checker<'a>,
    stmts: &'a [ast::Stmt],
    scope: &Scope<'a>,
) -> (Vec<Stmt>, Scope<'a>) {
    let (mut checked, mut scope) = (Vec::new(), scope.clone());
    for stmt in stmts {
        match (cx.nested(stmt.span, |cx| check_stmt(cx, stmt, &mut scope)), &stmt.kind) {
            (Ok(stmt), _) => checked.push(stmt),
            (Err(_), StmtKind::Let { binding, .. }) => scope = scope.hiding(binding_names(binding)),
            (Err(_), _) => {}
        }
    }
    (checked, scope)
}

fn check_stmt<'a>(
    cx: &mut Checker<'a>,
    stmt: &'a ast::Stmt,
    scope: &mut Scope<'a>,
) -> Checked<Stmt> {
    Ok(match &stmt.kind {
        StmtKind::Let { binding, ty, value } => {
            let value = check_let(cx, ty.as_ref(), value, scope)?;
            let (binding, after) = check_binding(cx, binding, &value.ty, scope)?;
            *scope = after;
            Stmt::Let(binding, value)
        }
        StmtKind::Require(rule) => Stmt::Require(check_require(cx, rule, false, scope)?),
        StmtKind::For { binding, list, body } => {
            let list = check_list(cx, list, scope, None)?;
            let (binding, inner) = check_binding(cx, binding, list.ty.item(), scope)?;
            Stmt::For(binding, list, check_stmts(cx, body, &inner).0)
        }
        StmtKind::Verdict { word, condition } => {
            Stmt::Run(check_verdict(cx, word, condition, scope)?)
        }
        StmtKind::Assign { result, value } => {
            Stmt::Run(check_assignment(cx, result, value, scope)?)
        }
        StmtKind::Table(table) => Stmt::Table(check_table(cx, table, scope)?),
        StmtKind::Expr(expr) => {
            let value = check_expr(cx, expr, scope, None)?;
            if !matches!(value.ty.item(), Ty::Unit | Ty::Term) {
                let message = format!("this {} is not used", cx.model.show(&value.ty));
                let mut diagnostic = Diagnostic::error("unused", expr.span, message);
                if value.ty == Ty::Bool {
                    diagnostic = diagnostic.help("put `require` before it to make it a rule");
                }
                return Err(cx.report(diagnostic));
            }
            Stmt::Run(value)
        }
    })
}

pub(super) fn check_let<'a>(
    cx: &mut Checker<'a>,
    ty: Option<&ast::Ty>,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    match ty {
        Some(ty) => resolve_ty(cx, ty, scope).and_then(|ty| check_ascribed(cx, value, scope, ty)),
        None => check_settled(cx, value, scope, None),
    }
}

/// Declares a local for a value of type `ty`, or one for each of its parts.
pub(super) fn check_binding<'a>(
    cx: &mut Checker<'a>,
    binding: &'a ast::Binding,
    ty: &Ty,
    scope: &Scope<'a>,
) -> Checked<(Binding, Scope<'a>)> {
    match binding {
        ast::Binding::Name(name) => {
            let (local, scope) = cx.local(&name.text, ty.clone(), scope);
            Ok((Binding::Name(local), scope))
        }
        ast::Binding::Tuple(names, span) => {
            let (mut parts, mut scope) = (Vec::new(), scope.clone());
            for (name, ty) in names.iter().zip(tuple_of(cx, names.len(), ty, *span)?) {
                let (part, after) = check_binding(cx, name, ty, &scope)?;
                parts.push(part);
                scope = after;
            }
            Ok((Binding::Tuple(parts, *span), scope))
        }
    }
}

/// Lets the names of `binding` stand for `value` or its parts, with no local between.
pub(super) fn bind_constants<'a>(
    cx: &mut Checker<'a>,
    binding: &'a ast::Binding,
    value: Expr,
    scope: &Scope<'a>,
) -> Checked<Scope<'a>> {
    match binding {
        ast::Binding::Name(name) => Ok(scope.with(&name.text, Meaning::Constant(value))),
        ast::Binding::Tuple(names, span) => {
            tuple_of(cx, names.len(), &value.ty, *span)?;
            let tuple = Expr { span: *span, ..value }.unwrapped();
            names.iter().enumerate().try_fold(scope.clone(), |scope, (position, name)| {
                let part = match &tuple.kind {
                    Kind::Tuple(parts) => parts[position].clone(),
                    _ => project(tuple.clone(), position),
                };
                bind_constants(cx, name, part, &scope)
            })
        }
    }
}

/// The types of the members of a tuple that must have `count` of them.
fn tuple_of<'t>(cx: &mut Checker, count: usize, ty: &'t Ty, span: Span) -> Checked<&'t [Ty]> {
    match ty.content() {
        Ty::Tuple(types) if types.len() == count => Ok(types),
        other => Err(expected_sort(cx, &format!("a tuple of {count}"), other, span)),
    }
}

/// In a format, `at next` means the next token even if a member has that name.
pub(super) fn check_require<'a>(
    cx: &mut Checker<'a>,
    rule: &'a ast::Require,
    is_in_format: bool,
    scope: &Scope<'a>,
) -> Checked<Require> {
    let condition = check_as(cx, &rule.condition, scope, &Ty::Bool)?;
    let message = match &rule.message {
        Some(text) => Message::Written(check_text(cx, text, scope)?),
        None => Message::Quoted(check_evidence(cx, &rule.condition, scope)?),
    };
    let blame = match &rule.at {
        None => Blame::Here,
        Some(ast::Expr { kind: ExprKind::Name(name), span })
            if name.text == "next" && (is_in_format || !cx.names_value(name, scope)) =>
        {
            Blame::Next(*span)
        }
        Some(op) => Blame::Op(check_boxed(cx, op, scope, &Ty::Op)?),
    };
    let note = rule.note.as_deref().map(|(text, at)| {
        let at = at.as_ref().map(|op| check_as(cx, op, scope, &Ty::Op)).transpose()?;
        if let Blame::Next(span) = blame {
            return Err(cx.error(
                "misplaced",
                span,
                "an error at the next token takes no note".into(),
            ));
        }
        Ok(Box::new((check_text(cx, text, scope)?, at)))
    });
    Ok(Require { condition, message, note: note.transpose()?, blame })
}

/// The values that make a rule fail, each with whether it is a mere name.
fn check_evidence<'a>(
    cx: &mut Checker<'a>,
    condition: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Vec<(Expr, bool)>> {
    let mut operands = Vec::new();
    deciding_operands(condition, &mut operands);
    operands.retain(|operand| match &operand.kind {
        ExprKind::Name(name) => {
            scope.get(&name.text).is_some() || cx.member(&name.text, scope).is_some()
        }
        _ => true,
    });
    let check = |it: &'a ast::Expr| {
        Ok((check_expr(cx, it, scope, None)?, matches!(it.kind, ExprKind::Name(_))))
    };
    operands.into_iter().map(check).collect()
}

fn check_table<'a>(
    cx: &mut Checker<'a>,
    ast::Table { head, rows }: &'a ast::Table,
    scope: &Scope<'a>,
) -> Checked<Table> {
    cx.charge(head.span, Cost::chain(rows.len().min(LONGEST_CHAIN)))?;
    let [keys, values] = [&head.keys, &head.values].map(|cells| {
        cells.iter().map(|it| check_subject(cx, it, scope)).collect::<Checked<Vec<_>>>()
    });
    let mut table =
        Table { head: head.span, keys: keys?, values: values?, rows: Vec::new(), supported: None };
    table.rows = rows.iter().filter_map(|row| check_row(cx, &table, row, scope).ok()).collect();
    if head.keys.len() == 1 && table.rows.len() == rows.len() && rows.len() <= LONGEST_CHAIN {
        let keys: Vec<_> = rows.iter().map(|row| describe(cx, &row.keys[0], scope)).collect();
        table.supported = Some(listing(&keys, "or"));
    }
    Ok(table)
}

fn check_row<'a>(
    cx: &mut Checker<'a>,
    table: &Table,
    row: &'a ast::Row,
    scope: &Scope<'a>,
) -> Checked<Row> {
    if (row.keys.len(), row.values.len()) != (table.keys.len(), table.values.len()) {
        let (left, right) = (counted(table.keys.len(), "column"), table.values.len());
        let message = format!("each row needs {left} before `=>` and {right} after it");
        return Err(cx.error("bad-table", row.span, message));
    }
    let keys =
        row.keys.iter().zip(&table.keys).map(|(cell, key)| check_pattern(cx, cell, scope, &key.ty));
    let keys = keys.collect::<Checked<_>>()?;
    let values = row.values.iter().zip(&table.values).map(|(cell, column)| {
        Ok((check_pattern(cx, cell, scope, &column.ty)?, describe(cx, cell, scope)))
    });
    Ok(Row { keys, values: values.collect::<Checked<_>>()? })
}

/// Collects the operands that were surely evaluated if `condition` came out false.
fn deciding_operands<'a>(condition: &'a ast::Expr, operands: &mut Vec<&'a ast::Expr>) {
    match &condition.kind {
        ExprKind::Binary(BinaryOp::Or, left, right) => {
            deciding_operands(left, operands);
            deciding_operands(right, operands);
        }
        ExprKind::Binary(BinaryOp::Implies, _, only) | ExprKind::Binary(BinaryOp::And, only, _) => {
            deciding_operands(only, operands);
        }
        ExprKind::Not(inner) => match &inner.kind {
            ExprKind::Binary(BinaryOp::Is | BinaryOp::In, left, _) => operands.push(left),
            ExprKind::Call(..) => deciding_operands(inner, operands),
            _ => {}
        },
        ExprKind::Binary(BinaryOp::Is | BinaryOp::In, left, _) => operands.push(left),
        ExprKind::Binary(_, left, right) => {
            operands.push(left);
            // The right side may lean on the left for the enum of its cases.
            if !matches!(right.kind, ExprKind::List(_) | ExprKind::Binary(BinaryOp::BitOr, ..)) {
                operands.push(right);
            }
        }
        ExprKind::Call(_, args) => {
            let values = args.iter().map(|arg| &arg.value);
            operands.extend(values.filter(|value| {
                matches!(value.kind, ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Index(..))
            }));
        }
        _ => {}
    }
}

pub(super) fn binding_names(binding: &ast::Binding) -> Vec<&Ident> {
    match binding {
        ast::Binding::Name(name) => vec![name],
        ast::Binding::Tuple(parts, _) => parts.iter().flat_map(binding_names).collect(),
    }
}
