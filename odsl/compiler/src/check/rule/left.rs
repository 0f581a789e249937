//! The left side of a rule: its shape, the names that it binds, and what is left to test of those.

use odsl_ir::Datum;

use crate::check::Checker;
use crate::check::call::match_args;
use crate::check::constant::constant_as;
use crate::check::expr::check_expr;
use crate::check::layout::layout_of;
use crate::check::pass::option_names;
use crate::check::pattern::check_pattern;
use crate::check::scope::{Closure, Entity, Meaning, Scope, application};
use crate::check::types::resolve_ty;
use crate::diagnostic::Diagnostic;
use crate::model::rule::{Literal, OpShape, Part, Reading, Shape};
use crate::model::{Arity, DefinitionId, FieldKind, Known, Ty, scalar_type};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Arg, BinaryOp, ExprKind, Ident};
use crate::typed::{Expr, Kind, Local, Read};

/// Each doubles the rows of a rule.
const MAX_COMMUTATIVE: usize = 8;

pub(super) struct Left<'a> {
    pub(super) shape: OpShape,
    /// `self`, and then the names in the order in which they first stand.
    pub(super) params: Vec<(Local, Ty)>,
    /// The patterns that are no part of the shape.
    pub(super) conditions: Vec<Expr>,
    /// The parameters that the author has named.
    pub(super) named: Vec<(&'a Ident, usize)>,
    /// With the names bound.
    pub(super) scope: Scope<'a>,
}

pub(super) fn check_left<'a>(
    cx: &mut Checker<'a>,
    left: &'a ast::Expr,
    owner: Option<DefinitionId>,
    scope: &Scope<'a>,
) -> Checked<Left<'a>> {
    let mut binder = Binder {
        outer: scope.clone(),
        inner: scope.clone(),
        owner,
        params: Vec::new(),
        named: Vec::new(),
        tests: Vec::new(),
        commutative: 0,
    };
    let (alias, pattern) = split_name(left);
    let Some(known) = binder.op_of(cx, pattern) else {
        return Err(cx.expected_item("an op", application(pattern).0, scope));
    };
    let ty = Ty::Known(Box::new(Ty::Op), known);
    let root = binder.add(cx, "self", ty.clone());
    if let Some(alias) = alias {
        binder.inner = binder.inner.with(&alias.text, Meaning::Local(binder.params[root].0.id, ty));
    }
    let shape = binder.op(cx, known, Some(root), pattern)?;

    let Binder { inner, params, tests, mut named, .. } = binder;
    let test = |(name, pattern): (usize, &'a ast::Expr)| {
        let (local, ty) = &params[name];
        let subject = Read::Local(local.id)
            .at(ty.clone(), pattern.span)
            .converted(&ty.with_values_as(&Ty::Type));
        let pattern = check_pattern(cx, pattern, &inner, &subject.ty)?;
        Ok(subject.wrapped(|subject| Kind::Is(subject, Box::new(pattern)), Ty::Bool))
    };
    let conditions = tests.into_iter().map(test).collect::<Checked<_>>()?;
    named.extend(alias.map(|alias| (alias, root)));
    Ok(Left { shape, params, named, conditions, scope: inner })
}

