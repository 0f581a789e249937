//! Functions and methods: their signatures and their bodies.

use std::rc::Rc;

use super::constant::docs_of;
use super::expr::{check_as, check_boxed};
use super::overlay::on_its_own;
use super::scope::{Entity, Scope, application};
use super::stmt::check_stmts;
use super::types::resolve_ty;
use super::{Checker, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::{Extern, ExternId, ExternKind, Signature, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop, recover};
use crate::syntax::ast::{self, ExprKind, FunctionBody, Ident, MemberKind, TemplateKind};
use crate::typed::{Expr, Function, Kind, Local};

#[derive(Clone, Copy)]
pub(super) struct CallableId(usize);

#[derive(Default)]
pub(super) struct Callables<'a>(Vec<Callable<'a>>);

/// A function, or a method as one definition has it.
pub(super) struct Callable<'a> {
    pub(super) ast: &'a ast::Function,
    pub(super) docs: &'a ast::Docs,
    /// Has an owner if this is a method.
    pub(super) scope: Scope<'a>,
    signature: Option<Checked<Rc<Signature>>>,
    checked: Lazy<Callee>,
    /// Where it is called from inside itself, if it is.
    recursion: Option<Span>,
}

#[derive(Clone)]
pub(super) enum Callee {
    Function(Rc<Function>),
    Extern(ExternId),
    /// One that is being checked, by its key among the program's recursive functions.
    Recursive(usize),
}

impl<'a> Callables<'a> {
    pub(super) fn declare(
        &mut self,
        ast: &'a ast::Function,
        docs: &'a ast::Docs,
        scope: &Scope<'a>,
    ) -> CallableId {
        self.0.push(Callable {
            ast,
            docs,
            scope: scope.clone(),
            signature: None,
            checked: Lazy::Waiting,
            recursion: None,
        });
        CallableId(self.0.len() - 1)
    }
}

impl<'a> std::ops::Index<CallableId> for Callables<'a> {
    type Output = Callable<'a>;

    fn index(&self, id: CallableId) -> &Callable<'a> {
        &self.0[id.0]
    }
}

pub(super) fn callable_signature(cx: &mut Checker, id: CallableId) -> Checked<Rc<Signature>> {
    let Callable { ast, docs, ref scope, signature: ref known, .. } = cx.callables[id];
    if let Some(known) = known {
        return known.clone();
    }
    let scope = scope.clone();
    let made = check_signature(cx, &ast.name, docs, &ast.params, ast.result.as_ref(), &scope);
    cx.callables.0[id.0].signature.insert(made.map(Rc::new)).clone()
}

pub(super) fn check_signature<'a>(
    cx: &mut Checker<'a>,
    name: &Ident,
    docs: &ast::Docs,
    params: &[ast::Param],
    result: Option<&ast::Ty>,
    scope: &Scope<'a>,
) -> Checked<Signature> {
    cx.reporter.check_distinct(params.iter().map(|param| &param.name));
    let params = params
        .iter()
        .map(|param| Ok((param.name.text.clone(), resolve_ty(cx, &param.ty, scope)?)))
        .collect::<Checked<_>>()?;
    let result = result.map_or(Ok(Ty::Unit), |ty| resolve_ty(cx, ty, scope))?;
    let docs = docs_of(cx, docs, scope);
    Ok(Signature { name: name.text.clone(), docs, span: name.span, params, result })
}

/// Refuses a signature that Rust would see, if it has types that only plans have.
pub(super) fn check_public(cx: &mut Checker, signature: &Signature) -> Checked<()> {
    match is_public(signature) {
        true => Ok(()),
        false => {
            let message = format!(
                "`{}` is called from Rust, so it cannot use `term`, `body`, `label`, `affine`, `bigint` or `apfloat`",
                signature.name
            );
            Err(cx.error("bad-signature", signature.span, message))
        }
    }
}

/// A function that is used at `span`, checked at its first use.
pub(super) fn check_callable(cx: &mut Checker, id: CallableId, span: Span) -> Checked<Callee> {
    let callee = match cx.callables[id].checked.clone() {
        Lazy::Done(result) => result,
        Lazy::Running => {
            cx.callables.0[id.0].recursion.get_or_insert(span);
            Ok(Callee::Recursive(id.0))
        }
        Lazy::Waiting => {
            cx.callables.0[id.0].checked = Lazy::Running;
            // A function may use a constraint that calls it, whichever is met first.
            let outer = std::mem::take(&mut cx.expanding);
            let result = on_its_own(cx, |cx| check_function(cx, id, span))
                .and_then(|callee| note_recursion(cx, id, callee));
            cx.expanding = outer;
            cx.callables.0[id.0].checked = Lazy::Done(result.clone());
            result
        }
    }?;
    if let Callee::Function(function) = &callee {
        cx.charge(span, function.cost)?;
    }
    Ok(callee)
}

/// Makes a function that calls itself known as such, unless it never does anything else.
fn note_recursion(cx: &mut Checker, id: CallableId, callee: Callee) -> Checked<Callee> {
    if let (Some(call), Callee::Function(function)) = (cx.callables[id].recursion, &callee) {
        if function.body.always_calls(id.0) {
            let message =
                format!("`{}` always calls itself, so it never ends", function.signature.name);
            return Err(cx.report(
                Diagnostic::error("cycle", call, message)
                    .help("add a case that makes no such call"),
            ));
        }
        cx.program.recursive.insert(id.0, Rc::clone(function));
    }
    Ok(callee)
}

