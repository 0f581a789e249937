//! Calls: of functions and methods, and of ops, types and attributes by their names.

use super::Checker;
use super::builtin::{builtin_names, call_builtin};
use super::construct::construct;
use super::declared::check_receiver;
use super::expr::check_as;

use super::function::{CallableId, Callee, callable_signature, check_callable};
use super::layout::layout_of;
use super::overlay::{call_open, note_use};
use super::scope::{Closure, Entity, Meaning, Scope};
use super::types::resolve_param_ty;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, Extends, Known, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop, counted};
use crate::syntax::ast::{self, Arg, ExprKind, Ident};
use crate::trace::Fact;
use crate::typed::{Expr, Kind, Read};

pub(super) fn check_call<'a>(
    cx: &mut Checker<'a>,
    callee: &'a ast::Expr,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let Closure { expr: callee, scope: outer } = scope.follow(callee);
    if let ExprKind::Name(name) = &callee.kind
        && let Some(method) = cx.method(&name.text, &outer)
    {
        cx.trace_member(name.span, &outer);
        return call_function(cx, method, None, args, span, scope);
    }
    match (cx.callee(callee, &outer), &callee.kind) {
        (Some(Entity::Function(id)), _) => call_function(cx, id, None, args, span, scope),
        (Some(Entity::Open(module, position)), _) => {
            Err(call_open(cx, (module, position), args, span, scope, hint))
        }
        (Some(Entity::Op(id)), _) => construct(cx, id, args, span, scope),
        (Some(_), _) => Err(cx.expected_item("a function", callee, &outer)),
        (None, ExprKind::Defined(kind, name)) => {
            let id = cx.defined(*kind, name, &outer)?;
            construct(cx, id, args, span, scope)
        }
        (None, ExprKind::Name(name)) => call_builtin(cx, name, args, span, scope, hint),
        // So a dialect can reach a built-in function that one of its own hides.
        (None, ExprKind::Member(base, name))
            if base.path().is_some_and(|it| it.text == "prelude")
                && cx.module_path(callee, &outer).is_some() =>
        {
            call_builtin(cx, name, args, span, scope, hint)
        }
        (None, ExprKind::Member(base, name)) if cx.module_path(callee, &outer).is_none() => {
            let receiver = check_receiver(cx, base, &outer)?;
            call_method(cx, receiver, name, args, span, scope)
        }
        (None, _) => Err(cx.expected_item("a function", callee, &outer)),
    }
}

/// The argument for each of `names`. Only the first `positional` can go without their names.
pub(super) fn match_args<'a>(
    cx: &mut Checker<'a>,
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
                .ok_or_else(|| cx.reporter.unknown("parameter", name, names))?,
            None if position < positional => position,
            None => {
                let message = format!("expected {} at most", counted(positional, "argument"));
                return Err(cx.error("arguments", value.span, message));
            }
        };
        if given[slot].replace(value).is_some() {
            let message = format!("`{}` is given twice", names[slot]);
            return Err(cx.error("arguments", value.span, message));
        }
    }
    Ok(given)
}

pub(super) fn missing_arg(cx: &mut Checker, name: &str, span: Span) -> Stop {
    cx.error("arguments", span, format!("the argument `{name}` is missing"))
}

/// What each parameter is given, or else its default from `home`, where it was declared.
fn given_args<'a>(
    cx: &mut Checker<'a>,
    params: &'a [ast::Param],
    home: &Scope<'a>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Vec<Closure<'a>>> {
    let names: Vec<_> = params.iter().map(|param| param.name.text.as_str()).collect();
    let given = match_args(cx, &names, names.len(), args)?;
    let close = |(param, given): (&'a ast::Param, Option<_>)| match (given, &param.default) {
        (Some(value), _) => Ok(scope.close(value)),
        (None, Some(default)) => Ok(home.close(default)),
        (None, None) => Err(missing_arg(cx, &param.name.text, span)),
    };
    params.iter().zip(given).map(close).collect()
}

