//! Lowers patterns to tests.
//!
//! A field's pattern is tried twice. First it is tried *loosely*, in a function that cannot see the
//! other fields, where every part that needs one counts as matched. That gives the field's own
//! constraint, which ops can share. Only a pattern that had such a part is then tried in full.

use std::mem;

use super::body::Subject;
use super::coerce::converts;
use super::declare::is_word;
use super::layout::Member;
use super::origin::Source;
use super::report::{Checked, Stop};
use super::scope::{Closure, Entity, Meaning, Scope, application};
use super::variable::{Kind, dim_positions, size_at, sizes_between};
use super::{Checker, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Comparison, Each, Expr, LocalId, Role};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionId, DefinitionKind, FunctionId, Known, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Applied, Arg, BinaryOp, Dim, ExprKind, ShapedKind};

impl<'a> Checker<'a> {
    /// Whether `subject` matches. May emit statements, so a caller that does not always evaluate the
    /// result wraps the call in `lazy_test`.
    pub(super) fn test(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        let Closure { expr, scope } = scope.follow(pattern);
        if let ExprKind::Wildcard = expr.kind {
            return Ok(Expr::Bool(true));
        }
        let mut subject = subject.clone();
        if let Ty::Value | Ty::Term = subject.ty {
            subject = self.coerce(subject, &Ty::Type, expr.span)?.of(Ty::Type);
        }
        let subject = self.body.keep("it", subject);
        self.nested(expr.span, |this| this.test_kept(expr, &scope, &subject))
    }

    fn test_kept(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        let span = pattern.span;
        match (&pattern.kind, subject.ty.plain()) {
            (ExprKind::Binary(BinaryOp::BitOr, left, right), _) => {
                let left = self.test(left, scope, subject)?;
                Ok(either(
                    left,
                    self.lazy_test(|this| this.test(right, scope, subject))?,
                    &subject.ty,
                ))
            }
            (ExprKind::Not(inner), _) => {
                self.loosely(|this| Ok(this.test(inner, scope, subject)?.negated()))
            }
            (ExprKind::Absent, Ty::Optional(_)) => {
                Ok(subject.expr.clone().into_presence().negated())
            }
            (_, Ty::Optional(content)) => {
                let content = subject.expr.clone().required("the value").of((**content).clone());
                let matches = self.lazy_test(|this| this.test(pattern, scope, &content))?;
                Ok(subject.expr.clone().into_presence().and(matches))
            }
            (_, Ty::Attr) => match self.storage(pattern, scope)? {
                Some(storage) => self.test_attr(pattern, scope, &storage, subject),
                None => self.test_value(pattern, scope, subject),
            },
            (
                ExprKind::Binary(
                    op @ (BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd),
                    first,
                    rest,
                ),
                _,
            ) => {
                let first = self.test(first, scope, subject)?;
                Ok(first.and(self.test_refinement(*op, rest, scope, subject)?))
            }
            (ExprKind::Binary(BinaryOp::Range | BinaryOp::RangeInclusive, ..), Ty::Int) => {
                self.test_refinement(BinaryOp::In, pattern, scope, subject)
            }
            (ExprKind::List(items), Ty::List(_)) if items.len() == 1 => {
                let test =
                    |this: &mut Self, item| Ok(this.test(&items[0], scope, &item)?.of(Ty::Bool));
                Ok(self.each(Each::All, "item", subject.clone(), test)?.expr)
            }
            (ExprKind::Shaped { kind, dims, element }, Ty::Type) => {
                self.test_shaped(*kind, dims.as_deref(), element, scope, &subject.expr)
            }
            (ExprKind::Applied(Applied::Complex, part), Ty::Type) => {
                let ty = [subject.expr.clone()];
                let inner = Primitive::Part.on(ty.clone()).of(Ty::Type);
                Ok(Primitive::IsComplex
                    .on(ty)
                    .and(self.lazy_test(|this| this.test(part, scope, &inner))?))
            }
            (ExprKind::Shaped { .. } | ExprKind::Applied(Applied::Complex, _), _) => {
                Err(self.wrong_subject(span, &Ty::Type, &subject.ty))
            }
            (ExprKind::Applied(..), _) => Err(self.wrong_subject(span, &Ty::Attr, &subject.ty)),
            _ => self.test_named(pattern, scope, subject),
        }
    }

