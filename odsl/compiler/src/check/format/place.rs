//! Places: their types, and reading and writing them in a parser or a printer.

use super::{Anchor, Format, Place, Target};
use crate::check::body::{Key, Subject};
use crate::check::layout::Layout;
use crate::check::report::{Checked, Stop};
use crate::check::scope::Scope;
use crate::check::types::replace_values;
use crate::check::{Checker, Typed};
use crate::model::plan::{Expr, LocalId, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, Ty};
use crate::source::Span;

pub(super) const OP: Expr = Expr::Local(LocalId(0));

/// What a place of this type holds when the text has nothing for it.
pub(super) fn empty_value(ty: &Ty) -> Option<Expr> {
    match ty {
        Ty::List(item) => Some(Expr::List((**item).clone(), Vec::new())),
        Ty::Optional(content) => Some(Expr::Absent((**content).clone())),
        Ty::Bool => Some(Expr::Bool(false)),
        _ => None,
    }
}

pub(super) fn targets(layout: &Layout, place: Place) -> Vec<Target> {
    match place {
        Place::Field(index) => vec![Target::Field(index)],
        Place::Types(index) => vec![Target::Types(index)],
        Place::Slot(index) => vec![Target::Slot(index)],
        Place::AllOperands => layout.indices(FieldKind::Operand).map(Target::Field).collect(),
        Place::AllTypes(kind) => layout.indices(kind).map(Target::Types).collect(),
    }
}

pub(super) fn names_list(names: &[String]) -> Expr {
    Expr::List(Ty::Str, names.iter().map(Expr::text).collect())
}

impl<'a> Checker<'a> {
    /// The type of a place in a finished op.
    pub(super) fn place_ty(&self, layout: &Layout, place: Place) -> Ty {
        match place {
            Place::Field(index) => layout.fields[index].model.ty.clone(),
            Place::Types(index) => replace_values(&layout.fields[index].model.ty, &Ty::Type),
            Place::Slot(index) => self.slots[index].ty.clone(),
            Place::AllOperands => Ty::Value.list(),
            Place::AllTypes(_) => Ty::Type.list(),
        }
    }

    /// The type of what a parser gives a place.
    pub(super) fn parsed_ty(&self, layout: &Layout, place: Place) -> Ty {
        replace_values(&self.place_ty(layout, place), &Ty::Operand)
    }

    pub(super) fn can_be_absent(&self, layout: &Layout, place: Place) -> bool {
        match place {
            Place::Field(index) if layout.fields[index].model.kind == FieldKind::Attr => {
                let field = &layout.fields[index].model;
                field.arity == Arity::Optional || field.default.is_some()
            }
            _ => matches!(
                self.place_ty(layout, place),
                Ty::List(_) | Ty::Optional(_) | Ty::Region | Ty::Bool
            ),
        }
    }

    pub(super) fn is_present(
        &mut self,
        layout: &Layout<'a>,
        format: &Format,
        anchor: Anchor,
        span: Span,
    ) -> Checked<Expr> {
        let place = match anchor {
            Anchor::Dictionary => {
                return Ok(Primitive::HasAttrDict.on([OP, names_list(&format.hidden)]));
            }
            Anchor::Place(place) => place,
        };
        if let Place::Field(index) = place
            && let field = &layout.fields[index].model
            && field.kind == FieldKind::Attr
            && self.can_be_absent(layout, place)
        {
            return Ok(match layout.kind {
                DefinitionKind::Op => Primitive::AttrIsSet.on([OP, Expr::field(field)]),
                _ => Primitive::ParamIsSet.on([Expr::field(field)]),
            });
        }
        let Typed { expr, ty } = self.read_in(layout, place, None, span)?;
        Ok(match ty {
            Ty::List(_) => expr.has_items(),
            Ty::Optional(_) => expr.into_presence(),
            Ty::Region => Primitive::Blocks.on([expr]).has_items(),
            Ty::Bool => expr,
            _ => Expr::Bool(true),
        })
    }

    /// Reads a place that an expression names.
    pub(in crate::check) fn read_place(
        &mut self,
        place: Place,
        hint: Option<&Ty>,
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let layout = self.owner_layout(scope).cloned().ok_or(Stop::Unavailable(span))?;
        self.read_in(&layout, place, hint, span)
    }

