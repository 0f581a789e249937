//! Checks each item: the members of a definition, views, and what stands alone.

use super::body::Subject;
use super::hooks::whole_subject;
use super::layout::{Layout, Member};
use super::lint::{Spelling, WARNINGS};
use super::origin::{Hook, Source};
use super::report::Checked;
use super::scope::{Entity, Scope};
use super::stmt::binding_names;
use super::verify::field_noun;
use super::{Checker, Typed};
use crate::model::plan::{Expr, Role};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionId, DefinitionKind, FieldKind, Storage, Ty, View};
use crate::syntax::ast::{self, Ident, ItemKind, MemberKind, StmtKind};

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
            let source = Source::item(name.span, format!("{} {}", name.text, field.name), false);
            fixed.push((index, self.intern(source, code)));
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
    pub(super) fn checked_constant(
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
        if let Some(test) = self.own_test(layout, field)?.function {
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
                self.hook(layout, Hook::Verify, Role::ReadParams, |this| {
                    this.lower_verifier(layout)
                });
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
}
