//! Quotes source with the arguments of classes and the variables of loops filled in.

use super::Checker;
use super::scope::{Meaning, Scope};
use crate::source::{Span, with_plain_spacing};
use crate::syntax::ast::{BinaryOp, Expr, ExprKind};
use crate::syntax::walk::{Node, walk};
use crate::typed::{Kind, Literal};

/// How many arguments one quotation fills in. Each may mention several others in turn.
const MAX_FILLED: usize = 256;

/// The text of `node`, which lies at `span`. Its later lines are indented as if the first were not.
pub(super) fn quote_node<'a>(
    cx: &Checker<'a>,
    node: Node<'a>,
    span: Span,
    scope: &Scope<'a>,
) -> String {
    let text = fill_in(cx, node, span, scope, &mut { MAX_FILLED });
    let before = &cx.env.sources.file_text(span.file)[..span.start as usize];
    let line = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
    let indent = &line[..line.len() - line.trim_start().len()];
    let lines = text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
    with_plain_spacing(&lines.collect::<Vec<_>>().join("\n"))
}

pub(super) fn quote_expr<'a>(cx: &Checker<'a>, expr: &'a Expr, scope: &Scope<'a>) -> String {
    quote_node(cx, Node::Expr(expr), expr.span, scope)
}

fn fill_in<'a>(
    cx: &Checker<'a>,
    root: Node<'a>,
    span: Span,
    scope: &Scope<'a>,
    budget: &mut usize,
) -> String {
    let mut edits = Vec::new();
    walk(root, |node, bound| {
        let Node::Expr(expr) = node else { return true };
        let text = match &expr.kind {
            ExprKind::Name(name) if !bound.contains(&name.text.as_str()) => {
                given_text(cx, &name.text, scope, expr.span == span, budget)
            }
            ExprKind::Binary(..) => {
                number(expr, scope, bound, &mut { MAX_FILLED }).map(|value| value.to_string())
            }
            _ => None,
        };
        let goes_inside = text.is_none();
        edits.extend(text.map(|text| (expr.span, text)));
        goes_inside
    });
    edits.sort();

    let (mut filled, mut rest) = (String::new(), span);
    for (place, text) in edits {
        // A tree that was lowered from Rust may have parts that lie elsewhere.
        if place.file == rest.file && rest.start <= place.start && place.end <= rest.end {
            filled.extend([cx.env.sources.text(Span { end: place.start, ..rest }), &text]);
            rest.start = place.end;
        }
    }
    filled + cx.env.sources.text(rest)
}

/// What was given for `name`, in parentheses if an operator beside it could take it apart.
fn given_text<'a>(
    cx: &Checker<'a>,
    name: &str,
    scope: &Scope<'a>,
    stands_alone: bool,
    budget: &mut usize,
) -> Option<String> {
    let given = match scope.get(name)? {
        Meaning::Argument(given, _) => given,
        Meaning::Constant(value) => {
            return match &value.kind {
                Kind::Literal(Literal::Bool(value)) => Some(value.to_string()),
                Kind::Literal(Literal::Int(value)) => Some(value.to_string()),
                Kind::Literal(Literal::Str(value)) => Some(format!("{value:?}")),
                _ => None,
            };
        }
        _ => return None,
    };
    *budget = budget.checked_sub(1)?;
    if let ExprKind::Name(next) = &given.expr.kind {
        let text = given_text(cx, &next.text, &given.scope, stands_alone, budget);
        return text.or_else(|| Some(next.text.clone()));
    }
    let text = fill_in(cx, Node::Expr(given.expr), given.expr.span, &given.scope, budget);
    let has_operator =
        matches!(given.expr.kind, ExprKind::Binary(..) | ExprKind::Not(_) | ExprKind::Cast(..));
    let needs_parentheses = has_operator && !stands_alone && text.parse::<i64>().is_err();
    Some(if needs_parentheses { format!("({text})") } else { text })
}

/// The value of plain arithmetic on numbers and arguments, so that `RANK + 2` reads as `4`.
fn number(expr: &Expr, scope: &Scope, bound: &[&str], budget: &mut usize) -> Option<i64> {
    *budget = budget.checked_sub(1)?;
    match &expr.kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Name(name) if !bound.contains(&name.text.as_str()) => {
            match scope.get(&name.text)? {
                Meaning::Argument(given, _) => number(given.expr, &given.scope, &[], budget),
                Meaning::Constant(value) => match value.kind {
                    Kind::Literal(Literal::Int(value)) => Some(value),
                    _ => None,
                },
                _ => None,
            }
        }
        ExprKind::Binary(op, left, right) => {
            let operation = match op {
                BinaryOp::Add => i64::checked_add,
                BinaryOp::Subtract => i64::checked_sub,
                BinaryOp::Multiply => i64::checked_mul,
                _ => return None,
            };
            operation(number(left, scope, bound, budget)?, number(right, scope, bound, budget)?)
        }
        _ => None,
    }
}
