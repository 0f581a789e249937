//! Sketches the structure of patterns.

use super::Checker;
use super::layout::Member;
use super::scope::{Closure, Entity, Scope, application};
use super::types::scalar_type;
use super::variable::Kind;
use crate::model::sketch::Sketch;
use crate::syntax::ast::{self, BinaryOp, Dim, ExprKind};

/// How many nodes are looked at before the rest are left as source.
const MAX_NODES: usize = 256;

const FAMILIES: [&str; 8] =
    ["integer", "float", "vector", "tensor", "memref", "complex", "tuple", "function"];

impl<'a> Checker<'a> {
    pub(super) fn sketch(&mut self, pattern: &Closure<'a>) -> Sketch {
        self.sketch_within(pattern.expr, &pattern.scope, &mut { MAX_NODES })
    }

    fn sketch_within(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> Sketch {
        let Closure { expr, scope } = scope.follow(pattern);
        let sketch = budget.checked_sub(1).and_then(|left| {
            *budget = left;
            self.sketch_known(expr, &scope, budget)
        });
        sketch.unwrap_or_else(|| Sketch::Other(self.spell(expr.span)))
    }

    fn sketch_known(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> Option<Sketch> {
        let mut part = |this: &mut Self, part| this.sketch_within(part, scope, budget);
        Some(match &expr.kind {
            ExprKind::Wildcard => Sketch::Any,
            ExprKind::Binary(BinaryOp::BitOr, left, right) => {
                let choices =
                    [part(self, left), part(self, right)].into_iter().flat_map(|it| match it {
                        Sketch::AnyOf(choices) => choices,
                        choice => vec![choice],
                    });
                Sketch::AnyOf(choices.collect())
            }
            ExprKind::Binary(BinaryOp::BitAnd, left, right) => {
                both(part(self, left), part(self, right))
            }
            ExprKind::Binary(BinaryOp::Where, first, condition) => {
                let condition = self.spell(condition.span);
                let test = condition.strip_prefix("is_").and_then(|it| it.strip_suffix("(it)"));
                let other = || Sketch::Other(format!("_ where {condition}"));
                let condition = match FAMILIES.iter().find(|family| test == Some(family)) {
                    Some(family) => Sketch::Family(family),
                    None if matches!(test, Some("signless" | "signed" | "unsigned")) => {
                        both(Sketch::Family("integer"), other())
                    }
                    None => other(),
                };
                both(part(self, first), condition)
            }
            ExprKind::Shaped { kind, dims, element } => Sketch::Shaped {
                kind: *kind,
                sizes: dims.as_ref().and_then(|dims| {
                    let sizes = |dim: &'a Dim| match dim {
                        Dim::One(size) => listed_sizes(size, scope),
                        Dim::Rest(..) => None,
                    };
                    dims.iter().map(sizes).collect()
                }),
                element: Box::new(part(self, element)),
                source: self.spell(expr.span),
            },
            ExprKind::Defined(kind, name) => {
                Sketch::Defined(self.defined(*kind, name, scope).ok()?)
            }
            _ => return self.sketch_named(expr, scope, budget),
        })
    }

    fn sketch_named(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        budget: &mut usize,
    ) -> Option<Sketch> {
        let (callee, args) = application(expr);
        match (&callee.kind, args) {
            (ExprKind::Defined(kind, name), _) => {
                let id = self.defined(*kind, name, scope).ok()?;
                return Some(both(Sketch::Defined(id), Sketch::Other(self.spell(expr.span))));
            }
            (ExprKind::Name(name), [only]) if name.text == "type" => {
                let (layout, index) = self.value_field(&only.value, scope)?;
                return Some(Sketch::SameAs(layout.fields[index].model.name.clone()));
            }
            (ExprKind::Name(name), []) if scope.get(&name.text).is_none() => {
                if let Some(ty) = scalar_type(&name.text) {
                    return Some(Sketch::Scalar(ty));
                } else if name.text == "attr" {
                    return Some(Sketch::Any);
                } else if let Some((layout, Member::Variable(index))) =
                    self.member(&name.text, scope)
                    && let Kind::Type(own) = &layout.variables[index].kind
                {
                    let own = self.sketch_within(own.expr, &own.scope, budget);
                    return Some(Sketch::Variable(name.text.clone(), Box::new(own)));
                }
            }
            _ => {}
        }
        let Entity::Constraint(constraint, home) = self.callee(callee, scope)? else { return None };
        let inner = self.bind_args(&constraint.params, &home, args, expr.span, scope).ok()?;
        Some(self.sketch_within(&constraint.pattern, &inner, budget))
    }
}

fn both(left: Sketch, right: Sketch) -> Sketch {
    match (left, right) {
        (Sketch::Any, only) | (only, Sketch::Any) => only,
        (Sketch::AllOf(mut parts), last) => {
            parts.push(last);
            Sketch::AllOf(parts)
        }
        (left, right) => Sketch::AllOf(vec![left, right]),
    }
}

/// The numbers in a pattern such as `4 | 8`.
fn listed_sizes<'a>(pattern: &'a ast::Expr, scope: &Scope<'a>) -> Option<Vec<i64>> {
    let mut sizes = Vec::new();
    let mut pending = vec![scope.follow(pattern)];
    for _ in 0..MAX_NODES {
        let Some(Closure { expr, scope }) = pending.pop() else { return Some(sizes) };
        match &expr.kind {
            ExprKind::Int(size) => sizes.push(*size),
            ExprKind::Binary(BinaryOp::BitOr, left, right) => {
                pending.extend([scope.follow(right), scope.follow(left)]);
            }
            _ => return None,
        }
    }
    None
}
