//! Lowers the members of a definition to its hooks and builders.

use super::body::Subject;
use super::format::Target;
use super::function::{Plan, is_public};
use super::layout::Layout;
use super::origin::{self, Hook, Source};
use super::report::{Checked, recover};
use super::scope::{Entity, Scope};
use super::{Checker, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Code, Expr, Role, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, FunctionId, Method, Ty};
use crate::syntax::ast::{self, ElementKind, Ident, MemberKind, Phase};

const EFFECTS: [&str; 4] = ["read", "write", "allocate", "free"];

impl<'a> Checker<'a> {
    pub(super) fn lower_op_hooks(&mut self, layout: &Layout<'a>) {
        let mut hooks = self.model[layout.id].hooks;
        hooks.verify =
            self.hook(layout, Hook::Verify, Role::Plain, |this| this.lower_verifier(layout));
        hooks.verify_regions =
            self.hook(layout, Hook::VerifyIn(Phase::Regions), Role::Plain, |this| {
                this.lower_phase(layout, Phase::Regions)
            });
        hooks.verify_symbols =
            self.hook(layout, Hook::VerifyIn(Phase::Symbols), Role::Plain, |this| {
                this.lower_phase(layout, Phase::Symbols)
            });
        hooks.names = self.hook(layout, Hook::Names, Role::Names, |this| this.lower_names(layout));
        hooks.effects =
            self.hook(layout, Hook::Effects, Role::Effects, |this| this.lower_effects(layout));
        hooks.bodies = self.lower_bodies(layout);
        self.model[layout.id].hooks.bodies = hooks.bodies;
        hooks.complete =
            self.hook(layout, Hook::Complete, Role::Draft, |this| this.lower_complete(layout));
        self.model[layout.id].hooks = hooks;
        for &(_, index) in &layout.methods {
            let span = self.callables[index].ast.name.span;
            if let (Ok(signature), Ok(Plan::Function(function))) =
                (self.callable_signature(index), self.callable_plan(index, span))
                && is_public(&signature)
            {
                self.model[layout.id].methods.push(Method { signature, function });
            }
        }
        for (member, scope) in &layout.members {
            if let MemberKind::Builder { name, params, fields } = &member.kind
                && let Ok(builder) = self.lower_builder(layout, member, name, params, fields, scope)
            {
                let builders = &mut self.model[layout.id].builders;
                builders.retain(|other| other.signature.name != name.text);
                builders.push(builder);
            }
        }
    }

