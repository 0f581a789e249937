//! The value of a `var`, from the fields whose patterns mention it.

use super::Lowering;
use super::body::Key;
use super::coerce::{coerce, unwrapped};
use super::expr::Want;
use super::field::{field_of, read_field, read_field_type};
use super::format::Target;
use crate::model::plan::{Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, FieldKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stop};
use crate::typed::{Definition, Site, SiteStep};

pub(super) fn read_variable(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    span: Span,
) -> Checked<Typed> {
    if let Some(local) = cx.body.cached(Key::Variable(index)) {
        return Ok(cx.body.read(local));
    }
    let variable = &owner.variables[index];
    if variable.sites.is_empty() && owner.is_damaged {
        return Err(Stop::Reported);
    }
    let (ty, mut found) = (variable.kind.ty(), Vec::new());
    for site in &variable.sites {
        let field = &owner.fields[site.field].model;
        let is_known = field.kind == FieldKind::Attr || cx.body.knows(Target::Types(site.field));
        // Only sizes are merged, since one of them may be unknown.
        if is_known && (found.is_empty() || (ty == Ty::Int && field.arity == Arity::Single)) {
            let value = read_site(cx, owner, site, span)?;
            found.push(coerce(cx, value, &ty, variable.name.span)?);
        }
    }
    let value = match found.len() {
        0 => return Err(Stop::Unavailable(span)),
        1 => found.remove(0),
        _ => Primitive::FirstKnown.on([Expr::List(Ty::Int, found)]),
    };
    Ok(cx.body.remember(Key::Variable(index), &variable.name.text, value.of(ty)))
}

fn read_site(cx: &mut Lowering, owner: &Definition, site: &Site, span: Span) -> Checked<Typed> {
    let mut value = read_pattern_subject(cx, owner, site.field, span)?;
    let span = owner.fields[site.field].model.span;
    for step in &site.steps {
        let Typed { expr, ty } = unwrapped(cx, value, span);
        value = match step {
            SiteStep::First => Primitive::First.on([expr]).of(ty.item().clone()),
            SiteStep::Param(id, field) => field_of(cx, cx.model[*id].kind, expr, field)?,
            SiteStep::Element => Primitive::Element.on([expr]).of(Ty::Type),
            SiteStep::Part => Primitive::Part.on([expr]).of(Ty::Type),
            SiteStep::Dim(position) => size_at(expr, *position).of(Ty::Int),
            SiteStep::Sizes(before, after) => {
                sizes_between(expr, *before, *after).of(Ty::Int.list())
            }
        };
    }
    Ok(value)
}

/// What a field's pattern is tried on.
pub(super) fn read_pattern_subject(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    span: Span,
) -> Checked<Typed> {
    match owner.fields[index].model.kind {
        FieldKind::Operand | FieldKind::Result => read_field_type(cx, owner, index, span),
        _ => read_field(cx, owner, index, Want::Types, span),
    }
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