struct Binder<'a> {
    /// Around the rule, and with the names so far.
    outer: Scope<'a>,
    inner: Scope<'a>,
    owner: Option<DefinitionId>,
    params: Vec<(Local, Ty)>,
    /// The parameters that the author has named.
    named: Vec<(&'a Ident, usize)>,
    /// Parameters, each with an ordinary pattern that it must match.
    tests: Vec<(usize, &'a ast::Expr)>,
    commutative: usize,
}

impl<'a> Binder<'a> {
    /// The op or the trait that a pattern starts with.
    fn op_of(&self, cx: &Checker<'a>, pattern: &'a ast::Expr) -> Option<Known> {
        let callee = application(pattern).0;
        match (cx.callee(callee, &self.outer), &callee.kind) {
            (_, ExprKind::Name(name)) if name.text == "self" => self.owner.map(Known::Definition),
            (Some(Entity::Op(id)), _) => Some(Known::Definition(id)),
            (Some(Entity::Template(_, _, Some(id))), _) if cx.model[id].subject.is_none() => {
                Some(Known::Trait(id))
            }
            _ => None,
        }
    }

    fn op(
        &mut self,
        cx: &mut Checker<'a>,
        known: Known,
        name: Option<usize>,
        pattern: &'a ast::Expr,
    ) -> Checked<OpShape> {
        let args = application(pattern).1;
        let Known::Definition(id) = known else {
            let parts = matches!(pattern.kind, ExprKind::Call(..))
                .then(|| self.all_operands(cx, args))
                .transpose()?;
            return Ok(OpShape {
                known,
                name,
                parts: parts.into_iter().collect(),
                is_commutative: false,
            });
        };
        let layout = layout_of(cx, id)?;
        let operands: Vec<_> = layout.indices(FieldKind::Operand).collect();
        let order: Vec<_> = operands
            .iter()
            .copied()
            .chain((0..layout.fields.len()).filter(|it| !operands.contains(it)))
            .collect();
        let names: Vec<_> = order.iter().map(|&index| &*layout.fields[index].model.name).collect();
        let is_commutative =
            layout.traits.iter().any(|&it| cx.model[it].full_name == "Commutative")
                && operands.len() == 2
                && operands.iter().all(|&it| layout.fields[it].model.arity == Arity::Single);
        self.commutative += usize::from(is_commutative);
        if self.commutative > MAX_COMMUTATIVE {
            return Err(cx.error(
                "limit",
                pattern.span,
                format!("a rule matches at most {MAX_COMMUTATIVE} commutative ops"),
            ));
        }
        let mut parts = Vec::new();
        for (&index, given) in order.iter().zip(match_args(cx, &names, operands.len(), args)?) {
            let field = &layout.fields[index].model;
            match given {
                Some(given) => parts
                    .push((Part::Field(id, index), self.shape(cx, given, &field.ty, &field.name)?)),
                None if field.kind == FieldKind::Operand => {
                    parts.push((Part::Field(id, index), Shape::Any))
                }
                None => {}
            }
        }
        Ok(OpShape { known, name, parts, is_commutative })
    }

    fn all_operands(&mut self, cx: &mut Checker<'a>, args: &'a [Arg]) -> Checked<(Part, Shape)> {
        if let Some(name) = args.iter().find_map(|arg| arg.name.as_ref()) {
            return Err(cx.error(
                "arguments",
                name.span,
                "the operands of an op of unknown kind have no names".into(),
            ));
        }
        let items = args.iter().map(|arg| self.shape(cx, &arg.value, &Ty::Value, "operand"));
        Ok((Part::Operands, Shape::Items(items.collect::<Checked<_>>()?)))
    }

    /// `what` is the subject's name in generated code, if the author gives it none.
    fn shape(
        &mut self,
        cx: &mut Checker<'a>,
        pattern: &'a ast::Expr,
        ty: &Ty,
        what: &str,
    ) -> Checked<Shape> {
        cx.nested(pattern.span, |cx| {
            let (name, rest) = split_name(pattern);
            match (&rest.kind, ty) {
                (ExprKind::Wildcard, _) if name.is_none() => Ok(Shape::Any),
                (ExprKind::Absent, Ty::Optional(_)) if name.is_none() => Ok(Shape::Absent),
                (ExprKind::Name(only), _) if name.is_none() && self.is_variable(cx, only, ty) => {
                    self.named(cx, only, ty, Shape::Any)
                }
                (_, Ty::Optional(content)) if ty.has(&Ty::Value) => {
                    Ok(Shape::Present(Box::new(self.shape(cx, pattern, content, what)?)))
                }
                (_, Ty::Value) if let Some(known) = self.op_of(cx, rest) => {
                    let name = name
                        .map(|name| self.bind(cx, name, &Ty::Known(Box::new(Ty::Op), known)))
                        .transpose()?;
                    self.op(cx, known, name, rest).map(Shape::ResultOf)
                }
                _ if let Some(name) = name => {
                    let inner = self.shape(cx, rest, ty, &name.text)?;
                    self.named(cx, name, ty, inner)
                }
                (ExprKind::Call(callee, args), Ty::Value) if is_word(callee, "constant") => {
                    self.constant(cx, args, rest.span)
                }
                (ExprKind::List(items), Ty::List(item)) if ty.has(&Ty::Value) => items
                    .iter()
                    .map(|it| self.shape(cx, it, item, what))
                    .collect::<Checked<_>>()
                    .map(Shape::Items),
                (ExprKind::Call(callee, _), Ty::Value)
                    if cx.module_path(callee, &self.outer).is_some()
                        && cx.callee(callee, &self.outer).is_none() =>
                {
                    Err(cx.expected_item("an op", callee, &self.outer))
                }
                (ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_), Ty::Value) => {
                    let help = format!("write `constant({})`", cx.spell(rest.span));
                    Err(cx.report(
                        Diagnostic::error(
                            "type-mismatch",
                            rest.span,
                            "an operand is a value, and no number",
                        )
                        .help(help),
                    ))
                }
                _ => Ok(self.tested(cx, pattern, ty, what)),
            }
        })
    }

    /// What is inside `constant(...)`.
    fn constant(&mut self, cx: &mut Checker<'a>, args: &'a [Arg], span: Span) -> Checked<Shape> {
        let [Arg { name: None, value: inside }] = args else {
            let help = "to ask for its type too, write `x @ constant(...)` and a condition on `x`";
            return Err(cx.report(
                Diagnostic::error("arguments", span, "on the left, `constant` takes one pattern")
                    .help(help),
            ));
        };
        if let Some(literal) = literal_of(cx, inside, &self.outer)? {
            return Ok(Shape::Literal(literal));
        }
        let (pattern, ty) = match &inside.kind {
            ExprKind::Cast(pattern, ty) => (&**pattern, resolve_ty(cx, ty, &self.outer)?),
            ExprKind::Wildcard => (inside, Ty::Attr),
            ExprKind::Name(name) if let Some(earlier) = self.earlier(name) => {
                (inside, self.params[earlier].1.clone())
            }
            _ => (inside, Ty::BigInt),
        };
        let reading = match ty {
            Ty::BigInt => Reading::BigInt,
            Ty::Int => Reading::Int,
            Ty::Bool => Reading::Bool,
            Ty::ApFloat => Reading::Float,
            Ty::Attr => Reading::Attr,
            _ => {
                let message = format!(
                    "a constant is read as `bigint`, `int`, `bool`, `apfloat` or `attr`, not as {}",
                    cx.model.show(&ty)
                );
                return Err(cx.error("type-mismatch", inside.span, message));
            }
        };
        Ok(Shape::Constant(reading, Box::new(self.shape(cx, pattern, &ty, "constant")?)))
    }

    /// Whether a lone name binds, as it does unless it means something already.
    fn is_variable(&self, cx: &Checker<'a>, name: &Ident, ty: &Ty) -> bool {
        let is_case = matches!(ty.content(), Ty::Enum(id) if cx.model[*id].cases.iter().any(|it| it.keyword == name.text));
        let is_pattern = matches!(
            cx.item(&name.text, &self.outer),
            Some(Entity::Constraint(..) | Entity::Template(..) | Entity::Const(..))
        );
        !(is_case
            || is_pattern
            || option_names(cx, &self.outer).any(|it| it == name.text)
            || name.text == "self"
            || scalar_type(&name.text).is_some()
            || self.outer.get(&name.text).is_some())
    }

    fn earlier(&self, name: &Ident) -> Option<usize> {
        self.named.iter().find(|it| it.0.text == name.text).map(|it| it.1)
    }

    fn named(
        &mut self,
        cx: &mut Checker<'a>,
        name: &'a Ident,
        ty: &Ty,
        inner: Shape,
    ) -> Checked<Shape> {
        Ok(Shape::Named(self.bind(cx, name, ty)?, Box::new(inner)))
    }

    fn bind(&mut self, cx: &mut Checker<'a>, name: &'a Ident, ty: &Ty) -> Checked<usize> {
        match self.named.iter().find(|it| it.0.text == name.text) {
            Some(&(_, earlier)) if self.params[earlier].1 == *ty => Ok(earlier),
            Some(&(first, earlier)) => {
                let message = format!("`{}` cannot be {} too", name.text, cx.model.show(ty));
                let label = format!("it is {} here", cx.model.show(&self.params[earlier].1));
                Err(cx.report(
                    Diagnostic::error("type-mismatch", name.span, message).label(first.span, label),
                ))
            }
            None => {
                let added = self.add(cx, &name.text, ty.clone());
                self.named.push((name, added));
                Ok(added)
            }
        }
    }

    fn add(&mut self, cx: &mut Checker<'a>, name: &'a str, ty: Ty) -> usize {
        let (local, inner) = cx.local(name, ty.clone(), &self.inner);
        self.inner = inner;
        self.params.push((local, ty));
        self.params.len() - 1
    }

    /// A parameter with no name of the author's, which must match `pattern`.
    fn tested(
        &mut self,
        cx: &mut Checker<'a>,
        pattern: &'a ast::Expr,
        ty: &Ty,
        what: &str,
    ) -> Shape {
        let (local, _) = cx.local("", ty.clone(), &self.inner);
        self.tests.push((self.params.len(), pattern));
        self.params.push((Local { name: what.to_owned(), ..local }, ty.clone()));
        Shape::Named(self.params.len() - 1, Box::new(Shape::Any))
    }
}

