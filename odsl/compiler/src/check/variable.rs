//! `var`s: the places in the fields' patterns where each is found, and its value from those.

use super::body::Key;
use super::format::Target;
use super::layout::{Layout, Member};
use super::report::{Checked, Stop};
use super::scope::{Closure, Entity, Scope, application};
use super::{Checker, Typed};
use crate::model::plan::Expr;
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionId, FieldKind, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Applied, BinaryOp, Dim, ExprKind, Ident};

pub(super) struct Variable<'a> {
    pub(super) name: &'a Ident,
    pub(super) kind: Kind<'a>,
    pub(super) sites: Vec<Site>,
}

pub(super) enum Kind<'a> {
    Dim,
    Shape,
    Type(Closure<'a>),
}

/// The way from a field to a variable's value.
pub(super) struct Site {
    pub(super) field: usize,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    First,
    Element,
    Part,
    /// A negative position counts from the end.
    Dim(i64),
    /// The sizes left after dropping so many from each end.
    Sizes(i64, i64),
    Param(DefinitionId, usize),
}

impl<'a> Variable<'a> {
    pub(super) fn new(name: &'a Ident, pattern: Closure<'a>) -> Self {
        let kind = match &pattern.expr.kind {
            ExprKind::Name(word) if word.text == "dim" => Kind::Dim,
            ExprKind::Name(word) if word.text == "shape" => Kind::Shape,
            _ => Kind::Type(pattern),
        };
        Variable { name, kind, sites: Vec::new() }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn find_sites(&mut self, layout: &mut Layout<'a>) {
        if layout.variables.is_empty() {
            return;
        }
        for index in 0..layout.fields.len() {
            let field = &layout.fields[index];
            if let (Some(pattern), scope) = (&field.ast.pattern, field.scope.clone()) {
                let _ = self.find_sites_in(layout, index, pattern, &scope, &[]);
            }
        }
        for (index, variable) in layout.variables.iter_mut().enumerate() {
            // A field that is always there is the better witness.
            variable
                .sites
                .sort_by_key(|site| layout.fields[site.field].model.arity != Arity::Single);
            let Ident { text: name, span } = variable.name;
            if variable.sites.is_empty() && layout.names[name.as_str()] == Member::Variable(index) {
                if !layout.is_damaged {
                    self.error(
                        "unused",
                        *span,
                        format!("no field's pattern gives `{name}` a value"),
                    );
                }
                layout.names.insert(name, Member::Poisoned);
            }
        }
    }

    /// Looks only at the parts of a pattern that must match, so not inside `|` or `not`.
    fn find_sites_in(
        &mut self,
        layout: &mut Layout<'a>,
        field: usize,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        steps: &[Step],
    ) -> Checked<()> {
        let Closure { expr, scope } = scope.follow(pattern);
        let mut descend =
            |this: &mut Self, pattern: &'a ast::Expr, scope: &Scope<'a>, step: Option<Step>| {
                let steps: Vec<_> = steps.iter().copied().chain(step).collect();
                this.nested(pattern.span, |this| {
                    this.find_sites_in(layout, field, pattern, scope, &steps)
                })
            };
        let (callee, args) = application(expr);
        if let Some(Entity::Constraint(constraint, home)) = self.callee(callee, &scope) {
            let inner = self.bind_args(&constraint.params, &home, args, expr.span, &scope)?;
            return self.expand(&constraint.name, expr.span, |this| {
                descend(this, &constraint.pattern, &inner, None)
            });
        }
        if let ExprKind::Defined(kind, name) = &callee.kind
            && !args.is_empty()
        {
            let id = self.defined(*kind, name, &scope)?;
            for (index, pattern) in self.param_patterns(id, args)? {
                descend(self, pattern, &scope, Some(Step::Param(id, index)))?;
            }
        }
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Where | BinaryOp::In, inner, _)
            | ExprKind::Applied(Applied::Type, inner) => {
                descend(self, inner, &scope, None)?;
            }
            ExprKind::Binary(BinaryOp::BitAnd, left, right) => {
                descend(self, left, &scope, None)?;
                descend(self, right, &scope, None)?;
            }
            ExprKind::List(items) if items.len() == 1 => {
                descend(self, &items[0], &scope, Some(Step::First))?
            }
            ExprKind::Applied(Applied::Complex, part) => {
                descend(self, part, &scope, Some(Step::Part))?
            }
            ExprKind::Shaped { dims, element, .. } => {
                descend(self, element, &scope, Some(Step::Element))?;
                let dims = dims.as_deref().unwrap_or_default();
                for (dim, position) in dims.iter().zip(dim_positions(dims)) {
                    match dim {
                        Dim::One(size) => descend(self, size, &scope, Some(Step::Dim(position)))?,
                        Dim::Rest(Some(sizes), _) => {
                            let after = dims.len() as i64 - 1 - position;
                            descend(self, sizes, &scope, Some(Step::Sizes(position, after)))?;
                        }
                        Dim::Rest(None, _) => {}
                    }
                }
            }
            ExprKind::Name(name) if scope.owner.is_some() && scope.get(&name.text).is_none() => {
                if let Some(Member::Variable(index)) = layout.names.get(name.text.as_str()) {
                    layout.variables[*index].sites.push(Site { field, steps: steps.to_vec() });
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn read_variable(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        span: Span,
    ) -> Checked<Typed> {
        if let Some(local) = self.body.cached(Key::Variable(index)) {
            return Ok(self.body.read(local));
        }
        let variable = &layout.variables[index];
        let ty = match variable.kind {
            Kind::Dim => Ty::Int,
            Kind::Shape => Ty::Int.list(),
            Kind::Type(_) => Ty::Type,
        };
        let mut found = Vec::new();
        for site in &variable.sites {
            let field = &layout.fields[site.field].model;
            let is_known =
                field.kind == FieldKind::Attr || self.body.knows(Target::Types(site.field));
            // Only sizes are merged, since one of them may be unknown.
            if is_known && (found.is_empty() || (ty == Ty::Int && field.arity == Arity::Single)) {
                let value = self.read_site(layout, site, span)?;
                found.push(self.coerce(value, &ty, variable.name.span)?);
            }
        }
        let value = match found.len() {
            0 => return Err(Stop::Unavailable(span)),
            1 => found.remove(0),
            _ => Primitive::FirstKnown.on([Expr::List(Ty::Int, found)]),
        };
        Ok(self.body.remember(Key::Variable(index), &variable.name.text, value.of(ty)))
    }

    fn read_site(&mut self, layout: &Layout<'a>, site: &Site, span: Span) -> Checked<Typed> {
        let mut value = self.read_pattern_subject(layout, site.field, span)?;
        let span = layout.fields[site.field].model.span;
        for step in &site.steps {
            value = self.unwrapped(value, span);
            if let (Step::First, Ty::List(item)) = (step, &value.ty) {
                value = Primitive::First.on([value.expr]).of((**item).clone());
                continue;
            }
            if let Step::Param(id, index) = *step {
                let owner = self.layout(id)?;
                let plain = self.ty_of(id).plain().clone();
                let value_of = self.coerce(value, &plain, span)?;
                value = self.field_of(owner.kind, value_of, &owner.fields[index].model)?;
                continue;
            }
            let ty = self.coerce(value, &Ty::Type, span)?;
            value = match *step {
                Step::Part => Primitive::Part.on([ty]).of(Ty::Type),
                Step::Dim(position) => size_at(ty, position).of(Ty::Int),
                Step::Sizes(before, after) => sizes_between(ty, before, after).of(Ty::Int.list()),
                _ => Primitive::Element.on([ty]).of(Ty::Type),
            };
        }
        Ok(value)
    }

    /// What a field's pattern is tried on.
    pub(super) fn read_pattern_subject(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        span: Span,
    ) -> Checked<Typed> {
        match layout.fields[index].model.kind {
            FieldKind::Operand | FieldKind::Result => self.read_field_type(layout, index, span),
            _ => self.read_field(layout, index, None, span),
        }
    }
}

/// Where each dim stands: those after a `..` count from the end, as negative numbers.
pub(super) fn dim_positions(dims: &[Dim]) -> impl Iterator<Item = i64> {
    let rest = dims.iter().position(|dim| matches!(dim, Dim::Rest(..))).unwrap_or(dims.len());
    (0..dims.len())
        .map(move |index| index as i64 - if index > rest { dims.len() as i64 } else { 0 })
}

fn from_end(ty: Expr, distance: i64) -> Expr {
    let rank = Primitive::Rank.on([ty]);
    if distance == 0 { rank } else { Primitive::Subtract.on([rank, Expr::Int(distance)]) }
}

pub(super) fn size_at(ty: Expr, position: i64) -> Expr {
    let position = if position < 0 { from_end(ty.clone(), -position) } else { Expr::Int(position) };
    Primitive::Dim.on([ty, position])
}

pub(super) fn sizes_between(ty: Expr, before: i64, after: i64) -> Expr {
    let shape = Primitive::Shape.on([ty.clone()]);
    match (before, after) {
        (0, 0) => shape,
        _ => Primitive::Slice.on([shape, Expr::Int(before), from_end(ty, after)]),
    }
}
