//! Functions and methods: their signatures, and their plans.

use super::body::{Cost, Subject};
use super::origin::{self, Source};
use super::report::{Checked, Stop, recover};
use super::scope::{Entity, Scope, application};
use super::types::mentions;
use super::{Checker, Lazy, Typed};
use crate::model::plan::{Expr, Role};
use crate::model::{Extern, ExternId, ExternKind, FunctionId, Signature, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, FunctionBody, Ident, MemberKind, TemplateKind};

/// A function, or a method as one definition has it.
pub(super) struct Callable<'a> {
    pub(super) ast: &'a ast::Function,
    pub(super) docs: &'a ast::Docs,
    /// Has an owner if this is a method.
    pub(super) scope: Scope<'a>,
    plan: Lazy<(Plan, Cost)>,
}

#[derive(Clone, Copy)]
pub(super) enum Plan {
    Function(FunctionId),
    Extern(ExternId),
}

impl<'a> Checker<'a> {
    pub(super) fn declare_callable(
        &mut self,
        ast: &'a ast::Function,
        docs: &'a ast::Docs,
        scope: &Scope<'a>,
    ) -> usize {
        self.callables.push(Callable { ast, docs, scope: scope.clone(), plan: Lazy::Waiting });
        self.callables.len() - 1
    }

    pub(super) fn callable_signature(&mut self, index: usize) -> Checked<Signature> {
        let Callable { ast, docs, ref scope, .. } = self.callables[index];
        self.signature(&ast.name, docs, &ast.params, ast.result.as_ref(), &scope.clone())
    }

    pub(super) fn signature(
        &mut self,
        name: &Ident,
        docs: &ast::Docs,
        params: &[ast::Param],
        result: Option<&ast::Ty>,
        scope: &Scope<'a>,
    ) -> Checked<Signature> {
        self.check_distinct(params.iter().map(|param| &param.name));
        let params = params
            .iter()
            .map(|param| Ok((param.name.text.clone(), self.resolve_ty(&param.ty, scope)?)))
            .collect::<Checked<_>>()?;
        let result = result.map_or(Ok(Ty::Unit), |ty| self.resolve_ty(ty, scope))?;
        let docs = self.docs(docs, scope);
        Ok(Signature { name: name.text.clone(), docs, span: name.span, params, result })
    }

    /// Refuses a signature that Rust would see, if it has types that only plans have.
    pub(super) fn check_public(&mut self, signature: &Signature) -> Checked<()> {
        match is_public(signature) {
            true => Ok(()),
            false => {
                let message = format!(
                    "`{}` is called from Rust, so it cannot use `term`, `body` or `affine`",
                    signature.name
                );
                Err(self.error("bad-signature", signature.span, message))
            }
        }
    }

    /// The plan of a function that is used at `span`, made at its first use.
    pub(super) fn callable_plan(&mut self, index: usize, span: Span) -> Checked<Plan> {
        let name = &self.callables[index].ast.name;
        let result = match self.callables[index].plan.clone() {
            Lazy::Done(result) => result,
            Lazy::Running => return self.expand(name, span, |_| Err(Stop::Reported)),
            Lazy::Waiting => {
                self.callables[index].plan = Lazy::Running;
                let (plan, cost) =
                    self.metered(|this| this.expand(name, span, |this| this.lower_callable(index)));
                let result = plan.map(|plan| (plan, cost));
                self.callables[index].plan = Lazy::Done(result.clone());
                result
            }
        };
        let (plan, cost) = result?;
        self.charge(span, cost)?;
        Ok(plan)
    }

