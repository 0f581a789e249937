//! Reading and writing the fields of a definition, whatever the current function has in hand.

use std::rc::Rc;

use super::body::{Key, Subject};
use super::format::{Place, Target};
use super::layout::{Layout, Member};
use super::report::{Checked, Stop};
use super::scope::{Closure, Meaning, Scope};
use super::stmt::binding_names;
use super::types::{mentions, replace_values};
use super::{Checker, Typed};
use crate::model::plan::{Comparison, Expr, LocalId};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, Field, FieldKind, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Ident, StmtKind};

impl<'a> Checker<'a> {
    /// The operand or result that `expr` names.
    pub(super) fn value_field(
        &self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Option<(Rc<Layout<'a>>, usize)> {
        let Closure { expr, scope } = scope.follow(expr);
        let ExprKind::Name(name) = &expr.kind else { return None };
        let (layout, index) = match scope.get(&name.text) {
            Some(Meaning::Argument(given, _)) => return self.value_field(given.expr, &given.scope),
            Some(Meaning::Place(Place::Field(index))) => {
                (Rc::clone(self.owner_layout(&scope)?), *index)
            }
            Some(_) => return None,
            None => match self.member(&name.text, &scope)? {
                (layout, Member::Field(index)) => {
                    self.trace_member(name.span, &scope);
                    (layout, index)
                }
                _ => return None,
            },
        };
        let kind = layout.fields[index].model.kind;
        matches!(kind, FieldKind::Operand | FieldKind::Result).then_some((layout, index))
    }

    /// A draft shows a value as its type, unless `hint` asks for more and there is more.
    pub(super) fn read_field(
        &mut self,
        layout: &Layout,
        index: usize,
        hint: Option<&Ty>,
        span: Span,
    ) -> Checked<Typed> {
        let field = &layout.fields[index].model;
        // Its type is then worked out once, however often it is wanted.
        if (&field.ty, hint) == (&Ty::Value, Some(&Ty::Type)) && !self.body.is_draft() {
            return self.read_field_type(layout, index, span);
        }
        if let Some(local) = self.body.cached(Key::Field(index)) {
            return Ok(self.body.read(local));
        }
        let slot = || [Expr::field(field)];
        let wants_values =
            hint.is_some_and(|hint| mentions(hint, &|ty| matches!(ty, Ty::Value | Ty::Operand)));
        let has_types = self.body.certain.contains(&Target::Types(index));
        let value = match (self.body.subject, field.kind) {
            (Subject::Detached, _) => return Err(Stop::Unavailable(span)),
            (Subject::Finished(_), _) => {
                self.field_of(layout.kind, Expr::Local(LocalId(0)), field)?
            }
            (Subject::Params, _) => self.decode_field(
                field,
                Primitive::Param.on(slot()),
                Primitive::OptionalParam.on(slot()),
            )?,
            (_, FieldKind::Attr) => self.decode_field(
                field,
                Primitive::DraftAttr.on(slot()),
                Primitive::DraftOptionalAttr.on(slot()),
            )?,
            (subject, FieldKind::Operand) if wants_values || !has_types => {
                if !self.body.certain.contains(&Target::Field(index)) {
                    return Err(Stop::Unavailable(span));
                }
                let list = match subject {
                    Subject::Parsed => Primitive::DraftOperands.on(slot()).of(Ty::Operand.list()),
                    _ => Primitive::DraftValues.on(slot()).of(Ty::Value.list()),
                };
                self.with_arity(list, &field.arity, span)?
            }
            (_, FieldKind::Operand | FieldKind::Result) => {
                self.read_field_type(layout, index, span)?
            }
            _ => return Err(Stop::Unavailable(span)),
        };
        Ok(self.body.remember(Key::Field(index), &field.name, value))
    }

    pub(super) fn read_field_type(
        &mut self,
        layout: &Layout,
        index: usize,
        span: Span,
    ) -> Checked<Typed> {
        if !self.body.knows(Target::Types(index)) {
            return Err(Stop::Unavailable(span));
        }
        if let Some(local) = self.body.cached(Key::FieldType(index)) {
            return Ok(self.body.read(local));
        }
        let field = &layout.fields[index].model;
        let ty = replace_values(&field.ty, &Ty::Type);
        let slot = [Expr::field(field)];
        let (one, many) = match field.kind {
            FieldKind::Operand => (Primitive::DraftOperandType, Primitive::DraftOperandTypes),
            _ => (Primitive::DraftResultType, Primitive::DraftResultTypes),
        };
        let types = match (self.body.subject, &field.arity) {
            (Subject::Finished(_), _) => {
                let values = match self.body.cached(Key::Field(index)) {
                    Some(local) => self.body.read(local),
                    None => self.field_of_op(Expr::Local(LocalId(0)), field)?,
                };
                self.coerce(values, &ty, span)?.of(ty)
            }
            (Subject::Detached | Subject::Params, _) => return Err(Stop::Unavailable(span)),
            (_, Arity::Single) => one.on(slot).of(ty),
            (_, arity) => self.with_arity(many.on(slot).of(Ty::Type.list()), arity, span)?,
        };
        Ok(self.body.remember(Key::FieldType(index), &format!("{}_type", field.name), types))
    }

    /// A group's list as one item, an optional or the list itself.
    fn with_arity(&mut self, list: Typed, arity: &Arity, span: Span) -> Checked<Typed> {
        let item = list.ty.item().clone();
        match arity {
            Arity::Single => Ok(Primitive::First.on([list.expr]).of(item)),
            Arity::Variadic => Ok(list),
            Arity::Nested(_) => Err(Stop::Unavailable(span)),
            Arity::Optional => self.lazily(|this| {
                let list = this.body.keep("items", list).expr;
                let first = Primitive::First.on([list.clone()]).present();
                let is_there = Primitive::Len.on([list]).compare(Comparison::Greater, Expr::Int(0));
                Ok(is_there.choose(first, Expr::Absent(item.clone())).of(item.optional()))
            }),
        }
    }

    pub(super) fn field_of_op(&mut self, op: Expr, field: &Field) -> Checked<Typed> {
        let args = [op, Expr::field(field)];
        let primitive = match (field.kind, &field.arity) {
            (FieldKind::Attr, _) => {
                return self.decode_field(
                    field,
                    Primitive::Attr.on(args.clone()),
                    Primitive::OptionalAttr.on(args),
                );
            }
            (FieldKind::Operand, Arity::Single) => Primitive::Operand,
            (FieldKind::Operand, Arity::Optional) => Primitive::OptionalOperand,
            (FieldKind::Operand, Arity::Variadic) => Primitive::Operands,
            (FieldKind::Operand, Arity::Nested(_)) => Primitive::NestedOperands,
            (FieldKind::Result, Arity::Single) => Primitive::Result,
            (FieldKind::Result, Arity::Optional) => Primitive::OptionalResult,
            (FieldKind::Result, _) => Primitive::Results,
            (FieldKind::Region, Arity::Single) => Primitive::Region,
            (FieldKind::Region, _) => Primitive::Regions,
            (FieldKind::Successor, Arity::Single) => Primitive::Successor,
            (FieldKind::Successor, _) => Primitive::Successors,
        };
        Ok(primitive.on(args).of(field.ty.clone()))
    }

    /// A field of `owner`, which is finished.
    pub(super) fn field_of(
        &mut self,
        kind: DefinitionKind,
        owner: Expr,
        field: &Field,
    ) -> Checked<Typed> {
        let primitive = match kind {
            DefinitionKind::Op => return self.field_of_op(owner, field),
            DefinitionKind::Type => Primitive::TypeParam,
            DefinitionKind::Attribute => Primitive::AttrParam,
        };
        let optional = primitive.on([owner, Expr::field(field)]);
        self.decode_field(field, optional.clone().required(&field.name), optional)
    }

    /// A top-level `let` is worked out where it is first needed.
    pub(super) fn read_let(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        name: &Ident,
    ) -> Checked<Typed> {
        let (stmt, scope) = &layout.lets[index];
        let StmtKind::Let { binding, ty, value } = &stmt.kind else {
            unreachable!("only `let`s are kept here");
        };
        let whole = match self.body.cached(Key::Let(index)) {
            Some(local) => self.body.read(local),
            None => {
                let (first, label) =
                    (binding_names(binding)[0], super::expr::binding_name(binding));
                let lower = |this: &mut Self| {
                    this.expand(first, name.span, |this| this.lower_let(ty.as_ref(), value, scope))
                };
                let value = if self.body.is_in_loop() {
                    let value = self.lazily(lower)?;
                    self.body.once_for_all_turns(Key::LazyLet(index), label, value)
                } else {
                    lower(self)?
                };
                self.body.remember(Key::Let(index), label, value)
            }
        };
        let parts =
            self.bind_parts(binding, whole, scope, &mut |_, _, part| Meaning::Constant(part))?;
        match parts.get(&name.text) {
            Some(Meaning::Constant(part)) => Ok(part.clone()),
            _ => unreachable!("the layout found the name in this binding"),
        }
    }

    /// What a field of the current draft is given.
    pub(super) fn written_ty(&self, field: &Field) -> Ty {
        match (field.kind, self.body.subject) {
            (FieldKind::Result, _) => replace_values(&field.ty, &Ty::Type),
            (_, Subject::Parsed) => replace_values(&field.ty, &Ty::Operand),
            _ => field.ty.clone(),
        }
    }

    pub(super) fn write_field(
        &mut self,
        layout: &Layout,
        index: usize,
        value: Typed,
        span: Span,
    ) -> Checked<()> {
        let field = &layout.fields[index].model;
        let is_parsed = self.body.subject == Subject::Parsed;
        let primitive = match (field.kind, &field.arity) {
            (FieldKind::Result, _) => return self.write_types(layout, index, value, span),
            (FieldKind::Attr, _) => {
                let attr = self.encode_field(field, value, span)?;
                self.write_attr(layout, index, attr);
                return Ok(());
            }
            (FieldKind::Region, Arity::Single) if value.ty == Ty::Body => Primitive::SetBody,
            (FieldKind::Region, _) if is_parsed => Primitive::SetRegions,
            (FieldKind::Region, _) => return Err(self.mismatch(&value.ty, &Ty::Body, span)),
            (FieldKind::Successor, _) => Primitive::SetSuccessors,
            (_, Arity::Single) if is_parsed => Primitive::SetOperand,
            (_, Arity::Nested(_)) if is_parsed => Primitive::SetNestedOperands,
            (_, Arity::Nested(_)) => Primitive::SetNestedValues,
            _ if is_parsed => Primitive::SetOperands,
            _ => Primitive::SetValues,
        };
        let ty = self.written_ty(field);
        let value = match primitive {
            Primitive::SetBody => value.expr,
            Primitive::SetOperand | Primitive::SetNestedOperands | Primitive::SetNestedValues => {
                self.coerce(value, &ty, span)?
            }
            _ => self.coerce_group(value, ty, span)?,
        };
        self.body.run(primitive.on([Expr::field(field), value]));
        self.body.learn(Target::Field(index));
        if !is_parsed {
            self.body.learn(Target::Types(index));
        }
        Ok(())
    }

    /// Puts an optional attribute in a field's slot.
    pub(super) fn write_attr(&mut self, layout: &Layout, index: usize, attr: Expr) {
        let primitive = if layout.kind == DefinitionKind::Op {
            Primitive::SetAttr
        } else {
            Primitive::SetParam
        };
        self.body.run(primitive.on([Expr::field(&layout.fields[index].model), attr]));
        self.body.learn(Target::Field(index));
    }

    /// One type for an operand group stands for each of its operands.
    pub(super) fn write_types(
        &mut self,
        layout: &Layout,
        index: usize,
        types: Typed,
        span: Span,
    ) -> Checked<()> {
        let field = &layout.fields[index].model;
        let is_one = field.arity == Arity::Single
            || (field.kind == FieldKind::Operand && *types.ty.plain() == Ty::Type);
        let primitive = match (field.kind, is_one) {
            (FieldKind::Operand, true) => Primitive::SetOperandType,
            (FieldKind::Operand, false) => Primitive::SetOperandTypes,
            (_, true) => Primitive::SetResultType,
            (_, false) => Primitive::SetResultTypes,
        };
        let types = match is_one {
            true => self.coerce(types, &Ty::Type, span)?,
            false => self.coerce_group(types, replace_values(&field.ty, &Ty::Type), span)?,
        };
        self.body.run(primitive.on([Expr::field(field), types]));
        self.body.learn(Target::Types(index));
        Ok(())
    }

    /// `value`, for a field of type `ty`, as one flat list.
    fn coerce_group(&mut self, value: Typed, ty: Ty, span: Span) -> Checked<Expr> {
        Ok(as_list(self.coerce(value, &ty, span)?.of(ty)))
    }
}

/// One item, an optional or a list of lists as a flat list.
pub(super) fn as_list(Typed { expr, ty }: Typed) -> Expr {
    match (expr, ty) {
        (expr, Ty::List(item)) if matches!(*item, Ty::List(_)) => Primitive::Flatten.on([expr]),
        (expr, Ty::List(_)) => expr,
        (Expr::Present(content), Ty::Optional(item)) => Expr::List(*item, vec![*content]),
        (expr, Ty::Optional(_)) => Primitive::Listed.on([expr]),
        (expr, ty) => Expr::List(ty, vec![expr]),
    }
}
