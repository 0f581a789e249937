//! Type annotations: what they stand for, and how types are spelt in messages.

use odsl_ir::{FloatKind, Signedness, Type};

use super::Checker;
use super::report::Checked;
use super::scope::{Entity, Scope};
use crate::model::{DefinitionId, DefinitionKind, Known, Model, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, TyKind};

const MAX_TUPLE: usize = 12;
const MAX_TYPE_PARTS: usize = 1024;
const MAX_TYPE_DEPTH: usize = 64;

/// The types of parameters that take a pattern, a name or a token, and not a value.
pub(crate) const UNTYPED: [&str; 5] = ["constraint", "fn", "token", "operand", "datatype"];

pub(crate) const NAMED: [(&str, Ty); 14] = [
    ("bool", Ty::Bool),
    ("int", Ty::Int),
    ("float", Ty::Float),
    ("str", Ty::Str),
    ("type", Ty::Type),
    ("attr", Ty::Attr),
    ("map", Ty::Map),
    ("affine", Ty::Affine),
    ("value", Ty::Value),
    ("op", Ty::Op),
    ("block", Ty::Block),
    ("region", Ty::Region),
    ("term", Ty::Term),
    ("body", Ty::Body),
];

/// The MLIR type that a word such as `i32`, `bf16` or `index` spells.
pub(super) fn scalar_type(word: &str) -> Option<Type> {
    let integer = |prefix: &str, signedness| {
        let digits = word.strip_prefix(prefix).filter(|digits| !digits.starts_with('+'))?;
        let width = digits.parse().ok().filter(|width| *width <= Type::MAX_INT_WIDTH)?;
        Some(Type::integer(width, signedness))
    };
    match word {
        "index" => Some(Type::INDEX),
        "none" => Some(Type::NONE),
        _ => integer("i", Signedness::Signless)
            .or_else(|| integer("si", Signedness::Signed))
            .or_else(|| integer("ui", Signedness::Unsigned))
            .or_else(|| FloatKind::from_keyword(word).map(Type::float)),
    }
}

/// Whether `ty` or a type inside it passes `test`.
pub(super) fn mentions(ty: &Ty, test: &impl Fn(&Ty) -> bool) -> bool {
    test(ty)
        || match ty {
            Ty::List(item) | Ty::Optional(item) => mentions(item, test),
            Ty::Tuple(items) => items.iter().any(|item| mentions(item, test)),
            _ => false,
        }
}

