//! Works out the types that a parser did not read, and what a builder was not given.

use super::format::Target;
use super::layout::Layout;
use super::report::Checked;
use super::scope::{Closure, Entity, Scope, application};
use super::{Checker, Typed};
use crate::model::plan::Expr;
use crate::model::primitive::Primitive;
use crate::model::{Arity, FieldKind, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Applied, BinaryOp, Dim, ExprKind, MemberKind};

/// The types of a field, as worked out from others.
pub(super) struct Inferred {
    pub(super) types: Typed,
    pub(super) span: Span,
    /// Whether the verifier makes sure that a valid op has just these.
    pub(super) is_exact: bool,
}

impl<'a> Checker<'a> {
    /// Hands `take` each field whose types can be found, in an order that works.
    pub(super) fn infer_types(
        &mut self,
        layout: &Layout<'a>,
        mut take: impl FnMut(&mut Self, usize, Inferred) -> Checked<()>,
    ) -> Checked<()> {
        let mut unknown: Vec<_> =
            layout.indices(FieldKind::Operand).chain(layout.indices(FieldKind::Result)).collect();
        loop {
            unknown.retain(|&index| !self.body.certain.contains(&Target::Types(index)));
            let mut progressed = false;
            for &index in &unknown {
                if let Some(inferred) = self.infer_field(layout, index)? {
                    take(self, index, inferred)?;
                    self.body.learn(Target::Types(index));
                    progressed = true;
                }
            }
            if !progressed {
                return Ok(());
            }
        }
    }

    /// Gives the draft the types, unless it has some.
    pub(super) fn complete_types(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        inferred: Inferred,
    ) -> Checked<()> {
        let may_have = self.body.possible.contains(&Target::Types(index));
        let may_fail = match &inferred.types.expr {
            Expr::Primitive(Primitive::DraftOperandType | Primitive::DraftResultType, _) => false,
            expr => *inferred.types.ty.plain() == Ty::Type && !expr.is_cheap(),
        };
        let write =
            self.block(|this| this.write_types(layout, index, inferred.types, inferred.span))?;
        let field = &layout.fields[index].model;
        let has = match field.kind {
            _ if !may_have => Expr::Bool(false),
            FieldKind::Operand => Primitive::HasOperandTypes.on([Expr::field(field)]),
            _ => Primitive::HasResultTypes.on([Expr::field(field)]),
        };
        // The type of an operand that is not there may have nothing to be worked out from.
        let is_needed = match (field.kind, &field.arity) {
            (FieldKind::Operand, Arity::Optional | Arity::Variadic) if may_fail => {
                Primitive::HasOperands.on([Expr::field(field)])
            }
            _ => Expr::Bool(true),
        };
        self.body.branch(has.negated().and(is_needed), write, Vec::new());
        Ok(())
    }

    /// Gives the draft the attribute that an `infer` has for it, unless it has one.
    pub(super) fn complete_attr(&mut self, layout: &Layout<'a>, index: usize) -> Checked<()> {
        let Some(Closure { expr, scope }) = declared(layout, index) else { return Ok(()) };
        let field = &layout.fields[index].model;
        let write = self.block(|this| {
            let value = this.lower(expr, &scope, Some(&field.ty))?;
            this.write_field(layout, index, value, expr.span)
        })?;
        let has = Primitive::DraftOptionalAttr.on([Expr::field(field)]).into_presence();
        self.body.branch(has.negated(), write, Vec::new());
        self.model[layout.id].fields[index].is_inferred = true;
        Ok(())
    }

    fn infer_field(&mut self, layout: &Layout<'a>, index: usize) -> Checked<Option<Inferred>> {
        let field = &layout.fields[index];
        if let Some(value) = declared(layout, index) {
            return self.infer_from(&value, false);
        }
        let mut parts = Vec::new();
        // No pattern says whether an optional result is there, or how long a list of results is.
        let is_operand = field.model.kind == FieldKind::Operand;
        if let Some(pattern) = &field.ast.pattern
            && (is_operand || field.model.arity != Arity::Optional)
        {
            parts = self.conjuncts(field.scope.close(pattern))?;
        }
        if let (Some(item), true, Arity::Variadic | Arity::Nested(_)) =
            (&field.item, is_operand, &field.model.arity)
        {
            parts.extend(self.conjuncts(item.clone())?);
        }
        for part in parts {
            if self.is_pinned(part.expr, &part.scope)
                && let Some(inferred) = self.infer_from(&part, !is_shaped(&part))?
            {
                return Ok(Some(inferred));
            }
        }
        self.infer_backwards(layout, index)
    }

    fn infer_from(&mut self, source: &Closure<'a>, is_exact: bool) -> Checked<Option<Inferred>> {
        let Closure { expr, scope } = source;
        let types =
            self.attempt(|this| this.lazily(|this| this.lower_pinned(expr, scope, None)))?;
        Ok(types.map(|types| Inferred { types, span: expr.span, is_exact }))
    }