fn check_function(cx: &mut Checker, id: CallableId, span: Span) -> Checked<Callee> {
    let signature = Rc::unwrap_or_clone(callable_signature(cx, id)?);
    let (function, scope) = (cx.callables[id].ast, cx.callables[id].scope.clone());
    let body = match (&function.body, scope.owner) {
        (FunctionBody::Expr(body), _) => body,
        (FunctionBody::Extern(path), None) => {
            check_public(cx, &signature)?;
            return Ok(Callee::Extern(add_extern(cx, ExternKind::Function, path, signature)));
        }
        (_, owner) => return Err(missing_body(cx, function, owner)),
    };
    let (params, scope) = declare_params(cx, &function.params, &signature, &scope);
    let (body, cost) = cx.metered(|cx| {
        cx.expand(&function.name, span, |cx| check_body(cx, body, &scope, &signature.result))
    });
    let (module, types) = (&cx.model[scope.module], signature.params.iter().map(|it| &it.1));
    let builds = types.chain([&signature.result]).any(|ty| ty.has(&Ty::Term));
    let is_rewriting = builds || scope.pass.is_some() || module.is_library && module.has_passes;
    Ok(Callee::Function(Rc::new(Function {
        is_rewriting,
        signature,
        owner: scope.owner,
        params,
        body: body?,
        cost,
    })))
}

/// A local for each parameter, and the scope that has them.
pub(super) fn declare_params<'a>(
    cx: &mut Checker<'a>,
    params: &'a [ast::Param],
    signature: &Signature,
    scope: &Scope<'a>,
) -> (Vec<Local>, Scope<'a>) {
    let (mut locals, mut scope) = (Vec::new(), scope.clone());
    for (param, (_, ty)) in params.iter().zip(&signature.params) {
        let (local, inner) = cx.local(&param.name.text, ty.clone(), &scope);
        locals.push(local);
        scope = inner;
    }
    (locals, scope)
}

/// The last value of a block is what is converted, and blamed if it cannot be.
fn check_body<'a>(
    cx: &mut Checker<'a>,
    body: &'a ast::Expr,
    scope: &Scope<'a>,
    result: &Ty,
) -> Checked<Expr> {
    let ExprKind::Block { stmts, tail: Some(tail) } = &body.kind else {
        return check_as(cx, body, scope, result);
    };
    let (stmts, scope) = check_stmts(cx, stmts, scope);
    Ok(Kind::Block(stmts, Some(check_boxed(cx, tail, &scope, result)?))
        .at(result.clone(), body.span))
}

fn missing_body(
    cx: &mut Checker,
    function: &ast::Function,
    owner: Option<crate::model::DefinitionId>,
) -> Stop {
    let Ident { text: name, span } = &function.name;
    let Some(owner) = owner.filter(|_| matches!(function.body, FunctionBody::Missing)) else {
        return cx.error("missing-body", *span, format!("`{name}` needs a body here"));
    };
    let owner = &cx.model[owner];
    let message = format!("`{}` does not define the method `{name}`", owner.full_name);
    let diagnostic = Diagnostic::error("missing-body", owner.span, message);
    cx.report(diagnostic.label(*span, "declared here"))
}

pub(super) fn add_extern(
    cx: &mut Checker,
    kind: ExternKind,
    path: &Ident,
    signature: Signature,
) -> ExternId {
    let externs = &mut cx.model.externs;
    let same = |other: &Extern| {
        (other.kind, other.signature.span) == (kind, signature.span)
            && other.signature.params == signature.params
            && other.signature.result == signature.result
    };
    ExternId(externs.iter().position(same).unwrap_or_else(|| {
        externs.push(Extern { kind, path: path.text.clone(), signature });
        externs.len() - 1
    }))
}

/// Records the methods of an interface.
pub(super) fn define_trait<'a>(
    cx: &mut Checker<'a>,
    template: &'a ast::Template,
    scope: &Scope<'a>,
) -> Checked<()> {
    if let Some(Entity::Template(_, _, Some(id))) = cx.item(&template.name.text, scope)
        && template.kind == TemplateKind::Interface
    {
        let mut methods = Vec::new();
        collect_methods(cx, template, template.name.span, scope, &mut methods)?;
        cx.model[id].methods = methods;
    }
    Ok(())
}

fn collect_methods<'a>(
    cx: &mut Checker<'a>,
    template: &'a ast::Template,
    span: Span,
    scope: &Scope<'a>,
    methods: &mut Vec<Signature>,
) -> Checked<()> {
    cx.expand(&template.name, span, |cx| {
        for parent in &template.parents {
            if let Some(Entity::Template(inherited, scope, _)) =
                cx.callee(application(parent).0, scope)
                && inherited.kind == TemplateKind::Interface
            {
                collect_methods(cx, inherited, parent.span, &scope, methods)?;
            }
        }
        for member in &template.members {
            let MemberKind::Method(it) = &member.kind else { continue };
            let signature =
                check_signature(cx, &it.name, &member.docs, &it.params, it.result.as_ref(), scope);
            if let Some(signature) = recover(signature)? {
                recover(check_public(cx, &signature))?;
                methods.retain(|other| other.name != signature.name);
                methods.push(signature);
            }
        }
        Ok(())
    })
}

/// Whether Rust can call a function of this signature.
pub(super) fn is_public(signature: &Signature) -> bool {
    let mut types = signature.params.iter().map(|(_, ty)| ty).chain([&signature.result]);
    !types.any(|ty| {
        ty.has_part(&|ty| {
            matches!(ty, Ty::Term | Ty::Body | Ty::Label | Ty::Affine | Ty::BigInt | Ty::ApFloat)
        })
    })
}