    /// What follows `where`, `in` or `&`.
    fn test_refinement(
        &mut self,
        op: BinaryOp,
        rest: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        self.lazy_test(|this| match op {
            BinaryOp::BitAnd => this.test(rest, scope, subject),
            BinaryOp::In => {
                this.loosely(|this| this.test_member(subject.clone(), rest.span, rest, scope))
            }
            _ => {
                let scope = scope.with("it", Meaning::Local(this.body.serial, subject.clone()));
                this.loosely(|this| this.lower_as(rest, &scope, &Ty::Bool))
            }
        })
    }

    /// Makes a test that counts as a whole: in a loose function it passes if any of it is unavailable.
    fn loosely(&mut self, test: impl FnOnce(&mut Self) -> Checked<Expr>) -> Checked<Expr> {
        if !mem::replace(&mut self.body.is_loose, false) {
            return test(self);
        }
        let result = self.attempt(test);
        self.body.is_loose = true;
        self.body.was_loosened |= matches!(result, Ok(None));
        Ok(result?.unwrap_or(Expr::Bool(true)))
    }

    fn test_attr(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        storage: &Storage,
        attr: &Typed,
    ) -> Checked<Expr> {
        let is_stored = match storage {
            Storage::Any => Expr::Bool(true),
            _ => Primitive::IsStored.on([attr.expr.clone(), Expr::Storage(storage.clone())]),
        };
        Ok(is_stored.and(self.test_encoded(pattern, scope, storage, attr.expr.clone())?))
    }

    /// Whether an attribute, which is stored as the pattern says, matches the rest of it.
    pub(super) fn test_encoded(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        storage: &Storage,
        attr: Expr,
    ) -> Checked<Expr> {
        let holds = self.lazy_test(|this| {
            let value = this.decode(storage, attr)?;
            let value = this.body.keep("it", value);
            this.test_decoded(pattern, scope, &value)
        })?;
        Ok(match holds {
            Expr::Block(_, value) if *value == Expr::Bool(true) => *value,
            holds => holds,
        })
    }

    /// Whether an attribute's value matches all but the kind that the pattern starts with.
    pub(super) fn test_decoded(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        value: &Typed,
    ) -> Checked<Expr> {
        let Closure { expr, scope } = scope.follow(pattern);
        let (callee, args) = application(expr);
        self.nested(expr.span, |this| match (&expr.kind, &callee.kind) {
            (
                ExprKind::Binary(
                    op @ (BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd),
                    first,
                    rest,
                ),
                _,
            ) => {
                let first = this.test_decoded(first, &scope, value)?;
                Ok(first.and(this.test_refinement(*op, rest, &scope, value)?))
            }
            (ExprKind::Binary(BinaryOp::BitOr, ..) | ExprKind::Not(_), _) => {
                this.test(expr, &scope, value)
            }
            (ExprKind::Applied(Applied::Type, inner), _) => this.test(inner, &scope, value),
            (ExprKind::List(items), _) => {
                let test = |this: &mut Self, item| {
                    Ok(this.test_decoded(&items[0], &scope, &item)?.of(Ty::Bool))
                };
                Ok(this.each(Each::All, "item", value.clone(), test)?.expr)
            }
            (_, ExprKind::Defined(kind, name)) => {
                let id = this.defined(*kind, name, &scope)?;
                this.test_params(id, args, &scope, value)
            }
            _ => match this.callee(callee, &scope) {
                Some(Entity::Template(_, _, Some(id))) => {
                    Ok(this.test_known(value, Known::Trait(id)))
                }
                Some(Entity::Constraint(constraint, home)) => {
                    let inner =
                        this.bind_args(&constraint.params, &home, args, expr.span, &scope)?;
                    this.test_decoded(&constraint.pattern, &inner, value)
                }
                _ => Ok(Expr::Bool(true)),
            },
        })
    }

