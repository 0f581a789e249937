//! Lowers the members of a definition to its hooks, and checks the items that stand alone.

use super::body::Subject;
use super::format::Target;
use super::function::{Plan, is_public};
use super::layout::{Layout, Member};
use super::lint::{Spelling, WARNINGS};
use super::report::{Checked, recover};
use super::scope::{Entity, Scope};
use super::stmt::binding_names;
use super::verify::field_noun;
use super::{Checker, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Code, Expr, Role, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{
    Arity, DefinitionId, DefinitionKind, FieldKind, FunctionId, Method, Storage, Ty, View,
};
use crate::syntax::ast::{self, Ident, ItemKind, MemberKind, Phase, StmtKind};

const EFFECTS: [&str; 4] = ["read", "write", "allocate", "free"];

impl<'a> Checker<'a> {
    /// Checks what no definition needs to use in order to be checked.
    pub(super) fn check_item(&mut self, item: &'a ast::Item, scope: &Scope<'a>) {
        let detached = |this: &mut Self, fill: &dyn Fn(&mut Self) -> Checked<Typed>| {
            this.final_code(Role::Plain, Subject::Detached, fill).map(drop)
        };
        let _ = self.metered(|this| match &item.kind {
            ItemKind::Const { name, ty, value } => detached(this, &|this| {
                this.expand(name, name.span, |this| match ty {
                    Some(ty) => this.lower_let(Some(ty), value, scope),
                    // A list for a loop may hold patterns and names, which are no values.
                    None if matches!(value.kind, ast::ExprKind::List(_)) => {
                        Ok(Expr::Unit.of(Ty::Unit))
                    }
                    None => this.lower(value, scope, None),
                })
            }),
            ItemKind::Constraint(constraint) if constraint.params.is_empty() => {
                detached(this, &|this| {
                    let ty = this.constraint_subject(constraint, scope)?;
                    let subject = this.body.param("it", ty);
                    let test = |this: &mut Self| {
                        this.test(&constraint.pattern, scope, &this.body.read(subject))
                    };
                    Ok(this.expand(&constraint.name, constraint.name.span, test)?.of(Ty::Bool))
                })
            }
            ItemKind::Constraint(ast::Constraint { params, .. })
            | ItemKind::Fragment(ast::Fragment { params, .. })
            | ItemKind::Template(ast::Template { params, .. }) => {
                this.check_distinct(params.iter().map(|param| &param.name));
                params
                    .iter()
                    .try_for_each(|param| this.resolve_param_ty(&param.ty, scope).map(drop))
            }
            ItemKind::Function(function) => match this.item(&function.name.text, scope) {
                Some(Entity::Function(index)) => {
                    this.callable_plan(index, function.name.span).map(drop)
                }
                _ => Ok(()),
            },
            ItemKind::View { name, base, fixed } => this.check_view(item, name, base, fixed, scope),
            _ => Ok(()),
        });
    }

    fn check_view(
        &mut self,
        item: &ast::Item,
        name: &Ident,
        base: &'a ast::Expr,
        values: &'a [(Ident, ast::Expr)],
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let base = self.op_named(base, scope)?;
        let layout = self.layout(base)?;
        self.check_distinct(values.iter().map(|(name, _)| name));
        let mut fixed = Vec::new();
        for (field_name, value) in values {
            let index = self.field_named(&layout, field_name)?;
            let field = &layout.fields[index].model;
            if field.kind != FieldKind::Attr {
                let message =
                    format!("a view can fix only attributes, and `{}` is none", field.name);
                return Err(self.error("wrong-kind", field_name.span, message));
            }
            let code = self.final_code(Role::Plain, Subject::Detached, |this| {
                let attr = this.lower_attr(field, value, scope)?.required(&field.name);
                this.checked_constant(&layout, index, attr)
            })?;
            fixed.push((index, self.intern(format!("{} {}", name.text, field.name), code)));
        }
        let docs = self.docs(&item.docs, scope);
        self.model.views.push(View {
            module: scope.module,
            name: name.text.clone(),
            docs,
            span: name.span,
            base,
            fixed,
            outline: Default::default(),
        });
        Ok(())
    }

    fn op_named(&mut self, name: &'a ast::Expr, scope: &Scope<'a>) -> Checked<DefinitionId> {
        match self.callee(name, scope) {
            Some(Entity::Op(id)) => Ok(id),
            _ => Err(self.expected_item("an op", name, scope)),
        }
    }

    /// `attr`, after a check that it meets the field's own constraint.
    fn checked_constant(
        &mut self,
        layout: &Layout<'a>,
        index: usize,
        attr: Expr,
    ) -> Checked<Typed> {
        let field = &layout.fields[index];
        let attr = self.body.keep(&field.model.name, attr.of(Ty::Attr));
        let mut holds = match (&field.model.storage, field.model.ty.plain()) {
            (Storage::Any, _) => Expr::Bool(true),
            (storage, _) => {
                Primitive::IsStored.on([attr.expr.clone(), Expr::Storage(storage.clone())])
            }
        };
        if let Some(test) = self.own_test(field)?.function {
            holds = holds.and(Expr::Call(test, vec![attr.expr.clone()]));
        }
        let fits = field
            .item
            .as_ref()
            .map(|item| self.describe(item.expr, &item.scope))
            .unwrap_or_default();
        let message = Expr::text(format!("`{}` must be {fits}, but is ", field.model.name));
        self.insist(holds, |_| Ok((Expr::joined([message, attr.expr.clone()]), None)))?;
        Ok(attr)
    }

    /// Fills in the model of one op, type or attribute, and says how it spells its attributes.
    pub(super) fn check_definition(&mut self, id: DefinitionId) -> Option<Spelling> {
        let layout = self.layout(id).ok()?;
        self.metered(|this| this.lower_definition(&layout)).0
    }

    fn lower_definition(&mut self, layout: &Layout<'a>) -> Option<Spelling> {
        let id = layout.id;
        for field in &layout.fields {
            let constraint = field.item.as_ref().map(|item| self.describe(item.expr, &item.scope));
            let constraint = constraint.unwrap_or_else(|| "anything".into());
            let sketch = field.item.as_ref().map(|item| self.sketch(item)).unwrap_or_default();
            let field = crate::model::Field { constraint, sketch, ..field.model.clone() };
            self.model[id].fields.push(field);
        }
        self.model[id].traits = layout.traits.clone();
        self.check_layout(layout);
        for (member, scope) in &layout.members {
            let _ = self.note_member(layout, member, scope);
        }
        if layout.kind == DefinitionKind::Op {
            self.lower_op_hooks(layout);
        } else {
            self.model[id].hooks.verify =
                self.hook(layout, "verify", Role::ReadParams, |this| this.lower_verifier(layout));
        }
        self.model[id].hooks.defaults = self.lower_defaults(layout);
        // A `let` that nothing uses is checked all the same.
        for (index, (stmt, _)) in layout.lets.iter().enumerate() {
            let StmtKind::Let { binding, .. } = &stmt.kind else { continue };
            let mut names = binding_names(binding).into_iter();
            if let Some(name) =
                names.find(|name| layout.names.get(name.text.as_str()) == Some(&Member::Let(index)))
            {
                let _ = self.final_code(Role::Plain, whole_subject(layout), |this| {
                    this.read_let(layout, index, name)
                });
            }
        }
        self.lower_syntax(layout)
    }

    fn lower_op_hooks(&mut self, layout: &Layout<'a>) {
        let mut hooks = self.model[layout.id].hooks;
        hooks.verify = self.hook(layout, "verify", Role::Plain, |this| this.lower_verifier(layout));
        hooks.verify_regions = self.hook(layout, "verify regions of", Role::Plain, |this| {
            this.lower_phase(layout, Phase::Regions)
        });
        hooks.verify_symbols = self.hook(layout, "verify symbols of", Role::Plain, |this| {
            this.lower_phase(layout, Phase::Symbols)
        });
        hooks.names =
            self.hook(layout, "name values of", Role::Names, |this| this.lower_names(layout));
        hooks.effects =
            self.hook(layout, "effects of", Role::Effects, |this| this.lower_effects(layout));
        hooks.complete =
            self.hook(layout, "complete", Role::Draft, |this| this.lower_complete(layout));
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
        verb: &str,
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
        (is_syntax || !does_nothing).then(|| self.intern_hook(layout, verb, code))
    }

    pub(super) fn intern_hook(&mut self, layout: &Layout, verb: &str, code: Code) -> FunctionId {
        self.intern(format!("{verb} {}", self.model[layout.id].name), code)
    }

    /// Checks what the runtime assumes of the fields.
    fn check_layout(&mut self, layout: &Layout<'a>) {
        let mut taken = vec!["operandSegmentSizes", "resultSegmentSizes"];
        for field in &layout.fields {
            let (name, span) = match &field.ast.segments {
                Some(sizes) => (sizes.text.as_str(), sizes.span),
                None if field.model.kind == FieldKind::Attr => {
                    (field.model.name.as_str(), field.model.span)
                }
                None => continue,
            };
            if taken.contains(&name) {
                self.error(
                    "duplicate",
                    span,
                    format!("the attribute `{name}` holds segment sizes"),
                );
            }
            taken.push(name);
        }
        for kind in [FieldKind::Region, FieldKind::Successor] {
            let fields: Vec<_> =
                layout.indices(kind).map(|index| &layout.fields[index].model).collect();
            if let Some(list) =
                fields.iter().rev().skip(1).find(|field| field.arity != Arity::Single)
            {
                let message =
                    format!("only the last {} can be a list", field_noun(kind, layout.kind));
                self.error("bad-field", list.span, message);
            }
        }
    }

    /// Records a member that is a plain fact about the definition.
    fn note_member(
        &mut self,
        layout: &Layout<'a>,
        member: &'a ast::Member,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let id = layout.id;
        match &member.kind {
            MemberKind::Syntax(_) => self.model[id].syntax = Some(member.span),
            MemberKind::Terminator { op, .. } => {
                self.model[id].terminator = Some(self.op_named(op, scope)?)
            }
            MemberKind::Alias(name) if !super::declare::is_word(&name.text) => {
                return Err(self.error(
                    "bad-name",
                    name.span,
                    format!("{:?} cannot be an alias", name.text),
                ));
            }
            MemberKind::Alias(name) => self.model[id].alias = Some(name.text.clone()),
            MemberKind::DefaultDialect(name) => {
                if name.text != "builtin" && self.module_named(&name.text, scope).is_none() {
                    let known: Vec<_> =
                        self.model.modules.iter().map(|module| module.name.clone()).collect();
                    return Err(self.unknown("dialect", name, known));
                }
                self.model[id].default_dialect = Some(name.text.clone());
            }
            MemberKind::Available(features) => {
                for feature in features {
                    let Some(Entity::Feature(name)) = self.callee(feature, scope) else {
                        return Err(self.expected_item("a feature", feature, scope));
                    };
                    if !self.model[id].features.iter().any(|other| other == name) {
                        self.model[id].features.push(name.to_owned());
                    }
                }
            }
            MemberKind::Allow(codes) => {
                if let Some(code) =
                    codes.iter().find(|code| !WARNINGS.contains(&code.text.as_str()))
                {
                    return Err(self.unknown("warning", code, WARNINGS));
                }
            }
            MemberKind::Infer { field, value } => {
                let index = self.field_named(layout, field)?;
                let model = &layout.fields[index].model;
                if !matches!(
                    (model.kind, &model.arity),
                    (FieldKind::Operand | FieldKind::Result, _)
                        | (FieldKind::Attr, Arity::Optional)
                ) || layout.kind != DefinitionKind::Op
                {
                    let message = format!(
                        "only types and optional attributes are inferred, not `{}`",
                        field.text
                    );
                    return Err(self.error("wrong-kind", field.span, message));
                }
                self.final_code(Role::Plain, Subject::Finished(id), |this| {
                    this.lower(value, scope, None)
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    fn lower_defaults(&mut self, layout: &Layout<'a>) -> Option<FunctionId> {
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
        Some(self.intern_hook(layout, "defaults of", code))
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
        for index in layout.indices(FieldKind::Region) {
            let field = &layout.fields[index];
            if field.ast.default.is_some() {
                self.model[layout.id].fields[index].is_inferred = true;
                let build = self.block(|this| this.write_default_body(layout, index))?;
                self.body.branch(
                    Primitive::HasRegion.on([Expr::index(field.model.index)]).negated(),
                    build,
                    Vec::new(),
                );
            }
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
        Ok(Method {
            function: self.intern_hook(layout, &format!("build {}", name.text), code),
            signature,
        })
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