    fn lower_callable(&mut self, index: usize) -> Checked<Plan> {
        let signature = self.callable_signature(index)?;
        let (function, scope) = (self.callables[index].ast, self.callables[index].scope.clone());
        let body = match (&function.body, scope.owner) {
            (FunctionBody::Expr(body), _) => body,
            (FunctionBody::Extern(path), None) => {
                self.check_public(&signature)?;
                return Ok(Plan::Extern(self.add_extern(ExternKind::Function, path, signature)));
            }
            (_, owner) => return Err(self.missing_body(function, owner)),
        };
        let subject = scope.owner.map_or(Subject::Detached, Subject::Finished);
        let code = self.final_code(Role::Plain, subject, |this| {
            let mut scope = scope.clone();
            for (param, (name, ty)) in function.params.iter().zip(&signature.params) {
                let local = this.body.param(name, ty.clone());
                scope = this.with_local(&scope, &param.name.text, local);
            }
            this.lower_body(body, &scope, &signature.result)
        })?;
        let declares = |member: &ast::Member| matches!(&member.kind, MemberKind::Method(it) if std::ptr::eq(it, function));
        let source = match self.owner_layout(&scope) {
            Some(layout) => origin::of_members(&self.model, layout, &signature.name, declares),
            None => Source::item(signature.span, signature.name, false),
        };
        Ok(Plan::Function(self.intern(source, code)))
    }

    pub(super) fn missing_body(
        &mut self,
        function: &ast::Function,
        owner: Option<crate::model::DefinitionId>,
    ) -> Stop {
        let Ident { text: name, span } = &function.name;
        let Some(owner) = owner.filter(|_| matches!(function.body, FunctionBody::Missing)) else {
            return self.error("missing-body", *span, format!("`{name}` needs a body here"));
        };
        let owner = &self.model[owner];
        let message = format!("`{}` does not define the method `{name}`", owner.full_name);
        let diagnostic = crate::diagnostic::Diagnostic::error("missing-body", owner.span, message);
        self.report(diagnostic.label(*span, "declared here"))
    }

    /// Lowers a function's body straight into the current block.
    pub(super) fn lower_body(
        &mut self,
        body: &'a ast::Expr,
        scope: &Scope<'a>,
        result: &Ty,
    ) -> Checked<Typed> {
        let (value, span) = match &body.kind {
            ExprKind::Block { stmts, tail } => {
                let value = self.lower_block(stmts, tail.as_deref(), scope, Some(result))?;
                (value, tail.as_ref().map_or(body.span, |tail| tail.span))
            }
            _ => (self.lower(body, scope, Some(result))?, body.span),
        };
        let mut value = self.coerce(value, result, span)?;
        if *result == Ty::Unit {
            self.body.run(std::mem::replace(&mut value, Expr::Unit));
        }
        Ok(value.of(result.clone()))
    }

    pub(super) fn add_extern(
        &mut self,
        kind: ExternKind,
        path: &Ident,
        signature: Signature,
    ) -> ExternId {
        let externs = &mut self.model.externs;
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
    pub(super) fn define_trait(
        &mut self,
        template: &'a ast::Template,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        if let Some(Entity::Template(_, _, Some(id))) = self.item(&template.name.text, scope)
            && template.kind == TemplateKind::Interface
        {
            let mut methods = Vec::new();
            self.collect_methods(template, template.name.span, scope, &mut methods)?;
            self.model[id].methods = methods;
        }
        Ok(())
    }

    fn collect_methods(
        &mut self,
        template: &'a ast::Template,
        span: Span,
        scope: &Scope<'a>,
        methods: &mut Vec<Signature>,
    ) -> Checked<()> {
        self.expand(&template.name, span, |this| {
            for parent in &template.parents {
                if let Some(Entity::Template(inherited, scope, _)) =
                    this.callee(application(parent).0, scope)
                    && inherited.kind == TemplateKind::Interface
                {
                    this.collect_methods(inherited, parent.span, &scope, methods)?;
                }
            }
            for member in &template.members {
                let MemberKind::Method(it) = &member.kind else { continue };
                let signature =
                    this.signature(&it.name, &member.docs, &it.params, it.result.as_ref(), scope);
                if let Some(signature) = recover(signature)? {
                    recover(this.check_public(&signature))?;
                    methods.retain(|other| other.name != signature.name);
                    methods.push(signature);
                }
            }
            Ok(())
        })
    }
}

/// Whether Rust can call a function of this signature.
pub(super) fn is_public(signature: &Signature) -> bool {
    let mut types = signature.params.iter().map(|(_, ty)| ty).chain([&signature.result]);
    !types.any(|ty| mentions(ty, &|ty| matches!(ty, Ty::Term | Ty::Body | Ty::Affine)))
}