    fn test_shaped(
        &mut self,
        kind: ShapedKind,
        dims: Option<&'a [Dim]>,
        element: &'a ast::Expr,
        scope: &Scope<'a>,
        ty: &Expr,
    ) -> Checked<Expr> {
        let ask = |primitive: Primitive| primitive.on([ty.clone()]);
        let holds =
            match (kind, dims) {
                (ShapedKind::Vector, None) => {
                    return Err(self.error(
                        "bad-literal",
                        element.span,
                        "a vector always has a rank".into(),
                    ));
                }
                (ShapedKind::Vector, Some(_)) => ask(Primitive::IsVector),
                (ShapedKind::Tensor, _) => ask(Primitive::IsTensor)
                    .and(ask(Primitive::IsRanked).negated_if(dims.is_none())),
                (ShapedKind::MemRef, _) => ask(Primitive::IsMemRef)
                    .and(ask(Primitive::IsRanked).negated_if(dims.is_none())),
            };
        let sizes =
            dims.map_or(Ok(Expr::Bool(true)), |dims| self.test_dims(kind, dims, scope, ty))?;
        let subject = ask(Primitive::Element).of(Ty::Type);
        Ok(holds.and(sizes).and(self.lazy_test(|this| this.test(element, scope, &subject))?))
    }

    fn test_dims(
        &mut self,
        kind: ShapedKind,
        dims: &'a [Dim],
        scope: &Scope<'a>,
        ty: &Expr,
    ) -> Checked<Expr> {
        let mut rests = dims
            .iter()
            .filter_map(|dim| if let Dim::Rest(_, span) = dim { Some(*span) } else { None });
        let has_rest = rests.next().is_some();
        if let Some(span) = rests.next() {
            return Err(self.error("bad-literal", span, "a pattern can have only one `..`".into()));
        }
        let rank = Primitive::Rank.on([ty.clone()]);
        let mut holds = match (has_rest, dims.len()) {
            (false, count) => rank.equals(Expr::index(count)),
            (true, 1) => Expr::Bool(true),
            (true, count) => rank.compare(Comparison::GreaterEqual, Expr::index(count - 1)),
        };
        let (mut scalable, mut is_spelt_out) = (Vec::new(), !has_rest);
        for (dim, position) in dims.iter().zip(dim_positions(dims)) {
            let (pattern, subject) = match dim {
                Dim::Rest(None, _) => continue,
                Dim::Rest(Some(sizes), _) => {
                    let after = dims.len() as i64 - 1 - position;
                    (sizes, sizes_between(ty.clone(), position, after).of(Ty::Int.list()))
                }
                Dim::One(size) => {
                    let bracketed = match &size.kind {
                        ExprKind::List(items) if kind == ShapedKind::Vector && items.len() == 1 => {
                            items.first()
                        }
                        _ => None,
                    };
                    scalable.push(Expr::Bool(bracketed.is_some()));
                    is_spelt_out &= !matches!(scope.follow(size).expr.kind, ExprKind::Wildcard);
                    (bracketed.unwrap_or(size), size_at(ty.clone(), position).of(Ty::Int))
                }
            };
            self.charge_chain(pattern.span, dims.len())?;
            holds = holds.and(self.lazy_test(|this| this.test(pattern, scope, &subject))?);
        }
        Ok(if scalable.contains(&Expr::Bool(true)) {
            holds.and(
                Primitive::ScalableDims.on([ty.clone()]).equals(Expr::List(Ty::Bool, scalable)),
            )
        } else if kind == ShapedKind::Vector && is_spelt_out {
            holds.and(Primitive::IsScalable.on([ty.clone()]).negated())
        } else {
            holds
        })
    }

    /// A pattern that is a name, maybe with arguments, or else an expression.
    fn test_named(
        &mut self,
        pattern: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        let (callee, args) = application(pattern);
        let span = pattern.span;
        if let ExprKind::Defined(kind, name) = &callee.kind {
            let id = self.defined(*kind, name, scope)?;
            self.expect_subject(span, self.ty_of(id).plain(), subject)?;
            let params = self.lazy_test(|this| this.test_params(id, args, scope, subject))?;
            return Ok(self.test_known(subject, Known::Definition(id)).and(params));
        }
        let entity =
            if args.is_empty() { self.entity(callee, scope) } else { self.callee(callee, scope) };
        match (entity, &pattern.kind) {
            (Some(Entity::Constraint(constraint, home)), _) => {
                let ty = self.constraint_subject(constraint, &home)?;
                self.expect_subject(span, &ty, subject)?;
                let subject = self.coerce(subject.clone(), &ty, span)?.of(ty);
                let inner = self.bind_args(&constraint.params, &home, args, span, scope)?;
                self.test_constraint(constraint, &inner, span, &subject)
            }
            (Some(Entity::Op(id)), _) if args.is_empty() => {
                self.expect_subject(span, &Ty::Op, subject)?;
                Ok(self.test_known(subject, Known::Definition(id)))
            }
            (Some(Entity::Template(_, _, Some(id))), _) => {
                if !matches!(subject.ty.plain(), Ty::Type | Ty::Attr) {
                    self.expect_subject(span, &Ty::Op, subject)?;
                }
                Ok(self.test_known(subject, Known::Trait(id)))
            }
            (Some(Entity::Enum(_)), _) => Err(self.wrong_subject(span, &Ty::Attr, &subject.ty)),
            (None, ExprKind::Name(name)) if scope.get(&name.text).is_none() => {
                match self.member(&name.text, scope) {
                    Some((layout, Member::Variable(index))) => {
                        self.test_variable(&layout.variables[index].kind, pattern, scope, subject)
                    }
                    None if super::storage::KINDS.iter().any(|kind| kind.0 == name.text)
                        && subject.ty == Ty::Type =>
                    {
                        Err(self.wrong_subject(span, &Ty::Attr, &subject.ty))
                    }
                    _ => self.test_value(pattern, scope, subject),
                }
            }
            _ => self.test_value(pattern, scope, subject),
        }
    }

