//! The types of the language's own values.

use odsl_ir::{FloatKind, Signedness, Type};

use super::{DefinitionId, DefinitionKind, EnumId, Extends, Model, Storage, TraitId};

/// In a plan every value is `Copy`: lists and strings are borrowed from the hook's arena.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Ty {
    Unit,
    Bool,
    Int,
    Float,
    /// An integer of any size.
    BigInt,
    /// A float in a type of its own.
    ApFloat,
    Str,
    Type,
    Attr,
    Map,
    /// One result of an affine map.
    Affine,
    Value,
    Op,
    Block,
    Region,
    /// The name of a value that the parser has read and not yet resolved.
    Operand,
    /// A value in a body that is being described.
    Term,
    /// The description of a region's contents.
    Body,
    /// A block that described ops can branch to.
    Label,
    /// An `Int` in a plan.
    Enum(EnumId),
    /// An `Op`, a `Type` or an `Attr` in a plan, of which the checker knows more.
    Known(Box<Ty>, Known),
    List(Box<Ty>),
    Optional(Box<Ty>),
    Tuple(Vec<Ty>),
    /// The element type of `[]` or `absent` until a use settles it. It has no values.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Known {
    Definition(DefinitionId),
    Trait(TraitId),
}

impl Ty {
    pub(crate) fn list(self) -> Ty {
        Ty::List(Box::new(self))
    }

    pub(crate) fn optional(self) -> Ty {
        Ty::Optional(Box::new(self))
    }

    /// The type of a list's items or an optional's content; any other type is its own.
    pub(crate) fn item(&self) -> &Ty {
        match self {
            Ty::List(item) | Ty::Optional(item) => item,
            other => other,
        }
    }

    /// How many types it is made of, and how deep they lie.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let parts = match self {
            Ty::List(item) | Ty::Optional(item) => std::slice::from_ref(&**item),
            Ty::Tuple(members) => members,
            _ => return (1, 0),
        };
        let add = |all: (usize, usize), it: (usize, usize)| (all.0 + it.0, all.1.max(it.1 + 1));
        parts.iter().map(Ty::extent).fold((1, 0), add)
    }

    /// Without what the checker knows of an op, a type or an attribute.
    pub(crate) fn plain(&self) -> &Ty {
        match self {
            Ty::Known(plain, _) => plain,
            other => other,
        }
    }

    /// The type of an optional's content; any other type is its own.
    pub(crate) fn content(&self) -> &Ty {
        match self {
            Ty::Optional(content) => content,
            other => other,
        }
    }

    /// Whether this type, or one inside it, passes `test`.
    pub(crate) fn has_part(&self, test: &impl Fn(&Ty) -> bool) -> bool {
        test(self)
            || match self {
                Ty::Known(part, _) | Ty::List(part) | Ty::Optional(part) => part.has_part(test),
                Ty::Tuple(members) => members.iter().any(|member| member.has_part(test)),
                _ => false,
            }
    }

    pub(crate) fn has(&self, part: &Ty) -> bool {
        self.has_part(&|ty| ty == part)
    }

    /// With `stand_in` wherever it has `Value`.
    pub(crate) fn with_values_as(&self, stand_in: &Ty) -> Ty {
        match self {
            Ty::Value => stand_in.clone(),
            Ty::List(item) => item.with_values_as(stand_in).list(),
            Ty::Optional(item) => item.with_values_as(stand_in).optional(),
            Ty::Tuple(items) => {
                Ty::Tuple(items.iter().map(|it| it.with_values_as(stand_in)).collect())
            }
            other => other.clone(),
        }
    }

    /// With `int` and `float` for their wider kinds.
    pub(crate) fn narrowed(&self) -> Ty {
        match self {
            Ty::BigInt => Ty::Int,
            Ty::ApFloat => Ty::Float,
            Ty::List(item) => item.narrowed().list(),
            Ty::Optional(item) => item.narrowed().optional(),
            other => other.clone(),
        }
    }

    /// Whether it converts unasked: a value to its type or a term, a number to another size, and into and out of optionals.
    pub(crate) fn converts_to(&self, to: &Ty) -> bool {
        match (self, to) {
            _ if self == to || self.plain() == to => true,
            (Ty::Never, _) | (Ty::Value | Ty::Term, Ty::Type) | (Ty::Int, Ty::Affine) => true,
            (Ty::Value, Ty::Term) | (Ty::Region, Ty::Body) | (Ty::Block, Ty::Label) => true,
            (Ty::Int, Ty::BigInt)
            | (Ty::BigInt, Ty::Int)
            | (Ty::Float, Ty::ApFloat)
            | (Ty::ApFloat, Ty::Float) => true,
            // Only a replay has both.
            (Ty::Value, Ty::Operand) => true,
            (Ty::List(from), Ty::List(to)) | (Ty::Optional(from), Ty::Optional(to)) => {
                from.converts_to(to)
            }
            (Ty::Tuple(from), Ty::Tuple(to)) => {
                from.len() == to.len() && from.iter().zip(to).all(|(from, to)| from.converts_to(to))
            }
            (from, Ty::Optional(to)) => from.converts_to(to),
            (Ty::Optional(from), to) => **from != Ty::Never && from.converts_to(to),
            _ => false,
        }
    }

    /// The narrowest type that both convert to without the risk of failing.
    pub(crate) fn join(&self, other: &Ty) -> Option<Ty> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Ty::Never, other) | (other, Ty::Never) => other.clone(),
            (Ty::BigInt, Ty::Int) | (Ty::ApFloat, Ty::Float) => self.clone(),
            (Ty::Optional(a), Ty::Optional(b)) => a.join(b)?.optional(),
            (Ty::Optional(a), b) | (b, Ty::Optional(a)) => a.join(b)?.optional(),
            (Ty::List(a), Ty::List(b)) => a.join(b)?.list(),
            (Ty::Tuple(a), Ty::Tuple(b)) if a.len() == b.len() => {
                Ty::Tuple(a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>()?)
            }
            _ if self.converts_to(other.plain()) => other.plain().clone(),
            _ if other.converts_to(self.plain()) => self.plain().clone(),
            _ => return None,
        })
    }
}

