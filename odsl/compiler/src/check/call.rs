//! Calls: of functions and methods, and of ops, types and attributes by their names.

use odsl_ir::__private::Key;

use super::body::Subject;
use super::builtin::builtin_names;
use super::function::Plan;
use super::report::{Checked, Stop, counted};
use super::scope::{Closure, Entity, Meaning, Scope};
use super::types::replace_values;
use super::{Checker, Fact, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Expr, LocalId};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionId, DefinitionKind, FieldKind, Known, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Arg, ExprKind, FunctionBody, Ident};

impl<'a> Checker<'a> {
    pub(super) fn lower_call(
        &mut self,
        callee: &'a ast::Expr,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let Closure { expr: callee, scope: outer } = scope.follow(callee);
        if let ExprKind::Name(name) = &callee.kind
            && let Some(method) = self.method(&name.text, &outer)
        {
            self.trace_member(name.span, &outer);
            return self.call_own_method(method, args, span, scope);
        }
        match (self.callee(callee, &outer), &callee.kind) {
            (Some(Entity::Function(index)), _) => {
                self.call_function(index, None, args, span, scope)
            }
            (Some(Entity::Op(id)), _) => self.call_op(id, args, span, scope),
            (Some(_), _) => Err(self.expected_item("a function", callee, &outer)),
            (None, ExprKind::Defined(kind, name)) => {
                let id = self.defined(*kind, name, &outer)?;
                self.construct(id, args, span, scope)
            }
            (None, ExprKind::Name(name)) => self.call_builtin(name, args, span, scope, hint),
            (None, ExprKind::Member(base, name)) if self.module_path(callee, &outer).is_none() => {
                let receiver = self.lower_receiver(base, &outer)?;
                self.call_method(receiver, name, args, span, scope)
            }
            (None, _) => Err(self.expected_item("a function", callee, &outer)),
        }
    }