    fn test_value(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        self.loosely(|this| {
            let value = this.lower_pinned(expr, scope, Some(&subject.ty))?;
            if (&subject.ty, &value.ty) == (&Ty::Float, &Ty::Float) && !value.expr.is_literal() {
                // A pattern that is inferred from a NaN must match it.
                let [found, wanted] = [subject.expr.clone(), this.body.keep("wanted", value).expr];
                let is_nan = |it: &Expr| it.clone().equals(it.clone()).negated();
                let are_nans = is_nan(&found).and(is_nan(&wanted));
                return Ok(found.equals(wanted).or(are_nans));
            }
            this.test_equal((subject.clone(), expr.span), (value, expr.span))
        })
    }

    fn test_variable(
        &mut self,
        kind: &Kind<'a>,
        name: &'a ast::Expr,
        scope: &Scope<'a>,
        subject: &Typed,
    ) -> Checked<Expr> {
        let agree = |a, b| Primitive::Compatible.on([a, b]);
        match kind {
            Kind::Type(pattern) if self.body.is_loose => {
                self.body.was_loosened = true;
                self.test(pattern.expr, &pattern.scope, subject)
            }
            Kind::Type(_) => self.test_value(name, scope, subject),
            Kind::Dim => self.loosely(|this| {
                let size = this.coerce(subject.clone(), &Ty::Int, name.span)?;
                Ok(agree(size, this.lower_as(name, scope, &Ty::Int)?))
            }),
            Kind::Shape => self.loosely(|this| {
                let found = this.coerce(subject.clone(), &Ty::Int.list(), name.span)?;
                let sizes = this.lower_as(name, scope, &Ty::Int.list())?;
                let len = |list: &Expr| Primitive::Len.on([list.clone()]);
                let same_rank = len(&found).equals(len(&sizes));
                let pairs =
                    Primitive::Zip.on([found, sizes]).of(Ty::Tuple(vec![Ty::Int, Ty::Int]).list());
                let all = this.each(Each::All, "sizes", pairs, |_, pair| {
                    Ok(agree(pair.expr.clone().project(0), pair.expr.project(1)).of(Ty::Bool))
                })?;
                Ok(same_rank.and(all.expr))
            }),
        }
    }

    /// The patterns given for the parameters of a type or an attribute, by position.
    pub(super) fn param_patterns(
        &mut self,
        id: DefinitionId,
        args: &'a [Arg],
    ) -> Checked<Vec<(usize, &'a ast::Expr)>> {
        if args.is_empty() {
            return Ok(Vec::new());
        }
        let layout = self.layout(id)?;
        let names: Vec<_> = layout.fields.iter().map(|field| field.model.name.as_str()).collect();
        let given = self.match_args(&names, names.len(), args)?.into_iter().enumerate();
        Ok(given.filter_map(|(index, pattern)| Some((index, pattern?))).collect())
    }