/// The types that are one word.
pub(crate) const NAMED: [(&str, Ty); 17] = [
    ("bool", Ty::Bool),
    ("int", Ty::Int),
    ("float", Ty::Float),
    ("bigint", Ty::BigInt),
    ("apfloat", Ty::ApFloat),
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
    ("label", Ty::Label),
];

/// The MLIR type that a word such as `i32`, `bf16` or `index` spells.
pub(crate) fn scalar_type(word: &str) -> Option<Type> {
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

impl DefinitionKind {
    pub(crate) fn ty(self) -> Ty {
        match self {
            Self::Op => Ty::Op,
            Self::Type => Ty::Type,
            Self::Attribute => Ty::Attr,
        }
    }
}

impl Model {
    /// The type of the values that are known to be of this definition.
    pub(crate) fn ty_of(&self, id: DefinitionId) -> Ty {
        let plain = self[id].kind.ty();
        match self[id].extends {
            Some(Extends::Matches) => plain,
            Some(Extends::Definition(id)) => Ty::Known(Box::new(plain), Known::Definition(id)),
            None => Ty::Known(Box::new(plain), Known::Definition(id)),
        }
    }

    /// A type in backticks.
    pub(crate) fn show(&self, ty: &Ty) -> String {
        format!("`{}`", self.spell_ty(ty))
    }

    /// The type of the value in an attribute that is stored so.
    pub(crate) fn stored_ty(&self, storage: &Storage) -> Ty {
        match storage {
            Storage::Any | Storage::SymbolRef | Storage::Dictionary => Ty::Attr,
            Storage::Unit | Storage::Bool | Storage::Flag => Ty::Bool,
            Storage::Int(ty) if ty.width() > Some(64) || *ty == Type::uint(64) => Ty::BigInt,
            Storage::Float(ty) if ty.width() > Some(64) => Ty::ApFloat,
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
