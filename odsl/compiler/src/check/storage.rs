//! Attribute kinds: how a pattern says to store a value, and the plans that convert both ways.

use odsl_ir::Type;

use super::report::Checked;
use super::scope::{Closure, Entity, Scope, application};
use super::types::scalar_type;
use super::{Checker, Fact, Lazy, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Each, Expr};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionId, DefinitionKind, EnumId, Field, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Applied, BinaryOp, ExprKind};

pub(crate) const KINDS: [(&str, Storage); 9] = [
    ("attr", Storage::Any),
    ("unit", Storage::Unit),
    ("bool", Storage::Bool),
    ("str", Storage::String),
    ("symbol", Storage::Symbol),
    ("symbol_ref", Storage::SymbolRef),
    ("type", Storage::Type),
    ("map", Storage::AffineMap),
    ("dictionary", Storage::Dictionary),
];

pub(crate) fn built_in_kind(word: &str) -> Option<Storage> {
    match scalar_type(word) {
        Some(ty) if ty.is_float() => Some(Storage::Float(ty)),
        Some(ty) if ty.is_int_or_index() => Some(Storage::Int(ty)),
        _ => KINDS.iter().find(|kind| kind.0 == word).map(|kind| kind.1.clone()),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn field_storage(&mut self, pattern: &Closure<'a>) -> Checked<Storage> {
        let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
        if let Some(storage) = self.storage(expr, &scope)? {
            return Ok(storage);
        }
        let mut head = expr;
        while let ExprKind::Binary(_, first, _) = &head.kind {
            head = first;
        }
        if let ExprKind::Name(name) = &head.kind
            && self.callee(head, &scope).is_none()
            && scope.get(&name.text).is_none()
            && !matches!(&*name.text, "int" | "float" | "string")
        {
            let kinds = KINDS.iter().map(|kind| kind.0.to_owned()).collect();
            return Err(self.unknown_item("attribute kind", name, &scope, kinds));
        }
        let message = format!("`{}` is no kind of attribute", self.spell(head.span));
        let help = "start with a kind such as `i64`, `f32`, `str`, `array<i64>` or `type<...>`";
        Err(self.report(Diagnostic::error("wrong-kind", head.span, message).help(help)))
    }

    /// The kind that a pattern on attributes starts with; `None` if it is an expression.
    pub(super) fn storage(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Option<Storage>> {
        let Closure { expr, scope } = scope.follow(pattern);
        self.nested(expr.span, |this| {
            Ok(Some(match &expr.kind {
                ExprKind::Wildcard | ExprKind::Not(_) | ExprKind::Binary(BinaryOp::BitOr, ..) => {
                    Storage::Any
                }
                ExprKind::Binary(BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd, first, _) => {
                    return this.storage(first, &scope);
                }
                ExprKind::List(items) if items.len() == 1 => {
                    let item = this.storage(&items[0], &scope)?;
                    return Ok(item.map(|item| Storage::Array(Box::new(item))));
                }
                ExprKind::Applied(Applied::Type, _) => Storage::Type,
                ExprKind::Applied(Applied::Array, element) => {
                    let fits =
                        |ty: Type| ty == Type::I1 || matches!(ty.width(), Some(8 | 16 | 32 | 64));
                    Storage::DenseArray(this.scalar_element(element, &scope, fits)?)
                }
                ExprKind::Applied(Applied::Dense, element) => {
                    let fits = |ty: Type| ty.is_int_or_index() && ty.width().unwrap_or(0) <= 64;
                    Storage::DenseInts(this.scalar_element(element, &scope, fits)?)
                }
                ExprKind::Shaped { .. } | ExprKind::Applied(Applied::Complex, _) => {
                    return Err(this.wrong_subject(expr.span, &Ty::Type, &Ty::Attr));
                }
                _ => return this.named_storage(expr, &scope),
            }))
        })
    }

    fn named_storage(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Option<Storage>> {
        let (callee, args) = application(expr);
        if let ExprKind::Name(name) = &expr.kind
            && scope.get(&name.text).is_none()
            && !self.item(&name.text, scope).is_some_and(|item| item.is_kind())
            && let Some(storage) = built_in_kind(&name.text)
        {
            self.trace.note(name.span, Fact::BuiltIn);
            return Ok(Some(storage));
        }
        Ok(Some(match (&callee.kind, self.callee(callee, scope)) {
            (ExprKind::Defined(DefinitionKind::Type, _), _) => {
                return Err(self.wrong_subject(expr.span, &Ty::Type, &Ty::Attr));
            }
            (ExprKind::Defined(kind, name), _) => {
                let id = self.defined(*kind, name, scope)?;
                self.wrapped_enum(id)?
                    .map_or(Storage::Dialect(id), |it| Storage::DialectEnum(id, it))
            }
            (_, Some(Entity::Enum(id))) => Storage::Enum(id),
            (_, Some(Entity::Template(_, _, Some(_)))) => Storage::Any,
            (_, Some(Entity::Constraint(constraint, home))) => {
                let subject = self.constraint_subject(constraint, &home)?;
                if subject != Ty::Attr {
                    return Err(self.wrong_subject(expr.span, &subject, &Ty::Attr));
                }
                let inner = self.bind_args(&constraint.params, &home, args, expr.span, scope)?;
                return self.expand(&constraint.name, expr.span, |this| {
                    this.storage(&constraint.pattern, &inner)
                });
            }
            _ => return Ok(None),
        }))
    }

    fn scalar_element(
        &mut self,
        element: &'a ast::Expr,
        scope: &Scope<'a>,
        fits: impl Fn(Type) -> bool,
    ) -> Checked<Type> {
        let element = scope.follow(element).expr;
        let ty = match &element.kind {
            ExprKind::Name(name) => scalar_type(&name.text).filter(|&ty| fits(ty)),
            _ => None,
        };
        ty.ok_or_else(|| {
            let message = format!("`{}` cannot be the element type here", self.spell(element.span));
            let note =
                "`array` takes `i1` and numbers of 8, 16, 32 or 64 bits; `dense` takes integers";
            self.report(Diagnostic::error("wrong-kind", element.span, message).note(note))
        })
    }

    /// The enum that is the one parameter of an attribute.
    fn wrapped_enum(&mut self, id: DefinitionId) -> Checked<Option<EnumId>> {
        // An attribute that holds itself has a parameter that is no enum.
        if let Lazy::Running = self.declarations[id.0].layout {
            return Ok(None);
        }
        Ok(match self.layout(id)?.fields.as_slice() {
            [only] if only.model.arity == Arity::Single => match only.model.storage {
                Storage::Enum(id) => Some(id),
                _ => None,
            },
            _ => None,
        })
    }

    pub(super) fn stored_ty(&self, storage: &Storage) -> Ty {
        match storage {
            Storage::Any | Storage::SymbolRef | Storage::Dictionary => Ty::Attr,
            Storage::Unit | Storage::Bool => Ty::Bool,
            Storage::Int(_) => Ty::Int,
            Storage::Float(_) => Ty::Float,
            Storage::String | Storage::Symbol => Ty::Str,
            Storage::Type => Ty::Type,
            Storage::AffineMap => Ty::Map,
            Storage::DenseArray(ty) if ty.is_float() => Ty::Float.list(),
            Storage::DenseArray(_) | Storage::DenseInts(_) => Ty::Int.list(),
            Storage::Array(item) => self.stored_ty(item).list(),
            Storage::Enum(id) | Storage::DialectEnum(_, id) => Ty::Enum(*id),
            Storage::Dialect(id) => self.ty_of(*id),
        }
    }

    /// The value in an attribute that is stored so.
    pub(super) fn decode(&mut self, storage: &Storage, attr: Expr) -> Checked<Typed> {
        let ty = self.stored_ty(storage);
        let primitive = match (storage, &ty) {
            (Storage::Unit, _) => return Ok(Expr::Bool(true).of(ty)),
            (Storage::Array(item), _) => {
                let items = Primitive::AsList.on([attr]).of(Ty::Attr.list());
                return self.each(Each::Map, "item", items, |this, it| this.decode(item, it.expr));
            }
            (_, Ty::Bool) => Primitive::AsBool,
            (_, Ty::Int) => Primitive::AsInt,
            (_, Ty::Float) => Primitive::AsFloat,
            (_, Ty::Str) => Primitive::AsStr,
            (_, Ty::Type) => Primitive::AsType,
            (_, Ty::Map) => Primitive::AsMap,
            (_, Ty::Enum(_)) => Primitive::AsCase,
            (_, Ty::List(item)) if **item == Ty::Float => Primitive::AsFloats,
            (_, Ty::List(_)) => Primitive::AsInts,
            _ => return Ok(attr.of(ty)),
        };
        Ok(primitive.on([attr]).of(ty))
    }

    /// The attribute that stores `value`, which has the storage's type.
    pub(super) fn encode(&mut self, storage: &Storage, value: Expr) -> Checked<Expr> {
        Ok(match *storage {
            Storage::Any | Storage::SymbolRef | Storage::Dictionary | Storage::Dialect(_) => value,
            Storage::Unit => Primitive::UnitAttr.on([value]).required("the unit attribute"),
            Storage::Bool => Primitive::BoolAttr.on([value]),
            Storage::Int(ty) => Primitive::IntAttr.on([value, Expr::Scalar(ty)]),
            Storage::Float(ty) => Primitive::FloatAttr.on([value, Expr::Scalar(ty)]),
            Storage::String => Primitive::StrAttr.on([value]),
            Storage::Symbol => Primitive::SymbolAttr.on([value]),
            Storage::Type => Primitive::TypeAttr.on([value]),
            Storage::AffineMap => Primitive::MapAttr.on([value]),
            Storage::DenseArray(ty) if ty.is_float() => {
                Primitive::FloatArray.on([value, Expr::Scalar(ty)])
            }
            Storage::DenseArray(ty) => Primitive::IntArray.on([value, Expr::Scalar(ty)]),
            Storage::DenseInts(element) => {
                let dense = self.lazily(|this| {
                    let values = this.body.keep("values", value.of(Ty::Int.list())).expr;
                    let shape = Expr::List(Ty::Int, vec![Primitive::Len.on([values.clone()])]);
                    let ty = Primitive::TensorType.on([
                        shape.present(),
                        Expr::Scalar(element),
                        Expr::Absent(Ty::Attr),
                    ]);
                    Ok(Primitive::DenseAttr.on([values, ty]).of(Ty::Attr))
                });
                dense?.expr
            }
            Storage::Array(ref item) => {
                let values = value.of(self.stored_ty(storage));
                let encode =
                    |this: &mut Self, it: Typed| Ok(this.encode(item, it.expr)?.of(Ty::Attr));
                Primitive::ListAttr.on([self.each(Each::Map, "item", values, encode)?.expr])
            }
            Storage::Enum(id) => {
                Primitive::IntAttr.on([value, Expr::Scalar(self.model[id].storage)])
            }
            Storage::DialectEnum(wrapper, id) => {
                let params = vec![self.encode(&Storage::Enum(id), value)?.present()];
                let name = Expr::key(&self.model[wrapper].full_name);
                Primitive::DefinedAttr.on([name, Expr::List(Ty::Attr.optional(), params)])
            }
        })
    }

    /// An attribute field's value, from its slot: `filled` with its default, or else `optional`.
    pub(super) fn decode_field(
        &mut self,
        field: &Field,
        filled: Expr,
        optional: Expr,
    ) -> Checked<Typed> {
        match field.ty {
            _ if field.storage == Storage::Unit => Ok(optional.into_presence().of(Ty::Bool)),
            Ty::Optional(ref content) if *content.plain() == Ty::Attr => {
                Ok(optional.of(field.ty.clone()))
            }
            Ty::Optional(_) => {
                let item = self.body.local("attr", Ty::Attr);
                let body = self.lazily(|this| this.decode(&field.storage, Expr::Local(item)))?;
                let (how, list, ty) = (Each::Content, Box::new(optional), body.ty.optional());
                Ok(Expr::Each { how, item, list, body: Box::new(body.expr) }.of(ty))
            }
            _ => self.decode(&field.storage, filled),
        }
    }

    /// What an attribute field's slot holds for `value`, as an optional.
    pub(super) fn encode_field(
        &mut self,
        field: &Field,
        value: Typed,
        span: Span,
    ) -> Checked<Expr> {
        let ty = self.stored_ty(&field.storage);
        let is_optional = field.arity == Arity::Optional || field.default.is_some();
        let encode = |this: &mut Self, value: Typed| {
            // An attribute is taken as it is; the verifier looks at its kind.
            if *value.ty.plain() == Ty::Attr {
                return Ok(value.expr.of(Ty::Attr));
            }
            let value = this.coerce(value, &ty, span)?;
            Ok(this.encode(&field.storage, value)?.of(Ty::Attr))
        };
        match (&value.expr, &value.ty) {
            (Expr::Absent(_), _) if is_optional => Ok(Expr::Absent(Ty::Attr)),
            _ if field.storage == Storage::Unit => {
                Ok(Primitive::UnitAttr.on([self.coerce(value, &ty, span)?]))
            }
            (_, Ty::Optional(_)) if is_optional => Ok(self.map_optional(value, encode)?.expr),
            _ => Ok(encode(self, self.unwrapped(value, span))?.expr.present()),
        }
    }

    pub(super) fn lower_attr(
        &mut self,
        field: &Field,
        value: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Expr> {
        let lowered = self.lower(value, scope, Some(&field.ty))?;
        self.encode_field(field, lowered, value.span)
    }
}