/// The scope inside a class or a constraint, with its parameters bound to `args`.
pub(super) fn bind_args<'a>(
    cx: &mut Checker<'a>,
    params: &'a [ast::Param],
    home: &Scope<'a>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Scope<'a>> {
    let mut inner = home.clone();
    for (param, given) in params.iter().zip(given_args(cx, params, home, args, span, scope)?) {
        let ty = resolve_param_ty(cx, &param.ty, home)?;
        inner = inner.with(&param.name.text, Meaning::Argument(given, ty));
    }
    Ok(inner)
}

fn call_function<'a>(
    cx: &mut Checker<'a>,
    id: CallableId,
    receiver: Option<Expr>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let signature = callable_signature(cx, id)?;
    let (function, home) = (cx.callables[id].ast, cx.callables[id].scope.inside(None));
    note_use(cx, &function.name, span);
    let home_owner = cx.callables[id].scope.owner;
    let is_own = receiver.is_none() && home_owner.is_some();
    let given = given_args(cx, &function.params, &home, args, span, scope)?;
    let values = given
        .iter()
        .zip(&signature.params)
        .map(|(it, (_, ty))| check_as(cx, it.expr, &it.scope, ty));
    let mut args: Vec<_> = receiver.map(Ok).into_iter().chain(values).collect::<Checked<_>>()?;
    let call = match check_callable(cx, id, span)? {
        Callee::Function(function) if is_own => Kind::OwnCall(function, args),
        Callee::Function(function) => Kind::Call(function, args),
        Callee::Recursive(key) => {
            if let Some(owner) = home_owner.filter(|_| is_own) {
                args.insert(0, Read::Owner.at(cx.model.ty_of(owner), span));
            }
            Kind::Recurse(key, args)
        }
        Callee::Extern(id) => Kind::Extern(id, args),
    };
    Ok(call.at(signature.result.clone(), span))
}

fn call_method<'a>(
    cx: &mut Checker<'a>,
    receiver: Expr,
    name: &Ident,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    match receiver.ty {
        Ty::Known(_, Known::Definition(id)) => {
            cx.env.trace.note(name.span, Fact::LookedUpIn(cx.model[id].span));
            let layout = layout_of(cx, id)?;
            match layout.method(&name.text).or_else(|| added_method(cx, id, &name.text, scope)) {
                Some(id) => call_function(cx, id, Some(receiver), args, span, scope),
                None => {
                    Err(cx.reporter.unknown("method", name, layout.methods.iter().map(|it| it.0)))
                }
            }
        }
        Ty::Known(_, Known::Trait(id)) => {
            cx.env.trace.note(name.span, Fact::LookedUpIn(cx.model[id].span));
            let methods = &cx.model[id].methods;
            let Some(method) = methods.iter().find(|it| it.name == name.text).cloned() else {
                return Err(cx.reporter.unknown("method", name, methods.iter().map(|it| &it.name)));
            };
            let names: Vec<_> = method.params.iter().map(|param| param.0.as_str()).collect();
            let given = match_args(cx, &names, names.len(), args)?;
            let args =
                given.into_iter().zip(&method.params).map(|(given, (name, ty))| match given {
                    Some(value) => check_as(cx, value, scope, ty),
                    None => Err(missing_arg(cx, name, span)),
                });
            let args = args.collect::<Checked<_>>()?;
            Ok(Kind::Method { op: Box::new(receiver), name: method.name, args }
                .at(method.result, span))
        }
        ref ty => {
            let message = format!("{} has no methods", cx.model.show(ty));
            let may_have_more = matches!(ty, Ty::Op | Ty::Type | Ty::Attr | Ty::Value);
            let help = match may_have_more && builtin_names().all(|it| it != name.text) {
                true => "say what it is with `as` first".to_owned(),
                false => format!("a function is called as `{}(...)`", name.text),
            };
            Err(cx.report(Diagnostic::error("unknown-name", name.span, message).help(help)))
        }
    }
}

/// The method that an `extend` in sight gives to a definition of another dialect.
fn added_method(
    cx: &mut Checker,
    target: DefinitionId,
    name: &str,
    scope: &Scope,
) -> Option<CallableId> {
    let sight = cx.model.in_sight(scope.module);
    (0..cx.model.definitions.len()).map(DefinitionId).find_map(|id| {
        let is_added = cx.model[id].extends == Some(Extends::Definition(target))
            && sight.contains(&cx.model[id].module);
        is_added.then(|| layout_of(cx, id).ok()?.method(name))?
    })
}