    /// The argument for each of `names`. Only the first `positional` can go without their names.
    pub(super) fn match_args(
        &mut self,
        names: &[&str],
        positional: usize,
        args: &'a [Arg],
    ) -> Checked<Vec<Option<&'a ast::Expr>>> {
        let mut given: Vec<Option<&ast::Expr>> = vec![None; names.len()];
        for (position, Arg { name, value }) in args.iter().enumerate() {
            let slot = match name {
                Some(name) => names
                    .iter()
                    .position(|other| *other == name.text)
                    .ok_or_else(|| self.unknown("parameter", name, names))?,
                None if position < positional => position,
                None => {
                    let message = format!("expected {} at most", counted(positional, "argument"));
                    return Err(self.error("arguments", value.span, message));
                }
            };
            if given[slot].replace(value).is_some() {
                let message = format!("`{}` is given twice", names[slot]);
                return Err(self.error("arguments", value.span, message));
            }
        }
        Ok(given)
    }

    pub(super) fn missing_arg(&mut self, name: &str, span: Span) -> Stop {
        self.error("arguments", span, format!("the argument `{name}` is missing"))
    }

    /// What each parameter is given, or else its default from `home`, where it was declared.
    fn given_args(
        &mut self,
        params: &'a [ast::Param],
        home: &Scope<'a>,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Vec<Closure<'a>>> {
        let names: Vec<_> = params.iter().map(|param| param.name.text.as_str()).collect();
        let given = self.match_args(&names, names.len(), args)?;
        let close = |(param, given): (&'a ast::Param, Option<_>)| match (given, &param.default) {
            (Some(value), _) => Ok(scope.close(value)),
            (None, Some(default)) => Ok(home.close(default)),
            (None, None) => Err(self.missing_arg(&param.name.text, span)),
        };
        params.iter().zip(given).map(close).collect()
    }

    /// The scope inside a class or a constraint, with its parameters bound to `args`.
    pub(super) fn bind_args(
        &mut self,
        params: &'a [ast::Param],
        home: &Scope<'a>,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Scope<'a>> {
        let mut inner = home.clone();
        for (param, given) in params.iter().zip(self.given_args(params, home, args, span, scope)?) {
            let ty = self.resolve_param_ty(&param.ty, home)?;
            inner = inner.with(&param.name.text, Meaning::Argument(given, ty));
        }
        Ok(inner)
    }

    fn lower_args(
        &mut self,
        index: usize,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<(Vec<Typed>, Ty)> {
        let signature = self.callable_signature(index)?;
        let (function, home) =
            (self.callables[index].ast, self.callables[index].scope.inside(None));
        let given = self.given_args(&function.params, &home, args, span, scope)?;
        let values = given
            .iter()
            .zip(signature.params)
            .map(|(given, (_, ty))| Ok(self.lower_as(given.expr, &given.scope, &ty)?.of(ty)));
        Ok((values.collect::<Checked<_>>()?, signature.result))
    }

    fn call_function(
        &mut self,
        index: usize,
        receiver: Option<Expr>,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let (args, result) = self.lower_args(index, args, span, scope)?;
        let args = receiver.into_iter().chain(args.into_iter().map(|arg| arg.expr)).collect();
        Ok(match self.callable_plan(index, span)? {
            Plan::Function(id) => Expr::Call(id, args).of(result),
            Plan::Extern(id) => Expr::Extern(id, args).of(result),
        })
    }

    fn call_own_method(
        &mut self,
        index: usize,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        if let Subject::Finished(_) = self.body.subject {
            return self.call_function(index, Some(Expr::Local(LocalId(0))), args, span, scope);
        }
        // There is nothing finished to hand over, so the body is lowered here, where the fields are at hand.
        let (function, mut inner) =
            (self.callables[index].ast, self.callables[index].scope.clone());
        let FunctionBody::Expr(body) = &function.body else {
            return Err(self.missing_body(function, inner.owner));
        };
        self.lazily(|this| {
            let (args, result) = this.lower_args(index, args, span, scope)?;
            for (param, value) in function.params.iter().zip(args) {
                let local = this.body.bind(&param.name.text, value);
                inner = this.with_local(&inner, &param.name.text, local);
            }
            this.expand(&function.name, span, |this| this.lower_body(body, &inner, &result))
        })
    }

    fn call_method(
        &mut self,
        receiver: Typed,
        name: &Ident,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let known: Vec<_> = match &receiver.ty {
            Ty::Known(_, Known::Definition(id)) => {
                self.trace.note(name.span, Fact::LookedUpIn(self.model[*id].span));
                let layout = self.layout(*id)?;
                if let Some(index) = layout.method(&name.text) {
                    return self.call_function(index, Some(receiver.expr), args, span, scope);
                }
                layout.methods.iter().map(|(name, _)| (*name).to_owned()).collect()
            }
            Ty::Known(_, Known::Trait(id)) => {
                self.trace.note(name.span, Fact::LookedUpIn(self.model[*id].span));
                let methods = &self.model[*id].methods;
                if let Some(method) = methods.iter().find(|it| it.name == name.text).cloned() {
                    let names: Vec<_> =
                        method.params.iter().map(|param| param.0.as_str()).collect();
                    let given = self.match_args(&names, names.len(), args)?;
                    let lower = |(given, (name, ty)): (Option<_>, &(String, Ty))| match given {
                        Some(value) => self.lower_as(value, scope, ty),
                        None => Err(self.missing_arg(name, span)),
                    };
                    let args =
                        given.into_iter().zip(&method.params).map(lower).collect::<Checked<_>>()?;
                    let (op, result) = (Box::new(receiver.expr), method.result);
                    let call = Expr::Method {
                        op,
                        name: Key::intern(&method.name),
                        args,
                        result: result.clone(),
                    };
                    return Ok(call.of(result));
                }
                methods.iter().map(|method| method.name.clone()).collect()
            }
            ty => {
                let message = format!("{} has no methods", self.show(ty));
                let may_have_more = matches!(ty, Ty::Op | Ty::Type | Ty::Attr | Ty::Value);
                let help = match may_have_more && builtin_names().all(|it| it != name.text) {
                    true => "say what it is with `as` first".to_owned(),
                    false => format!("a function is called as `{}(...)`", name.text),
                };
                let diagnostic = Diagnostic::error("unknown-name", name.span, message);
                return Err(self.report(diagnostic.help(help)));
            }
        };
        Err(self.unknown("method", name, known))
    }

    /// Adds an op to the body being built.
    fn call_op(
        &mut self,
        id: DefinitionId,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let layout = self.layout(id)?;
        let of_kind =
            |kind| layout.fields.iter().map(|it| &it.model).filter(move |it| it.kind == kind);
        let kinds = [FieldKind::Operand, FieldKind::Attr, FieldKind::Result];
        let fields: Vec<_> = kinds.into_iter().flat_map(of_kind).collect();
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        let given = self.match_args(&names, of_kind(FieldKind::Operand).count(), args)?;
        let (mut operands, mut attrs, mut results) = (Vec::new(), Vec::new(), Vec::new());
        for (field, given) in fields.into_iter().zip(given) {
            let is_required = field.arity == Arity::Single && field.default.is_none();
            match (field.kind, given) {
                (FieldKind::Result, None) => results.push(Expr::Absent(Ty::Type.list())),
                (_, None) if is_required => return Err(self.missing_arg(&field.name, span)),
                (FieldKind::Attr, None) => attrs.push(Expr::Absent(Ty::Attr)),
                (FieldKind::Attr, Some(value)) => attrs.push(self.lower_attr(field, value, scope)?),
                (_, None) => operands.push(Expr::List(Ty::Term, Vec::new())),
                (kind, Some(value)) => {
                    let item = if kind == FieldKind::Result { Ty::Type } else { Ty::Term };
                    let ty = replace_values(&field.ty, &item);
                    let list = super::field::as_list(self.lower_as(value, scope, &ty)?.of(ty));
                    match kind {
                        FieldKind::Result => results.push(list.present()),
                        _ => operands.push(list),
                    }
                }
            }
        }
        let terms = Primitive::AddOp.on([
            Expr::key(&self.model[id].full_name),
            Expr::List(Ty::Term.list(), operands),
            Expr::List(Ty::Attr.optional(), attrs),
            Expr::List(Ty::Type.list().optional(), results),
        ]);
        let arities: Vec<_> = of_kind(FieldKind::Result).map(|field| &field.arity).collect();
        Ok(match arities.as_slice() {
            [Arity::Single] => Primitive::First.on([terms]).of(Ty::Term),
            _ => terms.of(Ty::Term.list()),
        })
    }

    /// Makes a type or an attribute of a dialect.
    fn construct(
        &mut self,
        id: DefinitionId,
        args: &'a [Arg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let layout = self.layout(id)?;
        let names: Vec<_> = layout.fields.iter().map(|field| field.model.name.as_str()).collect();
        let mut params = Vec::new();
        for (field, given) in
            layout.fields.iter().zip(self.match_args(&names, names.len(), args)?)
        {
            let field = &field.model;
            params.push(match given {
                Some(value) => self.lower_attr(field, value, scope)?,
                None if field.arity == Arity::Single && field.default.is_none() => {
                    return Err(self.missing_arg(&field.name, span));
                }
                None => Expr::Absent(Ty::Attr),
            });
        }
        let primitive = match self.model[id].kind {
            DefinitionKind::Type => Primitive::DefinedType,
            _ => Primitive::DefinedAttr,
        };
        let name = Expr::key(&self.model[id].full_name);
        Ok(primitive.on([name, Expr::List(Ty::Attr.optional(), params)]).of(self.ty_of(id)))
    }
}
