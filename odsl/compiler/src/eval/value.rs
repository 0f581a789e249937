//! The interpreter's one type of value, and its conversions to the types that primitives take.

use odsl_ir::__private::{
    ApFloat, BigInt, Body, Cx, Digest, FromDatum, Label, Operand, Show, Term, datum_items,
    datum_members, digest_all, show,
};
use odsl_ir::{
    AffineExpr, AffineMap, Attr, Block, Datum, Diagnostic, Op, Region, Result, Type, Value,
};

use crate::model::Ty;
use crate::model::plan::Expr;

/// A value of a plan. What it borrows is in the model, the context or the hook's arena.
#[derive(Clone, Copy, PartialEq)]
// A tag of its own is quicker to read than a niche.
#[repr(u8)]
pub(super) enum Val<'a> {
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    BigInt(BigInt<'a>),
    ApFloat(&'a ApFloat),
    Str(&'a str),
    Type(Type),
    Attr(Attr),
    Map(AffineMap),
    Affine(AffineExpr),
    Value(Value),
    Op(Op),
    Block(Block),
    Region(Region),
    Operand(&'a Operand),
    Term(Term),
    Body(Body),
    Label(Label),
    List(List<'a>),
    Tuple(&'a [Val<'a>]),
    /// An empty optional inside this many full ones. Any other full optional is just its content.
    Absent(u32),
}

/// The kinds of list that the IR stores stay as they are, so that reading one copies nothing.
#[derive(Clone, Copy)]
pub(super) enum List<'a> {
    Ints(&'a [i64]),
    Types(&'a [Type]),
    Attrs(&'a [Attr]),
    Values(&'a [Value]),
    Operands(&'a [Operand]),
    Any(&'a [Val<'a>]),
}

/// Evaluates `$body` with `$items` as the slice that a list holds, whatever its type.
macro_rules! with_items {
    ($list:expr, |$items:ident| $body:expr) => {
        match $list {
            List::Ints($items) => $body,
            List::Types($items) => $body,
            List::Attrs($items) => $body,
            List::Values($items) => $body,
            List::Operands($items) => $body,
            List::Any($items) => $body,
        }
    };
}
pub(super) use with_items;

impl<'a> List<'a> {
    pub(super) fn iter(self) -> impl ExactSizeIterator<Item = Val<'a>> {
        (0..with_items!(self, |items| items.len())).map(move |index| match self {
            List::Ints(items) => Val::Int(items[index]),
            List::Types(items) => Val::Type(items[index]),
            List::Attrs(items) => Val::Attr(items[index]),
            List::Values(items) => Val::Value(items[index]),
            List::Operands(items) => Val::Operand(&items[index]),
            List::Any(items) => items[index],
        })
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<'a> Val<'a> {
    /// The full optional that holds this.
    pub(super) fn present(self) -> Self {
        match self {
            Val::Absent(depth) => Val::Absent(depth + 1),
            content => content,
        }
    }

    /// What this optional holds.
    pub(super) fn content(self) -> Option<Self> {
        match self {
            Val::Absent(depth) => depth.checked_sub(1).map(Val::Absent),
            content => Some(content),
        }
    }

    pub(super) fn list(self) -> List<'a> {
        let Val::List(list) = self else { ill_typed() };
        list
    }

    pub(super) fn members(self) -> &'a [Val<'a>] {
        let Val::Tuple(members) = self else { ill_typed() };
        members
    }

    pub(super) fn to_datum(self) -> Result<Datum> {
        Ok(match self {
            Val::Unit | Val::Absent(_) => Datum::Absent,
            Val::Bool(value) => value.into(),
            Val::Int(value) => value.into(),
            Val::Float(value) => value.into(),
            Val::Str(text) => text.into(),
            Val::Type(ty) => ty.into(),
            Val::Attr(attr) => attr.into(),
            Val::Map(map) => map.into(),
            Val::Affine(expr) => expr.into(),
            Val::Value(value) => value.into(),
            Val::Op(op) => op.into(),
            Val::Block(block) => block.into(),
            Val::Region(region) => region.into(),
            Val::List(list) => Datum::List(list.iter().map(Val::to_datum).collect::<Result<_>>()?),
            Val::Tuple(members) => Val::List(List::Any(members)).to_datum()?,
            Val::Operand(_)
            | Val::Term(_)
            | Val::Body(_)
            | Val::Label(_)
            | Val::BigInt(_)
            | Val::ApFloat(_) => {
                return Err(hook_bound());
            }
        })
    }

    /// Fails if `datum` is no value of `ty`, with the message that generated code gives.
    pub(super) fn from_datum(cx: &'a Cx<'a>, datum: &Datum, ty: &Ty) -> Result<Self> {
        fn read<'a, T: FromDatum<'a> + Native<'a>>(
            cx: &'a Cx<'a>,
            datum: &Datum,
        ) -> Result<Val<'a>> {
            Ok(T::from_datum(cx, datum)?.into_val(cx))
        }
        match ty {
            Ty::Unit => read::<()>(cx, datum),
            Ty::Bool => read::<bool>(cx, datum),
            Ty::Int | Ty::Enum(_) => read::<i64>(cx, datum),
            Ty::Float => read::<f64>(cx, datum),
            Ty::Str => read::<&str>(cx, datum),
            Ty::Type => read::<Type>(cx, datum),
            Ty::Attr => read::<Attr>(cx, datum),
            Ty::Map => read::<AffineMap>(cx, datum),
            Ty::Affine => read::<AffineExpr>(cx, datum),
            Ty::Value => read::<Value>(cx, datum),
            Ty::Op => read::<Op>(cx, datum),
            Ty::Block => read::<Block>(cx, datum),
            Ty::Region => read::<Region>(cx, datum),
            Ty::Known(plain, _) => Self::from_datum(cx, datum, plain),
            Ty::Optional(_) if matches!(datum, Datum::Absent) => Ok(Val::Absent(0)),
            Ty::Optional(content) => Ok(Self::from_datum(cx, datum, content)?.present()),
            Ty::List(item) => {
                let items = datum_items(datum)?.iter();
                let items = items.map(|datum| Self::from_datum(cx, datum, item));
                Ok(Val::List(List::Any(cx.bump().alloc_slice_try_fill_iter(items)?)))
            }
            Ty::Tuple(tys) => {
                let members = datum_members(datum, tys.len())?.iter().zip(tys);
                let members = members.map(|(datum, ty)| Self::from_datum(cx, datum, ty));
                Ok(Val::Tuple(cx.bump().alloc_slice_try_fill_iter(members)?))
            }
            Ty::Operand
            | Ty::Term
            | Ty::Body
            | Ty::Label
            | Ty::BigInt
            | Ty::ApFloat
            | Ty::Never => Err(hook_bound()),
        }
    }
}

impl Show for Val<'_> {
    fn show(&self, cx: &Cx<'_>, out: &mut String) {
        let content: &dyn Show = match self {
            Val::Unit => &(),
            Val::Bool(value) => value,
            Val::Int(value) => value,
            Val::Float(value) => value,
            Val::BigInt(value) => value,
            &Val::ApFloat(value) => value,
            Val::Str(text) => text,
            Val::Type(ty) => ty,
            Val::Attr(attr) => attr,
            Val::Map(map) => map,
            Val::Affine(expr) => expr,
            Val::Value(value) => value,
            Val::Op(op) => op,
            Val::Block(block) => block,
            Val::Region(region) => region,
            &Val::Operand(operand) => operand,
            Val::Term(term) => term,
            Val::Body(body) => body,
            Val::Label(label) => label,
            Val::Absent(_) => &None::<()>,
            Val::List(list) => return show::show_list(cx, list.iter(), out),
            Val::Tuple(members) => return show::show_tuple(cx, *members, out),
        };
        content.show(cx, out);
    }
}

impl Digest for Val<'_> {
    fn digest(&self) -> u64 {
        let content: &dyn Digest = match self {
            Val::Unit | Val::Absent(_) => &(),
            Val::Bool(value) => value,
            Val::Int(value) => value,
            Val::Float(value) => value,
            Val::BigInt(value) => value,
            &Val::ApFloat(value) => value,
            Val::Str(text) => text,
            Val::Type(ty) => ty,
            Val::Attr(attr) => attr,
            Val::Map(map) => map,
            Val::Affine(expr) => expr,
            Val::Value(value) => value,
            Val::Op(op) => op,
            Val::Block(block) => block,
            Val::Region(region) => region,
            &Val::Operand(operand) => operand,
            Val::Term(term) => term,
            Val::Body(body) => body,
            Val::Label(label) => label,
            Val::List(list) => return digest_all(list.iter()),
            Val::Tuple(members) => members,
        };
        content.digest()
    }
}

fn hook_bound() -> Diagnostic {
    Diagnostic::error("such a value has no meaning outside the definition that made it")
}

#[cold]
pub(super) fn ill_typed() -> ! {
    unreachable!("the checker accepted a plan that is not well typed")
}

/// A Rust type that primitives take or give.
pub(super) trait Native<'a>: Copy + 'a {
    fn from_val(cx: &'a Cx<'a>, val: Val<'a>) -> Self;

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a>;

    /// The value of `expr`, if it is a literal of a kind that primitives often take.
    #[inline]
    fn from_literal(_: &'a Expr) -> Option<Self> {
        None
    }

    /// The items of a list that holds this very type.
    fn items(_: List<'a>) -> Option<&'a [Self]> {
        None
    }

    fn list(cx: &'a Cx<'a>, items: &'a [Self]) -> List<'a> {
        List::Any(cx.bump().alloc_slice_fill_iter(items.iter().map(|item| item.into_val(cx))))
    }
}

macro_rules! natives {
    ($($variant:ident($ty:ty) $(in $list:ident)? $({ $($literal:pat => $value:expr),* })?,)*) => {$(
        impl<'a> Native<'a> for $ty {
            #[inline]
            fn from_val(_: &'a Cx<'a>, val: Val<'a>) -> Self {
                let Val::$variant(value) = val else { ill_typed() };
                value
            }

            #[inline]
            fn into_val(self, _: &'a Cx<'a>) -> Val<'a> {
                Val::$variant(self)
            }

            $(
                #[inline]
                fn from_literal(expr: &'a Expr) -> Option<Self> {
                    match expr {
                        $($literal => Some($value),)*
                        _ => None,
                    }
                }
            )?

            $(
                fn items(list: List<'a>) -> Option<&'a [Self]> {
                    if let List::$list(items) = list { Some(items) } else { None }
                }

                fn list(_: &'a Cx<'a>, items: &'a [Self]) -> List<'a> {
                    List::$list(items)
                }
            )?
        }
    )*};
}

natives! {
    Bool(bool),
    Int(i64) in Ints { Expr::Int(value) => *value, Expr::Field(at) => at.index },
    Float(f64),
    BigInt(BigInt<'a>),
    Str(&'a str) { Expr::Str(text) => text },
    Type(Type) in Types,
    Attr(Attr) in Attrs,
    Map(AffineMap),
    Affine(AffineExpr),
    Value(Value) in Values,
    Op(Op),
    Block(Block),
    Region(Region),
    Term(Term),
    Label(Label),
    Body(Body),
}

/// These two are kept in the arena, since they would make every value larger.
impl<'a> Native<'a> for ApFloat {
    fn from_val(_: &'a Cx<'a>, val: Val<'a>) -> Self {
        let Val::ApFloat(&value) = val else { ill_typed() };
        value
    }

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        Val::ApFloat(cx.bump().alloc(self))
    }
}

impl<'a> Native<'a> for Operand {
    fn from_val(_: &'a Cx<'a>, val: Val<'a>) -> Self {
        let Val::Operand(&value) = val else { ill_typed() };
        value
    }

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        Val::Operand(cx.bump().alloc(self))
    }

    fn items(list: List<'a>) -> Option<&'a [Self]> {
        if let List::Operands(items) = list { Some(items) } else { None }
    }

    fn list(_: &'a Cx<'a>, items: &'a [Self]) -> List<'a> {
        List::Operands(items)
    }
}

impl<'a> Native<'a> for Val<'a> {
    fn from_val(_: &'a Cx<'a>, val: Val<'a>) -> Self {
        val
    }

    fn into_val(self, _: &'a Cx<'a>) -> Val<'a> {
        self
    }

    fn items(list: List<'a>) -> Option<&'a [Self]> {
        if let List::Any(items) = list { Some(items) } else { None }
    }

    fn list(_: &'a Cx<'a>, items: &'a [Self]) -> List<'a> {
        List::Any(items)
    }
}

impl<'a> Native<'a> for () {
    fn from_val(_: &'a Cx<'a>, _: Val<'a>) -> Self {}

    fn into_val(self, _: &'a Cx<'a>) -> Val<'a> {
        Val::Unit
    }
}

impl<'a, T: Native<'a>> Native<'a> for &'a [T] {
    #[inline]
    fn from_val(cx: &'a Cx<'a>, val: Val<'a>) -> Self {
        let list = val.list();
        T::items(list).unwrap_or_else(|| {
            cx.bump().alloc_slice_fill_iter(list.iter().map(|item| T::from_val(cx, item)))
        })
    }

    #[inline]
    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        Val::List(T::list(cx, self))
    }
}

impl<'a, T: Native<'a>> Native<'a> for Option<T> {
    fn from_val(cx: &'a Cx<'a>, val: Val<'a>) -> Self {
        val.content().map(|content| T::from_val(cx, content))
    }

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        self.map_or(Val::Absent(0), |content| content.into_val(cx).present())
    }
}

impl<'a, T: Native<'a>, U: Native<'a>, V: Native<'a>> Native<'a> for (T, U, V) {
    fn from_val(cx: &'a Cx<'a>, val: Val<'a>) -> Self {
        let &[first, second, third] = val.members() else { ill_typed() };
        (T::from_val(cx, first), U::from_val(cx, second), V::from_val(cx, third))
    }

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        Val::Tuple(cx.bump().alloc([self.0.into_val(cx), self.1.into_val(cx), self.2.into_val(cx)]))
    }
}

impl<'a, T: Native<'a>, U: Native<'a>> Native<'a> for (T, U) {
    fn from_val(cx: &'a Cx<'a>, val: Val<'a>) -> Self {
        let &[first, second] = val.members() else { ill_typed() };
        (T::from_val(cx, first), U::from_val(cx, second))
    }

    fn into_val(self, cx: &'a Cx<'a>) -> Val<'a> {
        Val::Tuple(cx.bump().alloc([self.0.into_val(cx), self.1.into_val(cx)]))
    }
}