    /// A function for one of the runtime's hooks; none if it has nothing to do or has an error.
    pub(super) fn hook(
        &mut self,
        layout: &Layout<'a>,
        hook: Hook,
        role: Role,
        fill: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Option<FunctionId> {
        let subject = match role {
            Role::ParseOp => Subject::Parsed,
            Role::Draft => Subject::Built,
            _ => whole_subject(layout),
        };
        let code = self
            .final_code(role, subject, |this| fill(this).map(|()| Expr::Unit.of(Ty::Unit)))
            .ok()?;
        let is_syntax =
            matches!(role, Role::ParseOp | Role::PrintOp | Role::ParseParams | Role::PrintParams);
        let does_nothing =
            code.stmts.iter().all(|stmt| matches!(stmt, Stmt::Let(_, value) if value.is_literal()));
        (is_syntax || !does_nothing).then(|| self.intern_hook(layout, hook, code))
    }

    pub(super) fn intern_hook(
        &mut self,
        layout: &Layout<'a>,
        hook: Hook,
        code: Code,
    ) -> FunctionId {
        let source = match self.sole_fragment(layout).filter(|_| hook.is_syntax()) {
            Some(name) => Source::item(name.span, format!("{} {}", hook.verb(), name.text), true),
            None => origin::of_members(&self.model, layout, hook.verb(), |it| hook.reads(&it.kind)),
        };
        self.intern(source, code)
    }

    /// The fragment that is the whole of a definition's syntax.
    fn sole_fragment(&self, layout: &Layout<'a>) -> Option<&'a Ident> {
        let (format, scope) = layout.last(|member| match member {
            MemberKind::Syntax(format) => Some(format),
            _ => None,
        })?;
        let [ast::Element { kind: ElementKind::Call(name, _), .. }] = &format[..] else {
            return None;
        };
        let Entity::Fragment(fragment, _) = self.item(&name.text, scope)? else { return None };
        Some(&fragment.name)
    }

    pub(super) fn lower_defaults(&mut self, layout: &Layout<'a>) -> Option<FunctionId> {
        let role = if layout.kind == DefinitionKind::Op { Role::Draft } else { Role::WriteParams };
        let code = self.final_code(role, Subject::Detached, |this| {
            for index in layout.indices(FieldKind::Attr) {
                let field = &layout.fields[index];
                let Some(default) = &field.ast.default else { continue };
                if let Some(attr) = recover(this.lower_attr(&field.model, default, &field.scope))?
                    && let Some(attr) = recover(this.checked_constant(
                        layout,
                        index,
                        attr.required(&field.model.name),
                    ))?
                {
                    this.write_attr(layout, index, attr.expr.present());
                }
            }
            Ok(Expr::Unit.of(Ty::Unit))
        });
        let code = code.ok().filter(|code| !code.stmts.is_empty())?;
        Some(self.intern_hook(layout, Hook::Defaults, code))
    }

    fn lower_complete(&mut self, layout: &Layout<'a>) -> Checked<()> {
        for index in layout.indices(FieldKind::Operand) {
            self.body.learn(Target::Field(index));
            self.body.learn(Target::Types(index));
        }
        for index in layout.indices(FieldKind::Attr) {
            self.complete_attr(layout, index)?;
        }
        let results: Vec<_> = layout.indices(FieldKind::Result).collect();
        self.body.possible.extend(results.iter().map(|&index| Target::Types(index)));
        let mut take = |this: &mut Self, index: usize, inferred| {
            this.model[layout.id].fields[index].is_inferred = true;
            this.complete_types(layout, index, inferred)
        };
        // A result that nothing gives is an argument of the builder, and may give later ones.
        for index in results {
            self.infer_types(layout, &mut take)?;
            self.body.learn(Target::Types(index));
        }
        for index in layout.default_bodies() {
            self.model[layout.id].fields[index].is_inferred = true;
        }
        if self.model[layout.id].hooks.bodies.is_some() {
            self.body.run(Primitive::AddDefaultBodies.on([]));
            return Ok(());
        }
        self.write_missing_bodies(layout)
    }

    /// Default bodies that need only types and attributes are a hook, so that parsers and builders
    /// which differ in nothing else are one function.
    fn lower_bodies(&mut self, layout: &Layout<'a>) -> Option<FunctionId> {
        layout.default_bodies().next()?;
        let code = self.code(Role::Draft, Subject::Built, |this| {
            for index in layout.indices(FieldKind::Operand).chain(layout.indices(FieldKind::Result))
            {
                this.body.learn(Target::Types(index));
            }
            this.write_missing_bodies(layout).map(|()| Expr::Unit.of(Ty::Unit))
        });
        Some(self.intern_hook(layout, Hook::Bodies, code.ok()?))
    }

    fn write_missing_bodies(&mut self, layout: &Layout<'a>) -> Checked<()> {
        for index in layout.default_bodies() {
            let build = self.block(|this| this.write_default_body(layout, index))?;
            let has_region = Primitive::HasRegion.on([Expr::field(&layout.fields[index].model)]);
            self.body.branch(has_region.negated(), build, Vec::new());
        }
        Ok(())
    }

    pub(super) fn default_body(&mut self, layout: &Layout<'a>, index: usize) -> Checked<Expr> {
        let field = &layout.fields[index];
        let default = field.ast.default.as_ref().expect("the caller found a default");
        self.lower_as(default, &field.scope, &Ty::Body)
    }

    pub(super) fn write_default_body(&mut self, layout: &Layout<'a>, index: usize) -> Checked<()> {
        let body = self.default_body(layout, index)?;
        self.write_field(layout, index, body.of(Ty::Body), layout.fields[index].model.span)
    }

    fn lower_builder(
        &mut self,
        layout: &Layout<'a>,
        member: &ast::Member,
        name: &Ident,
        params: &'a [ast::Param],
        values: &'a [(Ident, ast::Expr)],
        scope: &Scope<'a>,
    ) -> Checked<Method> {
        let signature = self.signature(name, &member.docs, params, None, scope)?;
        self.check_public(&signature)?;
        self.check_distinct(values.iter().map(|(name, _)| name));
        let code = self.final_code(Role::Draft, Subject::Built, |this| {
            let mut scope = scope.clone();
            for (param, (name, ty)) in params.iter().zip(&signature.params) {
                let local = this.body.param(name, ty.clone());
                scope = this.with_local(&scope, &param.name.text, local);
            }
            for (name, value) in values {
                let index = this.field_named(layout, name)?;
                let hint = this.written_ty(&layout.fields[index].model);
                let lowered = this.lower(value, &scope, Some(&hint))?;
                this.write_field(layout, index, lowered, value.span)?;
            }
            Ok(Expr::Unit.of(Ty::Unit))
        })?;
        let missing = self.model[layout.id].fields.iter().find(|field| {
            let is_needed =
                field.arity == Arity::Single && field.default.is_none() && !field.is_inferred;
            is_needed
                && field.kind != FieldKind::Region
                && !values.iter().any(|(name, _)| name.text == field.name)
        });
        if let Some(field) = missing {
            let message = format!("this builder does not set `{}`", field.name);
            let diagnostic = Diagnostic::error("arguments", name.span, message)
                .label(field.span, "declared here");
            return Err(self.report(diagnostic));
        }
        let verb = format!("build {}", name.text);
        let source = origin::of_members(&self.model, layout, &verb, |it| it.span == member.span);
        Ok(Method { function: self.intern(source, code), signature })
    }

    fn lower_names(&mut self, layout: &Layout<'a>) -> Checked<()> {
        let mut hints: Vec<(usize, &ast::Expr, &Scope)> = Vec::new();
        for (member, scope) in &layout.members {
            if let MemberKind::Name { field, hint } = &member.kind {
                let index = self.field_named(layout, field)?;
                hints.retain(|other| other.0 != index);
                hints.push((index, hint, scope));
            }
        }
        for (index, hint, scope) in hints {
            let mut values = self.read_field(layout, index, None, hint.span)?;
            match (layout.fields[index].model.kind, &values.ty) {
                (FieldKind::Result, _) => {}
                (_, Ty::Region) => {
                    values = Primitive::EntryArguments.on([values.expr]).of(Ty::Value.list())
                }
                _ => {
                    let message = "only results and the arguments of a region take names";
                    return Err(self.error("wrong-kind", hint.span, message.into()));
                }
            }
            let names = self.lower(hint, scope, None)?;
            if let Ty::List(_) = names.ty {
                let names = self.coerce(names, &Ty::Str.list(), hint.span)?;
                let pairs = Primitive::Zip.on([super::field::as_list(values), names]);
                let pair = self.body.local("pair", Ty::Tuple(vec![Ty::Value, Ty::Str]));
                let name =
                    Primitive::NameValue.on([0, 1].map(|part| Expr::Local(pair).project(part)));
                self.body.emit(Stmt::For(pair, pairs, vec![Stmt::Do(name)]));
            } else {
                // The empty hint is none.
                let name = if names.ty == Ty::Optional(Box::new(Ty::Str)) {
                    Expr::OrElse(Box::new(names.expr), Box::new(Expr::text("")))
                } else {
                    self.coerce(names, &Ty::Str, hint.span)?
                };
                self.for_each_value(values, |value| Primitive::NameValue.on([value, name]));
            }
        }
        Ok(())
    }

    fn for_each_value(&mut self, values: Typed, action: impl FnOnce(Expr) -> Expr) {
        if values.ty == Ty::Value {
            return self.body.run(action(values.expr));
        }
        let value = self.body.local("value", Ty::Value);
        self.body.emit(Stmt::For(
            value,
            super::field::as_list(values),
            vec![Stmt::Do(action(Expr::Local(value)))],
        ));
    }

    fn lower_effects(&mut self, layout: &Layout<'a>) -> Checked<()> {
        for (member, scope) in &layout.members {
            let MemberKind::Effect { kind, target, condition } = &member.kind else { continue };
            if !EFFECTS.contains(&kind.text.as_str()) {
                return Err(self.unknown("effect", kind, EFFECTS));
            }
            let condition = condition
                .as_ref()
                .map_or(Ok(Expr::Bool(true)), |it| self.lower_as(it, scope, &Ty::Bool))?;
            let add = |value| Primitive::AddEffect.on([Expr::text(&kind.text), value]);
            let stmts = self.block(|this| {
                let Some(target) = target else {
                    this.body.run(add(Expr::Absent(Ty::Value)));
                    return Ok(());
                };
                let values = this.lower(target, scope, None)?;
                if *values.ty.item() != Ty::Value {
                    return Err(this.mismatch(&values.ty, &Ty::Value, target.span));
                }
                this.for_each_value(values, |value| add(value.present()));
                Ok(())
            })?;
            self.body.branch(condition, stmts, Vec::new());
        }
        Ok(())
    }
}

/// Where the fields of a finished op, type or attribute are read from.
pub(super) fn whole_subject(layout: &Layout) -> Subject {
    if layout.kind == DefinitionKind::Op { Subject::Finished(layout.id) } else { Subject::Params }
}
