//! Type-checks expressions and lowers them to plans.

use odsl_ir::DYNAMIC;

use super::body::{LONGEST_CHAIN, Subject};
use super::coerce::converts;
use super::layout::Member;
use super::report::{Checked, Stop};
use super::scope::{Entity, Meaning, Scope, path};
use super::types::{mentions, scalar_type};
use super::{Checker, Fact, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Each, Expr, LocalId, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{EnumId, Known, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Applied, Binding, Clause, Dim, ExprKind, Ident, Piece, ShapedKind};

impl<'a> Checker<'a> {
    /// `hint` settles what is ambiguous, such as a bare enum case. The result may have another type.
    pub(super) fn lower(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let hint = hint.map(|hint| match hint {
            Ty::Optional(content) => &**content,
            other => other,
        });
        self.nested(expr.span, |this| {
            if matches!(hint, Some(Ty::Known(plain, _)) if **plain == Ty::Type)
                && let Some(declared) = this.lower_declared(expr, scope)?
            {
                return Ok(declared);
            }
            let value = this.lower_kind(expr, scope, hint)?;
            this.check_size(&value.ty, expr.span).map(|()| value)
        })
    }

    pub(super) fn lower_as(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        ty: &Ty,
    ) -> Checked<Expr> {
        let value = self.lower(expr, scope, Some(ty))?;
        self.coerce(value, ty, expr.span)
    }

    /// Lowers a pattern that leaves no choice. In one, a type such as `index` hides a field.
    pub(super) fn lower_pinned(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let given = scope.follow(expr);
        if let ExprKind::Name(name) = &given.expr.kind
            && hint.is_none_or(|hint| *hint.plain() == Ty::Type)
            && given.scope.get(&name.text).is_none()
            && let Some(ty) = scalar_type(&name.text)
            && !matches!(self.item(&name.text, &given.scope), Some(Entity::Const(..)))
        {
            self.trace.note(name.span, Fact::BuiltIn);
            return Ok(Expr::Scalar(ty).of(Ty::Type));
        }
        self.lower(expr, scope, hint)
    }

    pub(super) fn lower_list(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Typed> {
        self.lower_list_of(expr, scope, None)
    }

    pub(super) fn lower_list_of(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        item: Option<&Ty>,
    ) -> Checked<Typed> {
        let hint = item.map(|item| item.clone().list());
        let value = self.lower(expr, scope, hint.as_ref())?;
        let value = self.unwrapped(value, expr.span);
        match value.ty {
            Ty::List(_) => Ok(value),
            _ => {
                let message = format!("expected a list, found {}", self.show(&value.ty));
                Err(self.error("type-mismatch", expr.span, message))
            }
        }
    }

    fn lower_kind(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let span = expr.span;
        let item_hint = hint.map(Ty::item);
        Ok(match &expr.kind {
            ExprKind::Bool(value) => Expr::Bool(*value).of(Ty::Bool),
            ExprKind::Int(value) if hint == Some(&Ty::Float) => {
                Expr::Float((*value as f64).to_bits()).of(Ty::Float)
            }
            ExprKind::Int(value) => Expr::Int(*value).of(Ty::Int),
            ExprKind::Float(value) => Expr::Float(value.to_bits()).of(Ty::Float),
            ExprKind::Text(text) => self.lower_text(text, scope)?.of(Ty::Str),
            ExprKind::Absent => Expr::Absent(Ty::Never).of(Ty::Never.optional()),
            ExprKind::Unknown => Expr::Int(DYNAMIC).of(Ty::Int),
            ExprKind::Name(name) => self.lower_name(expr, name, scope, hint)?,
            ExprKind::Defined(..) => self.lower_call(expr, &[], span, scope, hint)?,
            ExprKind::Call(callee, args) => self.lower_call(callee, args, span, scope, hint)?,
            ExprKind::AffineMap(text) => {
                if let Err(error) = self.ctx.parse_attr(text) {
                    return Err(self.error("bad-literal", span, error.message().to_owned()));
                }
                Primitive::AsMap.on([Primitive::PooledAttr.on([Expr::key(text)])]).of(Ty::Map)
            }
            ExprKind::Shaped { kind, dims, element } => {
                self.lower_shaped(*kind, dims.as_deref(), element, span, scope)?.of(Ty::Type)
            }
            ExprKind::Applied(Applied::Complex, part) => {
                Primitive::ComplexType.on([self.lower_as(part, scope, &Ty::Type)?]).of(Ty::Type)
            }
            ExprKind::Wildcard | ExprKind::Applied(..) => return Err(self.not_a_value(span)),
            ExprKind::List(items) => {
                let items = items.iter().map(|it| Ok((self.lower(it, scope, item_hint)?, it.span)));
                let items = items.collect::<Checked<_>>()?;
                let (items, ty) = self.unify(items)?;
                Expr::List(ty.clone(), items).of(ty.list())
            }
            ExprKind::Tuple(items) => {
                self.check_tuple(items.len(), span)?;
                let mut parts = (Vec::new(), Vec::new());
                for (position, item) in items.iter().enumerate() {
                    let hint =
                        if let Some(Ty::Tuple(hints)) = hint { hints.get(position) } else { None };
                    let Typed { expr, ty } = self.lower(item, scope, hint)?;
                    parts.extend([(expr, ty)]);
                }
                match items.is_empty() {
                    true => Expr::Unit.of(Ty::Unit),
                    false => Expr::Tuple(parts.0).of(Ty::Tuple(parts.1)),
                }
            }
            ExprKind::Comprehension { value, clauses } => {
                self.lower_comprehension(Each::Map, value, clauses, scope, item_hint)?
            }
            ExprKind::Fold { name, start, binding, list, step } => self.lazily(|this| {
                let start = this.lower_settled(start, scope, hint)?;
                let total = this.body.bind(&name.text, start);
                let ty = this.body.read(total).ty;
                let inner = this.with_local(scope, &name.text, total);
                let list = this.lower_list(list, scope)?;
                this.emit_for(binding, list, &inner, |this, scope| {
                    let next = this.lower_as(step, scope, &ty)?;
                    this.body.emit(Stmt::Assign(total, next));
                    Ok(())
                })?;
                Ok(this.body.read(total))
            })?,
            ExprKind::Member(base, name) => self.lower_member(expr, base, name, scope, hint)?,
            ExprKind::Index(list, position) => {
                let name = Expr::text(self.spell(list.span));
                let list = self.lower_list_of(list, scope, hint)?;
                let position = self.lower_as(position, scope, &Ty::Int)?;
                Primitive::Item.on([list.expr, position, name]).of(list.ty.item().clone())
            }
            ExprKind::Slice { list, from, to } => self.lazily(|this| {
                let list = this.lower_list_of(list, scope, item_hint)?;
                let list = if to.is_none() { this.body.keep("items", list) } else { list };
                let mut bound = |bound: &'a Option<Box<_>>, default| match bound {
                    Some(bound) => this.lower_as(bound, scope, &Ty::Int),
                    None => Ok(default),
                };
                let from = bound(from, Expr::Int(0))?;
                let to = bound(to, Primitive::Len.on([list.expr.clone()]))?;
                Ok(Primitive::Slice.on([list.expr, from, to]).of(list.ty))
            })?,
            ExprKind::Not(operand) => {
                self.lower_as(operand, scope, &Ty::Bool)?.negated().of(Ty::Bool)
            }
            ExprKind::Negate(operand) => self.lower_negate(operand, scope, hint)?,
            ExprKind::Binary(op, left, right) => {
                self.lower_binary(*op, left, right, span, scope, hint)?
            }
            ExprKind::Cast(value, ty) => self.lower_cast(value, ty, scope)?,
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.lower_as(condition, scope, &Ty::Bool)?;
                let mut arms = vec![(condition, &**then)];
                arms.extend(otherwise.as_deref().map(|value| (Expr::Bool(true), value)));
                self.lower_arms(arms, None, scope, hint)?
            }
            ExprKind::Match { subject, arms } => {
                self.lazily(|this| this.lower_match(subject, arms, scope, hint))?
            }
            ExprKind::Block { stmts, tail } => {
                self.lazily(|this| this.lower_block(stmts, tail.as_deref(), scope, hint))?
            }
            ExprKind::Build { arguments, types, stmts } => self.lazily(|this| {
                let types = this.lower_as(types, scope, &Ty::Type.list())?;
                let terms = Primitive::StartBody.on([types]).of(Ty::Term.list());
                let terms = this.body.bind(&arguments.text, terms);
                this.lower_stmts(stmts, &this.with_local(scope, &arguments.text, terms))?;
                Ok(Primitive::FinishBody.on([]).of(Ty::Body))
            })?,
        })
    }

    /// Lowers a value that gets a name, and so needs its whole type now.
    pub(super) fn lower_settled(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let value = self.lower(expr, scope, hint)?;
        match hint {
            _ if !mentions(&value.ty, &|ty| *ty == Ty::Never) => Ok(value),
            Some(ty) if converts(&value.ty, ty) => {
                Ok(self.coerce(value, ty, expr.span)?.of(ty.clone()))
            }
            _ => {
                let message = format!("the type {} is incomplete", self.show(&value.ty));
                let help = "say which it is, as in `[] as [int]`";
                Err(self.report(Diagnostic::error("type-mismatch", expr.span, message).help(help)))
            }
        }
    }

    pub(super) fn not_a_value(&mut self, span: Span) -> Stop {
        let message = format!("`{}` is a pattern, but a value is needed here", self.spell(span));
        self.error("wrong-kind", span, message)
    }

    pub(super) fn with_local(&self, scope: &Scope<'a>, name: &'a str, local: LocalId) -> Scope<'a> {
        scope.with(name, Meaning::Local(self.body.serial, self.body.read(local)))
    }

    fn lower_name(
        &mut self,
        expr: &'a ast::Expr,
        name: &Ident,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let span = expr.span;
        match scope.get(&name.text).cloned() {
            Some(Meaning::Local(serial, value)) if serial == self.body.serial => return Ok(value),
            Some(Meaning::Local(..)) => return Err(Stop::Unavailable(span)),
            Some(Meaning::Constant(value)) => return Ok(value),
            Some(Meaning::Argument(given, Some(ty))) if !self.stands_in(&ty) => {
                return Ok(self.lower_as(given.expr, &given.scope, &ty)?.of(ty));
            }
            Some(Meaning::Argument(given, _)) => return self.lower(given.expr, &given.scope, hint),
            Some(Meaning::Place(place)) => return self.read_place(place, hint, span, scope),
            Some(Meaning::Literal(text)) => return Ok(Expr::text(text).of(Ty::Str)),
            Some(Meaning::Poisoned) => return Err(Stop::Reported),
            None => {}
        }
        self.trace_member(name.span, scope);
        if let Some((layout, member)) = self.member(&name.text, scope) {
            return match member {
                Member::Field(index) => self.read_field(&layout, index, hint, span),
                Member::Let(index) => self.read_let(&layout, index, name),
                Member::Variable(index) => self.read_variable(&layout, index, span),
                Member::Poisoned => Err(Stop::Reported),
            };
        }
        if let (Some(_), "self") = (scope.owner, name.text.as_str()) {
            let Subject::Finished(id) = self.body.subject else {
                return Err(Stop::Unavailable(span));
            };
            return Ok(Expr::Local(LocalId(0)).of(self.ty_of(id)));
        }
        let cases = match hint {
            Some(Ty::Enum(id)) => {
                self.trace.note(name.span, Fact::LookedUpIn(self.model[*id].span));
                self.model[*id].cases.as_slice()
            }
            _ => &[],
        };
        if let (Some(case), Some(ty)) = (cases.iter().find(|it| it.keyword == name.text), hint) {
            return Ok(Expr::Int(case.value).of(ty.clone()));
        }
        let mut known: Vec<_> = cases.iter().map(|case| case.keyword.clone()).collect();
        if let Some(entity) = self.mentioned_item(name, scope) {
            return self.lower_entity(entity, span, hint);
        }
        if let Some(ty) = scalar_type(&name.text) {
            return Ok(Expr::Scalar(ty).of(Ty::Type));
        }
        known.extend(self.member_names(scope));
        known.push("index".into());
        Err(self.unknown_item("name", name, scope, known))
    }

    /// Whether the current function sees values of this type as something else.
    fn stands_in(&self, ty: &Ty) -> bool {
        self.body.is_draft() && mentions(ty, &|ty| *ty == Ty::Value)
    }

    fn lower_entity(
        &mut self,
        entity: Entity<'a>,
        span: Span,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        match entity {
            Entity::Const(name, ty, value) => self.expand(name, span, |this| match ty {
                Some(ty) => {
                    let ty = this.resolve_ty(ty, &value.scope)?;
                    Ok(this.lower_as(value.expr, &value.scope, &ty)?.of(ty))
                }
                None => this.lower(value.expr, &value.scope, hint),
            }),
            other => {
                let message =
                    format!("expected a value, but `{}` is {}", self.spell(span), other.noun());
                Err(self.error("wrong-kind", span, message))
            }
        }
    }

    fn lower_member(
        &mut self,
        expr: &'a ast::Expr,
        base: &'a ast::Expr,
        name: &Ident,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        if let Some(entity) = self.entity(expr, scope) {
            return self.lower_entity(entity, expr.span, hint);
        }
        if let Some(Entity::Enum(id)) = self.entity(base, scope) {
            return self.lower_case(id, name);
        }
        if let Some(whole) = self.module_path(expr, scope) {
            return Err(self.unknown_item("name", &whole, scope, Vec::new()));
        }
        let value = self.lower_receiver(base, scope)?;
        match (&value.ty, name.text.parse::<usize>()) {
            (Ty::Tuple(parts), Ok(position)) if position < parts.len() => {
                Ok(value.expr.project(position).of(parts[position].clone()))
            }
            (Ty::Known(_, Known::Definition(id)), _) => {
                let layout = self.layout(*id)?;
                let index = self.field_named(&layout, name)?;
                self.field_of(layout.kind, value.expr, &layout.fields[index].model)
            }
            // A draft sees a type where a finished op has a value, and would say it again.
            _ if self.was_reported(name.span) => Err(Stop::Reported),
            (ty, _) => {
                let message = format!("{} has no field `{}`", self.show(ty), name.text);
                let mut diagnostic = Diagnostic::error("unknown-name", name.span, message);
                if matches!(ty, Ty::Op | Ty::Type | Ty::Attr | Ty::Value) {
                    diagnostic = diagnostic.help("say what it is with `as` first");
                }
                Err(self.report(diagnostic))
            }
        }
    }

    /// `expr` as one name, if it starts with a module that no value hides.
    pub(super) fn module_path(&mut self, expr: &ast::Expr, scope: &Scope<'a>) -> Option<Ident> {
        let whole = path(expr)?;
        let (first, _) = whole.text.split_once('.')?;
        let is_module = self.model.modules.iter().any(|module| module.name == first);
        let is_hidden = scope.get(first).is_some() || self.member(first, scope).is_some();
        (is_module && !is_hidden).then_some(whole)
    }

    fn lower_case(&mut self, id: EnumId, name: &Ident) -> Checked<Typed> {
        let cases = &self.model[id].cases;
        if let Some(case) = cases.iter().find(|case| case.keyword == name.text) {
            return Ok(Expr::Int(case.value).of(Ty::Enum(id)));
        }
        let known: Vec<_> = cases.iter().map(|case| case.keyword.clone()).collect();
        Err(self.unknown("case", name, known))
    }

    pub(super) fn lower_text(&mut self, text: &'a ast::Text, scope: &Scope<'a>) -> Checked<Expr> {
        let pieces = text.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => Ok(Expr::text(text)),
            Piece::Hole(expr) => {
                let value = self.lower(expr, scope, None)?;
                Ok(self.shown(value))
            }
        });
        Ok(Expr::joined(pieces.collect::<Checked<Vec<_>>>()?))
    }

    /// A value as a piece of a message.
    pub(super) fn shown(&self, value: Typed) -> Expr {
        match (value.ty, value.expr) {
            (Ty::Enum(id), expr) => Primitive::CaseName.on([Expr::Enum(id), expr]),
            (_, Expr::Int(number)) if number != DYNAMIC => Expr::text(number.to_string()),
            (_, expr) => expr,
        }
    }

    fn lower_shaped(
        &mut self,
        kind: ShapedKind,
        dims: Option<&'a [Dim]>,
        element: &'a ast::Expr,
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Expr> {
        let shape = dims.map(|dims| self.lower_dims(dims, scope)).transpose()?;
        let lowered = self.lower_pinned(element, scope, Some(&Ty::Type))?;
        let element = self.coerce(lowered, &Ty::Type, element.span)?;
        let no_attr = || Expr::Absent(Ty::Attr);
        let rank = |shape: Option<Expr>| shape.map_or(Expr::Absent(Ty::Int.list()), Expr::present);
        Ok(match (kind, shape) {
            (ShapedKind::Vector, Some(shape)) => {
                Primitive::VectorType.on([shape, element, Expr::List(Ty::Bool, Vec::new())])
            }
            (ShapedKind::Vector, None) => {
                return Err(self.error("bad-literal", span, "a vector always has a rank".into()));
            }
            (ShapedKind::Tensor, shape) => {
                Primitive::TensorType.on([rank(shape), element, no_attr()])
            }
            (ShapedKind::MemRef, shape) => {
                Primitive::MemRefType.on([rank(shape), element, no_attr(), no_attr()])
            }
        })
    }

    fn lower_dims(&mut self, dims: &'a [Dim], scope: &Scope<'a>) -> Checked<Expr> {
        let mut runs = Vec::new();
        for dim in dims {
            match dim {
                Dim::Rest(None, span) => return Err(self.not_a_value(*span)),
                Dim::Rest(Some(sizes), _) => {
                    runs.push(self.lower_as(sizes, scope, &Ty::Int.list())?)
                }
                Dim::One(size) => {
                    let size = self.lower_as(size, scope, &Ty::Int)?;
                    match runs.last_mut() {
                        Some(Expr::List(_, sizes)) => sizes.push(size),
                        _ => runs.push(Expr::List(Ty::Int, vec![size])),
                    }
                }
            }
        }
        let shape = runs.into_iter().reduce(|left, right| Primitive::Concat.on([left, right]));
        Ok(shape.unwrap_or(Expr::List(Ty::Int, Vec::new())))
    }

    /// The list of `value`s, or whether all or any of them hold.
    pub(super) fn lower_comprehension(
        &mut self,
        how: Each,
        value: &'a ast::Expr,
        clauses: &'a [Clause],
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let Some((Clause::For(binding, list), rest)) = clauses.split_first() else {
            return match how {
                Each::Map => self.lower(value, scope, hint),
                _ => Ok(self.lower_as(value, scope, &Ty::Bool)?.of(Ty::Bool)),
            };
        };
        let name = binding_name(binding);
        let mut items = self.lower_list(list, scope)?;
        let mut rest = rest;
        while let Some((Clause::If(condition), after)) = rest.split_first() {
            items = self.each(Each::Filter, name, items, |this, item| {
                let scope = this.bind_value(binding, item, scope)?;
                Ok(this.lower_as(condition, &scope, &Ty::Bool)?.of(Ty::Bool))
            })?;
            rest = after;
        }
        let result = self.each(how, name, items, |this, item| {
            let scope = this.bind_value(binding, item, scope)?;
            this.nested(list.span, |this| this.lower_comprehension(how, value, rest, &scope, hint))
        })?;
        if how == Each::Map && !rest.is_empty() {
            return Ok(Primitive::Flatten.on([result.expr]).of(result.ty.item().clone()));
        }
        Ok(result)
    }

    fn lower_match(
        &mut self,
        subject: &'a ast::Expr,
        arms: &'a [(ast::Expr, ast::Expr)],
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let value = self.lower(subject, scope, None)?;
        let value = self.body.keep("subject", value);
        let mut tested = Vec::new();
        for (pattern, result) in arms {
            tested.push((self.lazy_test(|this| this.test(pattern, scope, &value))?, result));
        }
        let text = format!("does not support `{}` being ", self.spell(subject.span));
        let unmatched = Expr::joined([Expr::text(text), self.shown(value)]);
        self.lower_arms(tested, Some(unmatched), scope, hint)
    }

    /// The value of the first arm whose condition holds. If none does, this fails with the message
    /// `unmatched`, or without one does nothing.
    fn lower_arms(
        &mut self,
        mut arms: Vec<(Expr, &'a ast::Expr)>,
        unmatched: Option<Expr>,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let is_total = arms.iter().any(|(condition, _)| *condition == Expr::Bool(true));
        let mut values = Vec::new();
        for (_, value) in &arms {
            let known = values.first().map(|(first, _): &(Typed, _)| &first.ty);
            let lowered = self.lazily(|this| this.lower(value, scope, hint.or(known)))?;
            values.push((lowered, value.span));
        }
        if let (false, None, Some((value, span))) = (is_total, &unmatched, values.first())
            && value.ty != Ty::Unit
        {
            let message = "an `if` that gives a value needs an `else`";
            return Err(self.error("type-mismatch", *span, message.into()));
        }
        let span = values.first().map(|(_, span)| *span);
        let (values, ty) = self.unify(values)?;
        if let Some(span) = span {
            self.charge_chain(span, values.len().min(LONGEST_CHAIN))?;
        }
        let failure: Vec<_> =
            unmatched.map(|message| Stmt::Fail(message, None)).into_iter().collect();
        let arms = arms.drain(..).map(|(condition, _)| condition).zip(values);
        if ty == Ty::Unit || arms.len() > LONGEST_CHAIN {
            return self.lazily(|this| Ok(this.run_arms(arms.collect(), failure, ty)));
        }
        let unreachable = Expr::Absent(ty.clone()).required("the value");
        let last = Expr::Block(failure, Box::new(unreachable));
        Ok(arms.rfold(last, |rest, (condition, value)| condition.choose(value, rest)).of(ty))
    }

    /// The same with statements, for arms that have no value or are many.
    fn run_arms(&mut self, arms: Vec<(Expr, Expr)>, failure: Vec<Stmt>, ty: Ty) -> Typed {
        let absent = || Expr::Absent(ty.clone()).of(ty.clone().optional());
        let chosen = (ty != Ty::Unit).then(|| self.body.bind("chosen", absent()));
        let run = |value| match (chosen, value) {
            (Some(chosen), value) => vec![Stmt::Assign(chosen, Expr::present(value))],
            (None, Expr::Unit) => Vec::new(),
            (None, Expr::Block(stmts, value)) if *value == Expr::Unit => stmts,
            (None, value) => vec![Stmt::Do(value)],
        };
        self.body
            .first_of(arms.into_iter().map(|(test, value)| (test, run(value))).collect(), failure);
        chosen.map_or(Expr::Unit, |it| Expr::Local(it).required("the value")).of(ty)
    }
}

pub(super) fn binding_name(binding: &Binding) -> &str {
    match binding {
        Binding::Name(name) => &name.text,
        Binding::Tuple(..) => "item",
    }
}