/// The two sides of `name @ pattern`.
fn split_name(pattern: &ast::Expr) -> (Option<&Ident>, &ast::Expr) {
    match &pattern.kind {
        ExprKind::Binary(BinaryOp::Named, left, rest) if let ExprKind::Name(name) = &left.kind => {
            (Some(name), rest)
        }
        _ => (None, pattern),
    }
}

fn is_word(expr: &ast::Expr, word: &str) -> bool {
    expr.path().is_some_and(|it| it.text == word)
}

/// The value of a number, or of a name for one.
fn literal_of<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Option<Literal>> {
    let Closure { expr, scope } = scope.follow(pattern);
    let is_value = match &(if let ExprKind::Negate(inner) = &expr.kind { inner } else { expr }).kind
    {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_) => true,
        ExprKind::Name(name) => {
            scope.get(&name.text).is_some()
                || matches!(cx.item(&name.text, &scope), Some(Entity::Const(..)))
        }
        _ => false,
    };
    if !is_value {
        return Ok(None);
    }
    let ty = check_expr(cx, expr, &scope, None)?.ty.narrowed();
    Ok(match constant_as(cx, expr, &scope, &ty)? {
        Datum::Int(value) => Some(Literal::Int(value)),
        Datum::Bool(value) => Some(Literal::Bool(value)),
        Datum::Float(value) => Some(Literal::Float(value.to_bits())),
        _ => None,
    })
}