/// `ty` with `with` wherever it has `Value`.
pub(super) fn replace_values(ty: &Ty, with: &Ty) -> Ty {
    match ty {
        Ty::Value => with.clone(),
        Ty::List(item) => replace_values(item, with).list(),
        Ty::Optional(item) => replace_values(item, with).optional(),
        Ty::Tuple(items) => Ty::Tuple(items.iter().map(|it| replace_values(it, with)).collect()),
        other => other.clone(),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn resolve_ty(&mut self, ty: &ast::Ty, scope: &Scope<'a>) -> Checked<Ty> {
        Ok(match &ty.kind {
            TyKind::List(item) => self.resolve_ty(item, scope)?.list(),
            TyKind::Optional(item) => match self.resolve_ty(item, scope)? {
                optional @ Ty::Optional(_) => optional,
                item => item.optional(),
            },
            TyKind::Tuple(items) => {
                self.check_tuple(items.len(), ty.span)?;
                let items = items.iter().map(|item| self.resolve_ty(item, scope));
                Ty::Tuple(items.collect::<Checked<_>>()?)
            }
            TyKind::Defined(kind, name) => {
                let id = self.defined(*kind, name, scope)?;
                self.ty_of(id)
            }
            TyKind::Named(name) => {
                if let Some((_, ty)) = NAMED.iter().find(|(word, _)| *word == name.text)
                    && !self.item(&name.text, scope).is_some_and(|item| item.is_kind())
                {
                    return Ok(ty.clone());
                }
                let entity = match scope.get(&name.text) {
                    Some(super::scope::Meaning::Argument(given, None)) => {
                        self.callee(given.expr, &given.scope)
                    }
                    _ => self.mentioned_item(name, scope),
                };
                match entity {
                    Some(Entity::Enum(id)) => Ty::Enum(id),
                    Some(Entity::Op(id)) => self.ty_of(id),
                    Some(Entity::Template(_, _, Some(id))) => {
                        Ty::Known(Box::new(Ty::Op), Known::Trait(id))
                    }
                    Some(_) => return Err(self.expected_named("a kind of value", name, scope)),
                    None => {
                        let words = NAMED.iter().map(|(word, _)| (*word).to_owned()).collect();
                        return Err(self.unknown_item("kind of value", name, scope, words));
                    }
                }
            }
        })
    }

    /// Refuses a tuple that Rust could neither compare nor print.
    /// Each `let` can double a type, or wrap it once more than rustc takes.
    pub(super) fn check_size(&mut self, ty: &Ty, span: Span) -> Checked<()> {
        let (parts, depth) = ty.extent();
        let message = if parts > MAX_TYPE_PARTS {
            format!("the type of this has more than the limit of {MAX_TYPE_PARTS} parts")
        } else if depth > MAX_TYPE_DEPTH {
            format!("the type of this nests deeper than the limit of {MAX_TYPE_DEPTH}")
        } else {
            return Ok(());
        };
        Err(self.error("limit", span, message))
    }

    pub(super) fn check_tuple(&mut self, members: usize, span: Span) -> Checked<()> {
        match members {
            ..=MAX_TUPLE => Ok(()),
            _ => Err(self.error("limit", span, format!("a tuple has at most {MAX_TUPLE} members"))),
        }
    }

    /// The type of a parameter that may also take a pattern, a name or a token, which have none.
    pub(super) fn resolve_param_ty(
        &mut self,
        ty: &ast::Ty,
        scope: &Scope<'a>,
    ) -> Checked<Option<Ty>> {
        match &ty.kind {
            TyKind::Named(name) if UNTYPED.contains(&name.text.as_str()) => Ok(None),
            _ => self.resolve_ty(ty, scope).map(Some),
        }
    }

    /// The type of the values that are known to be of this definition.
    pub(super) fn ty_of(&self, id: DefinitionId) -> Ty {
        let plain = match self.model[id].kind {
            DefinitionKind::Op => Ty::Op,
            DefinitionKind::Type => Ty::Type,
            DefinitionKind::Attribute => Ty::Attr,
        };
        Ty::Known(Box::new(plain), Known::Definition(id))
    }

    /// A type in backticks.
    pub(super) fn show(&self, ty: &Ty) -> String {
        format!("`{}`", self.model.spell_ty(ty))
    }
}

impl Model {
    /// A type as the language writes it.
    pub(crate) fn spell_ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Unit => "()".into(),
            Ty::Never => "_".into(),
            Ty::Operand => "value".into(),
            Ty::Enum(id) => self[*id].name.clone(),
            Ty::Known(_, Known::Trait(id)) => self[*id].name.clone(),
            Ty::Known(plain, Known::Definition(id)) => {
                let sigil = match **plain {
                    Ty::Type => "!",
                    Ty::Attr => "#",
                    _ => "",
                };
                format!("{sigil}{}", self[*id].full_name)
            }
            Ty::List(item) => format!("[{}]", self.spell_ty(item)),
            Ty::Optional(item) => format!("{}?", self.spell_ty(item)),
            Ty::Tuple(items) => {
                let items: Vec<_> = items.iter().map(|item| self.spell_ty(item)).collect();
                format!("({})", items.join(", "))
            }
            _ => NAMED.iter().find(|named| named.1 == *ty).map_or("_", |named| named.0).into(),
        }
    }
}