    fn test_params(
        &mut self,
        id: DefinitionId,
        args: &'a [Arg],
        scope: &Scope<'a>,
        owner: &Typed,
    ) -> Checked<Expr> {
        let mut holds = Expr::Bool(true);
        for (index, pattern) in self.param_patterns(id, args)? {
            let (kind, layout): (DefinitionKind, _) = (self.model[id].kind, self.layout(id)?);
            holds = holds.and(self.lazy_test(|this| {
                let param = match owner.ty {
                    Ty::Enum(_) => owner.clone(),
                    _ => this.field_of(kind, owner.expr.clone(), &layout.fields[index].model)?,
                };
                this.test(pattern, scope, &param)
            })?);
        }
        Ok(holds)
    }

    /// Calls a function for the constraint, unless its arguments need the one that we are in.
    fn test_constraint(
        &mut self,
        constraint: &'a ast::Constraint,
        inner: &Scope<'a>,
        span: Span,
        subject: &Typed,
    ) -> Checked<Expr> {
        let name = &constraint.name;
        let test = |this: &mut Self, subject: &Typed| {
            this.expand(name, span, |this| this.test(&constraint.pattern, inner, subject))
        };
        let (id, cost) = match self.constraints.get(&name.span) {
            Some(&known) => known,
            None => {
                let (code, cost) = self.metered(|this| {
                    this.code(Role::Plain, Subject::Detached, |this| {
                        let param = this.body.param(subject_name(&subject.ty), subject.ty.clone());
                        Ok(test(this, &this.body.read(param))?.of(Ty::Bool))
                    })
                });
                let code = match code {
                    Err(Stop::Unavailable(_)) => {
                        return self.charge(span, cost).and_then(|()| test(self, subject));
                    }
                    code => code?,
                };
                let id = self.intern(self.constraint_source(constraint, inner), code);
                if constraint.params.is_empty() {
                    self.constraints.insert(name.span, (id, cost));
                }
                (id, cost)
            }
        };
        self.charge(span, cost)?;
        Ok(self.call_test(id, subject.expr.clone()))
    }

    /// Arguments that are single words tell the tests of one constraint apart.
    fn constraint_source(&self, constraint: &ast::Constraint, inner: &Scope<'a>) -> Source {
        let (mut words, mut is_variant) = (format!("is {}", constraint.name.text), false);
        for param in &constraint.params {
            let Some(Meaning::Argument(given, _)) = inner.get(&param.name.text) else { continue };
            match self.quote_expr(given.expr, &given.scope) {
                word if is_word(&word) => words.extend([" ", &word]),
                _ => is_variant = true,
            }
        }
        Source::item(constraint.name.span, words, is_variant)
    }

    /// A call of a test, or its body if that is no longer.
    fn call_test(&self, id: FunctionId, subject: Expr) -> Expr {
        let code = &self.model[id].code;
        let is_param = |args: &[Expr]| args == [Expr::Local(LocalId(0))];
        match &code.value {
            _ if !code.stmts.is_empty() => Expr::Call(id, vec![subject]),
            Expr::Bool(value) => Expr::Bool(*value),
            Expr::Primitive(primitive, args) if is_param(args) => primitive.on([subject]),
            Expr::Call(other, args) if is_param(args) => Expr::Call(*other, vec![subject]),
            _ => Expr::Call(id, vec![subject]),
        }
    }

    pub(super) fn constraint_subject(
        &mut self,
        constraint: &ast::Constraint,
        home: &Scope<'a>,
    ) -> Checked<Ty> {
        constraint.subject.as_ref().map_or(Ok(Ty::Type), |ty| self.resolve_ty(ty, home))
    }

    fn expect_subject(&mut self, span: Span, ty: &Ty, subject: &Typed) -> Checked<()> {
        match converts(&subject.ty, ty) {
            true => Ok(()),
            false => Err(self.wrong_subject(span, ty, &subject.ty)),
        }
    }

    pub(super) fn wrong_subject(&mut self, span: Span, offered: &Ty, needed: &Ty) -> Stop {
        let noun = |ty: &Ty| match ty.plain() {
            Ty::Type => "a type constraint".to_owned(),
            Ty::Attr => "an attribute constraint".to_owned(),
            _ => format!("a constraint on {}", self.show(ty)),
        };
        let text = self.spell(span);
        let message = format!("expected {}, but `{text}` is {}", noun(needed), noun(offered));
        let mut diagnostic = Diagnostic::error("wrong-kind", span, message);
        if (offered, needed) == (&Ty::Type, &Ty::Attr) {
            diagnostic =
                diagnostic.help(format!("an attribute that holds such a type is `type<{text}>`"));
        }
        self.report(diagnostic)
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
