//! Lowers patterns to tests.
//!
//! A field's pattern is tried twice. First it is tried *loosely*, in a function that cannot see the
//! other fields, where every part that needs one counts as matched. That gives the field's own
//! constraint, which ops can share. Only a pattern that had such a part is then tried in full.

use std::mem;

use super::Lowering;
use super::attr::decode;
use super::coerce::{coerce, common_ty, unify};
use super::expr::{Want, lower_exact, lower_for};
use super::field::field_of;
use super::function::lower_constraint;
use super::variable::{size_at, sizes_between};
use crate::model::plan::{Comparison, Each, Expr, LocalId, Typed};
use crate::model::primitive::Primitive;
use crate::model::{FunctionId, Known, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::ShapedKind;
use crate::typed::{self, Among, Pattern, Size, Test, size_positions};

/// Whether `subject` matches. May emit statements, so a caller that does not always evaluate the
/// result wraps the call in `lazy_test`.
pub(super) fn test(cx: &mut Lowering, pattern: &Pattern, subject: &Typed) -> Checked<Expr> {
    if let Test::Any | Test::Settled(_) = pattern.test {
        return Ok(Expr::Bool(true));
    }
    let mut subject = subject.clone();
    if let Ty::Value | Ty::Term | Ty::Operand = subject.ty {
        subject = coerce(cx, subject, &Ty::Type, pattern.span)?.of(Ty::Type);
    }
    let subject = cx.body.keep("it", subject);
    cx.nested(pattern.span, |cx| test_kept(cx, pattern, &subject))
}

pub(super) fn test_lazily(cx: &mut Lowering, pattern: &Pattern, subject: &Typed) -> Checked<Expr> {
    cx.lazy_test(|cx| test(cx, pattern, subject))
}

fn test_kept(cx: &mut Lowering, pattern: &Pattern, subject: &Typed) -> Checked<Expr> {
    let (span, it) = (pattern.span, || subject.expr.clone());
    let refine = |cx: &mut Lowering, among| {
        cx.lazy_test(|cx| loosely(cx, |cx| test_among(cx, subject.clone(), span, among)))
    };
    Ok(match &pattern.test {
        Test::Any | Test::Settled(_) => Expr::Bool(true),
        Test::Either(left, right) => {
            either(test(cx, left, subject)?, test_lazily(cx, right, subject)?, &subject.ty)
        }
        Test::Both(left, right) => test(cx, left, subject)?.and(test_lazily(cx, right, subject)?),
        Test::Not(inner) => loosely(cx, |cx| Ok(test(cx, inner, subject)?.negated()))?,
        Test::Where(first, local, condition) => {
            let first = test(cx, first, subject)?;
            cx.body.name(local, subject.clone());
            first.and(cx.lazy_test(|cx| loosely(cx, |cx| lower_exact(cx, condition)))?)
        }
        Test::In(first, among) => test(cx, first, subject)?.and(refine(cx, among)?),
        Test::Range(range) => refine(cx, range)?,
        Test::Absent => it().into_presence().negated(),
        Test::Present(content) => {
            let value = it().required("the value").of(subject.ty.content().clone());
            it().into_presence().and(test_lazily(cx, content, &value)?)
        }
        Test::Items(item) => {
            cx.each(Each::All, "item", subject.clone(), |cx, it| {
                Ok(test(cx, item, &it)?.of(Ty::Bool))
            })?
            .expr
        }
        Test::Shaped { kind, sizes, element } => {
            test_shaped(cx, *kind, sizes.as_deref(), element, &subject.expr)?
        }
        Test::Complex(part) => {
            let inner = Primitive::Part.on([it()]).of(Ty::Type);
            Primitive::IsComplex.on([it()]).and(test_lazily(cx, part, &inner)?)
        }
        Test::Known(known) => test_known(cx, subject, *known),
        Test::Defined { id, is_asked, params, .. } => {
            let mut holds = Expr::Bool(true);
            for (field, pattern) in params {
                holds = holds.and(cx.lazy_test(|cx| {
                    let param = match subject.ty {
                        Ty::Enum(_) => subject.clone(),
                        _ => field_of(cx, cx.model[*id].kind, it(), field)?,
                    };
                    test(cx, pattern, &param)
                })?);
            }
            if *is_asked {
                test_known(cx, subject, Known::Definition(*id)).and(holds)
            } else {
                holds
            }
        }
        Test::Stored(storage, value) => {
            is_stored(it(), storage).and(test_encoded(cx, value, storage, it())?)
        }
        Test::Held(ty) => test(cx, ty, subject)?,
        Test::Constraint(constraint) => {
            let subject = coerce(cx, subject.clone(), &constraint.subject, span)?;
            match lower_constraint(cx, constraint)? {
                Some(id) => call_test(cx, id, subject),
                None => test(cx, &constraint.pattern, &subject.of(constraint.subject.clone()))?,
            }
        }
        Test::Variable(_, Some(own)) if cx.body.is_loose => {
            cx.body.was_loosened = true;
            test(cx, own, subject)?
        }
        Test::Variable(sizes, None) => loosely(cx, |cx| test_sizes_agree(cx, subject, sizes))?,
        Test::Variable(value, Some(_)) | Test::Equal(value) => {
            loosely(cx, |cx| test_value(cx, subject, value))?
        }
    })
}

/// Makes a test that counts as a whole: in a loose function it passes if any of it is unavailable.
fn loosely(cx: &mut Lowering, test: impl FnOnce(&mut Lowering) -> Checked<Expr>) -> Checked<Expr> {
    if !mem::replace(&mut cx.body.is_loose, false) {
        return test(cx);
    }
    let result = cx.attempt(test);
    cx.body.is_loose = true;
    cx.body.was_loosened |= matches!(result, Ok(None));
    Ok(result?.unwrap_or(Expr::Bool(true)))
}

pub(super) fn is_stored(attr: Expr, storage: &Storage) -> Expr {
    match storage {
        Storage::Any => Expr::Bool(true),
        _ => Primitive::IsStored.on([attr, Expr::Storage(storage.clone())]),
    }
}

/// Whether the value in an attribute, which is stored so, matches.
pub(super) fn test_encoded(
    cx: &mut Lowering,
    pattern: &Pattern,
    storage: &Storage,
    attr: Expr,
) -> Checked<Expr> {
    let holds = cx.lazy_test(|cx| {
        let value = decode(cx, storage, attr)?;
        test(cx, pattern, &value)
    })?;
    Ok(match holds {
        Expr::Block(_, value) if *value == Expr::Bool(true) => *value,
        holds => holds,
    })
}

fn test_shaped(
    cx: &mut Lowering,
    kind: ShapedKind,
    sizes: Option<&[Size]>,
    element: &Pattern,
    ty: &Expr,
) -> Checked<Expr> {
    let ask = |primitive: Primitive| primitive.on([ty.clone()]);
    let has_rank = ask(Primitive::IsRanked).negated_if(sizes.is_none());
    let holds = match kind {
        ShapedKind::Vector => ask(Primitive::IsVector),
        ShapedKind::Tensor => ask(Primitive::IsTensor).and(has_rank),
        ShapedKind::MemRef => ask(Primitive::IsMemRef).and(has_rank),
    };
    let sizes = sizes.map_or(Ok(Expr::Bool(true)), |sizes| test_sizes(cx, kind, sizes, ty))?;
    Ok(holds.and(sizes).and(test_lazily(cx, element, &ask(Primitive::Element).of(Ty::Type))?))
}

fn test_sizes(cx: &mut Lowering, kind: ShapedKind, sizes: &[Size], ty: &Expr) -> Checked<Expr> {
    let has_rest = sizes.iter().any(|size| matches!(size, Size::Rest(_)));
    let rank = Primitive::Rank.on([ty.clone()]);
    let mut holds = match (has_rest, sizes.len()) {
        (false, count) => rank.equals(Expr::index(count)),
        (true, 1) => Expr::Bool(true),
        (true, count) => rank.compare(Comparison::GreaterEqual, Expr::index(count - 1)),
    };
    let (mut scalable, mut is_spelt_out) = (Vec::new(), !has_rest);
    for (size, position) in size_positions(sizes) {
        let (pattern, subject) = match size {
            Size::Rest(None) => continue,
            Size::Rest(Some(run)) => {
                let after = sizes.len() as i64 - 1 - position;
                (run, sizes_between(ty.clone(), position, after).of(Ty::Int.list()))
            }
            Size::One { pattern, is_scalable } => {
                scalable.push(Expr::Bool(*is_scalable));
                is_spelt_out &= !matches!(pattern.test, Test::Any);
                (pattern, size_at(ty.clone(), position).of(Ty::Int))
            }
        };
        holds = holds.and(test_lazily(cx, pattern, &subject)?);
    }
    Ok(if scalable.contains(&Expr::Bool(true)) {
        holds.and(Primitive::ScalableDims.on([ty.clone()]).equals(Expr::List(Ty::Bool, scalable)))
    } else if kind == ShapedKind::Vector && is_spelt_out {
        holds.and(Primitive::IsScalable.on([ty.clone()]).negated())
    } else {
        holds
    })
}

/// Whether a size or a shape could be that of a `var`. An unknown size could be any.
fn test_sizes_agree(cx: &mut Lowering, subject: &Typed, variable: &typed::Expr) -> Checked<Expr> {
    let agree = |a, b| Primitive::Compatible.on([a, b]);
    let found = coerce(cx, subject.clone(), &variable.ty, variable.span)?;
    let wanted = lower_exact(cx, variable)?;
    if variable.ty == Ty::Int {
        return Ok(agree(found, wanted));
    }
    let len = |list: &Expr| Primitive::Len.on([list.clone()]);
    let same_rank = len(&found).equals(len(&wanted));
    let pairs = Primitive::Zip.on([found, wanted]).of(Ty::Tuple(vec![Ty::Int, Ty::Int]).list());
    let all = cx.each(Each::All, "sizes", pairs, |_, pair| {
        Ok(agree(pair.expr.clone().project(0), pair.expr.project(1)).of(Ty::Bool))
    })?;
    Ok(same_rank.and(all.expr))
}

fn test_value(cx: &mut Lowering, subject: &Typed, wanted: &typed::Expr) -> Checked<Expr> {
    let value = lower_for(cx, wanted, Want::of(&subject.ty))?;
    if subject.ty == value.ty && subject.ty.narrowed() == Ty::Float && !value.expr.is_literal() {
        // A pattern that is inferred from a NaN must match it.
        let [found, wanted] = [subject.expr.clone(), cx.body.keep("wanted", value).expr];
        let is_nan = |it: &Expr| it.clone().equals(it.clone()).negated();
        let are_nans = is_nan(&found).and(is_nan(&wanted));
        return Ok(found.equals(wanted).or(are_nans));
    }
    test_equal(cx, (subject.clone(), wanted.span), (value, wanted.span))
}

pub(super) fn test_equal(
    cx: &mut Lowering,
    left: (Typed, Span),
    right: (Typed, Span),
) -> Checked<Expr> {
    if let (Ty::Optional(_), Expr::Absent(_)) = (&left.0.ty, &right.0.expr) {
        return Ok(left.0.expr.into_presence().negated());
    }
    let (mut sides, _) = unify(cx, vec![left, right])?;
    Ok(sides.remove(0).equals(sides.remove(0)))
}

/// Whether `item`, which was written at `span`, is in a list or a range.
pub(super) fn test_among(
    cx: &mut Lowering,
    item: Typed,
    span: Span,
    among: &Among,
) -> Checked<Expr> {
    match among {
        Among::Range { from, to, is_inclusive } => {
            let item = coerce(cx, item, &from.ty, span)?.of(from.ty.clone());
            let item = cx.body.keep("number", item).expr;
            let below = if *is_inclusive { Comparison::LessEqual } else { Comparison::Less };
            let above = item.clone().compare(Comparison::GreaterEqual, lower_exact(cx, from)?);
            Ok(above.and(item.compare(below, lower_exact(cx, to)?)))
        }
        Among::List(written) => {
            let list = lower_for(cx, written, Want::of(&item.ty))?;
            let ty = common_ty(cx, &item.ty, list.ty.item(), written.span)?;
            let item = coerce(cx, item, &ty, span)?;
            Ok(match coerce(cx, list, &ty.list(), written.span)? {
                Expr::List(_, mut only) if only.len() == 1 => item.equals(only.remove(0)),
                list => Primitive::Contains.on([list, item]),
            })
        }
    }
}

/// Whether an op, a type or an attribute is of a definition or has a trait.
pub(super) fn test_known(cx: &Lowering, subject: &Typed, known: Known) -> Expr {
    let (primitive, name) = match known {
        Known::Definition(id) => {
            let primitive = match subject.ty.plain() {
                Ty::Type => Primitive::TypeIs,
                Ty::Attr => Primitive::AttrIs,
                _ => Primitive::OpIs,
            };
            (primitive, &cx.model[id].full_name)
        }
        Known::Trait(id) => {
            let primitive = match subject.ty.plain() {
                Ty::Type => Primitive::TypeHasTrait,
                Ty::Attr => Primitive::AttrHasTrait,
                _ => Primitive::OpHasTrait,
            };
            (primitive, &cx.model[id].full_name)
        }
    };
    primitive.on([subject.expr.clone(), Expr::key(name)])
}

/// A call of a test, or its body if that is no longer.
fn call_test(cx: &Lowering, id: FunctionId, subject: Expr) -> Expr {
    let code = &cx.model[id].code;
    let is_param = |args: &[Expr]| args == [Expr::Local(LocalId(0))];
    match &code.value {
        _ if !code.stmts.is_empty() => Expr::Call(id, vec![subject]),
        Expr::Bool(value) => Expr::Bool(*value),
        Expr::Primitive(primitive, args) if is_param(args) => primitive.on([subject]),
        Expr::Call(other, args) if is_param(args) => Expr::Call(*other, vec![subject]),
        _ => Expr::Call(id, vec![subject]),
    }
}

pub(super) fn subject_name(ty: &Ty) -> &'static str {
    match ty {
        Ty::Type => "ty",
        Ty::Attr => "attr",
        _ => "it",
    }
}

/// `left or right`, as one look-up if both compare the same subject with literals of type `ty`.
fn either(left: Expr, right: Expr, ty: &Ty) -> Expr {
    let options = |test: &Expr| match test {
        Expr::Compare(Comparison::Equal, subject, value) if value.is_literal() => {
            Some(((**subject).clone(), vec![(**value).clone()]))
        }
        Expr::Primitive(Primitive::Contains, args) => match args.as_slice() {
            [list @ Expr::List(_, values), subject] if list.is_literal() => {
                Some((subject.clone(), values.clone()))
            }
            _ => None,
        },
        _ => None,
    };
    match (options(&left), options(&right)) {
        (Some((subject, first)), Some((other, second)))
            if subject == other && first.iter().all(|value| is_literal_of(value, ty)) =>
        {
            Primitive::Contains.on([Expr::List(ty.clone(), [first, second].concat()), subject])
        }
        _ => left.or(right),
    }
}

fn is_literal_of(value: &Expr, ty: &Ty) -> bool {
    matches!(
        (value, ty),
        (Expr::Int(_), Ty::Int | Ty::Enum(_))
            | (Expr::Scalar(_), Ty::Type)
            | (Expr::Str(_), Ty::Str)
    )
}
