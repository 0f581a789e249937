//! Finds the rules that never get their turn.

use std::collections::{HashMap, HashSet};

use crate::check::Checker;
use crate::check::scope::{Entity, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::rule::{OpShape, Shape};
use crate::model::{Arity, DefinitionId, FieldKind, Known, Model};
use crate::stage::Reporter;
use crate::syntax::ast::{self, BinaryOp, ExprKind};
use crate::typed::rule::Rule;

/// Warns of each rule whose rows are all covered by earlier rules that are sure to fire.
pub(super) fn lint_forestalled(rules: &[Rule], model: &Model, reporter: &mut Reporter) {
    let mut sure = HashMap::<_, Vec<&Rule>>::new();
    // What a loop or a class stamps out may be needless for one op, and of use for another.
    let (mut forestalled, mut useful) = (Vec::new(), HashSet::new());
    for rule in rules {
        let declared = &model[rule.id];
        let earlier =
            sure.entry((declared.module, declared.pass, declared.left.known)).or_default();
        let covering =
            |row| earlier.iter().copied().find(|it| it.rows.iter().any(|wider| wider.covers(row)));
        match rule.rows.iter().map(covering).collect::<Option<Vec<_>>>() {
            Some(winners) => forestalled.push((declared, &model[winners[0].id])),
            None => _ = useful.insert(declared.span),
        }
        earlier.extend(rule.is_sure.then_some(rule));
    }
    for (rule, winner) in forestalled.into_iter().filter(|it| useful.insert(it.0.span)) {
        let warning = Diagnostic::warning(
            "never-fires",
            rule.span,
            format!("rule `{}` can never fire", rule.name),
        );
        reporter.report(
            warning
                .label(winner.span, "this one fires first, on all that it matches")
                .help("put the narrower rule first"),
        );
    }
}

/// Whether a rule without conditions plainly fires on all that its left side matches.
pub(super) fn is_sure<'a>(
    cx: &Checker<'a>,
    left: &OpShape,
    right: &'a ast::Expr,
    scope: &Scope<'a>,
) -> bool {
    // Where all values have one type, no replacement can have another.
    has_one_type(cx, left) && is_plain(cx, right, scope)
}

fn has_one_type(cx: &Checker, op: &OpShape) -> bool {
    fn holds_in(cx: &Checker, shape: &Shape) -> bool {
        match shape {
            Shape::Named(_, inner) => holds_in(cx, inner),
            Shape::ResultOf(op) => has_one_type(cx, op),
            _ => true,
        }
    }
    matches!(op.known, Known::Definition(id) if is_uniform(cx, id))
        && op.parts.iter().all(|part| holds_in(cx, &part.1))
}

fn is_uniform(cx: &Checker, id: DefinitionId) -> bool {
    let owner = &cx.program[id];
    let Some(result) = owner.indices(FieldKind::Result).next() else { return false };
    let mut values = owner.indices(FieldKind::Operand).chain(owner.indices(FieldKind::Result));
    values.all(|index| {
        owner.fields[index].model.arity == Arity::Single && owner.share_a_type(index, result)
    })
}

/// Whether nothing in it can fail.
fn is_plain<'a>(cx: &Checker<'a>, right: &'a ast::Expr, scope: &Scope<'a>) -> bool {
    match &right.kind {
        ExprKind::Name(_) | ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_) => true,
        ExprKind::Negate(inner) => is_plain(cx, inner, scope),
        ExprKind::List(items) => items.iter().all(|item| is_plain(cx, item, scope)),
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply, left, right) => {
            is_plain(cx, left, scope) && is_plain(cx, right, scope)
        }
        ExprKind::Call(callee, args) => {
            let is_maker = match cx.callee(callee, scope) {
                Some(Entity::Op(id)) => is_uniform(cx, id),
                _ => {
                    matches!(&callee.kind, ExprKind::Name(name) if name.text == "constant" && args.len() == 1)
                }
            };
            is_maker && args.iter().all(|arg| is_plain(cx, &arg.value, scope))
        }
        _ => false,
    }
}