    pub(super) fn read_in(
        &mut self,
        layout: &Layout<'a>,
        place: Place,
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let all = |primitive: Primitive| primitive.on([OP]).of(Ty::Value.list());
        match (place, self.body.subject) {
            (Place::Field(index), _) => self.read_field(layout, index, hint, span),
            (Place::Types(index), _) => self.read_field_type(layout, index, span),
            (_, Subject::Detached) => Err(Stop::Unavailable(span)),
            (Place::Slot(index), _) => self.read_slot(index, span),
            (Place::AllOperands, Subject::Finished(_)) => Ok(all(Primitive::AllOperands)),
            (Place::AllTypes(kind), Subject::Finished(_)) => {
                let values = all(if kind == FieldKind::Operand {
                    Primitive::AllOperands
                } else {
                    Primitive::AllResults
                });
                Ok(Primitive::TypesOf.on([values.expr]).of(Ty::Type.list()))
            }
            _ => Err(Stop::Unavailable(span)),
        }
    }

    fn read_slot(&mut self, index: usize, span: Span) -> Checked<Typed> {
        let (name, ty) = (self.slots[index].name.clone(), self.slots[index].ty.clone());
        if let Some(local) = self.body.cached(Key::Slot(index)) {
            let value = self.body.read(local);
            let is_wrapped = matches!(value.ty, Ty::Optional(_)) && !matches!(ty, Ty::Optional(_));
            return Ok(if is_wrapped { self.unwrapped(value, span) } else { value });
        }
        let cursor = self.body.cached(Key::Items(index)).zip(self.body.cached(Key::Cursor(index)));
        let value = match (self.slots[index].value.clone(), cursor) {
            _ if self.body.is_parser => return Err(Stop::Unavailable(span)),
            (Some(value), _) => self.lower_as(value.expr, &value.scope, &ty)?,
            (None, Some((items, cursor))) => {
                Primitive::Item.on([Expr::Local(items), Expr::Local(cursor), Expr::text(&name)])
            }
            // Only the type is wanted, by a `let` that is being resolved.
            (None, None) => Expr::Absent(ty.clone()).required(&name),
        };
        Ok(self.body.remember(Key::Slot(index), &name, value.of(ty)))
    }

    /// Makes room for a slot that a group may or may not write.
    pub(super) fn declare_slot(&mut self, layout: &Layout, index: usize) {
        if !self.slots[index].is_written_deeper {
            return;
        }
        let ty = self.parsed_ty(layout, Place::Slot(index));
        let start = match empty_value(&ty) {
            Some(empty) => empty.of(ty),
            None => Expr::Absent(ty.clone()).of(ty.optional()),
        };
        let local = self.body.bind(&self.slots[index].name, start);
        self.body.cache(Key::Slot(index), local);
    }

    pub(super) fn write_place(
        &mut self,
        layout: &Layout,
        place: Place,
        value: Typed,
        span: Span,
    ) -> Checked<()> {
        let primitive = match place {
            Place::Field(index) => return self.write_field(layout, index, value, span),
            Place::Types(index) => return self.write_types(layout, index, value, span),
            Place::Slot(index) => return self.write_slot(layout, index, value, span),
            Place::AllOperands => Primitive::SetAllOperands,
            Place::AllTypes(FieldKind::Operand) => Primitive::SetAllOperandTypes,
            Place::AllTypes(_) => Primitive::SetAllResultTypes,
        };
        let list = self.coerce(value, &self.parsed_ty(layout, place), span)?;
        self.body.run(primitive.on([list]));
        targets(layout, place).into_iter().for_each(|target| self.body.learn(target));
        Ok(())
    }

    /// Gives a place of types a list of any length; the runtime compares the counts.
    pub(super) fn write_type_list(
        &mut self,
        layout: &Layout,
        place: Place,
        types: Expr,
        span: Span,
    ) -> Checked<()> {
        let Place::Types(index) = place else {
            return self.write_place(layout, place, types.of(Ty::Type.list()), span);
        };
        let field = &layout.fields[index].model;
        let primitive = if field.kind == FieldKind::Operand {
            Primitive::SetOperandTypes
        } else {
            Primitive::SetResultTypes
        };
        self.body.run(primitive.on([Expr::field(field), types]));
        self.body.learn(Target::Types(index));
        Ok(())
    }

    fn write_slot(
        &mut self,
        layout: &Layout,
        index: usize,
        value: Typed,
        span: Span,
    ) -> Checked<()> {
        let ty = self.parsed_ty(layout, Place::Slot(index));
        let value = self.coerce(value, &ty, span)?;
        match self.body.cached(Key::Slot(index)) {
            Some(local)
                if self.slots[index].value.is_some() && self.slots[index].is_written_deeper =>
            {
                let value = if empty_value(&ty).is_some() { value } else { value.present() };
                self.body.emit(Stmt::Assign(local, value));
            }
            _ => {
                let local = self.body.bind(&self.slots[index].name, value.of(ty));
                self.body.cache(Key::Slot(index), local);
                if let Some(items) = self.body.cached(Key::Items(index)) {
                    self.body.emit(Stmt::Push(items, Expr::Local(local)));
                }
            }
        }
        self.body.learn(Target::Slot(index));
        Ok(())
    }
}