    /// From another field whose pattern is `type(this one)`.
    fn infer_backwards(&mut self, layout: &Layout<'a>, index: usize) -> Checked<Option<Inferred>> {
        for (other, field) in layout.fields.iter().enumerate() {
            let is_known = self.body.certain.contains(&Target::Types(other));
            let is_alike = field.model.arity == layout.fields[index].model.arity
                && matches!(field.model.arity, Arity::Single | Arity::Variadic);
            let Some(pattern) = field.ast.pattern.as_ref().filter(|_| is_known && is_alike) else {
                continue;
            };
            for Closure { expr, scope } in self.conjuncts(field.scope.close(pattern))? {
                if let (ast::Expr { kind: ExprKind::Name(name), .. }, [arg]) = application(expr)
                    && name.text == "type"
                    && self.value_field(&arg.value, &scope).is_some_and(|(_, named)| named == index)
                {
                    let types = self.read_field_type(layout, other, expr.span)?;
                    return Ok(Some(Inferred { types, span: expr.span, is_exact: true }));
                }
            }
        }
        Ok(None)
    }

    /// The patterns that must all match for this one to.
    pub(super) fn conjuncts(&mut self, pattern: Closure<'a>) -> Checked<Vec<Closure<'a>>> {
        let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
        let (callee, args) = application(expr);
        self.nested(expr.span, |this| match (&expr.kind, this.callee(callee, &scope)) {
            (ExprKind::Binary(BinaryOp::Where | BinaryOp::In, first, _), _) => {
                this.conjuncts(scope.close(first))
            }
            (ExprKind::Binary(BinaryOp::BitAnd, left, right), _) => {
                Ok([this.conjuncts(scope.close(left))?, this.conjuncts(scope.close(right))?]
                    .concat())
            }
            (_, Some(Entity::Constraint(constraint, home))) => {
                let inner = this.bind_args(&constraint.params, &home, args, expr.span, &scope)?;
                this.expand(&constraint.name, expr.span, |this| {
                    this.conjuncts(inner.close(&constraint.pattern))
                })
            }
            _ => Ok(vec![scope.close(expr)]),
        })
    }

    /// Whether a pattern leaves no choice, and so is an expression too.
    pub(super) fn is_pinned(&mut self, pattern: &'a ast::Expr, scope: &Scope<'a>) -> bool {
        let Closure { expr, scope } = scope.follow(pattern);
        let (callee, args) = application(expr);
        let pinned = |this: &mut Self, inner: &'a ast::Expr| {
            this.nested(inner.span, |this| Ok(this.is_pinned(inner, &scope))).unwrap_or(false)
        };
        match (&expr.kind, &callee.kind) {
            (ExprKind::Wildcard | ExprKind::Not(_) | ExprKind::List(_), _) => false,
            (ExprKind::Binary(op, ..), _) => !matches!(
                op,
                BinaryOp::BitOr
                    | BinaryOp::BitAnd
                    | BinaryOp::Where
                    | BinaryOp::In
                    | BinaryOp::Range
                    | BinaryOp::RangeInclusive
            ),
            (ExprKind::Applied(kind, inner), _) => *kind == Applied::Complex && pinned(self, inner),
            (ExprKind::Shaped { dims, element, .. }, _) => {
                pinned(self, element)
                    && dims.iter().flatten().all(|dim| match dim {
                        Dim::One(size) | Dim::Rest(Some(size), _) => pinned(self, size),
                        Dim::Rest(None, _) => false,
                    })
            }
            (_, ExprKind::Defined(kind, name)) => {
                let layout = self.defined(*kind, name, &scope).and_then(|id| self.layout(id));
                layout.is_ok_and(|layout| layout.fields.len() == args.len())
                    && args.iter().all(|arg| pinned(self, &arg.value))
            }
            _ => {
                let entity = if args.is_empty() {
                    self.entity(callee, &scope)
                } else {
                    self.callee(callee, &scope)
                };
                matches!(entity, None | Some(Entity::Const(..) | Entity::Function(_)))
            }
        }
    }
}

/// The value of the `infer` for a field.
fn declared<'a>(layout: &Layout<'a>, index: usize) -> Option<Closure<'a>> {
    let name = &layout.fields[index].model.name;
    let found = layout.last(|member| match member {
        MemberKind::Infer { field, value } if field.text == *name => Some(value),
        _ => None,
    });
    found.map(|(value, scope)| scope.close(value))
}

/// A shape pattern lets through encodings, layouts and unknown sizes that its value lacks.
fn is_shaped(pattern: &Closure) -> bool {
    match &pattern.expr.kind {
        ExprKind::Shaped { kind: ast::ShapedKind::Vector, .. } => false,
        ExprKind::Shaped { .. } => true,
        ExprKind::Call(callee, _) => matches!(callee.kind, ExprKind::Defined(..)),
        _ => false,
    }
}
