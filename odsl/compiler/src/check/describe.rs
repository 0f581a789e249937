//! Puts patterns into words, for messages and documentation.

use super::Checker;
use super::call::bind_args;
use super::layout::Member;
use super::quote::quote_expr;
use super::scope::{Closure, Entity, Meaning, Scope, application};
use crate::stage::{Stage, listing};
use crate::syntax::ast::{self, Applied, BinaryOp, Dim, ExprKind, Piece, ShapedKind};
use crate::syntax::one_line;

/// How many names are opened before the rest are left as they are.
const MAX_OPENED: usize = 24;

/// Arguments that are used twice double the alternatives with each class.
const MAX_OPTIONS: usize = 1024;

/// What would match, as it reads after "must be".
pub(super) fn describe<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
) -> String {
    describe_within(cx, pattern, scope, &mut { MAX_OPENED })
}

fn describe_within<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> String {
    let mut options = Vec::new();
    collect_options(cx, pattern, scope, budget, &mut options);
    listing(&options, "or")
}

fn collect_options<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    budget: &mut usize,
    options: &mut Vec<String>,
) {
    if options.len() == MAX_OPTIONS {
        return;
    }
    let Closure { expr, scope } = scope.follow(pattern);
    if let Some((opened, called)) = open_name(cx, expr, &scope, budget) {
        return match called {
            Some(text) => options.push(spell_called(cx, text, &opened.scope, budget)),
            None => collect_options(cx, opened.expr, &opened.scope, budget, options),
        };
    }
    let text = match &expr.kind {
        ExprKind::Binary(BinaryOp::BitOr, left, right) => {
            collect_options(cx, left, &scope, budget, options);
            return collect_options(cx, right, &scope, budget, options);
        }
        ExprKind::Wildcard => "anything".to_owned(),
        ExprKind::Binary(op @ (BinaryOp::Where | BinaryOp::In), first, rest) => {
            let word = if *op == BinaryOp::In { "in" } else { "where" };
            format!(
                "{} {word} `{}`",
                describe_within(cx, first, &scope, budget),
                spell_filled(cx, rest, &scope)
            )
        }
        ExprKind::Binary(BinaryOp::BitAnd, left, right) => {
            let left = describe_within(cx, left, &scope, budget);
            format!("{left} and {}", describe_within(cx, right, &scope, budget))
        }
        ExprKind::List(items) if items.len() == 1 => {
            format!("a list whose items are {}", describe_within(cx, &items[0], &scope, budget))
        }
        ExprKind::Applied(Applied::Type, inner) => describe_within(cx, inner, &scope, budget),
        _ => format!("`{}`", spell_pattern(cx, expr, &scope, budget)),
    };
    options.push(text);
}

/// The pattern behind a constraint or a type variable, with the constraint's `called` text.
fn open_name<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> Option<(Closure<'a>, Option<&'a ast::Text>)> {
    let (callee, args) = application(expr);
    let opened = if let ExprKind::Name(name) = &expr.kind
        && scope.get(&name.text).is_none()
        && let Some((layout, Member::Variable(index))) = cx.member(&name.text, scope)
        && let Some(pattern) = &layout.variables[index]
    {
        (pattern.clone(), None)
    } else if let Entity::Constraint(constraint, home) = cx.callee(callee, scope)? {
        let inner = bind_args(cx, &constraint.params, &home, args, expr.span, scope).ok()?;
        (inner.close(&constraint.pattern), constraint.called.as_ref())
    } else {
        return None;
    };
    *budget = budget.checked_sub(1)?;
    Some(opened)
}

fn spell_called<'a>(
    cx: &mut Checker<'a>,
    text: &'a ast::Text,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> String {
    let mut words = String::new();
    for piece in &text.pieces {
        let is_in_code = words.matches('`').count() % 2 == 1;
        words += &match piece {
            Piece::Text(text) => text.clone(),
            Piece::Hole(expr) if is_in_code || !is_pattern_param(expr, scope) => {
                spell_part(cx, expr, scope, budget)
            }
            Piece::Hole(expr) => describe_within(cx, expr, scope, budget),
        };
    }
    words
}

/// Like `spell_pattern`, in parentheses if it has alternatives.
fn spell_part<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> String {
    match spell_pattern(cx, pattern, scope, budget) {
        text if text.contains(" | ") && !text.starts_with('(') => format!("({text})"),
        text => text,
    }
}

fn spell_filled<'a>(cx: &Checker<'a>, expr: &'a ast::Expr, scope: &Scope<'a>) -> String {
    one_line(&quote_expr(cx, expr, scope))
}

/// The pattern as source, with arguments in place of parameters.
fn spell_pattern<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> String {
    let Closure { expr, scope } = scope.follow(pattern);
    if let Some((opened, None)) = open_name(cx, expr, &scope, budget) {
        return spell_pattern(cx, opened.expr, &opened.scope, budget);
    }
    match &expr.kind {
        ExprKind::Name(name) => match scope.get(&name.text) {
            Some(Meaning::Argument(given, _)) => {
                spell_pattern(cx, given.expr, &given.scope, budget)
            }
            _ => name.text.clone(),
        },
        ExprKind::Binary(BinaryOp::BitOr, left, right) => {
            let left = spell_pattern(cx, left, &scope, budget);
            format!("{left} | {}", spell_pattern(cx, right, &scope, budget))
        }
        ExprKind::Shaped { kind, dims, element } => {
            let mut parts = if dims.is_none() { vec!["*".to_owned()] } else { Vec::new() };
            for dim in dims.iter().flatten() {
                parts.push(match dim {
                    Dim::One(size) => spell_part(cx, size, &scope, budget),
                    Dim::Rest(_, span) => cx.spell(*span),
                });
            }
            parts.push(spell_part(cx, element, &scope, budget));
            let keyword = match kind {
                ShapedKind::Vector => "vector",
                ShapedKind::Tensor => "tensor",
                ShapedKind::MemRef => "memref",
            };
            format!("{keyword}<{}>", parts.join(" x "))
        }
        _ => spell_filled(cx, expr, &scope),
    }
}

fn is_pattern_param(expr: &ast::Expr, scope: &Scope) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if matches!(scope.get(&name.text), Some(Meaning::Argument(_, None))))
}
